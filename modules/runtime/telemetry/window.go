//go:build hosanna_telemetry

package telemetry

import (
	"time"
)

// Window summarizes about one second of frames. Its slices list only the spans, counters
// and pools that were used in that time.
type Window struct {
	// Stats is the Stats as the window's last frame left them.
	Stats Stats
	// Virtual says that the deltas were those of a headless run or a replay. The
	// times of phases and spans are real all the same.
	Virtual bool
	// Spans lists the phases, each followed by its spans, depth first.
	Spans    []SpanStats
	Counters []CounterStats
	Pools    []PoolStats
	// Allocations, AllocatedBytes and GCCycles are those of the whole process. Go
	// counts small objects a block at a time, so a trickle shows up in bursts.
	Allocations, AllocatedBytes, GCCycles uint64
}

// SpanStats sums the calls of one span, or the frames of one phase.
type SpanStats struct {
	Name string
	// Parent is the name of the span or phase around this one, and Depth the
	// number of those. A phase has neither. The phases are services, update,
	// render and present, and host for spans outside Tick. A GameLoop has
	// neither services nor present.
	Parent string
	Depth  int
	// Count is the number of calls, and Total their time, with that of the spans
	// inside. Average and Max are for one call.
	Count               int
	Total, Average, Max time.Duration
}

// CounterStats sums a counter. Average and Max are for one frame.
type CounterStats struct {
	Name    string
	Total   int
	Average float64
	Max     int
}

// PoolStats reports a pool's capacity, the most values that it held at once, and how
// many it refused.
type PoolStats struct {
	Name                         string
	Capacity, HighWater, Refused int
	// Growths is how often it allocated more room. A capacity of HighWater avoids that.
	Growths int
}

// OnWindow adds a function to call with each window, on the frame's goroutine,
// after the window's last frame is presented. The Window and its slices are
// reused, so copy what must outlive the call.
//
//hosanna:release
func (r *Recorder) OnWindow(callback func(*Window)) {
	if r != nil && callback != nil {
		r.onWindow = append(r.onWindow, callback)
	}
}

// publish closes the window.
func (r *Recorder) publish() {
	w, s := &r.window, r.frames.out
	r.frames.publish()
	phase := func(id nodeID) (average, longest time.Duration) {
		t := r.tree.nodes[id].window
		return t.total / time.Duration(max(t.count, 1)), t.max
	}
	s.AverageServices, s.MaxServices = phase(phaseServices)
	s.AverageUpdate, s.MaxUpdate = phase(phaseUpdate)
	s.AverageRender, s.MaxRender = phase(phaseRender)
	s.AveragePresent, s.MaxPresent = phase(phasePresent)

	w.Stats, w.Virtual = *s, r.virtual
	w.Spans = r.tree.endWindow(w.Spans[:0])
	r.meters.endWindow(w)
	used := r.memory.endWindow()
	w.Allocations, w.AllocatedBytes, w.GCCycles = used.objects, used.bytes, used.cycles
	for _, callback := range r.onWindow {
		callback(w)
	}
}
