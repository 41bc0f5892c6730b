// Package timer runs functions after a delay or at an interval, on the game's
// own time and goroutine.
//
// A [Service] keeps its timers in a [pool.Pool], so it allocates only when it is
// made and, if it has no capacity, when it holds more than ever before. A function
// literal that captures variables allocates too: make it once and keep it.
// Starting, cancelling and firing take time logarithmic in the number of timers;
// a tick with nothing due takes constant time.
package timer

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// maxCatchUp is how many firings a repeating timer can owe. Without a limit, a
// laptop waking after a night would run millions in one tick.
const maxCatchUp = 1000

// ErrFull is returned when a Service has reached its capacity or its ceiling.
var ErrFull = errors.New("timer: the service is full; cancel a timer or raise its capacity")

// Handle identifies a timer. Once the timer has ended the handle is stale, and the
// service's methods ignore it.
type Handle = pool.Handle

// Service is a set of timers. They fire during Tick in the order of their
// deadlines and, at equal deadlines, in the order in which they were started.
type Service struct {
	now       time.Duration
	paused    bool
	firing    bool
	slots     *pool.Pool[slot]
	positions []int32  // of each slot's timer in the queue, or one of the states below
	queue     []entry  // running timers, as a heap
	parked    []Handle // started with no delay from a callback: they wait for the next tick

	tickEnd time.Duration // while firing
	chained int           // timers started by timers in this tick

	starter any `snapshot:"shallow"`
}

type slot struct {
	action   action
	value    any `snapshot:"shallow"` // in a pool or, for a plain function, who started it
	life     pool.Life
	interval time.Duration // zero for a one-shot timer
	left     time.Duration // while it is not in the queue
}

const (
	isPaused = -1 - iota
	isParked
)

// NewService returns a service with room for capacity timers at a time or, for a
// capacity of 0, one that grows as a pool does.
func NewService(capacity int) (*Service, error) {
	slots, err := pool.New[slot]("timers", capacity)
	if err != nil {
		return nil, fmt.Errorf("timer: %w", err)
	}
	s := &Service{slots: slots}
	s.Reserve(0)
	return s, nil
}

// Reserve allocates room for n timers now, if the service has no fixed capacity.
func (s *Service) Reserve(n int) {
	s.slots.Reserve(n)
	room := s.Gauge().Room()
	s.positions, s.queue, s.parked = pool.Fit(s.positions, room), pool.Fit(s.queue, room), pool.Fit(s.parked, room)
}

// After calls fn once, in the first tick by which delay has passed. A delay of zero or
// less means the next tick. It fails if fn is nil or the service is full.
//
// When After is called from a timer's function, the delay counts from that timer's
// deadline, so a chain of timers does not drift. As with Every, a chain that is
// thousands of calls behind skips ahead.
func (s *Service) After(delay time.Duration, fn func()) (Handle, error) {
	return s.after(delay, &slot{action: plainOf(fn), value: s.starter})
}

func (s *Service) after(delay time.Duration, t *slot) (Handle, error) {
	if s.firing && delay > 0 {
		if s.chained++; s.chained > maxCatchUp {
			delay *= max(1, (s.tickEnd-s.now)/delay+1-maxCatchUp)
		}
	}
	t.left = max(delay, 0)
	return s.start(t)
}

// Every calls fn at each multiple of interval from now, without drift, until the timer
// is cancelled. After a long tick it makes up for the missed calls, but for 1,000 at
// most. It fails if interval is not above zero, fn is nil or the service is full.
func (s *Service) Every(interval time.Duration, fn func()) (Handle, error) {
	return s.every(interval, &slot{action: plainOf(fn), value: s.starter})
}

func (s *Service) every(interval time.Duration, t *slot) (Handle, error) {
	if interval <= 0 {
		return 0, fmt.Errorf("timer: interval is %v; it must be above 0", interval)
	}
	t.left, t.interval = interval, interval
	return s.start(t)
}

func (s *Service) start(t *slot) (Handle, error) {
	if t.action == nil {
		return 0, errors.New("timer: the function is nil")
	}
	h, _ := s.slots.Add(*t)
	if h == 0 {
		return 0, ErrFull
	}
	if h.Index() == len(s.positions) {
		s.Reserve(0)
		s.positions = append(s.positions, isPaused)
	}
	if s.firing && t.left == 0 {
		s.positions[h.Index()], s.parked = isParked, append(s.parked, h)
	} else {
		s.enqueue(h, t.left)
	}
	return h, nil
}

