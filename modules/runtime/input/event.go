// Package input turns keyboards, pads, mice and touches into one stream of
// events.
//
// A host tells a [Manager] what its devices did. The runtime drains the manager
// once for each accepted frame, hands the [Event] values to the game and keeps
// a [State] up to date from them. Most games need only the remote-style
// [Button] values, which keys and pads both produce. Nothing allocates once the
// queue has grown to the busiest frame's size.
//
// The numbers behind kinds, buttons, keys and sticks are stored in recordings
// and never change.
package input

import (
	"strconv"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Kind says what an event is about, and so which of its fields are set.
type Kind uint8

const (
	// KindButton sets Button, Player, Release and Held.
	KindButton Kind = iota
	// KindKey sets Key, Release and Held. If the key is bound to a button, a
	// KindButton event follows it.
	KindKey
	// KindPointerButton is a mouse button or a finger going down or up. It sets
	// Pointer, Mouse, Pos and Release. A finger counts as MouseLeft.
	KindPointerButton
	// KindPointerMove sets Pointer and Pos.
	KindPointerMove
	// KindWheel sets Value, in notches; Y is positive away from the user.
	KindWheel
	// KindStick sets Player, Stick and Value, whose length is at most 1.
	KindStick
	// KindPad sets Player. A pad was plugged in or, with Release, unplugged.
	KindPad
	// KindFocus says that the game gained the focus or, with Release, lost it.
	KindFocus
)

// Event is one change of input. Fields that its Kind does not set are zero.
type Event struct {
	Kind    Kind
	Button  Button
	Release bool  // it went up, or away
	Held    bool  // it is still down: this is a repeat, not a press
	Player  uint8 // below MaxPlayers; the keyboard is player 0 unless rebound
	Key     Key
	Stick   Stick
	Pointer uint8 // MousePointer, or a finger from 1 to MaxPointers-1
	Mouse   MouseButton
	Pos     geom.Vec // in the game's pixels, whatever the window's size
	Value   geom.Vec
}

// Valid reports whether the fields that a game may use as indexes are in range,
// as they are in every event from a [Manager] or a recording.
func (e Event) Valid() bool {
	return e.Player < MaxPlayers && e.Pointer < MaxPointers && e.Stick < stickCount && e.Mouse < mouseButtonCount
}

// Pressed reports whether e is a fresh press of b: not a repeat or a release.
func (e Event) Pressed(b Button) bool { return e.Repeated(b) && !e.Held }

// Repeated reports whether e is a press of b or a repeat of it, as menus want.
func (e Event) Repeated(b Button) bool { return e.Kind == KindButton && e.Button == b && !e.Release }

// Released reports whether e is the release of b.
func (e Event) Released(b Button) bool { return e.Kind == KindButton && e.Button == b && e.Release }

// KeyPressed reports whether e is a fresh press of k.
func (e Event) KeyPressed(k Key) bool {
	return e.Kind == KindKey && e.Key == k && !e.Release && !e.Held
}

// Clicked reports whether e is the left mouse button or a finger going down, at e.Pos.
func (e Event) Clicked() bool {
	return e.Kind == KindPointerButton && e.Mouse == MouseLeft && !e.Release
}

// Limits on the devices that are told apart. Further pads wait for a free
// slot, and further fingers are ignored.
const (
	MaxPlayers  = 8
	MaxPointers = 11
)

// MousePointer is the mouse's value of Event.Pointer.
const MousePointer = 0

// Button is a control of a remote or a standard pad. The zero Button is none.
type Button uint8

// The buttons, with their default keys and their place on a pad.
const (
	Up           Button = iota + 1 // ↑, W; the cross or the left stick
	Down                           // ↓, S
	Left                           // ←, A
	Right                          // →, D
	OK                             // Enter, Space, Z; the bottom face button
	Back                           // Escape, Backspace; the right face button
	Options                        // F1; Select. A dev build keeps it for the collider overlay.
	Pause                          // P; Start
	Action                         // X; the left face button
	Special                        // C; the top face button
	LeftBumper                     // Q
	RightBumper                    // E
	LeftTrigger                    // no key
	RightTrigger                   // no key
	LeftThumb                      // no key; the left stick pushed in
	RightThumb                     // no key
	buttonCount
)

// String returns the button's name in this package.
func (b Button) String() string {
	if b >= buttonCount {
		return "Button(" + strconv.Itoa(int(b)) + ")"
	}
	return [buttonCount]string{
		"None", "Up", "Down", "Left", "Right", "OK", "Back", "Options", "Pause", "Action", "Special",
		"LeftBumper", "RightBumper", "LeftTrigger", "RightTrigger", "LeftThumb", "RightThumb",
	}[b]
}

func (b Button) valid() bool { return b != 0 && b < buttonCount }

// MouseButton is one of a mouse's buttons.
type MouseButton uint8

// The mouse buttons.
const (
	MouseLeft MouseButton = iota
	MouseRight
	MouseMiddle
	mouseButtonCount
)

// Stick is one of a pad's two sticks.
type Stick uint8

// The sticks.
const (
	LeftStick Stick = iota
	RightStick
	stickCount
)
