package loop

import (
	"context"
	"time"
)

// alarm is a clock that can be slept on.
type alarm interface {
	Clock
	// sleepUntil returns once Now has reached deadline or the alarm's context
	// has ended.
	sleepUntil(deadline time.Duration)
	close()
}

// portableAlarm keeps to Go's own clock and timers, even where the system has
// finer ones, because testing/synctest replaces only those.
type portableAlarm struct {
	origin time.Time
	timer  *time.Timer
	done   <-chan struct{}
}

func newPortableAlarm(ctx context.Context) alarm {
	return &portableAlarm{origin: time.Now(), timer: stoppedTimer(), done: ctx.Done()}
}

func stoppedTimer() *time.Timer {
	timer := time.NewTimer(time.Hour)
	timer.Stop()
	return timer
}

func (a *portableAlarm) Now() time.Duration { return time.Since(a.origin) }

func (a *portableAlarm) sleepUntil(deadline time.Duration) {
	// Even a deadline in the past goes through the timer: under wasm, nothing
	// else would let the browser run.
	a.timer.Reset(deadline - a.Now())
	select {
	case <-a.timer.C:
	case <-a.done:
	}
}

func (a *portableAlarm) close() { a.timer.Stop() }
