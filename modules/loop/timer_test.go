package loop

import (
	"context"
	"math"
	"os"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
)

// coarseAlarm counts its sleeps, and wakes only on multiples of grain.
type coarseAlarm struct {
	alarm
	grain  time.Duration
	sleeps *atomic.Int64
}

func (a coarseAlarm) sleepUntil(deadline time.Duration) {
	a.sleeps.Add(1)
	a.alarm.sleepUntil((deadline + a.grain - 1) / a.grain * a.grain)
}

// virtualLoop returns a loop on its own timer, which runs on synctest's time,
// and the count of that timer's sleeps.
func virtualLoop(t *testing.T, opts Options, grain time.Duration) (*GameLoop, *atomic.Int64) {
	l, err := NewGameLoop(opts, nil)
	require.NoError(t, err)
	sleeps := new(atomic.Int64)
	l.ownTimer.newAlarm = func(ctx context.Context) alarm { return coarseAlarm{newPortableAlarm(ctx), grain, sleeps} }
	t.Cleanup(l.Stop)
	return l, sleeps
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestCoarseSleepsCostNoFramesAndEveryFrameStepsOnce(t *testing.T) {
	for _, fps := range []float64{20, 30, 60} {
		synctest.Test(t, func(t *testing.T) {
			l, _ := virtualLoop(t, Options{FixedFPS: fps}, 15600*time.Microsecond)
			var steps []int
			require.NoError(t, l.Start(Callbacks{Frame: func(f Frame) { steps = append(steps, f.Steps) }}))
			pass(10 * time.Second)
			assert.InDelta(t, 10*fps, len(steps), 1)
			assert.NotContains(t, steps[1:], 0)
			assert.NotContains(t, steps, 2)
		})
	}
}

func TestATimerSkipsMissedFramesAndStaysOnItsDeadlines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source, err := NewPortableTimerFrameSource(100)
		require.NoError(t, err)
		start := time.Now()
		var stamps, woken []int64
		for now := range source.Frames(t.Context()) {
			stamps, woken = append(stamps, now.Milliseconds()), append(woken, time.Since(start).Milliseconds())
			if len(stamps) == 7 {
				break
			}
			time.Sleep(map[int64]time.Duration{10: 52, 70: 38}[now.Milliseconds()] * time.Millisecond)
		}
		assert.Equal(t, []int64{0, 10, 60, 70, 110, 120, 130}, stamps)
		assert.Equal(t, []int64{0, 10, 62, 70, 110, 120, 130}, woken)
	})
}

func TestTimerRatesOutOfRangeAreRefused(t *testing.T) {
	for _, fps := range []float64{0, -1, math.NaN(), math.Inf(1), 1e9} {
		_, err := NewTimerFrameSource(fps)
		require.ErrorContains(t, err, "fps is")
	}
}

func TestDefaultsNeverSlowAHealthyLoop(t *testing.T) {
	for _, c := range []struct {
		opts          Options
		frames, steps uint64
	}{
		{Options{}, 601, 600},
		{Options{FixedFPS: 1}, 11, 10},
		{Options{MaxFPS: 1}, 11, 600},
		{Options{FixedFPS: 240, MaxFPS: 30}, 301, 2400},
		{Options{MaxFPS: 144}, 1441, 599},
		{Options{TimeScale: new(20.0)}, 601, 12000},
	} {
		synctest.Test(t, func(t *testing.T) {
			l, _ := virtualLoop(t, c.opts, 1)
			var updates uint64
			require.NoError(t, l.Start(Callbacks{Update: func(time.Duration, float64) { updates++ }}))
			pass(10 * time.Second)
			got := l.Counters()
			assert.Equal(t, []uint64{c.frames, c.frames, c.steps}, []uint64{got.Frames, updates, got.Steps}, "%+v", c.opts)
			assert.Zero(t, got.Clamped+got.Dropped)
		})
	}
}

func TestALoopsOwnTimerFollowsItsOptions(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, _ := virtualLoop(t, Options{FixedFPS: 1}, 1)
		require.NoError(t, l.Start(Callbacks{}))
		pass(1500 * time.Millisecond)
		require.NoError(t, l.SetOptions(Options{FixedFPS: 100}))
		pass(1500 * time.Millisecond)
		assert.Equal(t, Counters{Simulated: 3 * time.Second, Frames: 103, Steps: 201}, l.Counters())
	})
}

func TestARunsFirstFrameHasTheRateThatWasSetBeforeIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, _ := virtualLoop(t, Options{FixedFPS: 100}, 1)
		require.NoError(t, l.SetOptions(Options{FixedFPS: 2}))
		require.NoError(t, l.Run(t.Context(), Callbacks{FrameEnd: func(timing Timing) {
			assert.Equal(t, time.Second/2, timing.Period)
			l.Stop()
		}}))
	})
}

