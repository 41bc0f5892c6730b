// Package touch provides a virtual stick and buttons for touch screens. A game sets them
// up once:
//
//	err := env.Window.SetTouchControls(touch.Stick(), touch.Button(input.OK, "Jump"), touch.Button(input.Pause, ""))
//
// They appear at the first touch, beside the picture if there is room and over it
// otherwise. They press player 0's buttons as a pad would, so a recording holds ordinary
// button events and replays on any screen. There may be one stick, six large buttons and
// three small ones.
//
// [Panel] is for hosts. It needs no device, and allocates nothing in a steady frame.
package touch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// The most controls that fit a phone, besides one stick.
const (
	maxButtons      = 6
	maxSmallButtons = 3
)

// Control is a stick or a button. The zero Control is neither, and is refused.
type Control struct {
	kind   kind
	button input.Button
	label  string
}

type kind uint8

const (
	stick kind = iota + 1
	largeButton
	smallButton
)

// Stick returns a stick for the left thumb. It holds Up, Down, Left and Right, in
// eight directions.
func Stick() Control { return Control{kind: stick} }

// Button returns a button for the right thumb; the first in a list is the easiest
// to reach. Pause, Back and Options are small instead, and out of the thumbs' way.
// An empty label shows the name that the bindings have for the button, or the usual
// sign for those three.
func Button(b input.Button, label string) Control {
	c := Control{largeButton, b, label}
	if i := slices.Index([]input.Button{input.Pause, input.Back, input.Options}, b); i >= 0 {
		c.kind, c.label = smallButton, cmp.Or(label, [...]string{"II", "<", "="}[i])
	}
	return c
}

func check(controls []Control) error {
	var count [smallButton + 1]int
	for i, c := range controls {
		if c.kind != stick && (c.button == 0 || c.button > input.LastButton) {
			return fmt.Errorf("touch: control %d presses no button; make it with touch.Stick or touch.Button", i)
		}
		count[c.kind]++
	}
	switch {
	case count[stick] > 1:
		return errors.New("touch: there is more than one stick")
	case count[largeButton] > maxButtons:
		return fmt.Errorf("touch: there are %d buttons for the thumb; at most %d fit", count[largeButton], maxButtons)
	case count[smallButton] > maxSmallButtons:
		return fmt.Errorf("touch: there are %d small buttons; at most %d fit", count[smallButton], maxSmallButtons)
	}
	return nil
}
