package loop_test

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
)

// rig is a 100 Hz loop on a manual source that writes its callbacks down.
type rig struct {
	*loop.GameLoop
	source *loop.ManualFrameSource
	events []string
	on     map[string]func() // runs once, inside the callback that logs the key
}

func newRig(t *testing.T, opts loop.Options) *rig {
	opts.FixedFPS = 100
	r := &rig{source: loop.NewManualFrameSource(), on: map[string]func(){}}
	var err error
	r.GameLoop, err = loop.NewGameLoop(opts, r.source)
	require.NoError(t, err)
	return r
}

func startedRig(t *testing.T, opts loop.Options) *rig {
	r := newRig(t, opts)
	require.NoError(t, r.Start(r.callbacks()))
	r.take()
	return r
}

func (r *rig) log(format string, args ...any) {
	event := fmt.Sprintf(format, args...)
	r.events = append(r.events, event)
	if action := r.on[event]; action != nil {
		delete(r.on, event)
		action()
	}
}

func (r *rig) callbacks() loop.Callbacks {
	return loop.Callbacks{
		Start:       func() { r.log("start") },
		Pause:       func(paused bool) { r.log("pause %v", paused) },
		Frame:       func(loop.Frame) { r.log("frame") },
		Clamp:       func(cut time.Duration) { r.log("clamp %v", cut) },
		Panic:       func(dropped time.Duration) { r.log("panic %v", dropped) },
		FixedUpdate: func(_ time.Duration, index int) { r.log("step %d", index) },
		Update:      func(delta time.Duration, alpha float64) { r.log("update %v %v", delta, alpha) },
		Stop:        func() { r.log("stop") },
	}
}

// take emits frames and returns the callbacks since it was last called.
func (r *rig) take(deltas ...time.Duration) string {
	r.source.Run(deltas...)
	events := strings.Join(r.events, ", ")
	r.events = nil
	return events
}

func isDone(l *loop.GameLoop) bool {
	select {
	case <-l.Done():
		return true
	default:
		return false
	}
}

func TestCallbacksComeInOrderAndTheCountersAddUp(t *testing.T) {
	r := newRig(t, loop.Options{MaxStepsPerFrame: 2})
	assert.True(t, isDone(r.GameLoop))
	require.NoError(t, r.Start(r.callbacks()))
	assert.Equal(t, "start, frame, update 0s 0", r.take())
	assert.True(t, r.Running())
	assert.False(t, isDone(r.GameLoop))
	require.ErrorIs(t, r.Start(loop.Callbacks{}), loop.ErrRunning)
	require.ErrorIs(t, r.Run(t.Context(), loop.Callbacks{}), loop.ErrRunning)

	assert.Equal(t, "frame, step 0, step 1, update 25ms 0.5", r.take(25*ms))
	assert.Equal(t, "frame, clamp 750ms, panic 235ms, step 0, step 1, update 250ms 0", r.take(time.Second))
	r.Stop()
	r.Stop()
	assert.Equal(t, "stop", r.take(10*ms))
	assert.True(t, isDone(r.GameLoop))
	assert.False(t, r.Running())
	assert.Equal(t, loop.Counters{Simulated: 40 * ms, Clamped: 750 * ms, Dropped: 235 * ms, Frames: 3, Steps: 4, Panics: 1}, r.Counters())
}

func TestACappedFrameStepsButDoesNotUpdate(t *testing.T) {
	r := startedRig(t, loop.Options{MaxFPS: 50})
	assert.Equal(t, "frame, step 0, frame, step 0, update 20ms 0", r.take(10*ms, 10*ms))
}

func TestStopInStepTwoOfFiveEndsTheFrame(t *testing.T) {
	r := startedRig(t, loop.Options{})
	r.on["step 1"] = func() {
		r.Stop()
		assert.False(t, isDone(r.GameLoop), "Done waits for the last callback")
	}
	assert.Equal(t, "frame, step 0, step 1, stop", r.take(50*ms, 10*ms))
	assert.Equal(t, loop.Counters{Simulated: 20 * ms, Dropped: 30 * ms, Frames: 2, Steps: 2}, r.Counters())
}

func TestStopInAnyCallbackIsFollowedOnlyByTheStopCallback(t *testing.T) {
	all := []string{"start", "frame", "update 0s 0", "frame", "clamp 750ms", "panic 240ms", "step 0", "update 250ms 0", "pause true"}
	for _, event := range all {
		r := newRig(t, loop.Options{MaxStepsPerFrame: 1})
		r.on[event] = r.Stop
		require.NoError(t, r.Start(r.callbacks()))
		r.source.Run(time.Second)
		r.Pause()
		assert.Equal(t, strings.Join(all[:slices.Index(all, event)+1], ", ")+", stop", r.take(ms))
	}
}

