//go:build hosanna_dev

package runtime

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// SetTimeline is for a host that can rewind the game, as package session can. It enables
// the rewind key, and has the dev tools draw line, which the host keeps up to date.
// Without the hosanna_dev tag it does nothing.
//
//hosanna:release
func (r *GameRuntime) SetTimeline(line *debug.Timeline) { r.dev.SetTimeline(line) }

// Steer is called in place of Tick while a host with a timeline is rewinding, seeking or
// replaying. It passes the devices' input to the dev shortcuts and the timeline, but not
// to the game, and returns the movement in time that they ask for. It also applies that
// input to live, for a later [GameRuntime.HandOver].
//
//hosanna:release
func (r *GameRuntime) Steer(delta time.Duration, live *input.State) debug.Move {
	var inputs []input.Event
	if r.input != nil {
		inputs, _ = r.dev.Shortcuts(r.input.Drain())
	}
	for _, e := range inputs {
		live.Apply(e)
	}
	return r.dev.Steer(delta, inputs, r.env.Screen)
}
