package gametest

import (
	"math/rand/v2"
	"time"
)

// Stutter is [Game.RunUntil] on a bad display, for a recording that proves
// gameplay the same at any pace: ticks are from 6 to 34 ms apart, with a stall of
// a quarter of a second now and then. They are the same on every run, and the
// limit counts them.
func (g *Game) Stutter(limit int, done func() bool) {
	g.t.Helper()
	random := rand.New(rand.NewPCG(1, uint64(g.Frames())))
	g.until(limit, done, func() {
		delta := time.Duration(6_000+random.IntN(28_000)) * time.Microsecond
		if random.IntN(200) == 0 {
			delta = time.Second / 4
		}
		g.Tick(delta)
	})
}
