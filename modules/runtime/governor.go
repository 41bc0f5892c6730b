package runtime

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// Govern turns on a [loop.Governor], which halves the frame rate while updating and
// rendering keep taking longer than the target allows, and restores it afterwards. It
// times frames on clock, usually a [loop.MonotonicClock]; a nil clock turns it off. Time
// spent presenting, or in the GPU, is not counted.
//
// While the rate is halved, the target stays as it is and Stats.TargetFrame is doubled.
// A governed frame reads the clock twice. A headless run is never governed, and a replay
// has the frames that were recorded.
func Govern(env *Env, clock loop.Clock) {
	r := env.runtime
	r.governor, r.stats.TargetFrame = nil, r.throttle.budget()
	if clock != nil && !r.headless {
		r.governor = &clockGovernor{runtime: r, clock: clock}
	}
}

// governor is an interface so that only a game that calls Govern links one.
type governor interface {
	// admit has the last word on whether a live tick is a frame.
	admit(delta time.Duration, due bool) bool
	// rendered ends a frame's work, before Present can wait for the display.
	rendered()
}

type clockGovernor struct {
	runtime  *GameRuntime
	clock    loop.Clock
	governor loop.Governor
	pacer    loop.Pacer

	period   time.Duration // of the full rate
	began    time.Duration
	admitted bool
}

func (g *clockGovernor) admit(delta time.Duration, due bool) bool {
	t := &g.runtime.throttle
	// A measured rate wavers, and each new one would restart the pacer.
	if period := max(t.budget(), t.refresh); (period - g.period).Abs() > period/100 {
		g.period = period
	}
	g.runtime.stats.TargetFrame = t.budget()
	if g.governor.Halved() {
		_ = g.pacer.SetRate(max(0.5/g.period.Seconds(), minTargetFPS)) // and so in range
		due, g.runtime.stats.TargetFrame = g.pacer.Due(delta), 2*g.period
	}
	if g.admitted = due; due {
		g.began = g.clock.Now()
	}
	return due
}

func (g *clockGovernor) rendered() {
	if g.admitted {
		g.admitted = false
		g.governor.Observe(g.clock.Now()-g.began > g.period)
	}
}
