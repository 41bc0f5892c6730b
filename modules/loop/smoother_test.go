package loop_test

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// judder plays a tape through a smoothing scheduler. rms is the root mean
// square, after two seconds, of the time shown less the true interval, in
// milliseconds. irregular counts frames whose steps differ from their refreshes.
func judder(t *testing.T, tp tape) (rms float64, drift time.Duration, irregular int) {
	stamps, truth := tp.record()
	s := newScheduler(t, loop.Options{Smooth: true})
	alpha := s.Advance(stamps[0]).Alpha
	var squares, frames, total float64
	for i := 1; i < len(stamps); i++ {
		f := s.Advance(stamps[i])
		shown, interval := (float64(f.Steps)+f.Alpha-alpha)*float64(step), float64(truth[i]-truth[i-1])
		alpha = f.Alpha
		total += shown - interval
		if truth[i] > 2*time.Second {
			squares += (shown - interval) * (shown - interval)
			frames++
		}
		if f.Steps != int(math.Round(interval*tp.hz/1e9)) {
			irregular++
		}
	}
	return math.Sqrt(squares/frames) / 1e6, time.Duration(total), irregular
}

func TestJudderStaysUnder30MicrosecondsOnEveryTape(t *testing.T) {
	worst := 0.0
	for _, hz := range []float64{59.94, 60, 75, 120, 144} {
		for _, tp := range []tape{
			{}, {noise: 300 * µs}, {noise: ms}, {noise: 2 * ms}, {grain: ms}, {missed: 0.01},
			{noise: 2 * ms, missed: 0.01}, {noise: ms, grain: ms, missed: 0.01},
		} {
			tp.hz, tp.length = hz, 10*time.Minute
			rms, drift, irregular := judder(t, tp)
			worst = max(worst, rms)
			assert.LessOrEqual(t, rms, 0.03, "%+v", tp)
			assert.Less(t, drift.Abs(), step, "%+v", tp)
			switch hz {
			case 60:
				assert.Zero(t, irregular, "%+v", tp)
			case 59.94:
				assert.LessOrEqual(t, irregular, 40, "%+v", tp)
			}
		}
	}
	t.Logf("worst judder: %.4f ms", worst)
}

func TestTimestampsThatAreAlways2MillisecondsOffAreSmoothed(t *testing.T) {
	for _, hz := range []float64{59.94, 60, 75, 120, 144} {
		for _, swing := range [][]int{{-1, 1}, {-1, -1, 1, 1}, {0}} {
			for _, missed := range []float64{0, 0.01} {
				tp := tape{hz: hz, length: 2 * time.Minute, noise: 2 * ms, swing: swing, missed: missed}
				rms, drift, _ := judder(t, tp)
				assert.LessOrEqual(t, rms, 0.03, "%+v", tp)
				assert.Less(t, drift.Abs(), step, "%+v", tp)
			}
		}
	}
}

func TestNoiseOfNearlyHalfARefreshIsSmoothed(t *testing.T) {
	for _, hz := range []float64{165, 180, 200, 240} {
		for _, tp := range []tape{{noise: 2 * ms}, {noise: 2 * ms, swing: []int{-1, 1}}, {noise: ms, missed: 0.2}} {
			for seed := range uint64(5) {
				tp.hz, tp.length, tp.seed = hz, time.Minute, seed
				rms, drift, _ := judder(t, tp)
				assert.LessOrEqual(t, rms, 0.03, "%+v", tp)
				assert.Less(t, drift.Abs(), step, "%+v", tp)
			}
		}
	}
}

func TestAlternatelyEarlyAndLateFramesStepOnceEach(t *testing.T) {
	s := newScheduler(t, loop.Options{Smooth: true})
	s.Advance(-300 * µs)
	for i := time.Duration(1); i < 3600; i++ {
		require.Equal(t, 1, s.Advance(i*time.Second/60+(i%2*2-1)*300*µs).Steps, "frame %d", i)
	}
}

func TestASlightlySlowDisplayGetsIsolatedDoubleStepsAndNoEmptyFrame(t *testing.T) {
	stamps := tape{hz: 59.94, length: 27 * time.Second, noise: 300 * µs}.stamps()[:1600]
	s := newScheduler(t, loop.Options{Smooth: true})
	s.Advance(stamps[0])
	var doubles []int
	for i, now := range stamps[1:] {
		if steps := s.Advance(now).Steps; steps != 1 {
			require.Equal(t, 2, steps)
			doubles = append(doubles, i)
		}
	}
	require.Len(t, doubles, 2)
	assert.InDelta(t, 1000, doubles[1]-doubles[0], 20)
}

// roughness feeds deltas to s and returns the RMS distance of the results from
// one refresh at hz, in milliseconds.
func roughness(s *loop.Smoother, deltas []time.Duration, hz float64) float64 {
	squares := 0.0
	for _, delta := range deltas {
		miss := s.Smooth(delta).Seconds() - 1/hz
		squares += miss * miss
	}
	return math.Sqrt(squares/float64(len(deltas))) * 1000
}

