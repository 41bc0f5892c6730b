//go:build hosanna_telemetry

package telemetry_test

import (
	"log/slog"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
)

const (
	ms     = time.Millisecond
	budget = 10 * ms
)

// rig drives a recorder as a runtime would, on a manual clock.
type rig struct {
	*telemetry.Recorder
	driver *telemetry.Driver
	clock  loop.ManualClock
	stats  telemetry.Stats
	last   time.Duration // when the last frame began
	window *telemetry.Window
}

func newRig() *rig {
	r := &rig{stats: telemetry.Stats{TargetFrame: budget}}
	r.Recorder, r.driver = telemetry.Drive(&r.clock, nil, &r.stats)
	r.OnWindow(func(w *telemetry.Window) { r.window = w })
	return r
}

// play runs frames, each at the first refresh after the work of the one before.
func (r *rig) play(frames int, update func(frame int)) {
	for i := range frames {
		r.clock.Advance(budget - r.clock.Now()%budget)
		r.tick(r.clock.Now()-r.last, func() { update(i + 1) })
	}
}

func (r *rig) tick(delta time.Duration, update func()) {
	r.last = r.clock.Now()
	r.driver.BeginTick(delta)
	r.driver.BeginUpdate()
	update()
	r.driver.BeginRender()
	r.driver.BeginPresent()
	r.driver.EndFrame()
}

func (r *rig) spend(name string, d time.Duration) {
	span := r.Begin(name)
	r.clock.Advance(d)
	span.End()
}

// spans returns the last window's spans without the phases.
func (r *rig) spans() []telemetry.SpanStats {
	return slices.DeleteFunc(slices.Clone(r.window.Spans), func(s telemetry.SpanStats) bool { return s.Depth == 0 })
}

func TestSpansNestAndAreSummedForEachWindow(t *testing.T) {
	r := newRig()
	r.play(100, func(frame int) {
		ai := r.Begin("ai")
		r.spend("path", ms)
		r.spend("path", 2*ms)
		ai.End()
		r.spend("path", ms)
		if frame == 50 {
			ai = r.Begin("ai")
			r.spend("plan", 4*ms)
			ai.End()
		}
	})
	assert.Equal(t, []telemetry.SpanStats{
		{Name: "services", Count: 100},
		{Name: "update", Count: 100, Total: 404 * ms, Average: 4040 * time.Microsecond, Max: 8 * ms},
		{Name: "ai", Parent: "update", Depth: 1, Count: 101, Total: 304 * ms, Average: 304 * ms / 101, Max: 4 * ms},
		{Name: "path", Parent: "ai", Depth: 2, Count: 200, Total: 300 * ms, Average: 1500 * time.Microsecond, Max: 2 * ms},
		{Name: "plan", Parent: "ai", Depth: 2, Count: 1, Total: 4 * ms, Average: 4 * ms, Max: 4 * ms},
		{Name: "path", Parent: "update", Depth: 1, Count: 100, Total: 100 * ms, Average: ms, Max: ms},
		{Name: "render", Count: 100},
		{Name: "present", Count: 100},
	}, r.window.Spans)
	assert.Equal(t, r.stats, r.window.Stats)

	r.play(100, func(int) { r.spend("path", 2*ms) })
	assert.Equal(t, []telemetry.SpanStats{
		{Name: "path", Parent: "update", Depth: 1, Count: 100, Total: 200 * ms, Average: 2 * ms, Max: 2 * ms},
	}, r.spans())
}

func TestSpansInRandomOrderMatchAPlainTally(t *testing.T) {
	r := newRig()
	random := rand.New(rand.NewPCG(1, 2))
	want := map[string]time.Duration{}
	var nest func(parent string, depth int)
	nest = func(parent string, depth int) {
		for range random.IntN(4 - depth) {
			name := strconv.Itoa(random.IntN(5))
			span, began := r.Begin(name), r.clock.Now()
			r.clock.Advance(time.Duration(1 + random.IntN(1000)))
			nest(parent+"/"+name, depth+1)
			span.End()
			want[parent+"/"+name] += r.clock.Now() - began
		}
	}
	r.play(100, func(int) { nest("update", 0) })

	got, path := map[string]time.Duration{}, []string{"update"}
	for _, s := range r.spans() {
		path = append(path[:s.Depth], s.Name)
		got[strings.Join(path, "/")] = s.Total
	}
	assert.Greater(t, len(want), 30)
	assert.Equal(t, want, got)
}

func TestUnbalancedSpansDoNoHarm(t *testing.T) {
	r := newRig()
	var stale telemetry.Span
	r.play(100, func(int) {
		outer := r.Begin("outer")
		inner := r.Begin("inner")
		r.clock.Advance(ms)
		outer.End()
		inner.End()
		outer.End()

		forgotten := r.Begin("forgotten")
		stale.End()
		stale = forgotten
		r.clock.Advance(2 * ms)
	})
	assert.Equal(t, []telemetry.SpanStats{
		{Name: "outer", Parent: "update", Depth: 1, Count: 100, Total: 100 * ms, Average: ms, Max: ms},
		{Name: "inner", Parent: "outer", Depth: 2, Count: 100, Total: 100 * ms, Average: ms, Max: ms},
		{Name: "forgotten", Parent: "update", Depth: 1, Count: 100, Total: 200 * ms, Average: 2 * ms, Max: 2 * ms},
	}, r.spans())
}

