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
)

// throttle decides which of the host's ticks are frames.
type throttle struct {
	active   bool          // the target is below the host's rate
	pending  time.Duration // the controller's time since the last frame
	pacer    loop.Pacer
	smoother *loop.Smoother // nil without Options.Smooth
	target   float64
	refresh  time.Duration // as measured, or 0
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
	t.target = fps
	t.compareRates()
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
