package runtime

import (
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

// Recorder is what ticks are written to, usually a *[replay.Writer].
type Recorder interface {
	// Write gets each tick, even one that panics, which is valid during the call.
	Write(tick *replay.Tick)
}

// SetRecorder replaces Options.Recorder, between ticks, and returns the one before.
// Nil records nothing. Without hashes, the game is not asked for one unless a
// replayed tick has one to compare.
func (r *GameRuntime) SetRecorder(recorder Recorder, hashes bool) (previous Recorder) {
	previous, r.recorder, r.hashing = r.recorder, recorder, hashes && recorder != nil
	return previous
}

// HandOver lets live input take over from replayed ticks, or from a snapshot.
// Live is what the devices held when their events were last drained, and the
// runtime keeps it until the next live frame. In that frame the game gets the
// releases and presses that turn what it last saw into what is held now.
func (r *GameRuntime) HandOver(live *input.State) { r.live = live }

func (r *GameRuntime) takeOver(inputs []input.Event) []input.Event {
	var events []input.Event
	live := r.live
	r.live = nil
	for _, e := range inputs {
		if live.Apply(e); e.Kind == input.KindFullscreen { // which is no part of the state
			events = append(events, e)
		}
	}
	return r.held.AppendChanges(events, live)
}

// SetupAccesses returns what the game asked of its store before the first tick,
// for the header of a recording that is written later.
func (r *GameRuntime) SetupAccesses() []replay.Access { return r.saves.setup }

// ReplaysVersion1 reports whether this frame, or the game's setup, comes from a
// version 1 recording, which counts on the rules that levels had then.
func (e *Env) ReplaysVersion1() bool { return e.runtime.version1 || e.runtime.tick.OldHash }