func TestNamesPastTheLimitsAreLeftOutAndReported(t *testing.T) {
	r := newRig()
	r.play(100, func(frame int) {
		for i := range 3 {
			name := strconv.Itoa(3*frame + i)
			r.spend(name, ms)
			r.Count(name, 1)
			r.Pool(name, 1, 1, 0)
		}
	})
	assert.Len(t, r.spans(), 250)
	assert.Len(t, r.window.Counters, 128)
	assert.Len(t, r.window.Pools, 128)
	assert.Equal(t, 3*ms, r.stats.AverageUpdate)
	assert.Contains(t, r.report(t), strconv.Itoa(50+2*172)+" calls were left out")
}

func TestCountersAndPoolsAreSummedForEachWindow(t *testing.T) {
	r := newRig()
	r.play(100, func(frame int) {
		r.Count("rays", 2)
		r.Pool("shots", 100-frame, 128, frame%2)
		if frame == 7 {
			r.Count("loads", 50)
			r.Count("rays", 10)
		}
	})
	assert.Equal(t, []telemetry.CounterStats{
		{Name: "rays", Total: 210, Average: 2.1, Max: 12}, {Name: "loads", Total: 50, Average: 0.5, Max: 50},
	}, r.window.Counters)
	assert.Equal(t, []telemetry.PoolStats{{Name: "shots", Capacity: 128, HighWater: 99, Refused: 50}}, r.window.Pools)

	r.play(100, func(int) { r.Pool("shots", 3, 128, 0) })
	assert.Empty(t, r.window.Counters)
	assert.Equal(t, []telemetry.PoolStats{{Name: "shots", Capacity: 128, HighWater: 3}}, r.window.Pools)
	assert.Contains(t, r.report(t), "<td>shots<td>99 of 128")
	assert.Contains(t, r.report(t), "<td>rays<td>210<td>1.05<td>12")
}

func TestAWindowCountsAllocationsAndCollections(t *testing.T) {
	r := newRig()
	var kept [][]byte
	r.play(100, func(frame int) {
		kept = append(kept, make([]byte, 64<<10))
		if frame%50 == 0 {
			runtime.GC()
		}
	})
	assert.GreaterOrEqual(t, r.window.Allocations, uint64(len(kept)))
	assert.GreaterOrEqual(t, r.window.AllocatedBytes, uint64(100*64<<10))
	assert.GreaterOrEqual(t, r.window.GCCycles, uint64(2))

	r.play(100, func(int) {})
	assert.Less(t, r.window.AllocatedBytes, uint64(1<<20))
}

func TestEachWindowIsLoggedOnOneLine(t *testing.T) {
	r := newRig()
	var logged strings.Builder
	r.LogWindows(slog.New(slog.NewTextHandler(&logged, nil)))
	r.driver.MarkVirtual()
	r.play(250, func(int) {
		r.spend("ai", 2*ms)
		r.Pool("shots", 1, 1, 1)
	})
	assert.Equal(t, 2, strings.Count(logged.String(), "\n"))
	assert.Contains(t, logged.String(), `msg="hosanna frames" fps=100 p50=10ms p99=10ms max=10ms slow=0 missed=0 services=0s update=2ms`)
	assert.Contains(t, logged.String(), "longest_span=ai longest_span_time=2ms pool_refusals=100 virtual_deltas=true\n")
}

func TestALongRunWithManySpansAllocatesNothing(t *testing.T) {
	r := newRig()
	names := make([]string, 300)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	calls := 0
	require.Zero(t, alloctest.Count(func() {
		r.play(5000, func(int) {
			for range 20 {
				calls++
				name := names[calls*len(names)/200_001] // new names keep coming
				r.spend(name, time.Duration(calls)*10)
				r.Count(name, 1)
				r.Pool(name, 1, 2, 0)
			}
		})
	}))
}

func BenchmarkSpan(b *testing.B) {
	recorder, _ := telemetry.Drive(nil, nil, new(telemetry.Stats))
	for b.Loop() {
		recorder.Begin("ai").End()
	}
}

func BenchmarkFrame(b *testing.B) {
	_, driver := telemetry.Drive(nil, nil, &telemetry.Stats{TargetFrame: time.Second / 60})
	for b.Loop() {
		driver.BeginTick(time.Second / 60)
		driver.BeginUpdate()
		driver.BeginRender()
		driver.BeginPresent()
		driver.EndFrame()
	}
}

func BenchmarkClockRead(b *testing.B) {
	for origin := time.Now(); b.Loop(); {
		_ = time.Since(origin)
	}
}
