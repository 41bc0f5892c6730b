package window

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// governedRate runs a loop for 20 seconds and returns the ticks a second of the
// last ten. A refresh of zero is no vsync. Work varies by a fifth, and sleeps
// and wake-ups are late by up to 0.3 ms.
func governedRate(refresh, work time.Duration, target float64) float64 {
	random := rand.New(rand.NewPCG(5, 6))
	late := func() time.Duration { return time.Duration(random.Int64N(300_000)) }
	var g governor
	var now, last, delta, slept time.Duration
	ticks := 0
	for now < 20*time.Second {
		ready := now
		if wait := g.wait(now, delta, slept, target); wait > 0 {
			now += wait + late()
		}
		delta, slept, last = now-last, now-ready, now
		if now >= 10*time.Second {
			ticks++
		}
		now += work + time.Duration(random.Int64N(int64(work/5)))
		if refresh > 0 {
			now = now.Truncate(refresh) + refresh + late()
		}
	}
	return float64(ticks) / 10
}

func TestALoopWithoutVsyncIsHeldToSixtyOrItsTarget(t *testing.T) {
	for _, work := range []time.Duration{100 * time.Microsecond, time.Millisecond, 4 * time.Millisecond, 10 * time.Millisecond} {
		assert.InDelta(t, 60, governedRate(0, work, 0), 0.5, "work %v", work)
		assert.InDelta(t, 60, governedRate(0, work, 30), 0.5, "work %v", work)
	}
	assert.InDelta(t, 144, governedRate(0, time.Millisecond, 144), 0.5)
}

func TestARealDisplayIsNeverSlowed(t *testing.T) {
	for _, rate := range []float64{50, 60, 75, 120, 144, 240, 360, 500} {
		refresh := time.Duration(float64(time.Second) / rate)
		for _, load := range []time.Duration{5, 40, 55} {
			assert.InEpsilon(t, rate, governedRate(refresh, refresh*load/100, 0), 0.005, "%v Hz, %d%% busy", rate, load)
		}
	}
}

func TestADisplayIsNotSlowedWhenTheGameAlmostFillsItsFrames(t *testing.T) {
	for _, rate := range []float64{75, 144, 240} {
		refresh := time.Duration(float64(time.Second) / rate)
		for _, load := range []time.Duration{65, 75} {
			assert.InEpsilon(t, rate, governedRate(refresh, refresh*load/100, 0), 0.005, "%v Hz, %d%% busy", rate, load)
		}
	}
}
