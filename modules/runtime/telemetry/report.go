//go:build hosanna_telemetry

package telemetry

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strconv"
	"time"
)

//go:embed report.html
var reportTemplate string

// reportPage is what the template shows.
type reportPage struct {
	Title           string
	Virtual, OfLoop bool
	Dragging        bool // the budget is a measured rate, and too low to be a display's
	Frames, Charted int
	Elapsed, Budget time.Duration
	FPS             float64
	Slow, Heavy     int
	Uneven          int // frames that were long but not slow, if there were enough to feel
	Allocations     uint64
	Bytes, GCCycles uint64
	Omitted         int

	Bad    int        // how many of Worst were over budget
	Causes []causeRow // of those
	Worst  []worstRow

	Chart        frameChart
	Work, Deltas histogram
	Spans        []spanRow
	Counters     []CounterStats
	Pools        []PoolStats
}

type worstRow struct {
	Number                       int
	At                           time.Duration
	Cost, Work, Interval, Budget time.Duration
	Budgets                      float64
	Bad, Late, Collected         bool
	OfLoop                       bool
	Cause                        string
	Outside, Stopped             time.Duration
	Shares                       []shareRow
	Bars                         []flameBar
	Rows                         int
}

// causeRow is a cause, with its worst frame and how many frames it spoiled.
type causeRow struct {
	Worst  worstRow
	Frames int
}

type shareRow struct {
	Path        string
	Phase       string
	Bare        bool // it is a phase, so no span covers the time
	Calls       int
	Self, Usual time.Duration
	Percent     float64
}

// flameBar is a span in a frame's timeline, placed in percent.
type flameBar struct {
	Name, Phase string
	Took        time.Duration
	Left, Width float64
	Row         int
	Culprit     bool
}

type spanRow struct {
	Name, Phase                  string
	Depth, Calls                 int
	PerFrame, Self, Average, Max time.Duration
	Percent                      float64
}

// WriteReport writes one page of HTML that needs no other file and runs no script.
// It names the cause of each of the worst frames, and shows frame times against
// the budget, their distribution, and every phase, span, counter and pool.
//
// Without the hosanna_telemetry tag it returns an error that names the tag.
//
//hosanna:release return fmt.Errorf("telemetry: this build cannot write a report; build with -tags hosanna_telemetry")
func (s *Snapshot) WriteReport(w io.Writer, title string) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"time":    formatTime,
		"number":  func(v float64) string { return strconv.FormatFloat(v, 'f', 2, 64) },
		"percent": percentOf[int],
	}).Parse(reportTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, cmp.Or(s, new(Snapshot)).page(title))
}

func (s *Snapshot) page(title string) reportPage {
	p := reportPage{Title: title, Virtual: s.virtual, OfLoop: s.ofLoop, Frames: s.count}
	if s.count == 0 {
		return p
	}
	p.Charted, p.Elapsed, p.Budget = len(s.frames), s.run.elapsed, s.frames[len(s.frames)-1].budget
	if p.Elapsed > 0 {
		p.FPS = float64(s.count) / p.Elapsed.Seconds()
	}
	p.Slow, p.Heavy, p.Omitted = s.run.slow, s.run.heavy, s.omitted
	if uneven := s.run.long - s.run.slow; !s.virtual && uneven > s.count/50 {
		p.Uneven = uneven
	}
	const slowestDisplay = time.Second / 47
	p.Dragging = !s.virtual && s.target == 0 && p.Budget > slowestDisplay
	p.Allocations, p.Bytes, p.GCCycles = s.heap.objects, s.heap.bytes, s.heap.cycles
	p.Counters, p.Pools, p.Spans = s.counters, s.pools, s.spanRows()
	for i := range s.worst {
		p.Worst = append(p.Worst, s.worstRow(&s.worst[i]))
	}
	// The budget can change during a run, so the longest frame need not be a bad one.
	bad := slices.DeleteFunc(slices.Clone(p.Worst), func(row worstRow) bool { return !row.Bad })
	p.Worst = slices.Concat(bad, slices.DeleteFunc(p.Worst, func(row worstRow) bool { return row.Bad }))
	p.Bad = len(bad)
	for _, row := range bad {
		if i := slices.IndexFunc(p.Causes, func(c causeRow) bool { return c.Worst.Cause == row.Cause }); i >= 0 {
			p.Causes[i].Frames++
		} else {
			p.Causes = append(p.Causes, causeRow{row, 1})
		}
	}
	p.Chart = s.frameChart(p.Budget, p.Worst[:max(p.Bad, 1)])
	p.Work = s.histogram(p.Budget, func(f *frame) time.Duration { return f.work }, p.Budget)
	p.Deltas = s.histogram(p.Budget, func(f *frame) time.Duration { return f.delta }, p.Budget*3/2)
	return p
}

