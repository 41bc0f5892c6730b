package loop_test

import (
	"context"
	"iter"
	"math"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// timerLoop returns a loop whose timer follows synctest's time.
func timerLoop(t *testing.T, fps float64, opts loop.Options) *loop.GameLoop {
	source, err := loop.NewPortableTimerFrameSource(fps)
	require.NoError(t, err)
	opts.FixedFPS = fps
	l, err := loop.NewGameLoop(opts, source)
	require.NoError(t, err)
	return l
}

func TestOverrunsWorkAndLatenessAreCounted(t *testing.T) {
	for _, c := range []struct {
		fps        float64
		slow, late time.Duration
		overruns   uint64
	}{
		{100, 14 * ms, 4 * ms, 7},
		{20, 70 * ms, 20 * ms, 7},
		{100, 27 * ms, 20 * ms, 7}, // and then waits for the nearest deadline
		{100, 10 * ms, 0, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			l := timerLoop(t, c.fps, loop.Options{})
			var heard, elapsed time.Duration
			start := time.Now()
			require.NoError(t, l.Run(t.Context(), loop.Callbacks{
				Update: func(time.Duration, float64) {
					switch frame := l.Counters().Frames; {
					case frame == 71:
						l.Stop()
					case frame%10 == 5:
						time.Sleep(c.slow)
					}
				},
				FrameEnd: func(timing loop.Timing) {
					heard, elapsed = heard+timing.Work, elapsed+timing.Delta
					assert.Equal(t, time.Since(start), elapsed+timing.Work)
				},
			}))
			got := l.Counters()
			assert.Equal(t, c.overruns, got.Overruns)
			assert.Equal(t, []time.Duration{7 * c.slow, 7 * c.slow, c.slow, 7 * c.late, c.late},
				[]time.Duration{heard, got.Work, got.MaxWork, got.Late, got.MaxLate})
		})
	}
}

func TestTimeInFrameEndAndPauseIsWork(t *testing.T) {
	for _, slow := range []time.Duration{14 * ms, 95 * ms} {
		synctest.Test(t, func(t *testing.T) {
			l := timerLoop(t, 100, loop.Options{})
			var work, between []time.Duration
			require.NoError(t, l.Run(t.Context(), loop.Callbacks{
				Pause: func(bool) { time.Sleep(slow) },
				Frame: func(loop.Frame) {
					if len(work) == 4 {
						l.Resume()
					}
				},
				FrameEnd: func(timing loop.Timing) {
					switch work, between = append(work, timing.Work), append(between, timing.Between); len(work) {
					case 1:
						time.Sleep(slow)
					case 2:
						l.Pause()
					case 6:
						l.Stop()
					}
				},
			}))
			assert.Equal(t, []time.Duration{0, slow, slow, 0, slow, 0}, work)
			assert.Equal(t, []time.Duration{0, slow, slow, 0, 0, 0}, between)
			assert.EqualValues(t, 3, l.Counters().Overruns)
			assert.Equal(t, 3*slow, l.Counters().Work)
		})
	}
}

func TestAFrameThatPanicsIsCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source, err := loop.NewPortableTimerFrameSource(20)
		require.NoError(t, err)
		l, err := loop.NewGameLoop(loop.Options{FixedFPS: 100}, source)
		require.NoError(t, err)
		assert.Panics(t, func() {
			_ = l.Run(t.Context(), loop.Callbacks{FixedUpdate: func(_ time.Duration, index int) {
				if time.Sleep(20 * ms); index == 2 {
					panic("half a tick")
				}
			}})
		})
		assert.Equal(t, loop.Counters{
			Frames: 2, Steps: l.StepNumber(), Simulated: 20 * ms, Dropped: 30 * ms, Overruns: 1, Work: 60 * ms, MaxWork: 60 * ms,
		}, l.Counters())
	})
}

func TestEveryStopRunsThoughAListenersPanics(t *testing.T) {
	r := newRig(t, loop.Options{})
	r.Listen(loop.Callbacks{Stop: func() { panic("a listener's own trouble") }})
	r.Listen(loop.Callbacks{Stop: func() { r.log("second") }})
	require.NoError(t, r.Start(loop.Callbacks{Stop: func() { r.log("own") }}))
	assert.PanicsWithValue(t, "a listener's own trouble", r.Stop)
	assert.Equal(t, "second, own", r.take())
	<-r.Done()
}

func TestASleepOnDemandIsNotLateness(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := timerLoop(t, 100, loop.Options{})
		l.SetOnDemand(true)
		require.NoError(t, l.Start(loop.Callbacks{}))
		defer l.Stop()
		time.Sleep(time.Minute + 3*ms)
		l.Invalidate()
		time.Sleep(time.Minute)
		assert.Equal(t, loop.Counters{Frames: 2}, l.Counters())
	})
}

func TestAManualSourceWithARateIsTimed(t *testing.T) {
	r := newRig(t, loop.Options{ExpectedFPS: 1000})
	require.NoError(t, r.Start(loop.Callbacks{Frame: func(loop.Frame) { time.Sleep(3 * ms) }}))
	r.source.Run(ms, 8*ms)
	c := r.Counters()
	assert.EqualValues(t, 3, c.Overruns)
	assert.Equal(t, 7*ms, c.Late)
}

