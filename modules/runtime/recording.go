package runtime

import (
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

// Recorder receives each tick of a game. It is usually a *[replay.Writer].
type Recorder interface {
	// Write is called after each tick, even one that panics. The tick is valid only
	// during the call.
	Write(tick *replay.Tick)
}

// SetRecorder replaces the recorder, and returns the previous one. Call it between
// ticks. A nil recorder records nothing. If hashes is false, the game's state is hashed
// only to check a replayed tick.
func (r *GameRuntime) SetRecorder(recorder Recorder, hashes bool) (previous Recorder) {
	previous, r.recorder, r.hashing = r.recorder, recorder, hashes && recorder != nil
	return previous
}

// HandOver gives control back to the player after a replay or a rewind. live is what the
// devices held when their events were last drained; the runtime keeps the pointer until
// the next live frame. In that frame the game gets a press or a release for each control
// that differs from what it last saw.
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

// SetupAccesses returns the calls that the game made to its store before the first tick.
// A host needs them for the header of a recording that it starts later.
func (r *GameRuntime) SetupAccesses() []replay.Access { return r.saves.setup }

// ReplaysVersion1 reports whether the current frame, or the game's setup, is being
// replayed from a version 1 recording. hs2d then keeps to the rules of the release that
// wrote such recordings.
func (e *Env) ReplaysVersion1() bool { return e.runtime.version1 || e.runtime.tick.OldHash }
