package hs2d

import (
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// The room that input has at first. More than that allocates, once.
const usualHeld, usualEvents = 32, 128

// inbox sees to it that one scene gets whole presses: no repeat or release of
// a press that went to another scene, and no press without its release.
type inbox struct {
	down   []control     // whose press the scene got
	events []input.Event // for its next HandleInputs
}

// control is something that can be pressed.
type control struct {
	kind            input.Kind
	button          input.Button
	key             input.Key
	mouse           input.MouseButton
	padButton       input.PadButton
	device          input.Device
	player, pointer uint8
}

func controlOf(e *input.Event) (c control, ok bool) {
	ok = e.Kind == input.KindButton || e.Kind == input.KindKey || e.Kind == input.KindPointerButton || e.Kind == input.KindPadButton
	return control{e.Kind, e.Button, e.Key, e.Mouse, e.PadButton, e.Device, e.Player, e.Pointer}, ok
}

func (b *inbox) reset() {
	b.down, b.events = slices.Grow(b.down[:0], usualHeld), slices.Grow(b.events[:0], usualEvents)
}

// receive takes a frame's events. A scene that is not on top takes only the
// releases that it is owed.
func (b *inbox) receive(inputs []input.Event, onTop bool) {
	for i := range inputs {
		if e := &inputs[i]; b.admits(e, onTop) {
			b.events = append(b.events, *e)
		}
	}
}

func (b *inbox) admits(e *input.Event, onTop bool) bool {
	c, pressable := controlOf(e)
	if !pressable {
		return onTop
	}
	at := slices.Index(b.down, c)
	switch {
	case e.Release:
		if at >= 0 {
			b.down = slices.Delete(b.down, at, at+1)
		}
		return at >= 0
	case e.Held:
		return onTop && at >= 0
	case onTop && at < 0:
		b.down = append(b.down, c)
	}
	return onTop
}

// drain returns the waiting events, which are good until the next receive.
func (b *inbox) drain() []input.Event {
	events := b.events
	b.events = events[:0]
	return events
}
