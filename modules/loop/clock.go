package loop

import (
	"sync/atomic"
	"time"
)

// Clock tells the time since an arbitrary origin. It never goes back.
type Clock interface {
	Now() time.Duration
}

// MonotonicClock is real time, unaffected by changes to the date. On Windows it
// reads the performance counter. It is safe for concurrent use.
type MonotonicClock struct {
	origin instant
}

// NewMonotonicClock returns a clock that starts at zero.
func NewMonotonicClock() *MonotonicClock { return &MonotonicClock{origin: readInstant()} }

// Now returns the time since the clock was made.
func (c *MonotonicClock) Now() time.Duration { return c.origin.elapsed() }

// ManualClock moves only when told to. The zero value stands at zero. It is
// safe for concurrent use.
type ManualClock struct {
	now atomic.Int64
}

// Now returns the sum of all advances.
func (c *ManualClock) Now() time.Duration { return time.Duration(c.now.Load()) }

// Advance moves the clock on by d. A negative d counts as zero.
func (c *ManualClock) Advance(d time.Duration) { c.now.Add(int64(max(d, 0))) }
