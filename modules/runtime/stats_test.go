package runtime_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// gatedRig is a runtime on a manual clock that is its own screen, controller,
// clock and system service. The tests of gated features run on it in every variant.
type gatedRig struct {
	*raster.Screen
	rt    *runtime.GameRuntime
	env   *runtime.Env
	in    *input.Manager
	clock loop.ManualClock

	onSystem, onUpdate, onRender, onPresent func()

	clockReads, updates, renders, presents, batches int
	gameTime, systemTime                            time.Duration
	inputs                                          []input.Event
}

func newGatedRig(t *testing.T, opts runtime.Options) *gatedRig {
	t.Helper()
	screen, err := raster.New(240, 160)
	require.NoError(t, err)
	g := &gatedRig{Screen: screen, in: input.NewManager()}
	g.onSystem, g.onUpdate, g.onRender, g.onPresent = func() {}, func() {}, func() {}, func() {}
	opts.Screen, opts.Input, opts.Clock, opts.System = g, g.in, g, g
	g.rt, err = runtime.New(opts)
	require.NoError(t, err)
	g.env = g.rt.Env()
	g.rt.SetController(struct{ runtime.Controller }{g})
	return g
}

func (g *gatedRig) Now() time.Duration       { g.clockReads++; return g.clock.Now() }
func (g *gatedRig) Tick(delta time.Duration) { g.systemTime += delta; g.onSystem() }
func (g *gatedRig) Batches() int             { return g.batches }
func (g *gatedRig) Present()                 { g.presents++; g.batches = 0; g.onPresent() }

func (g *gatedRig) Update(delta time.Duration, inputs []input.Event) {
	g.updates++
	g.gameTime += delta
	g.inputs = append(g.inputs, inputs...)
	g.onUpdate()
}

func (g *gatedRig) Render(screen gfx.Screen) {
	g.renders++
	screen.Clear(gfx.Black)
	g.onRender()
}

// play ticks once for each delta, in milliseconds.
func (g *gatedRig) play(deltas ...float64) {
	for _, delta := range deltas {
		g.rt.Tick(millis(delta))
	}
}

func (g *gatedRig) playEven(ticks int, delta float64) {
	for range ticks {
		g.play(delta)
	}
}

// spend returns work that takes a time on the rig's clock.
func (g *gatedRig) spend(ms float64) func() { return func() { g.clock.Advance(millis(ms)) } }

// assertStats checks every field. Without telemetry, only the target may be set.
func (g *gatedRig) assertStats(t *testing.T, want runtime.Stats) {
	t.Helper()
	if !variant.Telemetry {
		want = runtime.Stats{TargetFPS: want.TargetFPS, TargetFrame: want.TargetFrame}
	}
	assert.Equal(t, want, *g.rt.PerformanceStats())
}

func millis(ms float64) time.Duration { return time.Duration(math.Round(ms * 1e6)) }

// withTag returns v in a build that has a feature, and zero in one that has not.
func withTag[T any](has bool, v T) T {
	if !has {
		var zero T
		return zero
	}
	return v
}

// newStatsRig returns a rig with a budget of 10 ms, which accepts every tick but
// those of a long run of short ones.
func newStatsRig(t *testing.T) *gatedRig {
	t.Helper()
	g := newGatedRig(t, runtime.Options{})
	require.NoError(t, g.rt.SetTargetFPS(100))
	return g
}

func TestEveryStatsFieldFollowsTheFramesOnlyWithTelemetry(t *testing.T) {
	g := newStatsRig(t)
	g.onSystem, g.onUpdate, g.onRender, g.onPresent = g.spend(0.5), g.spend(1), g.spend(2), g.spend(3)
	g.play(2, 7, 13, 7, 12, 16, 20, 43, 40)
	want := runtime.Stats{
		TargetFPS: 100, TargetFrame: millis(10), FrameCount: 9, LastFrame: millis(40),
		LastServices: millis(0.5), LastUpdate: millis(1), LastRender: millis(2), LastPresent: millis(3),
		ConsecutiveSlowFrameCount: 4, MaxConsecutiveSlowFrames: 4,
	}
	g.assertStats(t, want)

	for range 9 {
		g.playEven(8, 9)
		g.play(8, 10)
	}
	g.onSystem, g.onUpdate, g.onRender, g.onPresent = g.spend(1.5), g.spend(3), g.spend(5), g.spend(7)
	g.play(280)
	g.assertStats(t, runtime.Stats{
		TargetFPS: 100, TargetFrame: millis(10), FrameCount: 0, LastFrame: millis(280),
		LastServices: millis(1.5), LastUpdate: millis(3), LastRender: millis(5), LastPresent: millis(7),
		ConsecutiveSlowFrameCount: 1, MaxConsecutiveSlowFrames: 4, Overruns: 1, OverrunFrameCount: 1,

		FPS: 80, WindowFrameCount: 100, WindowElapsed: millis(1250),
		FrameDeltaP50: millis(9), FrameDeltaP95: millis(13), FrameDeltaP99: millis(43), FrameDeltaMax: millis(280),
		OverBudgetFrameCount: 7, SlowFrameCount: 5, MissedFrameBudgetCount: 1 + 1 + 3 + 3 + 27,
		ShortFrameCount: 3, LongFrameCount: 6, BunchedFrameCount: 1, ShortLongFrameCount: 2,
		AverageServices: millis(0.51), MaxServices: millis(1.5), AverageUpdate: millis(1.02), MaxUpdate: millis(3),
		AverageRender: millis(2.03), MaxRender: millis(5), AveragePresent: millis(3.04), MaxPresent: millis(7),
	})
}

