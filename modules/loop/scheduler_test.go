package loop_test

import (
	"encoding/json"
	"math"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
)

const (
	ms   = time.Millisecond
	µs   = time.Microsecond
	step = time.Second / 60
)

func newScheduler(t require.TestingT, opts loop.Options) *loop.FrameScheduler {
	s, err := loop.NewFrameScheduler(opts)
	require.NoError(t, err)
	return s
}

// totals plays stamps through a new scheduler.
func totals(t *testing.T, opts loop.Options, stamps []time.Duration) (steps, renders int) {
	s := newScheduler(t, opts)
	for _, now := range stamps {
		f := s.Advance(now)
		steps += f.Steps
		if f.Render {
			renders++
		}
	}
	return steps, renders
}

func TestSchedulerMatchesTheTracesOfJollyPixelLoop(t *testing.T) {
	data, err := os.ReadFile("testdata/traces.json")
	require.NoError(t, err)
	var file struct {
		Cases []struct {
			Name    string
			Options struct {
				FixedFPS, MaxFPS                float64
				MaxFrameDelta, MaxStepsPerFrame int
				TimeScale                       *float64
			}
			Frames [][6]float64
		}
	}
	require.NoError(t, json.Unmarshal(data, &file))
	require.Len(t, file.Cases, 10)
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			s := newScheduler(t, loop.Options{
				FixedFPS: c.Options.FixedFPS, MaxFPS: c.Options.MaxFPS, TimeScale: c.Options.TimeScale,
				MaxFrameDelta: time.Duration(c.Options.MaxFrameDelta) * ms, MaxStepsPerFrame: c.Options.MaxStepsPerFrame,
			})
			for i, want := range c.Frames {
				f := s.Advance(time.Duration(want[0]) * µs)
				require.Equal(t, []any{int(want[1]), want[3] == 1, want[4] == 1}, []any{f.Steps, f.Clamped, f.Panicked}, "frame %d", i)
				require.InDelta(t, want[2], f.Alpha, 0.001, "frame %d", i)
				require.InDelta(t, want[5], float64(f.Dropped)/1000, 5, "frame %d", i)
			}
		})
	}
}

func TestTheFirstFrameRendersAndTakesNoTime(t *testing.T) {
	want := loop.Frame{FixedDelta: 16_666_666, Render: true}
	assert.Equal(t, want, *newScheduler(t, loop.Options{MaxFPS: 30}).Advance(time.Hour))

	want.Alpha = 0.5
	assert.Equal(t, want, *newScheduler(t, loop.Options{Smooth: true}).Advance(-time.Hour))
	assert.Equal(t, want, *newScheduler(t, loop.Options{HalfStep: true}).Advance(0))
}

func TestAdvanceByCountsItsFirstDelta(t *testing.T) {
	s := newScheduler(t, loop.Options{FixedFPS: 100})
	assert.Equal(t, 2, s.AdvanceBy(25*ms).Steps)
	assert.Equal(t, loop.Frame{FixedDelta: 10 * ms, Alpha: 0.5, Render: true}, *s.AdvanceBy(-time.Second))
}

func TestATimeThatGoesBackIsAZeroDelta(t *testing.T) {
	s := newScheduler(t, loop.Options{})
	s.Advance(time.Second)
	back, next := s.Advance(500*ms), s.Advance(510*ms)
	assert.Zero(t, back.RawDelta)
	assert.Equal(t, 10*ms, next.RawDelta)
}

func TestResetMakesTheNextFrameAFirstFrame(t *testing.T) {
	s := newScheduler(t, loop.Options{FixedFPS: 100})
	s.Advance(0)
	s.Advance(15 * ms)
	s.Reset()
	assert.Equal(t, loop.Frame{FixedDelta: 10 * ms, Render: true}, *s.Advance(20 * ms))
}

func TestAMinuteOfFramesIs3600Steps(t *testing.T) {
	for _, hz := range []float64{20, 30, 60, 75, 144, 1000} {
		steps, _ := totals(t, loop.Options{}, tape{hz: hz, length: time.Minute}.stamps())
		assert.Equal(t, 3600, steps, "%v Hz", hz)
	}
}

func TestRendersAverageTheCapAndLeaveTheStepsAlone(t *testing.T) {
	for _, c := range []struct{ limit, hz float64 }{{30, 40}, {30, 60}, {30, 144}, {60, 120}, {60, 144}} {
		steps, renders := totals(t, loop.Options{MaxFPS: c.limit}, tape{hz: c.hz, length: time.Minute}.stamps())
		assert.Equal(t, 3600, steps, c)
		assert.InEpsilon(t, 60*c.limit, renders, 0.006, c)
	}
}

func TestTheCapRunsOnUnscaledTime(t *testing.T) {
	for _, scale := range []float64{0, 0.25, 4} {
		_, renders := totals(t, loop.Options{MaxFPS: 30, TimeScale: &scale}, tape{hz: 60, length: time.Second}.stamps())
		assert.Equal(t, 31, renders, scale)
	}
}

func TestRenderDeltaCoversSkippedFrames(t *testing.T) {
	s := newScheduler(t, loop.Options{MaxFPS: 50, TimeScale: new(0.5)})
	s.Advance(0)
	assert.False(t, s.Advance(10*ms).Render)
	f := s.Advance(20 * ms)
	assert.Equal(t, []any{true, 10 * ms, 5 * ms, 10 * ms}, []any{f.Render, f.RawDelta, f.FrameDelta, f.RenderDelta})
}