func TestAPausedOrCappedLoopSleepsOnceAFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, sleeps := virtualLoop(t, Options{FixedFPS: 240, MaxFPS: 10}, 1)
		require.NoError(t, l.Start(Callbacks{}))
		pass(time.Second)
		assert.EqualValues(t, 11, sleeps.Load())
		l.Pause()
		pass(time.Second)
		assert.EqualValues(t, 21, sleeps.Load())
	})
}

func TestAnIdleLoopNeverWakesAndDoesNotReplayTheGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, sleeps := virtualLoop(t, Options{FixedFPS: 100}, 1)
		l.SetOnDemand(true)
		require.NoError(t, l.Start(Callbacks{}))
		pass(time.Hour)
		assert.EqualValues(t, 1, sleeps.Load())

		l.Invalidate()
		pass(time.Hour)
		assert.EqualValues(t, 3, sleeps.Load())
		assert.Equal(t, Counters{Frames: 2}, l.Counters())

		for range 1000 {
			l.Invalidate()
			pass(time.Millisecond)
		}
		assert.InDelta(t, 102, l.Counters().Frames, 1, "invalidating does not outrun the source")
	})
}

// A synctest bubble fails if it leaves a goroutine behind.
func TestALoopRestartsAtOnceAndLeavesNoGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, _ := virtualLoop(t, Options{}, 1)
		events := ""
		for range 3 {
			require.NoError(t, l.Start(Callbacks{Start: func() { events += "(" }, Stop: func() { events += ")" }}))
			l.Stop()
		}
		<-l.Done()
		assert.Equal(t, "()()()", events)
	})
}

func TestAThousandLoopsEachKeepTheirRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loops := make([]*GameLoop, 1000)
		for i := range loops {
			loops[i], _ = virtualLoop(t, Options{}, 1)
			require.NoError(t, loops[i].Start(Callbacks{}))
		}
		pass(time.Second)
		for _, l := range loops {
			require.Equal(t, Counters{Simulated: 60 * (time.Second / 60), Frames: 61, Steps: 60}, l.Counters())
		}
	})
}

func TestAThousandRealLoopsHoldNoThreadsAndShareTwoDescriptors(t *testing.T) {
	descriptors := func() int {
		if runtime.GOOS != "linux" { // under Wine, /proc shows Wine's own
			return 0
		}
		open, _ := os.ReadDir("/proc/self/fd")
		return len(open)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	time.Sleep(time.Microsecond) // starts Go's poller, which has descriptors of its own
	openBefore, threadsBefore := descriptors(), pprof.Lookup("threadcreate").Count()

	var ticking sync.WaitGroup
	loops := make([]*GameLoop, 1000)
	for i := range loops {
		l, err := NewGameLoop(Options{}, nil)
		require.NoError(t, err)
		loops[i] = l
		ticking.Add(1)
		require.NoError(t, l.Start(Callbacks{Update: func(time.Duration, float64) {
			if l.Counters().Frames == 5 {
				ticking.Done()
			}
		}}))
	}
	ticking.Wait()
	openMeanwhile := descriptors()
	for _, l := range loops {
		l.Stop()
		<-l.Done()
	}
	assert.LessOrEqual(t, openMeanwhile, openBefore+2)
	assert.Less(t, pprof.Lookup("threadcreate").Count()-threadsBefore, 50)
	assert.Eventually(t, func() bool { return descriptors() <= openBefore }, time.Minute, time.Millisecond)
}

func TestRealTimersNeverRingEarlyAndEndWithTheirContext(t *testing.T) {
	for _, newAlarm := range []func(context.Context) alarm{newPreciseAlarm, newPortableAlarm} {
		ctx, cancel := context.WithCancel(t.Context())
		a := newAlarm(ctx)
		for i := range time.Duration(100) {
			deadline := a.Now() + i*5*time.Microsecond
			a.sleepUntil(deadline)
			require.GreaterOrEqual(t, a.Now(), deadline)
		}
		time.AfterFunc(time.Millisecond, cancel)
		a.sleepUntil(24 * time.Hour)
		require.Error(t, ctx.Err())
		a.close()
	}
}

func TestTimerFramesAllocateNothing(t *testing.T) {
	if runtime.GOOS == "js" {
		t.Skip("the runtime allocates to set a JavaScript timeout")
	}
	for _, newAlarm := range []func(context.Context) alarm{newPreciseAlarm, newPortableAlarm} {
		source, err := newTimerFrameSource(5000, newAlarm)
		require.NoError(t, err)
		l, err := NewGameLoop(Options{}, source)
		require.NoError(t, err)
		frames := make(chan struct{})
		require.NoError(t, l.Start(Callbacks{Update: func(time.Duration, float64) { frames <- struct{}{} }, Stop: func() { close(frames) }}))
		assert.Zero(t, alloctest.Count(func() {
			for range 50 {
				<-frames
			}
		}))
		l.Stop()
		for open := true; open; {
			_, open = <-frames
		}
	}
}