func TestADeltaExactlyOnAThresholdIsNotPastIt(t *testing.T) {
	const nanosecond = 1e-6
	for name, c := range map[string]struct {
		on, past float64
		count    func(*runtime.Stats) int
	}{
		"over budget": {11, 11 + nanosecond, func(s *runtime.Stats) int { return s.OverBudgetFrameCount }},
		"slow":        {15, 15 + nanosecond, func(s *runtime.Stats) int { return s.SlowFrameCount }},
		"missed":      {15 - nanosecond, 15, func(s *runtime.Stats) int { return s.MissedFrameBudgetCount }},
		"long":        {12.5, 12.5 + nanosecond, func(s *runtime.Stats) int { return s.LongFrameCount }},
		"short":       {7.5, 7.5 - nanosecond, func(s *runtime.Stats) int { return s.ShortFrameCount }},
		"bunched":     {2.5, 2.5 - nanosecond, func(s *runtime.Stats) int { return s.BunchedFrameCount }},
	} {
		g := newStatsRig(t)
		g.play(c.on, c.past, c.on)
		g.playEven(100, 10)
		assert.Equal(t, withTag(variant.Telemetry, 1), c.count(g.env.Stats()), name)
	}
}

func TestTheFrameThatCompletesASecondPublishesItsWindow(t *testing.T) {
	g := newStatsRig(t)
	stats := g.rt.PerformanceStats()
	g.playEven(99, 10)
	assert.Equal(t, withTag(variant.Telemetry, 99), stats.FrameCount)
	assert.Zero(t, stats.WindowFrameCount)

	g.play(10)
	assert.Zero(t, stats.FrameCount)
	assert.Equal(t, withTag(variant.Telemetry, 100), stats.WindowFrameCount)

	g.playEven(49, 20)
	assert.Equal(t, withTag(variant.Telemetry, 100.0), stats.FPS, "a window stands until the next one")
	g.play(20)
	assert.Equal(t, withTag(variant.Telemetry, 50.0), stats.FPS)
	assert.Same(t, stats, g.rt.PerformanceStats())
}

func TestSlowRunsAndAlternationCrossWindows(t *testing.T) {
	g := newStatsRig(t)
	g.play(600, 400, 600, 400)
	assert.Equal(t, withTag(variant.Telemetry, 4), g.env.Stats().ConsecutiveSlowFrameCount)

	g.play(5)
	g.playEven(100, 10)
	assert.Zero(t, g.env.Stats().ConsecutiveSlowFrameCount)
	assert.Zero(t, g.env.Stats().SlowFrameCount)
	assert.Equal(t, withTag(variant.Telemetry, 4), g.env.Stats().MaxConsecutiveSlowFrames)
	assert.Equal(t, withTag(variant.Telemetry, 1), g.env.Stats().ShortLongFrameCount)
}

func TestStatsSampleAcceptedFramesWithAllTheirTicks(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	require.NoError(t, g.rt.SetTargetFPS(30))
	g.onSystem = g.spend(1)
	g.playEven(60, 16.7)

	stats := g.env.Stats()
	assert.Equal(t, withTag(variant.Telemetry, 30), stats.WindowFrameCount)
	assert.Equal(t, withTag(variant.Telemetry, millis(33.4)), stats.FrameDeltaMax)
	assert.Equal(t, withTag(variant.Telemetry, millis(2)), stats.AverageServices)
	assert.Zero(t, stats.OverBudgetFrameCount)
}

