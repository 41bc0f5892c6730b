package runtime

import (
	"fmt"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

const (
	// defaultFPS is the first target, and the host's rate until it is measured.
	defaultFPS = 60

	minTargetFPS, maxTargetFPS = 0.001, 1_000_000

	// A host this close to the target, such as 60.02 Hz to 60, is at the target.
	sameRate = 1.005

	// With no smoother, this many ticks in a row prove the host faster than the
	// target, if each is shorter than quickTick of the budget. That leaves out a
	// 60 Hz host whose ticks are uneven, or timed in whole milliseconds.
	quickRun  = 16
	quickTick = 0.93
	// After a stall, up to this many more are taken for the host catching up.
	longestCatchUp = 64
)

// throttle decides which of the host's ticks are frames.
type throttle struct {
	active   bool          // the target is below the host's rate
	pending  time.Duration // the controller's time since the last frame
	pacer    loop.Pacer
	smoother *loop.Smoother // nil without Options.Smooth
	target   float64
	refresh  time.Duration // as measured, or 0

	// With no smoother, a tick shorter than quick is a sign of a fast host. It is 0
	// if there is nothing to find out.
	quick time.Duration
	signs int
}

func checkTarget(fps float64) error {
	if fps != 0 && !(fps >= minTargetFPS && fps <= maxTargetFPS) {
		return fmt.Errorf("runtime: the target FPS is %v; it must be from %v to %d, or 0 to follow the display",
			fps, minTargetFPS, maxTargetFPS)
	}
	return nil
}

// setTarget takes a target that has passed checkTarget.
func (t *throttle) setTarget(fps float64) {
	if fps == t.target {
		return
	}
	t.target, t.quick, t.signs = fps, 0, 0
	if t.compareRates(); t.smoother == nil && fps != 0 && !t.active {
		t.quick = time.Duration(float64(t.budget()) * quickTick)
	}
	_ = t.pacer.SetRate(fps) // its range is the same
}

// smooth returns delta without its noise, and keeps the host's rate up to date.
func (t *throttle) smooth(delta time.Duration) time.Duration {
	delta = t.smoother.Smooth(delta)
	t.refresh = t.smoother.Period()
	t.compareRates()
	return delta
}

func (t *throttle) compareRates() {
	t.active = t.target != 0 && float64(t.budget()) > float64(t.hostPeriod())*sameRate
}

// due reports whether a live tick is a frame. The usual tick, which is on time and
// shows nothing new, costs no call.
func (t *throttle) due(delta time.Duration) bool {
	return !t.active && t.signs == 0 && delta >= t.quick && delta <= 2*t.quick || t.judge(delta)
}

func (t *throttle) judge(delta time.Duration) bool {
	if t.quick > 0 && delta > 0 {
		t.watch(delta)
	}
	return !t.active || t.pacer.Due(delta)
}

// watch starts the throttle once the host has proved faster than the target, and
// stops it when ticks of a whole budget have become common.
func (t *throttle) watch(delta time.Duration) {
	switch {
	case delta < t.quick:
		t.signs = min(t.signs+1, quickRun)
		t.active = t.active || t.signs == quickRun
	case t.active:
		if float64(delta)*sameRate >= float64(t.budget()) {
			t.signs -= 3
			t.active = t.signs > 0
		}
	case delta > 2*t.quick:
		t.signs = -int(min(delta/t.quick, longestCatchUp))
	default:
		t.signs = 0
	}
}

func (t *throttle) hostPeriod() time.Duration {
	if t.refresh == 0 {
		return time.Second / defaultFPS
	}
	return t.refresh
}

// budget returns the time that a frame should take.
func (t *throttle) budget() time.Duration {
	if t.target == 0 {
		return t.hostPeriod()
	}
	return time.Duration(float64(time.Second) / t.target)
}

// add counts in a tick's game time, and returns all of it since the last frame.
func (t *throttle) add(delta time.Duration) time.Duration {
	t.pending += min(delta, math.MaxInt64-t.pending)
	return t.pending
}
