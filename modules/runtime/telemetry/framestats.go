//go:build hosanna_telemetry

package telemetry

import (
	"slices"
	"time"
)

// maxDelta keeps the arithmetic on deltas from overflowing. It is two years.
const maxDelta = time.Duration(1 << 56)

// frameStats judges deltas against the budget and keeps the runtime's Stats.
type frameStats struct {
	out    *Stats
	deltas []time.Duration
	window delivery

	wasShort, wasLong bool
}

// delivery counts how the frames of a window, or of a run, arrived.
type delivery struct {
	frames           int
	elapsed, longest time.Duration

	overBudget, slow, missed, overruns int
	short, long, bunched, shortLong    int
}

func isLong(delta, budget time.Duration) bool { return 4*delta > 5*budget }
func isSlow(delta, budget time.Duration) bool { return 2*delta > 3*budget }

// missedBudgets returns how many frames could have been shown in delta, less one.
func missedBudgets(delta, budget time.Duration) int {
	return max(int(min((2*delta+budget)/(2*budget), 1<<30))-1, 0)
}

// add counts a frame and reports whether it completes the window.
func (f *frameStats) add(delta, work, budget time.Duration) (complete bool) {
	w, s := &f.window, f.out
	f.deltas[w.frames&(len(f.deltas)-1)] = delta
	w.frames++
	w.elapsed += delta
	w.longest = max(w.longest, delta)
	s.FrameCount, s.LastFrame = w.frames, delta

	if work > budget {
		w.overruns++
		s.Overruns++
	}
	short, long := 4*delta < 3*budget, isLong(delta, budget)
	if short {
		w.short++
		if 4*delta < budget {
			w.bunched++
		}
	}
	if 10*delta > 11*budget {
		w.overBudget++
		w.missed += missedBudgets(delta, budget)
		if long {
			w.long++
		}
	}
	if short && f.wasLong || long && f.wasShort {
		w.shortLong++
	}
	f.wasShort, f.wasLong = short, long

	if isSlow(delta, budget) {
		w.slow++
		s.ConsecutiveSlowFrameCount++
		s.MaxConsecutiveSlowFrames = max(s.MaxConsecutiveSlowFrames, s.ConsecutiveSlowFrameCount)
	} else {
		s.ConsecutiveSlowFrameCount = 0
	}
	return w.elapsed >= time.Second
}

// publish writes the window's delivery to the Stats and starts another.
func (f *frameStats) publish() {
	w, s := f.window, f.out
	f.window = delivery{}

	deltas := f.deltas[:min(w.frames, len(f.deltas))]
	slices.Sort(deltas)
	s.FrameDeltaP50, s.FrameDeltaP95, s.FrameDeltaP99 = percentile(deltas, 50), percentile(deltas, 95), percentile(deltas, 99)
	s.FrameDeltaMax = w.longest

	s.FrameCount, s.WindowFrameCount, s.WindowElapsed = 0, w.frames, w.elapsed
	s.FPS = float64(w.frames) / w.elapsed.Seconds()
	s.OverBudgetFrameCount, s.SlowFrameCount, s.MissedFrameBudgetCount = w.overBudget, w.slow, w.missed
	s.OverrunFrameCount = w.overruns
	s.ShortFrameCount, s.LongFrameCount = w.short, w.long
	s.BunchedFrameCount, s.ShortLongFrameCount = w.bunched, w.shortLong
}

// percentile returns the nearest-rank percentile of values in ascending order.
func percentile(sorted []time.Duration, percent int) time.Duration {
	return sorted[(len(sorted)*percent+99)/100-1]
}

// runTotals sums up every frame so far.
type runTotals struct {
	elapsed    time.Duration
	long, slow int // deltas, as in Stats
	heavy      int // frames whose own work was above the budget
}

func (t *runTotals) add(f *frame) {
	t.elapsed += f.delta
	if isLong(f.delta, f.budget) {
		t.long++
	}
	if isSlow(f.delta, f.budget) {
		t.slow++
	}
	if f.work > f.budget {
		t.heavy++
	}
}
