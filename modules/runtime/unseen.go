package runtime

import "github.com/hosanna-go/hosanna/modules/runtime/variant"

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
