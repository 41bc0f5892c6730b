package loop

import (
	"context"
	"iter"
	"math"
	"sync/atomic"
	"time"
)

// TimerFrameSource emits frames at a steady rate. Its deadlines are absolute, so
// lateness does not add up, and deadlines that pass during a stall are skipped. A
// frame's time is its deadline and not the moment of waking. So every delta is a whole
// number of intervals, and a loop at the timer's rate takes one step in each frame
// however late it wakes.
//
// Any number of loops may share one source; each keeps its own deadlines.
type TimerFrameSource struct {
	newAlarm func(ctx context.Context) alarm

	// Rates, as float64 bits. They differ from a call of setFPS until the next
	// deadline is chosen.
	wanted, current atomic.Uint64
}

// NewTimerFrameSource returns a source of fps frames a second, from 0.001 to 1,000,000.
// It uses the system's most precise timer: a timerfd on Linux, a high-resolution
// waitable timer on Windows, a kqueue timer on macOS, and a [time.Timer] elsewhere. All
// the loops of a process share at most two system timers, which are closed when the last
// loop stops. Deadlines within 0.2 ms of each other are served by one wake-up.
//
// A loop that is alone in its process wakes a little early and busy-waits until the
// deadline, for at most 30 µs a frame on average. It does not do so while its wake-ups
// have to wait for a processor.
func NewTimerFrameSource(fps float64) (*TimerFrameSource, error) {
	return newTimerFrameSource(fps, newPreciseAlarm)
}

// NewPortableTimerFrameSource is like [NewTimerFrameSource] but uses
// [time.Timer] on every system, so it follows the virtual time of
// [testing/synctest].
func NewPortableTimerFrameSource(fps float64) (*TimerFrameSource, error) {
	return newTimerFrameSource(fps, newPortableAlarm)
}

func newTimerFrameSource(fps float64, newAlarm func(context.Context) alarm) (*TimerFrameSource, error) {
	if err := checkRange("fps", fps, minRate, maxRate); err != nil {
		return nil, err
	}
	t := &TimerFrameSource{newAlarm: newAlarm}
	t.setFPS(fps)
	t.retune()
	return t, nil
}

// FPS returns the source's rate.
func (t *TimerFrameSource) FPS() float64 { return math.Float64frombits(t.current.Load()) }

func (t *TimerFrameSource) setFPS(fps float64) { t.wanted.Store(math.Float64bits(fps)) }

// retune puts the wanted rate in force.
func (t *TimerFrameSource) retune() {
	if wanted := t.wanted.Load(); wanted != t.current.Load() { // a crowd may share the source
		t.current.Store(wanted)
	}
}

// Frames yields time zero at once, and then each deadline as it comes.
func (t *TimerFrameSource) Frames(ctx context.Context) iter.Seq[time.Duration] {
	return t.frames(ctx, func(clockSince) {})
}

// frames first calls began with the clock that its times are on.
func (t *TimerFrameSource) frames(ctx context.Context, began func(clockSince)) iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		a := t.newAlarm(ctx)
		defer a.close()
		clock := clockSince{a, a.Now()}
		began(clock)
		t.retune()
		var deadline time.Duration
		for ctx.Err() == nil && yield(deadline) {
			t.retune()
			interval := intervalOf(t.FPS())
			// After an overrun, aim for the nearest deadline, past or future.
			deadline += max(1, (clock.Now()-deadline+interval/2)/interval) * interval
			a.sleepUntil(clock.origin + deadline)
			deadline += max(0, (clock.Now()-deadline)/interval) * interval
		}
	}
}

// clockSince is another clock, counted from one of its readings.
type clockSince struct {
	clock  Clock
	origin time.Duration
}

func (c clockSince) Now() time.Duration { return c.clock.Now() - c.origin }
