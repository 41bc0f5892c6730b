package timer

import (
	"slices"
	"time"
)

// entry is a running timer in the heap. The heap is written out because
// container/heap boxes its elements, which allocates.
type entry struct {
	due    time.Duration
	handle Handle // later timers have higher ones, until they wrap
}

func (e entry) before(f entry) bool {
	return e.due < f.due || e.due == f.due && int64(e.handle-f.handle) < 0
}

func (s *Service) enqueue(h Handle, left time.Duration) {
	s.queue = append(s.queue, entry{later(s.now, left), h})
	s.rise(len(s.queue) - 1)
}

// dequeue leaves a timer paused, whatever its state.
func (s *Service) dequeue(h Handle) {
	i := h.Index()
	switch at := int(s.positions[i]); at {
	case isPaused:
	case isParked:
		s.parked = slices.DeleteFunc(s.parked, func(parked Handle) bool { return parked == h })
	default:
		last := len(s.queue) - 1
		s.queue[at] = s.queue[last]
		if s.queue = s.queue[:last]; at < last {
			s.sink(s.rise(at))
		}
	}
	s.positions[i] = isPaused
}

func (s *Service) rise(at int) int {
	e := s.queue[at]
	for at > 0 && e.before(s.queue[(at-1)/2]) {
		s.place(at, s.queue[(at-1)/2])
		at = (at - 1) / 2
	}
	s.place(at, e)
	return at
}

func (s *Service) sink(at int) {
	e := s.queue[at]
	for child := 2*at + 1; child < len(s.queue); child = 2*at + 1 {
		if child+1 < len(s.queue) && s.queue[child+1].before(s.queue[child]) {
			child++
		}
		if !s.queue[child].before(e) {
			break
		}
		s.place(at, s.queue[child])
		at = child
	}
	s.place(at, e)
}

func (s *Service) place(at int, e entry) {
	s.queue[at] = e
	s.positions[e.handle.Index()] = int32(at)
}
