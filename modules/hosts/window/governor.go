package window

import (
	"slices"
	"time"
)

const (
	// probeTicks is the number of ticks in one measurement.
	probeTicks = 12
	// verdict is by how many the probes that find no vsync must outnumber
	// those that find it.
	verdict = 3
	// fallbackFPS is the rate without vsync, unless the target is higher.
	fallbackFPS = 60
	// shortestRefresh is quicker than any display.
	shortestRefresh = time.Second / 750
)

// governor keeps the loop from spinning where nothing waits for a display, as
// under Xvfb. Ebitengine tells neither the refresh rate nor whether vsync works,
// and a fast loop may be a fast display. So the governor sleeps a little in each
// of a few ticks: a display absorbs that, and a free-running loop slows by it.
type governor struct {
	ticks, naps [probeTicks]time.Duration
	count       int

	plain     time.Duration // the usual tick, while a probe is under way
	trusted   time.Duration // the usual tick when a probe last found a display
	suspicion int

	deadline time.Duration // of the next tick, once there is known to be no vsync
}

// wait returns how long to sleep before the tick that is ready at now. The last
// tick took delta, a sleep of slept included.
func (g *governor) wait(now, delta, slept time.Duration, targetFPS float64) time.Duration {
	interval := time.Duration(float64(time.Second) / max(targetFPS, fallbackFPS))
	if g.suspicion >= verdict {
		if g.deadline += interval; g.deadline < now-interval {
			g.deadline = now
		}
		return g.deadline - now
	}
	g.ticks[g.count], g.naps[g.count] = delta, slept
	if g.count++; g.count == probeTicks {
		g.count = 0
		g.judge(median(&g.ticks), median(&g.naps), interval)
	}
	return g.plain / 4
}

func (g *governor) judge(tick, nap, interval time.Duration) {
	plain := g.plain
	g.plain = 0
	switch {
	case tick < shortestRefresh:
		g.suspicion++
	case plain == 0:
		if tick < interval*9/10 && !onBeat(tick, g.trusted, tick/20) {
			g.plain = tick
		}
	case onBeat(tick, plain, min(nap/2, plain/6)):
		// The naps were absorbed, or cost whole refreshes.
		g.trusted, g.suspicion = plain, max(g.suspicion-1, 0)
	case (tick - plain - nap).Abs() < nap/2:
		g.suspicion++
	}
}

// onBeat reports whether tick is nearly one or two periods.
func onBeat(tick, period, tolerance time.Duration) bool {
	return min((tick-period).Abs(), (tick-2*period).Abs()) < tolerance
}

func median(times *[probeTicks]time.Duration) time.Duration {
	slices.Sort(times[:])
	return times[probeTicks/2]
}
