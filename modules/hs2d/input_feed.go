package hs2d

import (
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// maxWaiting is how many events may wait for a step before moves and repeats
// are dropped. Only a level whose time stands still gets there.
const maxWaiting = 256

// directions are the buttons that carry over from one scene to another.
const directions input.Buttons = 1<<input.Up | 1<<input.Down | 1<<input.Left | 1<<input.Right

// inputFeed turns the events of frames into one [StepInput] for each step.
type inputFeed struct {
	waiting, current []input.Event

	// Of the buttons that are down, own are those whose presses the level got, and
	// foreign those that were pressed while it was not on top.
	own, foreign [input.MaxPlayers]input.Buttons
	settled      bool // it has had a frame since it came to the top

	pausing bool // it has pushed its Pause scene
	// unfocused is set once the player has seen the game pause for want of the
	// focus, and so may play on without it, on a pad.
	unfocused bool
}

func newInputFeed() inputFeed {
	return inputFeed{waiting: make([]input.Event, 0, usualEvents), current: make([]input.Event, 0, usualEvents)}
}

// receive takes a frame's events and the state after them, and reports whether the
// game should pause.
func (f *inputFeed) receive(inputs []input.Event, held *input.State) (pause bool) {
	for i := range inputs {
		e := &inputs[i]
		passing := e.Held || e.Kind == input.KindPointerMove || e.Kind == input.KindStick || e.Kind == input.KindWheel
		if !passing || len(f.waiting) < maxWaiting {
			f.waiting = append(f.waiting, *e)
		}
		if e.Kind == input.KindButton && e.Valid() {
			f.own[e.Player] = f.own[e.Player].With(e.Button, !e.Release)
		}
		pause = pause || e.Pressed(input.Pause) || e.Kind == input.KindFocus && e.Release
	}
	for i := range f.foreign {
		if !f.settled {
			f.foreign[i] = ^directions
		}
		if f.foreign[i] != 0 {
			f.foreign[i] &= held.Player(i).Buttons &^ f.own[i]
		}
	}
	f.unfocused = !held.Focused() && (f.unfocused || f.pausing)
	f.settled, f.pausing = true, false
	return pause || !held.Focused() && !f.unfocused
}

// fill sets in to the input of the next step.
func (f *inputFeed) fill(in *StepInput, held *input.State, view geom.Vec) {
	f.current, f.waiting = f.waiting, f.current[:0]
	in.state, in.view = *held, view
	for i, buttons := range f.foreign {
		for ; buttons != 0; buttons &= buttons - 1 {
			in.state.Apply(input.Event{Button: input.Button(bits.TrailingZeros64(uint64(buttons))), Player: uint8(i), Release: true})
		}
	}
	in.setEvents(f.current)
}

// adopt sets in to a value that the caller has made, and may go on to change.
func (f *inputFeed) adopt(in, given *StepInput) {
	if given.implied {
		f.current = in.state.AppendChanges(f.current[:0], &given.state)
	} else {
		f.current = append(f.current[:0], given.events...)
	}
	*in = *given
	in.events, in.implied = f.current, false
}
