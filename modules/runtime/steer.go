//go:build hosanna_dev

package runtime

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// SetTimeline says that the host can take the game back and forth in time. A dev
// build then heeds the rewind key, and draws the timeline as the host keeps it.
//
//hosanna:release
func (r *GameRuntime) SetTimeline(line *debug.Timeline) { r.dev.SetTimeline(line) }

// Steer takes the place of a live tick for a host with a timeline. Live input goes
// to the dev shortcuts and the timeline, and into live for a later
// [GameRuntime.HandOver], but not to the game. The result is what the controls ask for.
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
