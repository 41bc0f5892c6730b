package loop_test

import (
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// switches returns the frames at which the governor changed its mind.
func switches(g *loop.Governor, frames int, overran func(frame int) bool) (at []int) {
	for frame := range frames {
		if was := g.Halved(); g.Observe(overran(frame)) != was {
			at = append(at, frame)
		}
	}
	return at
}

func TestTheGovernorIgnoresHitchesAndShortBursts(t *testing.T) {
	assert.Empty(t, switches(new(loop.Governor), 10_000, func(frame int) bool { return frame%10 == 0 || frame%100 < 10 }))
}

func TestTheGovernorDoesNotFlapOnABorderlineLoad(t *testing.T) {
	for _, share := range []float64{0.1, 0.25, 0.3, 0.5, 0.9} {
		random := rand.New(rand.NewPCG(1, 2))
		assert.LessOrEqual(t, len(switches(new(loop.Governor), 36_000, func(int) bool { return random.Float64() < share })), 3, share)
	}
}

func TestTheGovernorWaitsLongerAfterEachRelapseAndForgetsThem(t *testing.T) {
	var g loop.Governor
	at := switches(&g, 9000, func(int) bool { return !g.Halved() })
	var spells []int
	for i := 1; i < len(at); i += 2 {
		spells = append(spells, at[i]-at[i-1]-30)
	}
	assert.Equal(t, []int{32, 64, 128, 256, 512, 1024, 2048, 2048, 2048}, spells)

	switches(&g, 4000, func(int) bool { return false })
	assert.Equal(t, []int{15, 77}, switches(&g, 200, func(frame int) bool { return frame < 16 }))
}

func TestAGovernedLoopHalvesItsRendersAndKeepsItsSteps(t *testing.T) {
	for _, govern := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			l := timerLoop(t, 100, loop.Options{Govern: govern})
			var cost, renders atomic.Int64
			require.NoError(t, l.Start(loop.Callbacks{Update: func(time.Duration, float64) {
				renders.Add(1)
				time.Sleep(time.Duration(cost.Load()))
			}}))
			settled := func(work time.Duration) (rendered int64) {
				cost.Store(int64(work))
				time.Sleep(2 * time.Second)
				renders.Store(0)
				steps := l.StepNumber()
				time.Sleep(10 * time.Second)
				assert.InDelta(t, 1000, l.StepNumber()-steps, 2)
				return renders.Load()
			}
			assert.InDelta(t, 1000, settled(9*ms), 1)
			assert.InDelta(t, map[bool]int{true: 500, false: 667}[govern], settled(13*ms), 1)
			assert.Equal(t, govern, l.Halved())
			assert.InDelta(t, 1000, settled(9*ms), 1)
			assert.False(t, l.Halved())

			settled(13 * ms)
			require.NoError(t, l.SetOptions(loop.Options{FixedFPS: 100}))
			time.Sleep(50 * ms)
			assert.False(t, l.Halved())
			l.Stop()
			<-l.Done()
		})
	}
}
