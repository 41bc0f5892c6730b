package loop_test

import (
	"flag"
	"math"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/hosanna-go/hosanna/modules/loop"
)

func TestMain(m *testing.M) {
	// Defaults that the command line can still override.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func anyOptions() *rapid.Generator[loop.Options] {
	rate := rapid.OneOf(rapid.SampledFrom([]float64{0, 0, 30, 60, 144, 0.001, 1e6}), rapid.Float64Range(0.001, 1e6))
	return rapid.Custom(func(t *rapid.T) loop.Options {
		return loop.Options{
			FixedFPS: rate.Draw(t, "fixed"), MaxFPS: rate.Draw(t, "cap"), ExpectedFPS: rate.Draw(t, "expected"),
			MaxFrameDelta:    rapid.OneOf(rapid.Just(time.Duration(0)), durations(0, 24*time.Hour)).Draw(t, "delta"),
			MaxStepsPerFrame: rapid.IntRange(0, 1e6).Draw(t, "steps"),
			TimeScale:        rapid.Ptr(rapid.OneOf(rapid.Just(1.0), rapid.Float64Range(0, 1000)), true).Draw(t, "scale"),
			Smooth:           rapid.Bool().Draw(t, "smooth"),
			HalfStep:         rapid.Bool().Draw(t, "half"),
		}
	})
}

func durations(low, high time.Duration) *rapid.Generator[time.Duration] {
	return rapid.Map(rapid.Int64Range(int64(low), int64(high)), func(n int64) time.Duration { return time.Duration(n) })
}

// anyGap mixes ordinary frames with jumps that wrap a timestamp right round.
func anyGap() *rapid.Generator[time.Duration] {
	return rapid.OneOf(durations(16*ms, 17*ms), durations(0, 300*ms), durations(math.MinInt64, math.MaxInt64))
}

func TestTimeIsConservedForAnyOptionsAndTimestamps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		opts := anyOptions().Draw(t, "options")
		s := newScheduler(t, opts)
		now := durations(math.MinInt64, math.MaxInt64).Draw(t, "origin")
		s.Advance(now)
		var unrendered time.Duration
		for _, gap := range rapid.SliceOfN(anyGap(), 20, 100).Draw(t, "gaps") {
			if rapid.IntRange(0, 30).Draw(t, "change") == 30 {
				opts = anyOptions().Draw(t, "options")
				require.NoError(t, s.SetOptions(opts))
			}
			now += gap
			before := s.Accumulated()
			f := s.Advance(now)

			require.Equal(t, before+f.FrameDelta, time.Duration(f.Steps)*f.FixedDelta+s.Accumulated()+f.Dropped)
			require.True(t, f.Alpha >= 0 && f.Alpha < 1, "alpha %v", f.Alpha)
			require.GreaterOrEqual(t, min(f.RawDelta, f.FrameDelta, f.RenderDelta, f.Dropped, s.Accumulated(), time.Duration(f.Steps)), time.Duration(0))
			require.Equal(t, f.Panicked, f.Dropped > 0)
			switch {
			case opts.MaxStepsPerFrame != 0:
				require.LessOrEqual(t, f.Steps, opts.MaxStepsPerFrame)
			case opts.ExpectedFPS == 0:
				require.LessOrEqual(t, f.Steps, 5)
			}
			unrendered += f.FrameDelta
			require.Equal(t, unrendered, f.RenderDelta)
			if f.Render {
				unrendered = 0
			}
		}
	})
}

// Advance has a short cut for plain frames, and AdvanceBy has none.
func TestAdvanceAgreesWithAdvanceBy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		opts := anyOptions().Draw(t, "options")
		if rapid.Bool().Draw(t, "plain") {
			opts.MaxFPS, opts.TimeScale, opts.Smooth = 0, nil, false
		}
		byTime, byDelta := newScheduler(t, opts), newScheduler(t, opts)
		var now time.Duration
		for _, gap := range rapid.SliceOfN(anyGap(), 20, 100).Draw(t, "gaps") {
			if rapid.IntRange(0, 30).Draw(t, "change") == 30 {
				opts = anyOptions().Draw(t, "options")
				require.NoError(t, byTime.SetOptions(opts))
				require.NoError(t, byDelta.SetOptions(opts))
			}
			now += gap
			f := byTime.Advance(now)
			require.Equal(t, byDelta.AdvanceBy(f.RawDelta), f)
		}
	})
}

func TestSmoothedTimeNeverStraysFromRealTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var s loop.Smoother
		var lag time.Duration
		for range 6 {
			period := rapid.OneOf(durations(1, 50*ms), durations(4*ms, 34*ms), durations(1, math.MaxInt64/2)).Draw(t, "period")
			noise := durations(0, 3*ms).Draw(t, "noise")
			for _, jitter := range (tape{hz: 100, length: time.Second, noise: noise}).deltas() {
				delta := period + jitter - 10*ms
				out := s.Smooth(delta)
				lag += max(delta, 0) - out
				if out < 0 || lag.Abs() > 6*ms || s.Period() < 0 {
					t.Fatalf("delta %v gave %v, lag %v, period %v", delta, out, lag, s.Period())
				}
			}
		}
	})
}
