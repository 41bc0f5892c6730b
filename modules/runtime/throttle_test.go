package runtime_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestByDefaultEveryTickIsAFrame(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	assert.Equal(t, 60.0, p.Env().TargetFPS())
	for _, delta := range []time.Duration{hostTick, 0, time.Millisecond, time.Hour, hostTick / 2} {
		assert.True(t, p.Tick(delta))
		assert.Equal(t, delta, p.game.delta)
	}
}

func TestASkippedTickRunsOnlyTheServicesAndLosesNothing(t *testing.T) {
	p := newServiceProbe(t)
	require.NoError(t, p.Env().SetTargetFPS(30))
	p.in.SetButton(0, input.OK, true)
	assert.False(t, p.Tick(16*time.Millisecond))
	assert.Equal(t, "system timers audio", p.serviceLog())

	p.in.SetButton(0, input.OK, false)
	assert.True(t, p.Tick(17*time.Millisecond))
	for _, call := range []string{"system", "timers", "audio", "input", "a.update"} {
		assert.Equal(t, 33*time.Millisecond, p.deltas[call].Round(time.Microsecond), call)
	}
	assert.Equal(t, []input.Event{{Button: input.OK}, {Button: input.OK, Release: true}}, p.game.inputs)
}

func TestLeavingTheThrottleDeliversTheTimeItHeld(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	require.NoError(t, p.SetTargetFPS(30))
	p.Tick(hostTick)
	require.NoError(t, p.SetTargetFPS(60))
	assert.True(t, p.Tick(hostTick))
	assert.Equal(t, 2*hostTick, p.game.delta)
}

// gapsBetweenFrames plays a host whose timestamps are off by up to jitter. After
// two seconds it counts how often frames were each number of ticks apart.
func gapsBetweenFrames(t *testing.T, smooth bool, target, hz float64, jitter time.Duration) (gaps map[int]int, fps float64) {
	rt, err := runtime.New(runtime.Options{Screen: smallScreen(t), Smooth: smooth})
	require.NoError(t, err)
	require.NoError(t, rt.SetTargetFPS(target))
	const settle, seconds = 2, 600
	rng, gaps := rand.New(rand.NewPCG(1, uint64(hz))), map[int]int{}
	var last time.Duration
	for tick, previous := 1, 0; float64(tick) < (settle+seconds)*hz; tick++ {
		now := time.Duration(float64(tick)*1e9/hz + (2*rng.Float64()-1)*float64(jitter))
		if rt.Tick(now - last) {
			if now > settle*time.Second {
				gaps[tick-previous]++
				fps += 1.0 / seconds
			}
			previous = tick
		}
		last = now
	}
	return gaps, fps
}

func TestTarget30TakesExactlyEverySecondTickOfAJitteryHost(t *testing.T) {
	for _, hz := range []float64{59.94, 60, 60.05} {
		for _, smooth := range []bool{false, true} {
			gaps, _ := gapsBetweenFrames(t, smooth, 30, hz, 2*time.Millisecond)
			assert.Equal(t, map[int]int{2: gaps[2]}, gaps, "%v Hz, smooth %v", hz, smooth)
		}
	}
}

func TestOtherRatesAverageTheTarget(t *testing.T) {
	for _, c := range []struct{ target, hz, want float64 }{
		{30, 50, 30}, {30, 75, 30}, {30, 144, 30}, {10, 60, 10}, {45, 60, 45},
		{60, 75, 60}, {60, 120, 60}, {60, 144, 60}, {120, 144, 120}, {60, 50, 50}, {0, 144, 144},
	} {
		_, fps := gapsBetweenFrames(t, true, c.target, c.hz, time.Millisecond)
		assert.InEpsilon(t, c.want, fps, 0.01, "%+v", c)
	}
}

