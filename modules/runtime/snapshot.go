package runtime

import "github.com/hosanna-go/hosanna/modules/runtime/snapshot"

// NewSnapshot returns a snapshot of the game that r runs, for use between ticks:
// whichever controller is installed at each Save, the input that is held, the
// Env's timers and whether the game has quit. The mixer's voices are not in it.
func NewSnapshot(r *GameRuntime) *snapshot.Snapshot {
	s := snapshot.New(&r.controllers, &r.held, r.env.Timers, &r.throttle.pending, &r.frames, &r.quit, &r.quitErr)
	s.SkipNothing() // the game's own snapshots are part of its state
	return s
}
