//go:build hosanna_telemetry

package telemetry_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (r *rig) report(t *testing.T) string {
	t.Helper()
	var page strings.Builder
	require.NoError(t, r.Snapshot().WriteReport(&page, "Test"))
	return page.String()
}

// verdict returns the text of the report's first section, without its markup.
func (r *rig) verdict(t *testing.T) string {
	t.Helper()
	section := regexp.MustCompile(`(?s)<section id="verdict".*?</section>`).FindString(r.report(t))
	return strings.Join(strings.Fields(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(section, "")), " ")
}

type traceEvent struct {
	Name, Cat, Ph string
	TS, Dur       float64
	Tid           int
	Args          struct {
		Frame, Rank int
		Cause       string
	}
}

// trace returns the trace's events of a category, or all its slices.
func (r *rig) trace(t *testing.T, category string) []traceEvent {
	t.Helper()
	var text bytes.Buffer
	require.NoError(t, r.Snapshot().WriteTrace(&text))
	var file struct{ TraceEvents []traceEvent }
	require.NoError(t, json.Unmarshal(text.Bytes(), &file))
	return slices.DeleteFunc(file.TraceEvents, func(e traceEvent) bool { return e.Ph != "X" || category != "" && e.Cat != category })
}

// at returns d in one frame, and nothing in the others.
func at(frame, only int, d time.Duration) time.Duration {
	if frame == only {
		return d
	}
	return 0
}

func TestTheCauseIsTheSpanAboveItsUsualTimeRatherThanTheLongest(t *testing.T) {
	r := newRig()
	r.play(100, func(frame int) {
		r.spend("physics", 8*ms)
		r.spend("spawn", at(frame, 40, 5*ms))
	})
	assert.Contains(t, r.verdict(t), "Frame 40 took 20.0 ms, 2.0 times its budget: update › spawn 5.00 ms went to")
}

func TestAGameThatIsAlwaysSlowIsBlamedOnItsLongestSpan(t *testing.T) {
	r := newRig()
	r.play(100, func(frame int) {
		r.spend("physics", 15*ms)
		r.spend("spawn", at(frame, 1, ms))
	})
	assert.Contains(t, r.verdict(t), "its budget: update › physics")
	assert.Contains(t, r.verdict(t), "Causes of the 16 worst frames Frames Worst update › physics 16 frame 1, 20.0 ms")
}

func TestADelayBetweenFramesIsNotBlamedOnTheGame(t *testing.T) {
	for _, delay := range []time.Duration{9 * ms, 300 * ms} {
		r := newRig()
		work := func(int) { r.spend("physics", 7*ms) }
		r.play(30, work)
		r.clock.Advance(delay)
		r.play(30, work)
		assert.Regexp(t, "^Frame 30 took .* its budget: outside the game The game worked for only 7.00 ms", r.verdict(t))
	}
}

func TestAOneOffStallDoesNotHideARecurringCause(t *testing.T) {
	r := newRig()
	r.play(100, func(frame int) {
		r.spend("load", at(frame, 1, 95*ms))
		r.spend("spawn", at(frame%30, 0, 25*ms))
	})
	assert.Contains(t, r.verdict(t), "update › load 1 frame 1, 100 ms update › spawn 3 frame 30, 30.0 ms")
}

func TestASteadyRateBelowAnyDisplaysIsCalledSlowUnlessItIsTheTarget(t *testing.T) {
	r := newRig()
	r.stats.TargetFrame = 50 * ms
	for range 50 {
		r.tick(50*ms, func() { r.spend("ai", 45*ms) })
	}
	assert.Regexp(t, "^The game runs slowly throughout, at 50.0 ms a frame.* Its own work is 45.0 ms .* update › ai", r.verdict(t))
	r.stats.TargetFPS = 20
	assert.Regexp(t, "^No frame went over its budget", r.verdict(t))
}

