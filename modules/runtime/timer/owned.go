package timer

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// action is a timer's function. A function fits in an interface as it is, so
// making one allocates nothing.
type action interface{ call(value any) }

type (
	plain         func()
	method[T any] func(*T)
)

func (fn plain) call(any)           { fn() }
func (fn method[T]) call(value any) { fn(value.(*T)) }

func plainOf(fn func()) action {
	if fn == nil {
		return nil
	}
	return plain(fn)
}

func methodOf[T any](fn func(*T)) action {
	if fn == nil {
		return nil
	}
	return method[T](fn)
}

// AfterFor is [Service.After] for a timer that belongs to a value of a pool. Fn
// gets the value, so one function serves them all, and the timer ends unfired
// when the value's life is over.
func AfterFor[T any](s *Service, value *T, life pool.Life, delay time.Duration, fn func(*T)) (Handle, error) {
	return s.after(delay, &slot{action: methodOf(fn), value: value, life: life})
}

// EveryFor is to [Service.Every] what [AfterFor] is to After.
func EveryFor[T any](s *Service, value *T, life pool.Life, interval time.Duration, fn func(*T)) (Handle, error) {
	return s.every(interval, &slot{action: methodOf(fn), value: value, life: life})
}

// Prune frees the room of the timers whose values' lives are over, which they
// would otherwise keep until they fell due. It visits every timer.
func (s *Service) Prune() {
	for h, t := range s.slots.All() {
		if t.life.Over() {
			s.remove(h)
		}
	}
}

// SetStarter says on whose behalf After and Every are called from now on, and returns
// who that was before. A starter is a pointer, or nil for nobody.
func (s *Service) SetStarter(starter any) (before any) {
	before, s.starter = s.starter, starter
	return before
}

// CancelSince ends the timers of a starter that were started after the service's
// [pool.Gauge.Admitted] stood at a number. It visits every timer.
func (s *Service) CancelSince(starter any, admitted uint64) {
	for h, t := range s.slots.All() {
		if t.value == starter && h.Serial() > admitted {
			s.remove(h)
		}
	}
}