func TestFollowingTheDisplayJudgesRawDeltasByItsRefresh(t *testing.T) {
	g := newGatedRig(t, runtime.Options{Smooth: true})
	require.NoError(t, g.rt.SetTargetFPS(0))
	for range 300 {
		g.play(7.5, 8.5)
	}
	g.play(16)
	for g.env.Stats().FrameCount > 0 {
		g.play(8)
	}
	assert.Equal(t, withTag(variant.Telemetry, 1), g.env.Stats().SlowFrameCount)
	assert.Equal(t, withTag(variant.Telemetry, millis(8.5)), g.env.Stats().FrameDeltaP95)
}

func TestAFrameThatChangesTheTargetIsJudgedByTheOldOne(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	g.onUpdate = func() { require.NoError(t, g.env.SetTargetFPS(float64(60-30*(g.updates/5%2)))) }
	g.playEven(62, 16.7)
	s := g.env.Stats()
	assert.Equal(t, variant.Telemetry, s.WindowFrameCount > 0)
	assert.Equal(t, [2]int{}, [2]int{s.SlowFrameCount, s.ShortFrameCount})
}

func TestStatsSurviveAbsurdDeltas(t *testing.T) {
	g := newStatsRig(t)
	g.rt.Tick(-time.Second)
	g.playEven(20_000, 0)
	g.rt.Tick(math.MaxInt64)

	stats := g.env.Stats()
	assert.Equal(t, withTag(variant.Telemetry, 20_002), stats.WindowFrameCount)
	assert.Equal(t, withTag(variant.Telemetry, 1), stats.SlowFrameCount)
	assert.Equal(t, variant.Telemetry, stats.FrameDeltaMax > 365*24*time.Hour && stats.MissedFrameBudgetCount > 0)
	assert.Zero(t, stats.FrameDeltaP99)
}

func TestStatsAreUpdatedAfterPresent(t *testing.T) {
	g := newStatsRig(t)
	seen := -1
	g.onPresent = func() { seen = g.env.Stats().FrameCount }
	g.play(10)
	assert.Zero(t, seen)
	assert.Equal(t, withTag(variant.Telemetry, 1), g.env.Stats().FrameCount)
}

func TestOnlyTelemetryReadsTheClock(t *testing.T) {
	g := newStatsRig(t)
	g.onUpdate = func() { g.env.Telemetry.Begin("ai").End() }
	g.playEven(200, 10)
	assert.Equal(t, withTag(variant.Telemetry, 200*(5+2)), g.clockReads)
	assert.Equal(t, variant.Telemetry, g.env.Telemetry != nil)
}

func TestAScreensBatchesAreCounted(t *testing.T) {
	g := newStatsRig(t)
	g.onRender = func() { g.batches = 3 }
	var counters []telemetry.CounterStats
	g.env.Telemetry.OnWindow(func(w *telemetry.Window) { counters = slices.Clone(w.Counters) })
	g.playEven(100, 10)
	assert.Equal(t, withTag(variant.Telemetry, []telemetry.CounterStats{{Name: "draw batches", Total: 300, Average: 3, Max: 3}}), counters)
}

func TestHeadlessRunsAndReplaysHaveVirtualDeltas(t *testing.T) {
	virtual := func(opts runtime.Options, run func(*gatedRig)) (marked bool) {
		g := newGatedRig(t, opts)
		g.env.Telemetry.OnWindow(func(w *telemetry.Window) { marked = w.Virtual })
		run(g)
		return marked
	}
	tick := func(g *gatedRig) { g.play(1000) }
	assert.False(t, virtual(runtime.Options{}, tick))
	assert.Equal(t, variant.Telemetry, virtual(runtime.Options{Headless: true}, tick))
	assert.Equal(t, variant.Telemetry, virtual(runtime.Options{}, func(g *gatedRig) {
		require.NoError(t, g.rt.Replay(&replay.Tick{Delta: time.Second, Accepted: true}))
	}))
}

