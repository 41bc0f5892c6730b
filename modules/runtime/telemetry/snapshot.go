//go:build hosanna_telemetry

package telemetry

import (
	"cmp"
	"slices"
	"time"
)

// Snapshot is a copy of what a recorder holds: its latest frames with their
// spans, its worst frames, and sums for the whole run. It never
// changes, so any goroutine may write it out while the game goes on. A nil
// *Snapshot is that of a run with no frames.
type Snapshot struct {
	virtual bool
	ofLoop  bool
	target  float64 // at the end
	count   int     // of frames in the run
	frames  []frame // the latest, oldest first
	events  []event // the ring, as it stood
	logged  uint64  // events in the run
	worst   []incident
	stops   []stop
	run     runTotals
	heap    heapUse // since the first frame
	omitted int     // calls that found no room for their name

	nodes    []spanSummary // by id
	order    []nodeID      // depth first
	counters []CounterStats
	pools    []PoolStats
}

// spanSummary is a node over the whole run.
type spanSummary struct {
	name   string
	parent nodeID // a phase is its own parent
	depth  int
	tally
	self time.Duration // total, less that of its children
}

// Snapshot copies the frames that have ended. It allocates and copies the
// recorder's memory but formats nothing, so a game can take one in a frame, when a player reports a
// stutter for instance, and leave the writing to another goroutine.
//
//hosanna:release return nil
func (r *Recorder) Snapshot() *Snapshot {
	if r == nil {
		return nil
	}
	l, heap := &r.flight, r.heapSinceFirst() // before the copies count
	s := &Snapshot{
		virtual: r.virtual, ofLoop: r.ofLoop, target: r.frames.out.TargetFPS, count: l.frameCount, run: r.run,
		frames: make([]frame, min(l.frameCount, len(l.frames))),
		events: slices.Clone(l.events[:min(l.eventCount, uint64(len(l.events)))]), logged: l.eventCount,
		worst:   l.ranked(r.run.elapsed),
		stops:   r.watcher.seen(r.clock),
		heap:    heap,
		omitted: r.tree.refused + r.meters.counters.refused + r.meters.pools.refused,
		nodes:   make([]spanSummary, len(r.tree.nodes)),
	}
	for i := range s.frames {
		s.frames[i] = *l.frame(s.count - len(s.frames) + 1 + i)
	}
	r.tree.walk(func(n *node, depth int) {
		sum := spanSummary{name: n.name, parent: cmp.Or(n.parent, n).id, depth: depth, tally: n.run}
		sum.add(n.window)
		sum.self = sum.total
		if depth > 0 {
			s.nodes[sum.parent].self -= sum.total
		}
		s.nodes[n.id], s.order = sum, append(s.order, n.id)
	})
	for _, e := range r.meters.counters.entries {
		e.value.run.add(e.value.window)
		s.counters = append(s.counters, e.value.run.over(e.name, s.count))
	}
	for _, e := range r.meters.pools.entries {
		e.value.run.add(e.value.window)
		e.value.run.Name = e.name
		s.pools = append(s.pools, e.value.run)
	}
	return s
}

// ranked returns copies of the worst frames, worst first. The last frame, which
// no delta has followed yet, competes on its work alone.
func (l *flight) ranked(elapsed time.Duration) []incident {
	if l.frameCount == 0 {
		return nil
	}
	worst := make([]incident, 1, len(l.worst)+1)
	l.fill(&worst[0], elapsed)
	for _, in := range l.worst {
		if in.number != 0 {
			in.spans, in.used = slices.Clone(in.spans), slices.Clone(in.used)
			worst = append(worst, in)
		}
	}
	slices.SortFunc(worst, func(a, b incident) int {
		return cmp.Or(cmp.Compare(b.cost(), a.cost()), cmp.Compare(a.number, b.number))
	})
	return worst[:min(len(worst), len(l.worst))]
}
