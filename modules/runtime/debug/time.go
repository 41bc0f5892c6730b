//go:build hosanna_dev

//hosanna:release

package debug

import (
	"fmt"
	"time"
)

const (
	// maxSlowdown keeps a 60 Hz game at about one step in 17 seconds.
	maxSlowdown = 1000
	// The step key repeats on the host's time, since the input manager's own
	// repeats stop with the game's.
	repeatDelay, repeatInterval = 400 * time.Millisecond, 100 * time.Millisecond
)

// timeControl turns the host's time into the game's.
type timeControl struct {
	paused   bool
	step     bool          // one frame is owed
	slowdown int           // the divisor of time, less one
	carry    time.Duration // what the last division left over
	stepHeld bool
	repeatIn time.Duration
	back     bool // one frame back is owed
	backHeld bool
}

// scale returns the game time that passes in a tick of delta. A step lasts frame.
func (c *timeControl) scale(delta, frame time.Duration) time.Duration {
	switch {
	case c.takeStep(delta):
		return frame
	case c.paused:
		return 0
	}
	return c.slow(delta)
}

// move is scale for a host that can also go back. While the game is paused, the
// rewind key takes one frame, and runs on once it has been held for a moment.
func (c *timeControl) move(delta time.Duration) Move {
	switch {
	case c.back:
		c.back = false
		return Move{Hold: true, Step: -1}
	case c.backHeld:
		if c.repeatIn -= delta; c.paused && c.repeatIn > 0 {
			return Move{Hold: true}
		}
		return Move{Hold: true, Time: -c.slow(delta)}
	case c.takeStep(delta):
		return Move{Hold: true, Step: 1}
	case c.paused:
		return Move{Hold: true}
	}
	return Move{Time: c.slow(delta)}
}

// takeStep reports whether a tick of delta is to be a single step.
func (c *timeControl) takeStep(delta time.Duration) (step bool) {
	if c.stepHeld && c.paused {
		if c.repeatIn -= delta; c.repeatIn <= 0 {
			c.step, c.repeatIn = true, repeatInterval
		}
	}
	step, c.step = c.step, false
	return step
}

func (c *timeControl) slow(delta time.Duration) time.Duration {
	divisor := time.Duration(c.slowdown + 1)
	c.carry += delta % divisor
	scaled := delta/divisor + c.carry/divisor
	c.carry %= divisor
	return scaled
}

// Paused reports whether game time is stopped.
//
//hosanna:release
func (t *Tools) Paused() bool { return t != nil && t.clock.paused }

// SetPaused stops or restarts game time from the next tick. While it is stopped, timers
// and the controller get zero deltas, but input, rendering and sound go on. Call it
// under a condition to use it as a breakpoint. It is ignored while the host seeks or
// rewinds.
func (t *Tools) SetPaused(paused bool) {
	if t != nil && !t.unseen {
		t.clock.paused, t.clock.step = paused, false
	}
}

// Step stops game time, except that the next tick is given exactly one frame:
// one second over the target rate, or 1/60 s if the target follows the display.
func (t *Tools) Step() {
	if t != nil && !t.unseen {
		t.clock.paused, t.clock.step = true, true
	}
}

// Slowdown returns how many times slower than real time the game runs.
//
//hosanna:release return 1
func (t *Tools) Slowdown() int {
	if t == nil {
		return 1
	}
	return t.clock.slowdown + 1
}

// SetSlowdown divides the deltas of timers and controller by factor, from 1,
// which is full speed, to 1,000.
//
//hosanna:release
func (t *Tools) SetSlowdown(factor int) error {
	if factor < 1 || factor > maxSlowdown {
		return fmt.Errorf("debug: slowdown is %d; it must be from 1 to %d", factor, maxSlowdown)
	}
	if t != nil {
		t.clock.slowdown, t.clock.carry = factor-1, 0
	}
	return nil
}

// slower moves to the next speed that the slow-motion key offers.
func (c *timeControl) slower() {
	const slowest = 8
	factor := 2 * (c.slowdown + 1)
	if factor > slowest {
		factor = 1
	}
	c.slowdown, c.carry = factor-1, 0
}
