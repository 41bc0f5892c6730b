package loop

import (
	"math/bits"
	"time"
)

const (
	// mostSpin bounds the mean time that a frame spends watching the clock. So do a
	// 200th of the sleep, and half of the time that waking takes, which stands in
	// for the processor time that the sleep costs anyway.
	mostSpin   = 30 * time.Microsecond
	mostMargin = 500 * time.Microsecond

	// A waking this late had to wait for a processor.
	heldUp = time.Millisecond
	// busyWakings of those among the last 32 mean that none is to spare.
	busyWakings = 3
)

// margin learns how long before a deadline to wake. Waking takes a time that
// varies; a sleeper that is early can watch the clock for the rest, and be exact.
// The margin grows until that watching uses up its allowance, and no further.
type margin struct {
	early   time.Duration
	latency time.Duration // the running mean, of the wakings that were not held up
	heldUp  uint32        // a bit for each of the latest wakings
}

// busy reports whether the processors have lately been too busy to wake a sleeper.
func (m *margin) busy() bool { return bits.OnesCount32(m.heldUp) >= busyWakings }

// before returns how early to end a sleep of the given length.
func (m *margin) before(sleep time.Duration) time.Duration {
	if m.busy() {
		return 0
	}
	return min(m.early, sleep/2)
}

// learn takes in a sleep whose waking came latency after the time that it was set for.
func (m *margin) learn(sleep, latency time.Duration) {
	used := m.before(sleep)
	if m.heldUp <<= 1; latency > heldUp {
		m.heldUp |= 1
		return
	}
	if m.latency == 0 {
		m.latency, used = latency, latency
	}
	m.latency += (latency - m.latency) / 8
	allowed, spun := min(mostSpin, sleep/200, m.latency/2), max(used-latency, 0)
	m.early = min(max(used+(allowed-spun)/4, 0), mostMargin)
}