func TestStatsTraceAndReportAllPointToAPlantedSlowSpan(t *testing.T) {
	for _, headless := range []bool{false, true} {
		g := newGatedRig(t, runtime.Options{Headless: headless})
		span := func(name string, work func()) {
			span := g.env.Telemetry.Begin(name)
			work()
			span.End()
		}
		g.onRender = func() { span("world", g.spend(6)) }
		g.onUpdate = func() {
			span("ai", func() {
				span("steer", g.spend(1))
				span("pathfinding", g.spend(0.5+withTag(g.updates == 137, 40.0)))
			})
		}
		var slowest telemetry.SpanStats
		g.env.Telemetry.OnWindow(func(w *telemetry.Window) {
			for _, s := range w.Spans {
				if s.Depth >= slowest.Depth && s.Max > millis(40) {
					slowest = s
				}
			}
		})

		// As on a display, each frame starts at the first refresh after the last one's work.
		const refresh = time.Second / 60
		var slowUpdates, slowDeltas []int
		for frame, last := 1, time.Duration(0); frame <= 300; frame++ {
			g.clock.Advance(refresh - g.clock.Now()%refresh)
			delta := g.clock.Now() - last
			last += delta
			if headless {
				delta = refresh
			}
			g.rt.Tick(delta)
			if g.env.Stats().LastUpdate > refresh {
				slowUpdates = append(slowUpdates, frame)
			}
			if g.env.Stats().ConsecutiveSlowFrameCount > 0 {
				slowDeltas = append(slowDeltas, frame)
			}
		}
		assert.Equal(t, withTag(variant.Telemetry, []int{137}), slowUpdates)
		assert.Equal(t, withTag(variant.Telemetry && !headless, []int{138}), slowDeltas)
		assert.Equal(t, withTag(variant.Telemetry, "pathfinding"), slowest.Name)

		var trace bytes.Buffer
		var report strings.Builder
		snapshot := g.env.Telemetry.Snapshot()
		traceErr, reportErr := snapshot.WriteTrace(&trace), snapshot.WriteReport(&report, "")
		if !variant.Telemetry {
			require.ErrorContains(t, traceErr, "-tags hosanna_telemetry")
			require.ErrorContains(t, reportErr, "-tags hosanna_telemetry")
			continue
		}
		require.NoError(t, traceErr)
		require.NoError(t, reportErr)
		assert.Regexp(t, `<h2><a href="#frame-137">Frame 137</a> took .*update › ai › pathfinding</code></h2>`, report.String())
		assert.Equal(t, headless, strings.Contains(report.String(), "virtual deltas and real phase times"))
		assert.Equal(t, headless, strings.Contains(trace.String(), "virtual deltas, real phase times"))
		assertTraceBlames(t, trace.Bytes(), 137, "pathfinding", "update › ai › pathfinding")
	}
}

// assertTraceBlames checks that the only call of a span above 40 ms lies inside a
// frame, and that the trace ranks that frame worst and gives the cause.
func assertTraceBlames(t *testing.T, trace []byte, frame int, span, cause string) {
	t.Helper()
	type event struct {
		Name    string
		TS, Dur float64
		Args    struct {
			Frame, Rank int
			Cause       string
		}
	}
	var file struct{ TraceEvents []event }
	require.NoError(t, json.Unmarshal(trace, &file))
	only := func(match func(event) bool) event {
		found := slices.DeleteFunc(slices.Clone(file.TraceEvents), func(e event) bool { return !match(e) })
		require.Len(t, found, 1)
		return found[0]
	}
	outer := only(func(e event) bool { return e.Name == "frame" && e.Args.Frame == frame })
	inner := only(func(e event) bool { return e.Name == span && e.Dur > 40_000 })
	assert.LessOrEqual(t, outer.TS, inner.TS)
	assert.LessOrEqual(t, inner.TS+inner.Dur, outer.TS+outer.Dur)
	worst := only(func(e event) bool { return e.Args.Rank == 1 })
	assert.Equal(t, frame, worst.Args.Frame)
	assert.Equal(t, cause, worst.Args.Cause)
}

func TestASlowTimerCallbackInASkippedTickIsExplained(t *testing.T) {
	g := newGatedRig(t, runtime.Options{})
	require.NoError(t, g.rt.SetTargetFPS(30))
	_, err := g.env.Timers.After(millis(16.7*21), func() {
		span := g.env.Telemetry.Begin("autosave")
		g.clock.Advance(millis(80))
		span.End()
	})
	require.NoError(t, err)
	g.playEven(21, 16.7)
	g.play(83.5)
	g.playEven(20, 16.7)

	var report strings.Builder
	assert.Equal(t, variant.Telemetry, g.env.Telemetry.Snapshot().WriteReport(&report, "") == nil)
	assert.Equal(t, variant.Telemetry, strings.Contains(report.String(), "services › autosave</code></h2>"))
	assert.NotContains(t, report.String(), "outside the game")
}

func BenchmarkTickWithNoisyDeltas(b *testing.B) {
	screen, err := raster.New(1, 1)
	require.NoError(b, err)
	rt, err := runtime.New(runtime.Options{Screen: screen})
	require.NoError(b, err)
	random := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		rt.Tick(16*time.Millisecond + time.Duration(random.Int64N(2e6)))
	}
}
