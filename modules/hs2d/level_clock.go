package hs2d

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// levelClock turns a level's frames into steps.
type levelClock struct {
	scheduler loop.FrameScheduler
	opts      loop.Options
	scale     float64 // what opts.TimeScale points to, once it has been set
	steps     int     // that have ended
	// fixed is a step as the level's systems see it: rounded up to the nanosecond,
	// so that a timer of one second takes 60 steps and not 61.
	fixed time.Duration
	alpha float64 // of the latest frame, and so of a level that is frozen
}

func (c *levelClock) configure(opts loop.Options) error {
	err := c.scheduler.SetOptions(opts)
	if err == nil {
		c.opts = opts
	}
	return err
}

func (c *levelClock) advance(delta time.Duration, targetFPS float64) (steps int) {
	if targetFPS != c.opts.ExpectedFPS {
		c.opts.ExpectedFPS = targetFPS
		if c.scheduler.SetOptions(c.opts) != nil {
			c.opts.ExpectedFPS = 0 // a rate that the scheduler cannot plan for is an unknown one
		}
	}
	frame := c.scheduler.AdvanceBy(delta)
	c.alpha = frame.Alpha
	return frame.Steps
}

// frameTime is the instant that a frame shows, between the last two steps.
func (c *levelClock) frameTime() time.Duration {
	return max(0, time.Duration(c.steps-1)*c.fixed+time.Duration(c.alpha*float64(c.fixed)))
}

// Steps returns the number of steps that have ended: 0 during the first.
func (l *LevelScene) Steps() int { return l.clock.steps }

// Time returns the sum of the steps that have ended.
func (l *LevelScene) Time() time.Duration { return time.Duration(l.clock.steps) * l.clock.fixed }

// SetTimeScale sets how fast the level runs, from 0 to 1000 times real time.
// Steps keep their length and come more or less often, so the game stays the
// same. At 0 there are none: undo it from the gameplay's HandleInputs or from a
// timer of the Env.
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