// Cancel ends a timer, even one that is due later in the current tick. It
// reports false, and does nothing, if the handle is stale.
func (s *Service) Cancel(h Handle) bool {
	_, ok := s.Remaining(h)
	if ok {
		s.remove(h)
	}
	return ok
}

func (s *Service) remove(h Handle) {
	s.dequeue(h)
	s.slots.Free(h)
}

// CancelAll ends every timer.
func (s *Service) CancelAll() {
	s.slots.Clear()
	s.queue, s.parked = s.queue[:0], s.parked[:0]
}

// Pause stops one timer's clock until Resume. It reports false if the handle
// is stale.
func (s *Service) Pause(h Handle) bool {
	left, ok := s.Remaining(h)
	if ok {
		s.dequeue(h)
		s.slots.At(h.Index()).left = left
	}
	return ok
}

// Resume lets a paused timer run on. It reports false if the handle is stale.
func (s *Service) Resume(h Handle) bool {
	left, ok := s.Remaining(h)
	if ok && s.positions[h.Index()] == isPaused {
		s.enqueue(h, left)
	}
	return ok
}

// Remaining returns the time until a timer next fires, and false if the handle
// is stale.
func (s *Service) Remaining(h Handle) (time.Duration, bool) {
	t := s.slots.Find(h)
	if t == nil || t.life.Over() {
		return 0, false
	}
	if at := s.positions[h.Index()]; at >= 0 {
		return s.queue[at].due - s.now, true
	}
	return t.left, true
}

// All yields every timer, running or paused, with the time until it next fires.
func (s *Service) All() iter.Seq2[Handle, time.Duration] {
	return func(yield func(Handle, time.Duration) bool) {
		for h := range s.slots.All() {
			if left, ok := s.Remaining(h); ok && !yield(h, left) {
				return
			}
		}
	}
}

// SetPaused stops or restarts the clock of the whole service. Called from a
// timer's function, it holds back those that were due later in the tick.
func (s *Service) SetPaused(paused bool) { s.paused = paused }

// Len returns the number of timers, running or paused.
func (s *Service) Len() int { return s.slots.Len() }

// Cap returns the most timers that the service can hold: its capacity or its ceiling.
func (s *Service) Cap() int { return s.slots.Cap() }

// Gauge returns the service's usage counts, such as how many timers it has refused.
func (s *Service) Gauge() *pool.Gauge { return s.slots.Gauge() }

// Tick moves time on and fires the timers that fall due. A negative delta
// counts as zero. Called from a timer's function, it does nothing.
func (s *Service) Tick(delta time.Duration) {
	if len(s.queue) > 0 { // or else nothing depends on the clock, and this inlines
		s.advance(delta)
	}
}

func (s *Service) advance(delta time.Duration) {
	if s.paused || s.firing {
		return
	}
	end := later(s.now, max(delta, 0))
	if s.dueBy(end) {
		s.fireUntil(end)
	}
	if !s.paused {
		s.now = end
	}
}

func (s *Service) dueBy(end time.Duration) bool {
	return len(s.queue) > 0 && s.queue[0].due <= end && s.queue[0].due != never
}

func (s *Service) fireUntil(end time.Duration) {
	s.firing, s.tickEnd, s.chained = true, end, 0
	defer s.stopFiring()
	for !s.paused && s.dueBy(end) {
		next := &s.queue[0]
		t := s.slots.At(next.handle.Index())
		fn, value, over := t.action, t.value, t.life.Over()
		s.now = next.due
		if t.interval == 0 || over {
			s.remove(next.handle)
		} else {
			skipped := max(0, (end-next.due)/t.interval+1-maxCatchUp)
			next.due = later(next.due, (skipped+1)*t.interval)
			s.sink(0)
		}
		if !over {
			fn.call(value)
		}
	}
}

func (s *Service) stopFiring() {
	s.firing = false
	for _, h := range s.parked {
		s.enqueue(h, 0)
	}
	s.parked = s.parked[:0]
}

// never is the deadline of a timer whose delay overflows the clock.
const never = time.Duration(math.MaxInt64)

func later(t, by time.Duration) time.Duration { return t + min(by, never-t) }
