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

// AfterFor is like [Service.After], for a timer that belongs to a value in a pool, such
// as an actor. fn receives the value, so one function can serve many values with no
// closure. If the value's life is over first, the timer ends without firing.
func AfterFor[T any](s *Service, value *T, life pool.Life, delay time.Duration, fn func(*T)) (Handle, error) {
	return s.after(delay, &slot{action: methodOf(fn), value: value, life: life})
}

// EveryFor is like [Service.Every], for a timer that belongs to a value in a pool. See
// [AfterFor].
func EveryFor[T any](s *Service, value *T, life pool.Life, interval time.Duration, fn func(*T)) (Handle, error) {
	return s.every(interval, &slot{action: methodOf(fn), value: value, life: life})
}

// Prune removes the timers of [AfterFor] and [EveryFor] whose values are gone. Otherwise
// they take up room until they are due. It visits every timer.
func (s *Service) Prune() {
	for h, t := range s.slots.All() {
		if t.life.Over() {
			s.remove(h)
		}
	}
}

// SetStarter tags the timers that After and Every start from now on, for
// [Service.CancelSince], and returns the previous tag. The tag is a pointer, or nil for
// none. A level uses it to mark the timers that its steps start in the Env.
func (s *Service) SetStarter(starter any) (before any) {
	before, s.starter = s.starter, starter
	return before
}

// CancelSince cancels the timers that have the tag starter and were started after the
// service's [pool.Gauge.Admitted] returned admitted. It visits every timer.
func (s *Service) CancelSince(starter any, admitted uint64) {
	for h, t := range s.slots.All() {
		if t.value == starter && h.Serial() > admitted {
			s.remove(h)
		}
	}
}
