package runtime

import "github.com/hosanna-go/hosanna/modules/runtime/snapshot"

// NewSnapshot returns a snapshot of the whole game that r runs, for a host that rewinds.
// Save and restore it between ticks. It holds the installed controller, the input that
// is held, the Env's timers and whether the game has quit, but not the mixer's voices.
// To save one level, use hs2d.NewSnapshot.
func NewSnapshot(r *GameRuntime) *snapshot.Snapshot {
	s := snapshot.New(&r.controllers, &r.held, r.env.Timers, &r.throttle.pending, &r.frames, &r.quit, &r.quitErr)
	s.SkipNothing() // the game's own snapshots are part of its state
	return s
}