func TestSmootherFollowsAChangeOfRateWithinTwoSeconds(t *testing.T) {
	rates := []float64{30, 50, 59.94, 60, 75, 90, 120, 144, 165, 240}
	for _, noise := range []time.Duration{0, 500 * µs, 2 * ms} {
		for i, from := range rates {
			for _, to := range rates {
				var s loop.Smoother
				roughness(&s, tape{hz: from, length: 30 * time.Second, noise: noise, seed: 99}.deltas(), from)
				deltas := tape{hz: to, length: 6 * time.Second, noise: noise, seed: uint64(i)}.deltas()
				roughness(&s, deltas[:int(2*to)], to)
				name := fmt.Sprintf("%v to %v Hz, ±%v", from, to, noise)
				assert.InEpsilon(t, 1/to, s.Period().Seconds(), 0.003, name)
				assert.Less(t, roughness(&s, deltas[int(2*to):], to), 0.03, name)
			}
		}
	}
}

func TestStallsAndOddFramesPassThroughAndTheBeatSurvives(t *testing.T) {
	for _, odd := range []time.Duration{3 * ms, 25 * ms, 41 * ms, 200 * ms, time.Hour, math.MaxInt64} {
		var s loop.Smoother
		deltas := tape{hz: 60, length: 20 * time.Second, noise: ms}.deltas()
		roughness(&s, deltas[:600], 60)
		assert.Equal(t, odd, s.Smooth(odd))
		assert.Less(t, roughness(&s, deltas[600:660], 60), 0.05, odd)
		assert.InEpsilon(t, 1.0/60, s.Period().Seconds(), 0.001)
	}
}

func TestManyMissedFramesDoNotHideTheBeat(t *testing.T) {
	rms, _, _ := judder(t, tape{hz: 60, length: time.Minute, noise: ms, missed: 0.2})
	assert.Less(t, rms, 0.03)
}

func TestAMissedFrameIsNotTakenForAChangeOfRate(t *testing.T) {
	for seed := range uint64(15) {
		rms, _, _ := judder(t, tape{hz: 144, length: 10 * time.Minute, noise: 2 * ms, missed: 0.01, seed: seed})
		assert.Less(t, rms, 0.003, "seed %d", seed)
	}
}

func TestVariableRefreshPassesThrough(t *testing.T) {
	for _, c := range []struct {
		shortest, longest time.Duration
		mostError         float64 // RMS, in milliseconds
	}{{7 * ms, 21 * ms, 0}, {12 * ms, 30 * ms, 0}, {8 * ms, 12 * ms, 0.15}} {
		random := rand.New(rand.NewPCG(3, 4))
		var s loop.Smoother
		squares := 0.0
		for range 20_000 {
			delta := c.shortest + time.Duration(random.Int64N(int64(c.longest-c.shortest)))
			miss := (s.Smooth(delta) - delta).Seconds() * 1000
			squares += miss * miss
		}
		assert.LessOrEqual(t, math.Sqrt(squares/20_000), c.mostError, c)
		assert.InEpsilon(t, (c.shortest+c.longest).Seconds()/2, s.Period().Seconds(), 0.25)

		steady := tape{hz: 60, length: 4 * time.Second, noise: 2 * ms}.deltas()
		roughness(&s, steady[:120], 60)
		assert.Less(t, roughness(&s, steady[120:], 60), 0.1, "a beat that follows is found")
	}
}

func TestPeriodIsZeroUntilMeasuredAndAfterReset(t *testing.T) {
	var s loop.Smoother
	for range 32 {
		assert.Zero(t, s.Period())
		assert.Zero(t, s.Smooth(0))
		assert.Zero(t, s.Smooth(-ms))
		assert.Equal(t, 8*ms, s.Smooth(8*ms))
	}
	assert.Equal(t, 8*ms, s.Period())
	s.Reset()
	assert.Zero(t, s.Period())
}

// The digest is a regression value: it changes with any retuning, and must then
// be the same again on amd64, GOAMD64=v3, 386 and wasm.
func TestSchedulesHaveTheSameBitsOnEveryPlatform(t *testing.T) {
	digest := fnv.New64a()
	s := newScheduler(t, loop.Options{Smooth: true, MaxFPS: 50, TimeScale: new(0.7)})
	for _, hz := range []float64{59.94, 144, 75} {
		for _, delta := range (tape{hz: hz, length: 20 * time.Second, noise: 2 * ms, missed: 0.01}).deltas() {
			f := s.AdvanceBy(delta)
			fmt.Fprintln(digest, f.Steps, int64(f.FrameDelta), f.Render, math.Float64bits(f.Alpha),
				math.Float64bits(loop.Lerp(0.1, hz, f.Alpha)), math.Float64bits(loop.LerpAngle(0.1, hz, f.Alpha)))
		}
	}
	assert.Equal(t, "6b55b65e10f0d5f3", fmt.Sprintf("%x", digest.Sum64()))
}
