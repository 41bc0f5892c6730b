package runtime

import "github.com/hosanna-go/hosanna/modules/runtime/variant"

// SetUnseen turns fast-forwarding on or off. Call it between ticks. A host uses it to
// seek in a recording, and to run ticks again after restoring a snapshot.
//
// An unseen tick updates the game as usual, but is not rendered, presented or measured.
// If it is replayed, live input stays in its queue. Sounds play in silence, as by
// [audio.Mixer.SetSilent], so afterwards the music is heard from the right place.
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

// Unseen reports whether the host is fast-forwarding, as it does to seek or rewind. Skip
// side effects of your own that should not happen twice, such as a call to a server,
// while it is true. Gameplay must not depend on it.
func (e *Env) Unseen() bool { return e.runtime.unseen }

// Redraw renders and presents the game without updating it, even while ticks are unseen.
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
