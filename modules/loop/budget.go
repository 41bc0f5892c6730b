package loop

import "time"

// FrameBudget is a deadline for work that can wait: do a piece, and stop for
// this frame once the budget has expired. Each method reads the clock once.
// The zero value runs on real time, and is expired until started.
type FrameBudget struct {
	clock   Clock
	started time.Duration
	allowed time.Duration
}

// NewFrameBudget returns an expired budget on clock. Nil means real time.
func NewFrameBudget(clock Clock) *FrameBudget { return &FrameBudget{clock: clock} }

// Start grants the given time from now, in place of whatever was left.
func (b *FrameBudget) Start(allowed time.Duration) {
	if b.clock == nil {
		b.clock = NewMonotonicClock()
	}
	b.started, b.allowed = b.clock.Now(), allowed
}

// Remaining returns the time left, which is never negative.
func (b *FrameBudget) Remaining() time.Duration {
	if b.allowed <= 0 {
		return 0
	}
	return max(0, b.allowed-between(b.started, b.clock.Now()))
}

// Expired reports whether no time is left.
func (b *FrameBudget) Expired() bool { return b.Remaining() == 0 }
