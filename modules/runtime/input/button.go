package input

import (
	"iter"
	"math/bits"
	"strconv"
)

// Button is a logical button, which any key or pad button can be bound to: one of
// sixteen standard ones, or an action of the game's own. Zero means no button.
type Button uint8

// The buttons, with their default keys and their place on a pad.
const (
	Up           Button = iota + 1 // ↑, W; the d-pad or the left stick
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

	// Custom is the first of the numbers for a game's own actions, which
	// [Bindings.Define] names. Recordings store them, so add new ones at the end.
	//
	//	const (
	//		Jump = input.Custom + iota
	//		Dash
	//	)
	Custom
)

// LastButton is the highest Button, which leaves room for 47 actions.
const LastButton Button = 63

// String returns the button's name in this package.
func (b Button) String() string {
	if b >= Custom {
		return "Button(" + strconv.Itoa(int(b)) + ")"
	}
	return [Custom]string{
		"None", "Up", "Down", "Left", "Right", "OK", "Back", "Options", "Pause", "Action", "Special",
		"LeftBumper", "RightBumper", "LeftTrigger", "RightTrigger", "LeftThumb", "RightThumb",
	}[b]
}

func (b Button) valid() bool { return b != 0 && b <= LastButton }

// Buttons is a set of buttons.
type Buttons uint64

// Has reports whether b is in the set.
func (s Buttons) Has(b Button) bool { return s&(1<<b) != 0 }

// With returns the set with b added or, if in is false, removed.
func (s Buttons) With(b Button, in bool) Buttons {
	if in {
		return s | 1<<b
	}
	return s &^ (1 << b)
}

// All yields the buttons of the set, in the order of their numbers.
func (s Buttons) All() iter.Seq[Button] {
	return func(yield func(Button) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(Button(bits.TrailingZeros64(uint64(rest)))) {
				return
			}
		}
	}
}