func TestUnevenDeliveryOfLightFramesIsPointedOut(t *testing.T) {
	r := newRig()
	for range 50 {
		r.tick(6*ms, func() {})
		r.tick(14*ms, func() {})
	}
	assert.Regexp(t, "^No frame's work went over its budget.* Delivery was uneven: 50 frames", r.verdict(t))
}

func TestASpanBetweenTicksIsBlamedForItsDelay(t *testing.T) {
	r := newRig()
	r.play(30, func(int) {})
	r.spend("reload", 95*ms)
	r.play(30, func(int) {})
	assert.Regexp(t, "^Frame 31 took 95.0 ms, .*: host › reload", r.verdict(t))
	assert.NotContains(t, r.report(t), "outside the game")
}

func TestTimeUnderNoSpanIsBlamedOnItsPhase(t *testing.T) {
	r := newRig()
	r.play(30, func(frame int) { r.clock.Advance(at(frame, 30, 25*ms)) })
	assert.Regexp(t, "^Frame 30 took 25.0 ms, .*: update .* add spans", r.verdict(t), "even the last frame is judged")
}

func TestACollectionInASlowFrameIsMentioned(t *testing.T) {
	r := newRig()
	r.play(3, func(frame int) {
		r.spend("load", at(frame, 2, time.Hour))
		runtime.GC()
	})
	assert.Contains(t, r.verdict(t), "A garbage collection ended")
}

func TestAHealthyRunIsCalledHealthy(t *testing.T) {
	r := newRig()
	assert.Equal(t, "The run had no frames.", r.verdict(t))
	assert.Empty(t, r.trace(t, ""))
	r.play(1, func(int) {})
	assert.Contains(t, r.verdict(t), "No frame went over its budget.")
	r.play(100, func(frame int) { r.spend("ai", ms+at(frame, 9, ms)) })
	assert.Contains(t, r.verdict(t), "No frame went over its budget. The heaviest was frame 10, with 2.00 ms of work.")
	assert.NotRegexp(t, "NaN|Inf|ZgotmplZ", r.report(t))
}

func TestTheWorstFramesOutliveTheLatest(t *testing.T) {
	r := newRig()
	r.play(100, func(frame int) { r.spend("load", time.Duration(frame*37%100)*budget) })
	r.play(5000, func(int) { r.spend("idle", ms) })

	var want []int
	for cost := 99; cost > 99-16; cost-- {
		want = append(want, cost*73%100) // 73 undoes 37, modulo 100
	}
	worst := r.trace(t, "worst")
	slices.SortFunc(worst, func(a, b traceEvent) int { return a.Args.Rank - b.Args.Rank })
	var got []int
	for _, e := range worst {
		got = append(got, e.Args.Frame)
		assert.Equal(t, "update › load", e.Args.Cause)
	}
	assert.Equal(t, want, got)
	assert.Len(t, r.trace(t, "frame"), 4096+16)
	assert.Len(t, r.trace(t, "span"), 4096+16)
	assert.Contains(t, r.report(t), "The last 4096 frames")
}

func TestThousandsOfSmallSpansDoNotHideTheSlowOne(t *testing.T) {
	r := newRig()
	r.play(20, func(frame int) {
		for range 5000 {
			r.spend("entity", time.Microsecond)
		}
		r.spend("boss", at(frame, 5, 30*ms))
	})
	assert.Contains(t, r.verdict(t), "update › boss")
	assert.Contains(t, r.report(t), "entity<td>100000<td>")
	spans := r.trace(t, "span")
	assert.Len(t, spans, 20*128+1)
	assert.True(t, slices.ContainsFunc(spans, func(e traceEvent) bool { return e.Name == "boss" && e.Dur == 30_000 }))
}

func TestFramesWhoseSpansWereOverwrittenShowNoOneElses(t *testing.T) {
	r := newRig()
	r.play(700, func(int) {
		for range 100 {
			r.spend("entity", 10*time.Microsecond)
		}
	})
	spans := r.trace(t, "span")
	assert.Len(t, spans, (65536/100+16)*100)
	assert.Len(t, slices.CompactFunc(spans, func(a, b traceEvent) bool { return a.TS == b.TS }), len(spans))
}

