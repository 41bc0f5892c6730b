//go:build hosanna_telemetry

package telemetry_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
)

// bubbleClock is synctest's time, on any system.
type bubbleClock struct{ origin time.Time }

func (c bubbleClock) Now() time.Duration { return time.Since(c.origin) }

func attached(t *testing.T, source loop.FrameSource, opts telemetry.Options) (*loop.GameLoop, *telemetry.Recorder) {
	l, err := loop.NewGameLoop(loop.Options{FixedFPS: 100}, source)
	require.NoError(t, err)
	recorder, err := telemetry.Attach(l, opts)
	require.NoError(t, err)
	return l, recorder
}

func TestALoopsOverrunsAreCountedAndExplained(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source, err := loop.NewPortableTimerFrameSource(100)
		require.NoError(t, err)
		l, recorder := attached(t, source, telemetry.Options{Clock: bubbleClock{time.Now()}})
		r := &rig{Recorder: recorder}
		var windows []string
		r.OnWindow(func(w *telemetry.Window) {
			s := &w.Stats
			line := fmt.Sprint(s.TargetFPS, s.WindowFrameCount, s.OverrunFrameCount, s.Overruns, s.FrameDeltaMax, s.MaxUpdate, s.MaxRender)
			for _, span := range w.Spans {
				line += " " + span.Name
			}
			windows = append(windows, line)
		})
		require.NoError(t, l.Run(t.Context(), loop.Callbacks{
			FixedUpdate: func(time.Duration, int) {
				span := r.Begin("ai")
				if step := l.StepNumber(); step < 70 && step%10 == 5 {
					time.Sleep(13 * ms)
				} else if step == 500 {
					l.Stop()
				}
				span.End()
			},
			Update: func(time.Duration, float64) { time.Sleep(ms) },
		}))
		assert.EqualValues(t, 7, l.Counters().Overruns)
		assert.Equal(t, []string{"100 100 7 7 14ms 13ms 1ms update ai render", "100 100 0 7 10ms 0s 1ms update ai render"}, windows[:2])

		assert.Contains(t, r.verdict(t), "Frame 7 took 14.0 ms, 1.4 times its budget: update › ai", "long after it left the latest frames")
		assert.Contains(t, r.report(t), "502 frames in", "with the one that the stop cut short")
		assert.NotContains(t, r.report(t), ">present<")
		assert.Len(t, r.trace(t, "frame"), 128+4)
		assert.Len(t, r.trace(t, "phase"), 2*(128+4))
	})
}

func TestACallbackThatBlocksBetweenFramesIsBlamed(t *testing.T) {
	for span, want := range map[string]string{"": "host", "send": "host › send"} {
		synctest.Test(t, func(t *testing.T) {
			source, err := loop.NewPortableTimerFrameSource(100)
			require.NoError(t, err)
			l, recorder := attached(t, source, telemetry.Options{Clock: bubbleClock{time.Now()}})
			require.NoError(t, l.Run(t.Context(), loop.Callbacks{FrameEnd: func(loop.Timing) {
				switch l.Counters().Frames {
				case 3:
					if span != "" {
						defer recorder.Begin(span).End()
					}
					time.Sleep(80 * ms)
				case 9:
					l.Stop()
				}
			}}))
			r := &rig{Recorder: recorder}
			assert.Contains(t, r.verdict(t), "Frame 4 took 80.0 ms, 8.0 times its budget: "+want)
			assert.NotContains(t, r.report(t), "outside the game")
		})
	}
}

func TestTheHeapIsNotWatchedWhileALoopIsStopped(t *testing.T) {
	const collections = 3
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	source := loop.NewManualFrameSource()
	l, recorder := attached(t, source, telemetry.Options{})
	for run := range 2 {
		require.NoError(t, l.Start(loop.Callbacks{FixedUpdate: func(time.Duration, int) { runtime.GC() }}))
		source.Run(collections * 10 * ms)
		l.Stop()
		runtime.GC()
		assert.Regexp(t, fmt.Sprintf(`<b>%d</b><span[^>]*>GC cycles`, (run+1)*collections), (&rig{Recorder: recorder}).report(t))
	}
}

func TestAFrameThatPanicsIsInTheReport(t *testing.T) {
	source, clock := loop.NewManualFrameSource(), new(loop.ManualClock)
	l, recorder := attached(t, source, telemetry.Options{Clock: clock})
	require.NoError(t, l.Start(loop.Callbacks{FixedUpdate: func(time.Duration, int) {
		recorder.Begin("doomed")
		clock.Advance(50 * ms)
		panic("half a tick")
	}}))
	assert.Panics(t, func() { source.Run(10 * ms) })
	l.Stop()
	assert.Contains(t, (&rig{Recorder: recorder}).verdict(t), "Frame 2 took 50.0 ms, 5.0 times its budget: update › doomed")
}

func TestALoopsRecorderKeepsWithinItsMemory(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	names := make([]string, 300)
	for i := range names {
		names[i] = fmt.Sprint("name", i)
	}
	attached(t, nil, telemetry.Options{}) // for the runtime's own tables
	for _, memory := range []int{0, 127_999, 128_000, 256_000, 512_000, 1_024_000, 2_048_000, 4_096_000} {
		source, clock := loop.NewManualFrameSource(), new(loop.ManualClock)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		l, r := attached(t, source, telemetry.Options{Memory: memory, Clock: clock})
		require.NoError(t, l.Start(loop.Callbacks{FixedUpdate: func(time.Duration, int) {
			for _, name := range names {
				span := r.Begin(name)
				clock.Advance(ms)
				span.End()
				r.Count(name, 1)
				r.Pool(name, 1, 2, 0)
			}
		}}))
		for range 6 {
			source.Run(200 * ms)
		}
		runtime.ReadMemStats(&after)
		took, limit := int(after.TotalAlloc-before.TotalAlloc), max(memory, 64_000)
		t.Log(memory, took)
		assert.LessOrEqual(t, took, limit)
		assert.Greater(t, took, limit/3)
		assert.Zero(t, alloctest.Count(func() { source.Run(10*ms, time.Second) }))
	}
}
