package loop

import "time"

// FrameBudget limits how long a frame spends on work that can wait, such as loading.
// Call Start, and then do small pieces of the work until Expired is true. Each method
// reads the clock once. The zero value uses real time, and is expired until it is
// started.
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
