package loop

import (
	"context"
	"iter"
	"math"
	"sync/atomic"
	"time"
)

// TimerFrameSource emits frames at a steady rate, without spinning. Deadlines
// are absolute, so lateness does not add up, and those that pass during a stall
// are skipped. A frame carries its deadline rather than the moment of waking,
// so every delta is a whole number of intervals.
//
// Any number of loops may share one source; each keeps its own deadlines.
type TimerFrameSource struct {
	newAlarm func(ctx context.Context) alarm

	// Rates, as float64 bits. They differ from a call of setFPS until the next
	// deadline is chosen.
	wanted, current atomic.Uint64
}

// NewTimerFrameSource returns a source of fps frames a second, from 0.001 to
// 1,000,000, on the most precise timer at hand. On Linux that is a timerfd, one
// descriptor for each running loop; elsewhere it is a [time.Timer].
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
	t.current.Store(t.wanted.Load())
	return t, nil
}

// FPS returns the source's rate.
func (t *TimerFrameSource) FPS() float64 { return math.Float64frombits(t.current.Load()) }

func (t *TimerFrameSource) setFPS(fps float64) { t.wanted.Store(math.Float64bits(fps)) }

// Frames yields time zero at once, and then each deadline as it comes.
func (t *TimerFrameSource) Frames(ctx context.Context) iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		a := t.newAlarm(ctx)
		defer a.close()
		var deadline time.Duration
		for ctx.Err() == nil && yield(deadline) {
			t.current.Store(t.wanted.Load())
			interval := intervalOf(t.FPS())
			// After an overrun, aim for the nearest deadline, past or future.
			deadline += max(1, (a.now()-deadline+interval/2)/interval) * interval
			a.sleepUntil(deadline)
			deadline += max(0, (a.now()-deadline)/interval) * interval
		}
	}
}

// alarm is a clock that starts at zero and can be slept on.
type alarm interface {
	now() time.Duration
	// sleepUntil returns once now has reached deadline or the alarm's context
	// has ended.
	sleepUntil(deadline time.Duration)
	close()
}

type portableAlarm struct {
	origin time.Time
	timer  *time.Timer
	done   <-chan struct{}
}

func newPortableAlarm(ctx context.Context) alarm {
	timer := time.NewTimer(time.Hour)
	timer.Stop()
	return &portableAlarm{origin: time.Now(), timer: timer, done: ctx.Done()}
}

func (a *portableAlarm) now() time.Duration { return time.Since(a.origin) }

func (a *portableAlarm) sleepUntil(deadline time.Duration) {
	// Even a deadline in the past goes through the timer: under wasm, nothing
	// else would let the browser run.
	a.timer.Reset(deadline - a.now())
	select {
	case <-a.timer.C:
	case <-a.done:
	}
}

func (a *portableAlarm) close() { a.timer.Stop() }