func TestTraceSlicesNestInOrder(t *testing.T) {
	r := newRig()
	r.play(50, func(frame int) {
		r.spend("a", ms)
		outer := r.Begin("outer")
		r.spend("inner", time.Duration(frame)*ms)
		outer.End()
	})
	var open []traceEvent
	for _, e := range r.trace(t, "") {
		if e.Cat == "worst" || e.Dur == 0 {
			continue
		}
		open = slices.DeleteFunc(open, func(o traceEvent) bool { return o.TS+o.Dur <= e.TS })
		require.Len(t, open, map[string]int{"frame": 0, "update": 1, "a": 2, "outer": 2, "inner": 3}[e.Name], e.Name)
		for _, o := range open {
			require.LessOrEqual(t, e.TS+e.Dur, o.TS+o.Dur)
		}
		open = append(open, e)
	}
}

func TestNamesStayTextAndThePageStandsAlone(t *testing.T) {
	const name = `"><script>alert('&')</script>{{.}}`
	r := newRig()
	r.play(10, func(int) {
		r.spend(name, 30*ms)
		r.Count(name, 1)
		r.Pool(name, 1, 1, 1)
	})
	var page strings.Builder
	require.NoError(t, r.Snapshot().WriteReport(&page, name))
	assert.NotRegexp(t, `<script|<link|<img|src=|url\(|@import|https?:|href="[^#]`, page.String())
	assert.Contains(t, page.String(), "update › &#34;&gt;&lt;script&gt;alert(&#39;&amp;&#39;)&lt;/script&gt;{{.}}</code>")
	assert.Equal(t, name, r.trace(t, "span")[0].Name)
}

func TestASnapshotCanBeWrittenWhileTheGameGoesOn(t *testing.T) {
	r := newRig()
	work := func(frame int) { r.spend("ai", time.Duration(frame)*ms) }
	r.play(50, work)
	snapshot := r.Snapshot()
	write := func() string {
		var text strings.Builder
		assert.NoError(t, snapshot.WriteTrace(&text))
		assert.NoError(t, snapshot.WriteReport(&text, ""))
		return text.String()
	}
	before, during := write(), make(chan string)
	go func() { during <- write() }()
	r.play(5000, work)
	assert.Equal(t, before, <-during)
	assert.Equal(t, before, write())
}

func TestTheReportCountsTheFramesAllocationsAndNotThoseOfLoading(t *testing.T) {
	runtime.GC()
	r := newRig()
	var kept [][]byte
	for size := range 1000 {
		kept = append(kept, make([]byte, size))
	}
	r.play(6, func(frame int) { kept[frame] = make([]byte, 48) })
	runtime.KeepAlive(kept)
	tile := regexp.MustCompile(`<b>(\d+)</b><span class="dim">allocations`).FindStringSubmatch(r.report(t))
	require.NotNil(t, tile)
	count, err := strconv.Atoi(tile[1])
	require.NoError(t, err)
	assert.GreaterOrEqual(t, count, 5)
	assert.Less(t, count, 50, "the count is the whole process's, which leaves room for a few more")
}

func TestARunWithinItsBudgetHasNothingInRed(t *testing.T) {
	red := regexp.MustCompile(`class="[^"]*\b(bad|red|over|culprit)\b`)
	r := newRig()
	for frame := range 200 {
		// A delta that is a fifth too long is not a late frame.
		r.tick(budget+at(frame, 7, 2*ms), func() { r.spend("physics", 3*ms+at(frame, 40, 5*ms)) })
	}
	assert.Empty(t, red.FindAllString(r.report(t), -1))

	r.tick(budget, func() { r.spend("physics", 30*ms) })
	assert.Contains(t, r.report(t), "culprit\"")
}
