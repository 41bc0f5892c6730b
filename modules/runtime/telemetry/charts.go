//go:build hosanna_telemetry

package telemetry

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// Charts are laid out in percent of their box, from its bottom-left corner.

// frameChart shows each of the latest frames as a column of its phases.
type frameChart struct {
	Layers    []chartLayer
	Intervals string // an SVG path; empty if the deltas are virtual
	Budgets   string // an SVG path; empty if the budget is far above the frames
	Levels    []tick
	Frames    []tick
	Marks     []chartMark
	PerColumn int
	Clipped   bool
}

// chartLayer is the outline of a phase and of those below it, as an SVG path.
type chartLayer struct{ Phase, Path string }

type tick struct {
	At    float64
	Label string
}

type chartMark struct {
	X, Y   float64
	Number int
	Cause  string
	Bad    bool
}

// stepPath is an SVG path that is level across each column.
type stepPath struct{ strings.Builder }

func (p *stepPath) add(height, right float64) {
	if p.Len() == 0 {
		fmt.Fprintf(p, "M0 %.2f", 100-height)
	}
	fmt.Fprintf(p, "V%.2fH%.3f", 100-height, right)
}

// axisEnd returns the length of an axis for values up to longest. It has room
// for the budget unless that would flatten them, and cuts off the far outliers.
func axisEnd(longest, typical, budget time.Duration) time.Duration {
	if longest < budget/4 {
		return max(longest+longest/8, time.Microsecond)
	}
	return min(max(longest, budget), max(5*budget, 2*typical)) / 8 * 9
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that cuts
// length into no more than the given number of parts.
func roundStep(length, parts int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, step := range []int64{power, 2 * power, 5 * power} {
			if length/step < parts {
				return step
			}
		}
	}
}

func timeTicks(end time.Duration) (ticks []tick) {
	step := time.Duration(roundStep(int64(end), 6))
	for t := time.Duration(0); t < end; t += step {
		ticks = append(ticks, tick{percentOf(t, end), t.String()})
	}
	return ticks
}

func (s *Snapshot) sorted(of func(*frame) time.Duration) []time.Duration {
	values := make([]time.Duration, len(s.frames))
	for i := range s.frames {
		values[i] = of(&s.frames[i])
	}
	slices.Sort(values)
	return values
}

func (s *Snapshot) frameChart(budget time.Duration, marked []worstRow) frameChart {
	const maxColumns = 500
	n, first := len(s.frames), s.frames[0].number
	heights := s.sorted(func(f *frame) time.Duration {
		if s.virtual {
			return f.work
		}
		return max(f.work, f.interval)
	})
	top := axisEnd(heights[n-1], percentile(heights, 50), budget)
	y := func(d time.Duration) float64 { return min(percentOf(d, top), 100) }
	c := frameChart{PerColumn: (n + maxColumns - 1) / maxColumns, Levels: timeTicks(top), Clipped: heights[n-1] > top}

	var layers [phaseCount]stepPath
	var intervals, budgets stepPath
	done := 0
	for column := range slices.Chunk(s.frames, c.PerColumn) {
		done += len(column)
		right := percentOf(done, n)
		heaviest, interval := &column[0], time.Duration(0)
		for i := range column {
			if f := &column[i]; f.work > heaviest.work {
				heaviest = f
			}
			interval = max(interval, column[i].interval)
		}
		var sum time.Duration
		for id, took := range heaviest.phases {
			sum += took
			layers[id].add(y(sum), right)
		}
		if interval > 0 {
			intervals.add(y(interval), right)
		}
		budgets.add(y(heaviest.budget), right)
	}
	for id := phaseCount - 1; id >= 0; id-- {
		c.Layers = append(c.Layers, chartLayer{s.nodes[id].name, layers[id].String() + "V100H0Z"})
	}
	if !s.virtual {
		c.Intervals = intervals.String()
	}
	if budget < top {
		c.Budgets = budgets.String()
	}

	x := func(number int) float64 { return percentOf(2*(number-first)+1, 2*n) }
	step := int(roundStep(int64(n), 10))
	for number := (first + step - 1) / step * step; number < first+n; number += step {
		c.Frames = append(c.Frames, tick{x(number), fmt.Sprint(number)})
	}
	for _, row := range marked {
		if row.Number >= first {
			c.Marks = append(c.Marks, chartMark{x(row.Number), y(row.Cost), row.Number, row.Cause, row.Bad})
		}
	}
	return c
}

// histogram is the distribution of a time over the latest frames.
type histogram struct {
	Bins               []histogramBin
	Ticks              []tick
	Budget             float64 // its place on the axis, or 0 if it is beyond the end
	P50, P95, P99, Max time.Duration
}

type histogramBin struct {
	From   time.Duration
	Count  int
	Height float64 // logarithmic, so that a single frame shows
	Over   bool    // it has frames, and all are too long
}

// histogram marks the bins above tooLong.
func (s *Snapshot) histogram(budget time.Duration, of func(*frame) time.Duration, tooLong time.Duration) histogram {
	const bins = 48
	values := s.sorted(of)
	h := histogram{
		Bins: make([]histogramBin, bins),
		P50:  percentile(values, 50), P95: percentile(values, 95), P99: percentile(values, 99), Max: values[len(values)-1],
	}
	width := axisEnd(h.Max, h.P50, budget)/bins + 1
	h.Ticks = timeTicks(width * bins)
	if budget < width*bins {
		h.Budget = percentOf(budget, width*bins)
	}
	most := 0
	for _, v := range values {
		bin := &h.Bins[min(v/width, bins-1)]
		bin.Count++
		most = max(most, bin.Count)
	}
	for i := range h.Bins {
		bin := &h.Bins[i]
		bin.From = time.Duration(i) * width
		bin.Height = 100 * math.Log1p(float64(bin.Count)) / math.Log1p(float64(most))
		bin.Over = bin.Count > 0 && bin.From > tooLong
	}
	return h
}
