package loop_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func newPacer(t *testing.T, fps float64) *loop.Pacer {
	var p loop.Pacer
	require.NoError(t, p.SetRate(fps))
	return &p
}

// pattern shows each due frame as # and each other as a dot.
func pattern(p *loop.Pacer, deltas ...time.Duration) string {
	marks := make([]byte, len(deltas))
	for i, delta := range deltas {
		marks[i] = '.'
		if p.Due(delta) {
			marks[i] = '#'
		}
	}
	return string(marks)
}

func TestWithNoCapEveryFrameIsDue(t *testing.T) {
	var p loop.Pacer
	assert.Equal(t, "###", pattern(&p, 0, 1, time.Hour))
}

func TestThePacerPicksTheFrameNearestEachDeadline(t *testing.T) {
	// Deadlines at 33.3, 66.7 and 100 ms; frames every 10 ms.
	assert.Equal(t, "..#...#..#", pattern(newPacer(t, 30), tape{hz: 100, length: 100 * ms}.deltas()...))
}

func TestACapAtTheDisplayRateDropsNoFrame(t *testing.T) {
	for _, c := range []struct{ limit, hz float64 }{{30, 30}, {60, 59.94}, {60, 60}, {60, 60.05}, {120, 120}, {144, 144}, {240, 240}, {144, 60}} {
		for seed := range uint64(20) {
			deltas := tape{hz: c.hz, length: time.Minute, noise: 2 * ms, missed: 0.01 * float64(seed%2), seed: seed}.deltas()
			require.Equal(t, -1, strings.IndexByte(pattern(newPacer(t, c.limit), deltas...), '.'), "%v, seed %d", c, seed)
		}
	}
}

func TestRate30TakesEverySecondFrameOfANoisy60HzHostForHours(t *testing.T) {
	for seed, hz := range []float64{59.94, 59.97, 60, 60.05} {
		p := newPacer(t, 30)
		for i, delta := range (tape{hz: hz, length: 2 * time.Hour, noise: 2 * ms, seed: uint64(seed)}).deltas() {
			if p.Due(delta) != (i%2 == 1) {
				t.Fatalf("%v Hz slips at frame %d", hz, i)
			}
		}
	}
}

func TestOtherRatesAverageTheCapWithinOnePercent(t *testing.T) {
	for _, limit := range []float64{10, 24, 30, 45, 50, 59, 60, 100} {
		for _, hz := range []float64{50, 59.94, 61, 62.5, 75, 90, 144, 240, 1000} {
			for _, noise := range []time.Duration{0, min(2*ms, time.Duration(0.4e9/hz))} {
				due := strings.Count(pattern(newPacer(t, limit), tape{hz: hz, length: time.Minute, noise: noise}.deltas()...), "#")
				assert.InEpsilon(t, 60*min(limit, hz), due, 0.01, "cap %v on %v Hz ±%v", limit, hz, noise)
			}
		}
	}
}

func TestNoBurstFollowsAStall(t *testing.T) {
	for _, stall := range []time.Duration{60 * ms, 100 * ms, time.Hour, math.MaxInt64} {
		assert.Equal(t, ".#.#.#.#", pattern(newPacer(t, 30), step, step, step, stall, step, step, step, step), stall)
	}
}

func TestZeroDeltasAndTheSameRateLeaveThePaceAlone(t *testing.T) {
	p := newPacer(t, 30)
	assert.Equal(t, "....", pattern(p, 0, step, 0, -step))
	require.NoError(t, p.SetRate(30))
	for _, bad := range []float64{-1, math.NaN(), math.Inf(1), 1e-9} {
		require.ErrorContains(t, p.SetRate(bad), "fps is")
	}
	assert.Equal(t, "#..#", pattern(p, step, 0, step, step))
	require.NoError(t, p.SetRate(0))
	assert.Equal(t, "##", pattern(p, step, step))
}
