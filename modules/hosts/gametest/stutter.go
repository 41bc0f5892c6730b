package gametest

import (
	"math/rand/v2"
	"time"
)

// Stutter is [Game.RunUntil] with uneven frame times, to show that gameplay does not
// depend on them. Ticks are 6 to 34 ms apart, with a stall of a quarter of a second
// now and then. The sequence is the same on every run, and limit counts ticks.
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