func TestAFrameOfAnHourIsClampedAndThenThePaceIsNormal(t *testing.T) {
	s := newScheduler(t, loop.Options{})
	s.Advance(0)
	assert.Equal(t, loop.Frame{
		Steps: 5, FixedDelta: step, RawDelta: time.Hour, FrameDelta: 250 * ms, RenderDelta: 250 * ms,
		Dropped: 250*ms - 5*step, Render: true, Clamped: true, Panicked: true,
	}, *s.Advance(time.Hour))
	for i := range time.Duration(100) {
		f := s.Advance(time.Hour + (i+1)*step)
		require.Equal(t, []any{1, false, false}, []any{f.Steps, f.Clamped, f.Panicked})
	}
}

func TestTimeScaleChangesWhenStepsRunAndNotWhatTheyDo(t *testing.T) {
	fall := func(scale float64) (height float64, frames int) {
		s := newScheduler(t, loop.Options{TimeScale: &scale})
		speed := 0.0
		for steps := 0; steps < 240; frames++ {
			f := s.AdvanceBy(20 * ms)
			for range min(f.Steps, 240-steps) {
				speed += 9.8 * f.FixedDelta.Seconds()
				height -= speed * f.FixedDelta.Seconds()
				steps++
			}
		}
		return height, frames
	}
	want, _ := fall(1)
	for _, scale := range []float64{0.25, 4} {
		height, frames := fall(scale)
		assert.Equal(t, want, height)
		assert.Equal(t, int(200/scale), frames)
	}
}

func TestUnsetLimitsRiseToCoverTwoExpectedFrames(t *testing.T) {
	for _, c := range []struct {
		opts  loop.Options
		steps int
	}{
		{loop.Options{FixedFPS: 1, ExpectedFPS: 1}, 2},
		{loop.Options{ExpectedFPS: 1}, 120},
		{loop.Options{FixedFPS: 240, ExpectedFPS: 30}, 16},
		{loop.Options{ExpectedFPS: 60, TimeScale: new(10.0)}, 20},
	} {
		f := newScheduler(t, c.opts).AdvanceBy(2 * (time.Second / time.Duration(c.opts.ExpectedFPS)))
		assert.Equal(t, []any{c.steps, false, false}, []any{f.Steps, f.Clamped, f.Panicked}, "%+v", c.opts)
	}

	f := newScheduler(t, loop.Options{ExpectedFPS: 1, MaxFrameDelta: 100 * ms, MaxStepsPerFrame: 2}).AdvanceBy(time.Second)
	assert.Equal(t, []any{2, 100 * ms}, []any{f.Steps, f.FrameDelta}, "limits that were set stand")
}

func TestSetOptionsKeepsAccumulatedTime(t *testing.T) {
	s := newScheduler(t, loop.Options{FixedFPS: 10})
	s.AdvanceBy(45 * ms)
	require.NoError(t, s.SetOptions(loop.Options{FixedFPS: 100, TimeScale: new(0.0)}))
	assert.Zero(t, s.AdvanceBy(10*ms).Steps)
	require.NoError(t, s.SetOptions(loop.Options{FixedFPS: 100}))
	f := s.AdvanceBy(10 * ms)
	assert.Equal(t, []any{5, 0.5}, []any{f.Steps, f.Alpha})
}

func TestBadOptionsAreNamedAndChangeNothing(t *testing.T) {
	bad := map[string][]loop.Options{
		"MaxFrameDelta":    {{MaxFrameDelta: -1}, {MaxFrameDelta: math.MaxInt64}},
		"MaxStepsPerFrame": {{MaxStepsPerFrame: -1}, {MaxStepsPerFrame: math.MaxInt}},
	}
	for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1, 1e12} {
		bad["FixedFPS"] = append(bad["FixedFPS"], loop.Options{FixedFPS: v}, loop.Options{FixedFPS: 1e-12})
		if !math.IsInf(v, 1) {
			bad["MaxFPS"] = append(bad["MaxFPS"], loop.Options{MaxFPS: v})
		}
		bad["ExpectedFPS"] = append(bad["ExpectedFPS"], loop.Options{ExpectedFPS: v})
		bad["TimeScale"] = append(bad["TimeScale"], loop.Options{TimeScale: &v})
	}
	s := newScheduler(t, loop.Options{FixedFPS: 100})
	for name, all := range bad {
		for _, opts := range all {
			_, err := loop.NewFrameScheduler(opts)
			require.ErrorContains(t, err, name)
			_, err = loop.NewGameLoop(opts, nil)
			require.ErrorContains(t, err, name)
			require.ErrorContains(t, s.SetOptions(opts), name)
		}
	}
	assert.Equal(t, 1, s.AdvanceBy(10*ms).Steps)
	require.EqualError(t, s.SetOptions(loop.Options{FixedFPS: -3}), "loop: FixedFPS is -3, want 0.001 to 1e+06, or 0")
}

func TestSchedulingAllocatesNothing(t *testing.T) {
	stamps := tape{hz: 144, length: 10 * time.Second, noise: ms, missed: 0.01}.stamps()
	for _, opts := range []loop.Options{{}, {Smooth: true, MaxFPS: 60, TimeScale: new(0.5)}} {
		a, b := newScheduler(t, opts), newScheduler(t, opts)
		steps := 0
		assert.Zero(t, alloctest.Count(func() {
			for _, now := range stamps {
				f := a.Advance(now)
				steps += f.Steps + b.AdvanceBy(f.RawDelta).Steps
			}
		}))
		assert.Positive(t, steps)
	}
}
