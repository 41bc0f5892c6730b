package hs2d

import (
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// maxWaiting is how many events may wait for a step before moves and repeats
// are dropped. Only a level whose time stands still gets there.
const maxWaiting = 256

// StepInput is input as a fixed step sees it. Frames and steps do not line up,
// so events wait for the next step and are gone after it: each press reaches
// exactly one. The methods count every player; for one alone, look at Events
// and at the Env's Input.
type StepInput struct {
	state            *input.State
	waiting, current []input.Event
	pressed          input.Buttons
	released         input.Buttons
}

func newStepInput(state *input.State) StepInput {
	return StepInput{state: state, waiting: make([]input.Event, 0, maxWaiting), current: make([]input.Event, 0, maxWaiting)}
}

// Pressed reports whether b went down for this step.
func (in *StepInput) Pressed(b input.Button) bool { return in.pressed.Has(b) }

// Released reports whether b went up for this step.
func (in *StepInput) Released(b input.Button) bool { return in.released.Has(b) }

// Down reports whether b is held. A tap shorter than a step counts for one step.
func (in *StepInput) Down(b input.Button) bool { return in.state.Down(b) || in.pressed.Has(b) }

// KeyPressed reports whether k went down for this step.
func (in *StepInput) KeyPressed(k input.Key) bool {
	return slices.ContainsFunc(in.current, func(e input.Event) bool { return e.KeyPressed(k) })
}

// Clicked reports whether the left mouse button or a finger went down for this
// step, and where on the screen.
func (in *StepInput) Clicked() (pos geom.Vec, ok bool) {
	if i := slices.IndexFunc(in.current, input.Event.Clicked); i >= 0 {
		return in.current[i].Pos, true
	}
	return geom.Vec{}, false
}

// Pointed reports whether the mouse or a finger moved or went down for this
// step, and its latest place on the screen. A mouse at rest reports nothing, so
// it does not fight the keys.
func (in *StepInput) Pointed() (pos geom.Vec, ok bool) {
	for _, e := range slices.Backward(in.current) {
		if e.Kind == input.KindPointerMove || e.Clicked() {
			return e.Pos, true
		}
	}
	return geom.Vec{}, false
}

// Direction returns where the player is steering, at a length of at most 1. As
// with Down, the shortest tap counts for one step.
func (in *StepInput) Direction() geom.Vec {
	if held := in.state.Direction(); held != (geom.Vec{}) {
		return held
	}
	var buttons input.Buttons
	for b := input.Up; b <= input.Right; b++ {
		buttons = buttons.With(b, in.Down(b))
	}
	return input.Player{Buttons: buttons}.Direction()
}

// Events returns the step's events, oldest first. The slice is valid during the step.
func (in *StepInput) Events() []input.Event { return in.current }

func (in *StepInput) receive(inputs []input.Event) {
	for _, e := range inputs {
		passing := e.Held || e.Kind == input.KindPointerMove || e.Kind == input.KindStick || e.Kind == input.KindWheel
		if !passing || len(in.waiting) < maxWaiting {
			in.waiting = append(in.waiting, e)
		}
	}
}

func (in *StepInput) beginStep() {
	in.current, in.waiting = in.waiting, in.current[:0]
	in.pressed, in.released = 0, 0
	for _, e := range in.current {
		if e.Pressed(e.Button) {
			in.pressed = in.pressed.With(e.Button, true)
		} else if e.Released(e.Button) {
			in.released = in.released.With(e.Button, true)
		}
	}
}
