package hs2d

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime"
)

// levelClock turns a level's frames into steps.
type levelClock struct {
	scheduler loop.FrameScheduler
	opts      loop.Options
	scale     float64 // what opts.TimeScale points to, once it has been set
	alpha     float64 // of the latest frame, and so of a level that is frozen
}

func (c *levelClock) configure(opts loop.Options) error {
	err := c.scheduler.SetOptions(opts)
	if err == nil {
		c.opts = opts
	}
	return err
}

// slowestFPS sets the catch-up limit, which is the steps of two frames at this rate
// or at a lower target: five at 60 Hz, and as much time at any other.
const slowestFPS = 25

func (c *levelClock) advance(delta time.Duration, env *runtime.Env) (steps int) {
	expected := env.TargetFPS()
	if (expected == 0 || expected > slowestFPS) && !env.ReplaysVersion1() {
		expected = slowestFPS
	}
	if expected != c.opts.ExpectedFPS {
		c.opts.ExpectedFPS = expected
		if c.scheduler.SetOptions(c.opts) != nil {
			c.opts.ExpectedFPS = 0 // a rate that the scheduler cannot plan for is an unknown one
		}
	}
	frame := c.scheduler.AdvanceBy(delta)
	c.alpha = frame.Alpha
	return frame.Steps
}

// SetTimeScale sets how fast the level runs, from 0 to 1000 times real time. Steps keep
// their length and run more or less often, so the outcome is the same. At 0 no step
// runs, so restore the scale from the gameplay's HandleInputs or from a timer of the
// Env.
func (l *LevelScene) SetTimeScale(scale float64) error {
	l.mustHaveEntered()
	c := &l.clock
	before, opts := c.scale, c.opts
	c.scale, opts.TimeScale = scale, &c.scale
	err := c.configure(opts)
	if err != nil {
		c.scale = before
	}
	return err
}