func TestStepsAreNumberedAcrossFramesAndRuns(t *testing.T) {
	r := newRig(t, loop.Options{})
	var numbers []uint64
	for range 2 {
		require.NoError(t, r.Start(loop.Callbacks{FixedUpdate: func(time.Duration, int) { numbers = append(numbers, r.StepNumber()) }}))
		r.source.Run(20*ms, 10*ms)
		r.Stop()
	}
	assert.Equal(t, []uint64{0, 1, 2, 3, 4, 5}, numbers)
	assert.Equal(t, r.Counters().Steps, r.StepNumber())
}

func TestListenersHearEveryEventBeforeTheRunDoes(t *testing.T) {
	r := newRig(t, loop.Options{MaxStepsPerFrame: 1})
	remove := r.Listen(r.callbacks())
	r.Listen(loop.Callbacks{Panic: func(time.Duration) { r.log("second") }, FrameEnd: func(loop.Timing) { r.log("end") }})
	own := loop.Callbacks{Panic: func(time.Duration) { r.log("own") }, Stop: func() { r.log("own") }}
	require.NoError(t, r.Start(own))
	assert.Equal(t, "start, frame, update 0s 0, end, frame, clamp 750ms, panic 240ms, second, own, step 0, update 250ms 0, end", r.take(time.Second))
	r.Pause()
	r.take(ms)
	r.Resume()
	assert.Equal(t, "pause false, frame, update 1ms 0.1, end", r.take(ms))
	r.Stop()
	assert.Equal(t, "stop, own", r.take())

	r.on["frame"] = remove
	require.NoError(t, r.Start(own))
	remove()
	assert.Equal(t, "start, frame, end, end", r.take(10*ms))
	r.Listen(loop.Callbacks{Stop: func() { r.log("newest") }})
	r.Stop()
	assert.Equal(t, "newest, own", r.take())
}

type brokenSource struct{}

func (brokenSource) Frames(context.Context) iter.Seq[time.Duration] {
	return func(func(time.Duration) bool) { panic("no frames") }
}

func TestStopCanTellWhyTheRunEnded(t *testing.T) {
	for name, c := range map[string]struct {
		source loop.FrameSource
		step   func(l *loop.GameLoop, cancel context.CancelCauseFunc)
		want   error
	}{
		"stop":           {nil, func(l *loop.GameLoop, _ context.CancelCauseFunc) { l.Stop() }, loop.ErrStopped},
		"context":        {nil, func(_ *loop.GameLoop, cancel context.CancelCauseFunc) { cancel(assert.AnError) }, assert.AnError},
		"panic":          {nil, func(*loop.GameLoop, context.CancelCauseFunc) { panic("half a tick") }, loop.ErrCrashed},
		"stop and panic": {nil, func(l *loop.GameLoop, _ context.CancelCauseFunc) { l.Stop(); panic("half a tick") }, loop.ErrCrashed},
		"goexit":         {nil, func(*loop.GameLoop, context.CancelCauseFunc) { runtime.Goexit() }, loop.ErrCrashed},
		"source ends":    {recordedSource{0}, nil, loop.ErrSourceEnded},
		"source panics":  {brokenSource{}, nil, loop.ErrCrashed},
	} {
		l, err := loop.NewGameLoop(loop.Options{FixedFPS: 1000}, c.source)
		require.NoError(t, err)
		ctx, cancel := context.WithCancelCause(t.Context())
		causes := make(chan error, 2)
		go func() {
			defer func() { _ = recover() }()
			report := func() { causes <- l.Cause() }
			_ = l.Run(ctx, loop.Callbacks{Start: report, FixedUpdate: func(time.Duration, int) { c.step(l, cancel) }, Stop: report})
		}()
		require.NoError(t, <-causes, name)
		require.ErrorIs(t, <-causes, c.want, name)
		cancel(nil)
	}
}

func TestAPanicThatAManualSourcesDriverRecoversIsStillTheCause(t *testing.T) {
	r := startedRig(t, loop.Options{})
	r.on["step 0"] = func() { panic("half a tick") }
	assert.Panics(t, func() { r.source.Run(10 * ms) })
	r.source.Run(10 * ms)
	r.Stop()
	require.ErrorIs(t, r.Cause(), loop.ErrCrashed)
	require.NoError(t, r.Start(loop.Callbacks{}))
	require.NoError(t, r.Cause())
	r.Stop()
	require.ErrorIs(t, r.Cause(), loop.ErrStopped)
}

func TestAnInfiniteCapIsNoCap(t *testing.T) {
	r := startedRig(t, loop.Options{MaxFPS: math.Inf(1)})
	assert.Equal(t, "frame, update 1ms 0.1, frame, update 0s 0.1", r.take(ms, 0))

	l, err := loop.NewGameLoop(loop.Options{FixedFPS: 500, MaxFPS: math.Inf(1)}, nil)
	require.NoError(t, err)
	require.NoError(t, l.Run(t.Context(), loop.Callbacks{FrameEnd: func(timing loop.Timing) {
		assert.Equal(t, 2*ms, timing.Period, "a nil source runs at FixedFPS")
		l.Stop()
	}}))
	require.ErrorContains(t, l.SetOptions(loop.Options{MaxFPS: math.Inf(-1)}), "MaxFPS")
}
