package loop

import "math/bits"

// All of these count rendered frames.
const (
	// Of the last 32, this many overruns halve the rate, and this few are calm.
	overrunsToHalve, overrunsWhenCalm = 16, 1

	shortestCalm, longestCalm = 32, 2048
	// A full rate that lasts this long was rightly restored.
	provenAfter = 1024
)

// Governor halves the render rate while frames keep taking too long. [Options.Govern]
// gives a [GameLoop] one, and a program with a frame loop of its own can use one
// directly. The zero value starts at the full rate.
//
// It halves the rate once 16 of the last 32 rendered frames have overrun, and restores
// it about 64 frames after the overruns stop. If they then return, it waits twice as
// long the next time, up to 2,048 frames, so that the rate does not flap.
type Governor struct {
	halved bool
	recent uint32 // a bit for each frame, set if it overran
	frames int    // at the full rate, since it was restored; at half, calm in a row
	wait   int    // the calm frames that restore the rate
}

// Observe records whether a rendered frame overran, and returns [Governor.Halved].
// Compare the frame's time with the period of the full rate, even while the rate is
// halved.
func (g *Governor) Observe(overran bool) (halved bool) {
	if g.recent <<= 1; overran {
		g.recent |= 1
	}
	g.frames = min(g.frames+1, longestCalm)
	switch overruns := bits.OnesCount32(g.recent); {
	case !g.halved && overruns >= overrunsToHalve:
		if g.frames >= provenAfter {
			g.wait = 0
		}
		g.halved, g.frames, g.wait = true, 0, min(max(2*g.wait, shortestCalm), longestCalm)
	case g.halved && overruns > overrunsWhenCalm:
		g.frames = 0
	case g.halved && g.frames >= g.wait:
		g.halved, g.frames = false, 0
	}
	return g.halved
}

// Halved reports whether only every second frame should be rendered.
func (g *Governor) Halved() bool { return g.halved }
