// Package timer runs functions after a delay or at an interval, on the game's
// own time and goroutine.
//
// A [Service] has room for a fixed number of timers and never allocates after
// it is made. A function literal that captures variables does, though: make it
// once and keep it. Starting, cancelling and firing take time logarithmic in
// the number of timers; a tick with nothing due takes constant time.
package timer

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"
)

// DefaultCapacity is the room in the services that the hosts make.
const DefaultCapacity = 1024

const (
	maxCapacity = 1 << 24

	// maxCatchUp is how many firings a repeating timer can owe. Without a
	// limit, a laptop waking after a night would run millions in one tick.
	maxCatchUp = 1000
)

// ErrFull is returned when every slot of a Service holds a timer.
var ErrFull = errors.New("timer: the service is full; cancel a timer or raise its capacity")

// Handle names one timer. It goes stale when the timer ends, even if another
// takes its slot. The zero Handle is always stale.
type Handle struct{ slot, generation uint32 }

// Service is a set of timers. They fire during Tick in the order of their
// deadlines and, at equal deadlines, in the order in which they were started.
type Service struct {
	now    time.Duration
	paused bool
	firing bool
	slots  []slot
	free   []uint32
	queue  []entry  // running timers, as a heap
	parked []uint32 // started with no delay from a callback: they wait for the next tick
	starts uint64

	tickEnd time.Duration // while firing
	chained int           // timers started by timers in this tick

	peak, refused int // since the latest Sample
	onFull        func()
}

type slot struct {
	fn         func()
	interval   time.Duration // zero for a one-shot timer
	left       time.Duration // while it is not in the queue
	order      uint64
	generation uint32
	position   int32 // in the queue, or one of the states below
}

const (
	isPaused = -1 - iota
	isParked
)

// NewService returns a service with room for capacity timers at a time.
func NewService(capacity int) (*Service, error) {
	if capacity < 1 || capacity > maxCapacity {
		return nil, fmt.Errorf("timer: capacity is %d; it must be from 1 to %d", capacity, maxCapacity)
	}
	s := &Service{
		slots:  make([]slot, capacity),
		free:   make([]uint32, capacity),
		queue:  make([]entry, 0, capacity),
		parked: make([]uint32, 0, capacity),
	}
	for i := range s.free {
		s.free[i] = uint32(capacity - 1 - i)
	}
	return s, nil
}

// After calls fn once, in the tick that brings the time passed to delay. Called
// from a timer's function, it counts from that timer's deadline, so a chain of
// timers does not drift; like Every, a chain skips ahead in a tick that would
// run it thousands of times. A delay of zero or less means the next tick.
func (s *Service) After(delay time.Duration, fn func()) (Handle, error) {
	if s.firing && delay > 0 {
		if s.chained++; s.chained > maxCatchUp {
			delay *= max(1, (s.tickEnd-s.now)/delay+1-maxCatchUp)
		}
	}
	return s.start(max(delay, 0), 0, fn)
}

// Every calls fn at each multiple of interval from now, without drift. A long
// tick makes up for the calls that it spans, a thousand at most.
func (s *Service) Every(interval time.Duration, fn func()) (Handle, error) {
	if interval <= 0 {
		return Handle{}, fmt.Errorf("timer: interval is %v; it must be above 0", interval)
	}
	return s.start(interval, interval, fn)
}

func (s *Service) start(delay, interval time.Duration, fn func()) (Handle, error) {
	if fn == nil {
		return Handle{}, errors.New("timer: the function is nil")
	}
	if len(s.free) == 0 {
		if s.refused++; s.onFull != nil {
			s.onFull()
		}
		return Handle{}, ErrFull
	}
	i := s.free[len(s.free)-1]
	s.free = s.free[:len(s.free)-1]
	s.starts++
	s.peak = max(s.peak, s.Len())
	t := &s.slots[i]
	*t = slot{fn: fn, interval: interval, left: delay, order: s.starts, generation: max(t.generation+1, 1)}
	if s.firing && delay == 0 {
		t.position = isParked
		s.parked = append(s.parked, i)
	} else {
		s.enqueue(i)
	}
	return Handle{i, t.generation}, nil
}

// Cancel ends a timer, even one that is due later in the current tick. It
// reports false, and does nothing, if the handle is stale.
func (s *Service) Cancel(h Handle) bool {
	if !s.Pause(h) {
		return false
	}
	s.slots[h.slot].fn = nil
	s.free = append(s.free, h.slot)
	return true
}

// CancelAll ends every timer.
func (s *Service) CancelAll() {
	for i, t := range slices.Backward(s.slots) {
		s.Cancel(Handle{uint32(i), t.generation})
	}
}

// Pause stops one timer's clock until Resume. It reports false if the handle
// is stale.
func (s *Service) Pause(h Handle) bool {
	left, ok := s.Remaining(h)
	if ok {
		s.dequeue(h.slot)
		s.slots[h.slot].left = left
	}
	return ok
}

// Resume lets a paused timer run on. It reports false if the handle is stale.
func (s *Service) Resume(h Handle) bool {
	_, ok := s.Remaining(h)
	if ok && s.slots[h.slot].position == isPaused {
		s.enqueue(h.slot)
	}
	return ok
}

// Remaining returns the time until a timer next fires, and false if the handle
// is stale.
func (s *Service) Remaining(h Handle) (time.Duration, bool) {
	if int(h.slot) >= len(s.slots) {
		return 0, false
	}
	switch t := &s.slots[h.slot]; {
	case t.fn == nil || t.generation != h.generation:
		return 0, false
	case t.position < 0:
		return t.left, true
	default:
		return s.queue[t.position].due - s.now, true
	}
}

// SetPaused stops or restarts the clock of the whole service. Called from a
// timer's function, it holds back those that were due later in the tick.
func (s *Service) SetPaused(paused bool) { s.paused = paused }

// Len returns the number of timers, running or paused.
func (s *Service) Len() int { return len(s.slots) - len(s.free) }

// Cap returns the most timers that the service can hold.
func (s *Service) Cap() int { return len(s.slots) }

// Sample returns the largest Len and the number of refusals since the previous
// Sample. The service's owner calls it once a frame in a telemetry build.
func (s *Service) Sample() (peak, refused int) {
	peak, refused = s.peak, s.refused
	s.peak, s.refused = s.Len(), 0
	return peak, refused
}

// OnFull has fn called whenever a timer is refused with [ErrFull], in place of
// any earlier fn. The service's owner uses it to name the misuse in a dev build.
func (s *Service) OnFull(fn func()) { s.onFull = fn }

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
		t := &s.slots[next.slot]
		fn := t.fn
		s.now = next.due
		if t.interval == 0 {
			s.Cancel(Handle{next.slot, t.generation})
		} else {
			skipped := max(0, (end-next.due)/t.interval+1-maxCatchUp)
			next.due = later(next.due, (skipped+1)*t.interval)
			s.sink(0)
		}
		fn()
	}
}

func (s *Service) stopFiring() {
	s.firing = false
	for _, i := range s.parked {
		s.enqueue(i)
	}
	s.parked = s.parked[:0]
}

// never is the deadline of a timer whose delay overflows the clock.
const never = time.Duration(math.MaxInt64)

func later(t, by time.Duration) time.Duration { return t + min(by, never-t) }