func TestPauseHaltsStepsAndKeepsRendering(t *testing.T) {
	r := startedRig(t, loop.Options{})
	r.on["step 0"] = r.Pause
	assert.Equal(t, "frame, step 0, pause true, update 35ms 0.5", r.take(35*ms))
	assert.True(t, r.Paused())
	r.Pause()
	assert.Equal(t, "frame, update 0s 0.5, frame, update 0s 0.5", r.take(100*ms, 100*ms))
	r.Resume()
	assert.Equal(t, "pause false, frame, step 0, update 10ms 0.5", r.take(10*ms))
}

func TestSingleStepsRunOnlyWhilePaused(t *testing.T) {
	r := startedRig(t, loop.Options{MaxStepsPerFrame: 2})
	r.Step()
	r.Pause()
	assert.Equal(t, "pause true, frame, update 0s 0", r.take(ms))
	r.Step()
	r.Step()
	r.Step()
	assert.Equal(t, "frame, step 0, step 1, update 20ms 0, frame, step 0, update 10ms 0, frame, update 0s 0", r.take(ms, ms, ms))
	r.Step()
	r.Resume()
	assert.Equal(t, "pause false, frame, update 1ms 0.1", r.take(ms))
	assert.Equal(t, 30*ms, r.Counters().Simulated)
}

func TestTimeScaleAndOptionsChangeWhileRunning(t *testing.T) {
	r := startedRig(t, loop.Options{})
	require.NoError(t, r.SetTimeScale(0.5))
	require.ErrorContains(t, r.SetTimeScale(math.NaN()), "TimeScale")
	require.ErrorContains(t, r.SetOptions(loop.Options{MaxFPS: -1}), "MaxFPS")
	assert.Equal(t, "frame, step 0, update 15ms 0.5", r.take(30*ms))

	opts := r.Options()
	assert.Equal(t, loop.Options{FixedFPS: 100, TimeScale: new(0.5)}, opts)
	opts.FixedFPS = 50
	require.NoError(t, r.SetOptions(opts))
	*opts.TimeScale = 9
	assert.Equal(t, "frame, step 0, update 20ms 0.25", r.take(40*ms))

	require.NoError(t, r.SetTimeScale(0))
	r.Step()
	assert.Equal(t, "frame, step 0, update 20ms 0.25, frame, update 0s 0.25", r.take(40*ms, 40*ms))
}

func TestARestartedLoopDoesNotReplayTheGap(t *testing.T) {
	r := startedRig(t, loop.Options{})
	r.take(15 * ms)
	r.Stop()
	r.take(time.Hour)
	require.NoError(t, r.Start(r.callbacks()))
	assert.Equal(t, "start, frame, update 0s 0, frame, step 0, update 10ms 0", r.take(10*ms))

	r.on["step 0"] = func() {
		r.Stop()
		assert.NoError(t, r.Start(r.callbacks()))
	}
	assert.Equal(t, "frame, step 0, stop, start, frame, update 0s 0", r.take(30*ms))
	assert.True(t, r.Running())
}

func TestOnDemandALoopRendersOnlyWhenInvalidated(t *testing.T) {
	r := newRig(t, loop.Options{MaxFPS: 50})
	r.SetOnDemand(true)
	require.NoError(t, r.Start(r.callbacks()))
	assert.Equal(t, "start, frame, update 0s 0", r.take(10*ms, time.Hour))

	r.Invalidate()
	r.on["update 0s 0"] = r.Invalidate
	assert.Equal(t, "frame, update 0s 0", r.take(time.Hour), "the gap is not simulated")
	assert.Equal(t, "frame, step 0, frame, step 0, update 20ms 0", r.take(10*ms, 10*ms, 10*ms, 10*ms), "the request outlasts a capped frame")

	r.SetOnDemand(false)
	assert.Equal(t, "frame, update 0s 0, frame, step 0", r.take(time.Hour, 10*ms))
}

func TestOnDemandAGapWithNoFramesIsNotSimulated(t *testing.T) {
	for _, gap := range []time.Duration{100 * ms, time.Hour} {
		r := newRig(t, loop.Options{})
		r.SetOnDemand(true)
		require.NoError(t, r.Start(r.callbacks()))
		r.take()
		r.Invalidate()
		assert.Equal(t, "frame, update 0s 0", r.take(gap))

		r.Invalidate()
		r.on["update 10ms 0"] = r.Invalidate
		assert.Equal(t, "frame, step 0, update 10ms 0", r.take(10*ms), "frames asked for one after another keep time")
		assert.Contains(t, r.take(gap), "panic", "a stall during an animation is still a stall")
	}
}

func TestRunTakesAManualSourcesFramesOnItsOwnGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, loop.Options{})
		r.on["step 1"] = func() { panic("from a callback") }
		go func() {
			synctest.Wait()
			r.source.Run(10*ms, 20*ms, 10*ms)
		}()
		assert.PanicsWithValue(t, "from a callback", func() { _ = r.Run(t.Context(), r.callbacks()) })
		assert.Equal(t, "start, frame, update 0s 0, frame, step 0, update 10ms 0, frame, step 0, step 1, stop", r.take())
		assert.True(t, isDone(r.GameLoop))
	})
}