func (s *Snapshot) spanRows() (rows []spanRow) {
	var work time.Duration
	for _, phase := range s.nodes[:phaseCount] {
		work += phase.total
	}
	frames := time.Duration(s.count)
	for _, id := range s.order {
		if n := &s.nodes[id]; n.count > 0 {
			rows = append(rows, spanRow{
				Name: n.name, Phase: s.nodes[s.phaseOf(id)].name, Depth: n.depth, Calls: n.count,
				PerFrame: n.total / frames, Self: n.self / frames,
				Average: n.total / time.Duration(n.count), Max: n.max, Percent: percentOf(n.total, work),
			})
		}
	}
	return rows
}

func (s *Snapshot) worstRow(in *incident) worstRow {
	const shownShares = 5
	b := s.blame(in)
	row := worstRow{
		Number: in.number, At: in.at, Cost: in.cost(), Work: in.work, Interval: in.interval, Budget: in.budget,
		Budgets: float64(in.cost()) / float64(in.budget), Bad: in.cost() > in.budget,
		OfLoop: s.ofLoop, Late: in.late, Collected: in.collected, Cause: s.culprit(b), Outside: b.outside, Stopped: b.stopped.length(),
	}
	for _, sh := range b.shares[:min(len(b.shares), shownShares)] {
		row.Shares = append(row.Shares, shareRow{
			Path: s.path(sh.id), Phase: s.nodes[s.phaseOf(sh.id)].name, Bare: sh.id < phaseCount,
			Calls: sh.calls, Self: sh.self, Usual: sh.usual, Percent: percentOf(sh.self, in.work),
		})
	}

	events := s.timeline(&in.frame, in.spans)
	start, end := events[0].began, in.began+in.work-in.early
	length := end + b.outside - start
	for _, e := range events {
		bar := flameBar{
			Name: s.nodes[e.id].name, Phase: s.nodes[s.phaseOf(e.id)].name, Took: e.took, Row: s.nodes[e.id].depth,
			Left: percentOf(e.began-start, length), Width: percentOf(e.took, length),
			Culprit: row.Bad && b.outside == 0 && row.Stopped == 0 && e.id == b.shares[0].id,
		}
		if bar.Width >= 0.1 {
			row.Bars, row.Rows = append(row.Bars, bar), max(row.Rows, bar.Row+1)
		}
	}
	if b.outside > 0 {
		row.Rows = max(row.Rows, 1)
		row.Bars = append(row.Bars, flameBar{
			Name: outsideName, Phase: "outside", Took: b.outside, Culprit: row.Stopped == 0,
			Left: percentOf(end-start, length), Width: percentOf(b.outside, length),
		})
	}
	if row.Stopped > 0 {
		row.Bars = append(row.Bars, flameBar{
			Name: stoppedName, Phase: "outside", Took: row.Stopped, Row: row.Rows, Culprit: row.Bad,
			Left: percentOf(b.stopped.from-start, length), Width: percentOf(row.Stopped, length),
		})
		row.Rows++
	}
	return row
}

func percentOf[T int | time.Duration](part, whole T) float64 {
	if whole <= 0 {
		return 0
	}
	return 100 * float64(part) / float64(whole)
}

// formatTime writes a duration with about three significant digits.
func formatTime(d time.Duration) string {
	value, unit := millis(d), "ms"
	switch {
	case d == 0:
		return "0"
	case d >= 10*time.Second:
		value, unit = d.Seconds(), "s"
	case d < time.Millisecond:
		value, unit = float64(d)/1e3, "µs"
	}
	digits := 2
	for limit := 10.0; value >= limit && digits > 0; limit *= 10 {
		digits--
	}
	return fmt.Sprintf("%.*f %s", digits, value, unit)
}
