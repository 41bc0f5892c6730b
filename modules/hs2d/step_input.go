package hs2d

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// StepInput is all the input for one step. A frame may run any number of steps, so
// events wait for the next step, and each press reaches exactly one. The methods combine
// all players; use Player for one alone.
//
// In the zero value nothing is held. Next and NextEvents build values for
// [LevelScene.Step].
type StepInput struct {
	state   input.State
	view    geom.Vec // the size of the screen, or zero for no change
	events  []input.Event
	players [input.MaxPlayers]edges
	anyone  edges
	implied bool // the events are those that lead to state from the step before
}

// edges is the buttons that went down and up for a step.
type edges struct{ pressed, released input.Buttons }

// PlayerInput is one player's part of a [StepInput].
type PlayerInput struct {
	held input.Player
	edges
}

// Player returns the input of player i, counting from 0. For an i that is out of range,
// nothing is held.
func (in *StepInput) Player(i int) PlayerInput {
	if i < 0 || i >= len(in.players) {
		return PlayerInput{}
	}
	return PlayerInput{in.state.Player(i), in.players[i]}
}

// Pressed reports whether b went down for this step.
func (p PlayerInput) Pressed(b input.Button) bool { return p.pressed.Has(b) }

// Released reports whether b went up for this step.
func (p PlayerInput) Released(b input.Button) bool { return p.released.Has(b) }

// Down reports whether b is held, as [StepInput.Down] does.
func (p PlayerInput) Down(b input.Button) bool { return p.Controls().Buttons.Has(b) }

// Direction returns where the player is steering, as [StepInput.Direction] does.
func (p PlayerInput) Direction() geom.Vec {
	return cmp.Or(p.held.Direction(), p.Controls().Direction())
}

// Controls returns the player's sticks and the buttons that are Down. It is what
// a client sends to a server, for [StepInput.Next].
func (p PlayerInput) Controls() input.Player {
	p.held.Buttons |= p.pressed
	return p.held
}

// Pressed reports whether b went down for this step.
func (in *StepInput) Pressed(b input.Button) bool { return in.anyone.pressed.Has(b) }

// Repeated reports whether b went down for this step, or repeated because it is held.
// Use it to walk from cell to cell.
func (in *StepInput) Repeated(b input.Button) bool {
	return in.Pressed(b) || slices.ContainsFunc(in.events, func(e input.Event) bool { return e.Repeated(b) })
}

// Released reports whether b went up for this step.
func (in *StepInput) Released(b input.Button) bool { return in.anyone.released.Has(b) }

// Down reports whether b is held. A tap shorter than a step counts for one step. A
// button that was pressed in another scene, such as the OK that closed a menu, is
// not down until it is pressed again, unless it is a direction.
func (in *StepInput) Down(b input.Button) bool { return in.state.Down(b) || in.Pressed(b) }

// KeyDown reports whether k is held, or was tapped for this step.
func (in *StepInput) KeyDown(k input.Key) bool { return in.state.KeyDown(k) || in.KeyPressed(k) }

// Pointer returns the state of [input.MousePointer] or of a finger.
func (in *StepInput) Pointer(i int) input.Pointer { return in.state.Pointer(i) }

// KeyPressed reports whether k went down for this step.
func (in *StepInput) KeyPressed(k input.Key) bool {
	return slices.ContainsFunc(in.events, func(e input.Event) bool { return e.KeyPressed(k) })
}

// Clicked reports whether the left mouse button or a finger went down for this
// step, and where on the screen.
func (in *StepInput) Clicked() (pos geom.Vec, ok bool) {
	if i := slices.IndexFunc(in.events, input.Event.Clicked); i >= 0 {
		return in.events[i].Pos, true
	}
	return geom.Vec{}, false
}

// Pointed reports whether the mouse or a finger moved or went down for this step, and
// its latest position on the screen. A mouse at rest reports nothing, so it does not
// override the keys.
func (in *StepInput) Pointed() (pos geom.Vec, ok bool) {
	for _, e := range slices.Backward(in.events) {
		if e.Moved() || e.Clicked() {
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
func (in *StepInput) Events() []input.Event { return in.events }

// Clone returns a copy that stays valid after the step, for [LevelScene.StepAgain].
func (in *StepInput) Clone() StepInput {
	clone := *in
	clone.events = slices.Clone(in.events)
	return clone
}

// Next returns the input for the following step, given the controls that each player
// then holds, from player 0 on. Other players hold nothing. Presses and releases are
// derived by comparing with in. Sticks are clamped to a length of 1, and players beyond
// [input.MaxPlayers] are ignored. It does not allocate.
func (in *StepInput) Next(players ...input.Player) StepInput {
	next := StepInput{state: in.state, implied: true}
	for i := range uint8(input.MaxPlayers) {
		var now input.Player
		if int(i) < len(players) {
			now = players[i]
		}
		was := in.state.Player(int(i))
		for changed := was.Buttons ^ now.Buttons; changed != 0; changed &= changed - 1 {
			b := input.Button(bits.TrailingZeros64(uint64(changed)))
			e := input.Event{Button: b, Player: i, Release: !now.Buttons.Has(b)}
			next.state.Apply(e)
			next.note(&e)
		}
		for stick, value := range now.Sticks {
			if value = withinReach(value); value != was.Sticks[stick] {
				next.state.Apply(input.Event{Kind: input.KindStick, Player: i, Stick: input.Stick(stick), Value: value})
			}
		}
	}
	return next
}

// withinReach makes a stick that has come from elsewhere one that a pad could give.
func withinReach(stick geom.Vec) geom.Vec {
	const rounding = 1e-9
	switch square := stick.Dot(stick); {
	case square <= 1+rounding:
		return stick
	case square <= math.MaxFloat64:
		return stick.Unit()
	}
	return geom.Vec{}
}

// NextEvents returns the input for the following step, given the events that happen in
// it. Unlike Next, it can carry keys and pointers. The result refers to the slice.
func (in *StepInput) NextEvents(events ...input.Event) StepInput {
	next := StepInput{state: in.state}
	for _, e := range events {
		next.state.Apply(e)
	}
	next.setEvents(events)
	return next
}

func (in *StepInput) setEvents(events []input.Event) {
	in.events, in.players, in.anyone = events, [input.MaxPlayers]edges{}, edges{}
	for i := range events {
		in.note(&events[i])
	}
}

func (in *StepInput) note(e *input.Event) {
	if e.Kind != input.KindButton || !e.Valid() {
		return
	}
	for _, edges := range [...]*edges{&in.players[e.Player], &in.anyone} {
		if e.Release {
			edges.released = edges.released.With(e.Button, true)
		} else if !e.Held {
			edges.pressed = edges.pressed.With(e.Button, true)
		}
	}
}
