// Package input turns keyboards, gamepads, mice and touches into one stream of events.
//
// A game gets each frame's [Event] values, and asks a [State] what is held. Most games
// need only the [Button] values, such as Up and OK, which work the same from a keyboard
// or a pad. [Bindings] says which keys and pad buttons press each of them, and adds a
// game's own actions.
//
// A host reports what its devices did to a [Manager], which the runtime drains once in
// each frame. Nothing allocates once the queue has grown to the size of the busiest
// frame.
//
// Recordings store the numeric values of kinds, buttons, keys and sticks, so those never
// change.
package input

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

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
	// KindPointerMove sets Pointer, Pos and Held.
	KindPointerMove
	// KindWheel sets Value, in notches; Y is positive away from the user.
	KindWheel
	// KindStick sets Player, Stick and Value, whose length is at most 1.
	KindStick
	// KindPad sets Player and Device. A pad became that player's or, with
	// Release, was unplugged or assigned to another.
	KindPad
	// KindFocus says that the game gained the focus or, with Release, lost it.
	KindFocus
	// KindPadButton sets PadButton, Device, Player and Release. If the pad's
	// button is bound, a KindButton event follows it.
	KindPadButton
	// KindText sets Rune, to one character that the player typed.
	KindText
	// KindCompose sets Text and Caret, to the unfinished text of an input method. It
	// replaces the previous such text, and an empty Text ends the composition.
	KindCompose
	// KindTextEnd says that the player closed the on-screen keyboard, which has
	// ended text entry.
	KindTextEnd
	// KindView sets Value, to the new size of the view in the game's pixels.
	KindView
	// KindFullscreen says that the player entered full screen or, with Release, left it.
	KindFullscreen
	kindCount
)

// Event is one change of input. Fields that its Kind does not set are zero.
type Event struct {
	Kind   Kind
	Button Button
	// Release says that the button went up, the pad went away or the focus was lost.
	Release bool
	// Held says that this is an automatic repeat of a button or key that is still down,
	// or the position of a mouse that the player has not moved.
	Held      bool
	Player    uint8 // below MaxPlayers
	Key       Key
	Stick     Stick
	Pointer   uint8 // MousePointer, or a finger from 1 to MaxPointers-1
	Mouse     MouseButton
	PadButton PadButton
	Device    Device // Keyboard, except in KindPad and KindPadButton
	Rune      rune
	Pos       geom.Vec // in the game's pixels, whatever the window's size
	Value     geom.Vec
	Text      string
	Caret     int // an offset into Text, in bytes
}

// Valid reports whether the fields that a game may use as indexes are in range,
// as they are in every event from a [Manager] or a recording.
func (e Event) Valid() bool {
	return e.Kind < kindCount && e.Player < MaxPlayers && e.Pointer < MaxPointers && e.Stick < stickCount &&
		e.Mouse < mouseButtonCount && e.PadButton < padButtonCount && e.Device < deviceCount &&
		e.Caret >= 0 && e.Caret <= len(e.Text)
}

// Pressed reports whether e is a fresh press of b: not a repeat or a release.
func (e Event) Pressed(b Button) bool { return e.Repeated(b) && !e.Held }

// Repeated reports whether e is a press of b or one of its automatic repeats. Use it to
// move through a menu.
func (e Event) Repeated(b Button) bool { return e.Kind == KindButton && e.Button == b && !e.Release }

// Released reports whether e is the release of b.
func (e Event) Released(b Button) bool { return e.Kind == KindButton && e.Button == b && e.Release }

// KeyPressed reports whether e is a fresh press of k.
func (e Event) KeyPressed(k Key) bool { return e.KeyRepeated(k) && !e.Held }

// KeyRepeated reports whether e is a press of k or one of its automatic repeats. Use it
// for editing keys such as Backspace.
func (e Event) KeyRepeated(k Key) bool { return e.Kind == KindKey && e.Key == k && !e.Release }

// Clicked reports whether e is the left mouse button or a finger going down, at e.Pos.
func (e Event) Clicked() bool {
	return e.Kind == KindPointerButton && e.Mouse == MouseLeft && !e.Release
}

// Moved reports whether e is the player moving the mouse or a finger, to e.Pos. It is
// false for a mouse that only lies there, as when the window opens under it.
func (e Event) Moved() bool { return e.Kind == KindPointerMove && !e.Held }

// Typed returns the character that e types, if it is a KindText event.
func (e Event) Typed() (r rune, ok bool) { return e.Rune, e.Kind == KindText }

// Control returns the key, mouse button or pad button that e is about, or nil.
// A finger is not a control.
func (e Event) Control() Control {
	switch {
	case e.Kind == KindKey:
		return e.Key
	case e.Kind == KindPadButton:
		return e.PadButton
	case e.Kind == KindPointerButton && e.Pointer == MousePointer:
		return e.Mouse
	}
	return nil
}

// Limits on the devices that are told apart. Further pads wait for a free
// slot, and further fingers are ignored.
const (
	MaxPlayers  = 8
	MaxPointers = 11
)

// MousePointer is the mouse's value of Event.Pointer.
const MousePointer = 0

// Stick is one of a pad's two sticks.
type Stick uint8

// The sticks.
const (
	LeftStick Stick = iota
	RightStick
	stickCount
)