func TestRunEndsWithItsContextOrWithStop(t *testing.T) {
	r := newRig(t, loop.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	r.on["frame"] = cancel
	require.ErrorIs(t, r.Run(ctx, r.callbacks()), context.Canceled)
	assert.Equal(t, "start, frame, stop", r.take())

	r.on["frame"] = r.Stop
	require.NoError(t, r.Run(t.Context(), r.callbacks()))
	assert.Equal(t, "start, frame, stop", r.take())
}

type recordedSource []time.Duration

func (s recordedSource) Frames(context.Context) iter.Seq[time.Duration] { return slices.Values(s) }

func TestRunEndsWhenACustomSourceDoes(t *testing.T) {
	l, err := loop.NewGameLoop(loop.Options{}, recordedSource(tape{hz: 144, length: time.Second}.stamps()))
	require.NoError(t, err)
	require.NoError(t, l.Run(t.Context(), loop.Callbacks{}))
	c := l.Counters()
	assert.Equal(t, loop.Counters{Simulated: 60 * step, Frames: 145, Steps: 60, Overruns: c.Overruns, Work: c.Work, MaxWork: c.MaxWork}, c)
	require.ErrorIs(t, l.Cause(), loop.ErrSourceEnded)
	assert.False(t, l.Running())
}

func TestCountersStopAtTheirMaximum(t *testing.T) {
	l, err := loop.NewGameLoop(loop.Options{}, recordedSource{0, math.MaxInt64, math.MinInt64, math.MaxInt64})
	require.NoError(t, err)
	require.NoError(t, l.Run(t.Context(), loop.Callbacks{}))
	assert.Equal(t, time.Duration(math.MaxInt64), l.Counters().Clamped)
}

func TestControlsAreSafeFromManyGoroutines(t *testing.T) {
	manual := loop.NewManualFrameSource()
	for _, source := range []loop.FrameSource{nil, manual} {
		opts := loop.Options{FixedFPS: 5000}
		l, err := loop.NewGameLoop(opts, source)
		require.NoError(t, err)
		// Unguarded, so that the race detector sees callbacks that overlap.
		live, strays, steps := false, 0, uint64(0)
		expect := func(was, now bool) {
			if live != was {
				strays++
			}
			live = now
		}
		callbacks := loop.Callbacks{
			Start:       func() { expect(false, true) },
			FixedUpdate: func(time.Duration, int) { expect(true, true); steps++ },
			Update:      func(time.Duration, float64) { expect(true, true) },
			Stop:        func() { expect(true, false) },
		}
		var all sync.WaitGroup
		for _, actions := range [][]func(){
			{func() { _ = l.Start(callbacks) }, l.Invalidate, l.Invalidate, l.Stop},
			{l.Stop, func() { _ = l.Start(callbacks) }, l.Invalidate},
			{l.Pause, l.Step, l.Resume},
			{func() { _ = l.SetTimeScale(2) }, func() { _ = l.SetOptions(opts) }},
			{func() { l.SetOnDemand(true) }, func() { l.SetOnDemand(false) }},
			{func() { l.Counters() }, func() { l.Listen(loop.Callbacks{FrameEnd: func(loop.Timing) {}})() }, func() { l.Options() }, func() { l.Done() }, func() { manual.Run(ms) }},
		} {
			all.Go(func() {
				for i := range 200 {
					actions[i%len(actions)]()
					time.Sleep(100 * µs)
				}
			})
		}
		all.Wait()
		l.Stop()
		<-l.Done()
		assert.Zero(t, strays)
		assert.False(t, live)
		assert.Equal(t, steps, l.Counters().Steps)
	}
}

func TestAGameLoopsFramesAllocateNothing(t *testing.T) {
	source := loop.NewManualFrameSource()
	l, err := loop.NewGameLoop(loop.Options{Smooth: true, MaxFPS: 30, Govern: true}, source)
	require.NoError(t, err)
	require.NoError(t, l.Start(loop.Callbacks{
		Frame:       func(loop.Frame) {},
		FixedUpdate: func(time.Duration, int) {},
		Update:      func(time.Duration, float64) { l.Invalidate() },
	}))
	l.Listen(loop.Callbacks{Frame: func(loop.Frame) {}, FrameEnd: func(loop.Timing) {}})
	deltas := tape{hz: 60, length: 10 * time.Second, noise: ms}.deltas()
	assert.Zero(t, alloctest.Count(func() {
		source.Run(deltas...)
		l.Pause()
		l.Step()
		source.Run(time.Hour)
		l.Resume()
		_ = l.SetTimeScale(0.5)
		source.Run(time.Hour)
	}))
	assert.Positive(t, l.Counters().Steps)
}
