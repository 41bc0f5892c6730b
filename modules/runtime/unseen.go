package runtime

import (
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// SetUnseen switches to ticks that nobody sees or hears, or back, between ticks.
// It is for catching up with a recording, and for running ticks again after
// going back to a snapshot.
//
// An unseen tick updates the game as any other does. It does not render, present
// or count in telemetry, and if it is replayed it leaves live input in its queue.
// The mixer is silent, as by [audio.Mixer.SetSilent], so the music that the game
// has started meanwhile is heard afterwards from the right place.
func (r *GameRuntime) SetUnseen(unseen bool) {
	r.unseen = unseen
	r.env.Audio.SetSilent(unseen)
	if variant.Dev {
		r.dev.SetUnseen(unseen)
	}
	if variant.Telemetry {
		r.probe.SetIdle(unseen)
	}
}

// Unseen reports whether ticks are being run for their result alone. Gameplay
// must not depend on it. Ask before an effect of your own on the world outside,
// such as a line in a log or a call to a server, that should not happen twice.
func (e *Env) Unseen() bool { return e.runtime.unseen }

// Redraw renders and presents the game as it stands, unseen or not, with no tick.
// It does nothing inside a tick or after Dispose.
func (r *GameRuntime) Redraw() {
	if r.ticking || r.disposed {
		return
	}
	r.ticking = true
	defer func() {
		r.ticking = false
		r.endCalls()
	}()
	if r.followView(); r.render() {
		r.presenter.Present()
	}
}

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
