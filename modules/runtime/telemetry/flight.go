//go:build hosanna_telemetry

package telemetry

import "time"

const (
	// A frame keeps its first spans one by one, 128 at most. Each further one must
	// last a time that doubles about twenty times over the rest of the frame's room,
	// so that ten thousand small spans cannot crowd out the slow one. Sums count
	// every span regardless.
	mostFreeEvents = 128
	firstThreshold = 10 * time.Microsecond
)

// event is one call of a span.
type event struct {
	began time.Duration
	took  time.Duration
	id    nodeID
}

// frame is one accepted frame.
type frame struct {
	number        int           // from 1
	began         time.Duration // on the clock, at the start of its tick
	delta, budget time.Duration
	phases        [phaseCount]time.Duration
	work          time.Duration // the sum of the phases
	early         time.Duration // the part of work done before began

	// A frame's work delays the frame after it, so the next delta is the one that
	// tells on this frame. interval is that delta, adjusted to hold this frame's
	// early work and none of the next's. It is 0 until the next frame ends.
	interval time.Duration
	late     bool // the interval was slow

	firstEvent uint64
	events     int
}

// cost is what makes one frame worse than another. The interval counts only if
// it was slow, or every healthy frame would tie at one refresh.
func (f *frame) cost() time.Duration {
	if f.late {
		return max(f.work, f.interval)
	}
	return f.work
}

// incident is one of the worst frames, with its own copy of its spans.
type incident struct {
	frame
	at        time.Duration // the sum of the deltas up to and including its own
	collected bool          // a garbage collection ended around it
	spans     []event
	used      []usage
}

// flight keeps the latest frames and events in rings, and the worst frames apart.
type flight struct {
	frames     []frame
	events     []event
	frameCount int
	eventCount uint64
	frameStart uint64 // eventCount when the frame under way began

	freeEvents, frameEvents, eventsToDouble uint64

	used  []usage // of the last frame
	worst []incident
	least int           // the index in worst to replace next
	bar   time.Duration // the cost to beat
}

func (l *flight) init(size limits) {
	l.frames, l.events = make([]frame, size.frames), make([]event, size.events)
	l.frameEvents = uint64(size.frameEvents)
	l.freeEvents = min(l.frameEvents/2, mostFreeEvents)
	l.eventsToDouble = max((l.frameEvents-l.freeEvents)/20, 2)
	l.used, l.worst = make([]usage, 0, size.nodes), make([]incident, size.worst)
	for i := range l.worst {
		l.worst[i].spans, l.worst[i].used = make([]event, 0, size.frameEvents), make([]usage, 0, size.nodes)
	}
	l.bar = -1
}

// frame returns the ring's slot for a frame number.
func (l *flight) frame(number int) *frame { return &l.frames[number&(len(l.frames)-1)] }

func (l *flight) log(id nodeID, began, took time.Duration) {
	if n := l.eventCount - l.frameStart; n >= l.freeEvents &&
		(n == l.frameEvents || took < firstThreshold || took < firstThreshold<<((n-l.freeEvents)/l.eventsToDouble)) {
		return
	}
	l.events[l.eventCount&uint64(len(l.events)-1)] = event{began, took, id}
	l.eventCount++
}

// appendEvents appends a frame's events, if they are still in a ring that has
// had logged of them in all.
func (f *frame) appendEvents(events, ring []event, logged uint64) []event {
	if logged-f.firstEvent <= uint64(len(ring)) {
		for i := range uint64(f.events) {
			events = append(events, ring[(f.firstEvent+i)%uint64(len(ring))])
		}
	}
	return events
}

// fill makes in a copy of the last frame.
func (l *flight) fill(in *incident, at time.Duration) {
	in.frame, in.at, in.collected = *l.frame(l.frameCount), at, false
	in.spans = in.appendEvents(in.spans[:0], l.events, l.eventCount)
	in.used = append(in.used[:0], l.used...)
}

// admit puts the last frame among the worst, in place of the least of them.
func (l *flight) admit(at time.Duration) *incident {
	in := &l.worst[l.least]
	l.fill(in, at)
	if l.frameCount < len(l.worst) {
		l.least++
		return in
	}
	l.bar = in.cost()
	for i := range l.worst {
		if cost := l.worst[i].cost(); cost < l.bar {
			l.least, l.bar = i, cost
		}
	}
	return in
}