func TestAFastHostIsHeldToTheTargetWithoutSmoothing(t *testing.T) {
	for _, c := range []struct{ target, hz, want float64 }{
		{60, 144, 60}, {59, 144, 59}, {60, 75, 60}, {60, 120, 60}, {60, 240, 60}, {100, 144, 100}, {144, 144, 144}, {200, 144, 144}, {0, 144, 144},
	} {
		for _, jitter := range []time.Duration{0, time.Millisecond} {
			_, fps := gapsBetweenFrames(t, false, c.target, c.hz, jitter)
			assert.InEpsilon(t, c.want, fps, 0.01, "%+v ±%v", c, jitter)
		}
	}
}

func TestUnevenTicksAround60HzAreAllFrames(t *testing.T) {
	const ms = time.Millisecond
	for _, jitter := range []time.Duration{ms, 4 * ms, 8 * ms} {
		gaps, _ := gapsBetweenFrames(t, false, 60, 60, jitter)
		assert.Equal(t, map[int]int{1: gaps[1]}, gaps, "±%v", jitter)
	}
	catchUp := append(slices.Repeat([]time.Duration{ms / 10}, 30), 500*ms)
	for _, pattern := range [][]time.Duration{{16 * ms}, {8 * ms, 25 * ms}, {ms, ms, ms, 64 * ms}, {15625 * time.Microsecond}, catchUp} {
		rt, err := runtime.New(runtime.Options{Screen: smallScreen(t)})
		require.NoError(t, err)
		for range 40 {
			for _, delta := range slices.Backward(pattern) {
				require.True(t, rt.Tick(delta), "%v", pattern)
			}
		}
	}
}

func TestTheThrottleLetsGoWhenTheHostSlowsDown(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	frames := func(deltas ...time.Duration) (n int) {
		for _, delta := range slices.Repeat(deltas, 120/len(deltas)) {
			if p.Tick(delta) {
				n++
			}
		}
		return n
	}
	frames(hostTick / 2)
	assert.Equal(t, 60, frames(hostTick/2))
	frames(hostTick/4, 7*hostTick/4)
	assert.Equal(t, 120, frames(hostTick/4, 7*hostTick/4))
}

func TestTarget60NeverDropsAFrameOfA60HzDisplay(t *testing.T) {
	for _, hz := range []float64{59.94, 60, 60.05} {
		gaps, _ := gapsBetweenFrames(t, true, 60, hz, 2*time.Millisecond)
		assert.Equal(t, map[int]int{1: gaps[1]}, gaps, "%v Hz", hz)
	}
}

func TestAStallIsNotFollowedByABurstOfFrames(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	require.NoError(t, p.SetTargetFPS(30))
	assert.Equal(t, []bool{true, false, true, false}, []bool{p.Tick(5 * time.Second), p.Tick(hostTick), p.Tick(hostTick), p.Tick(hostTick)})
}

func TestEveryVariantReportsTheTargetAndItsBudget(t *testing.T) {
	p := newProbe(t, runtime.Options{Smooth: true})
	stats := p.PerformanceStats()
	assert.Equal(t, runtime.Stats{TargetFPS: 60, TargetFrame: time.Second / 60}, *stats)
	require.NoError(t, p.SetTargetFPS(30))
	assert.Equal(t, runtime.Stats{TargetFPS: 30, TargetFrame: time.Second / 30}, *stats)
	require.NoError(t, p.SetTargetFPS(0))
	for range 100 {
		p.Tick(8 * time.Millisecond)
	}
	assert.Equal(t, 8*time.Millisecond, stats.TargetFrame, "the measured refresh")
}

func TestABadTargetIsRefusedByNameAndChangesNothing(t *testing.T) {
	p := newProbe(t, runtime.Options{})
	for _, fps := range []float64{-1, 1e-9, 1e12, math.NaN(), math.Inf(1)} {
		require.ErrorContains(t, p.SetTargetFPS(fps), fmt.Sprintf("target FPS is %v; it must be from", fps))
	}
	assert.Equal(t, 60.0, p.Env().TargetFPS())
}
