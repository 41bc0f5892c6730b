//go:build hosanna_telemetry

package telemetry

import (
	"cmp"
	"slices"
	"time"
)

// These stand where a span's name would, for a delay that none explains.
const (
	outsideName = "outside the game"
	stoppedName = "the process was not running"
)

// share is the time that a span or phase took in one frame, without its children's.
type share struct {
	id          nodeID
	calls       int
	self, usual time.Duration // usual is the mean over the other frames
}

func (s share) excess() time.Duration { return s.self - s.usual }

// blame says where the time of a bad frame went.
type blame struct {
	shares []share // the culprit first, then by time
	// outside is the length of the delay if the frame's work does not explain it.
	outside time.Duration
	// stopped, unless it is zero, took up most of the frame, and explains it.
	stopped stop
}

// blame finds the culprit: the span that was furthest above its usual time or,
// in a frame that was much like any other, the one that took longest.
func (s *Snapshot) blame(in *incident) blame {
	var all [maxNodes]share
	for id, took := range in.phases {
		all[id] = share{calls: 1, self: took}
	}
	for _, u := range in.used {
		all[u.id].calls = int(u.count)
		all[u.id].self += u.total
		all[s.nodes[u.id].parent].self -= u.total
	}
	var b blame
	for id, sh := range all[:len(s.nodes)] {
		if sh.self > 0 || id == phaseUpdate {
			sh.id, sh.usual = nodeID(id), (s.nodes[id].self-sh.self)/time.Duration(max(s.count-1, 1))
			b.shares = append(b.shares, sh)
		}
	}
	slices.SortStableFunc(b.shares, func(p, q share) int { return cmp.Compare(q.self, p.self) })

	unusual := slices.MaxFunc(b.shares, func(p, q share) int { return cmp.Compare(p.excess(), q.excess()) })
	if unusual.excess() >= in.work/4 {
		i := slices.Index(b.shares, unusual)
		b.shares = slices.Insert(slices.Delete(b.shares, i, i+1), 0, unusual)
	}

	// Work that overruns is followed by a wait of up to one budget for the next
	// refresh, so only a gap beyond that is someone else's doing.
	gap := in.interval - in.work
	innocent := in.work <= in.budget && unusual.excess() < in.budget/8
	if in.late && (innocent || gap-in.budget > in.work) {
		b.outside = gap
	}
	if stopped := s.stopIn(&in.frame); 2*stopped.length() > max(in.cost(), shortestStop) {
		b.stopped = stopped
	}
	return b
}

// culprit returns the name of what a frame's time is blamed on, with its parents'.
func (s *Snapshot) culprit(b blame) string {
	switch {
	case b.stopped != stop{}:
		return stoppedName
	case b.outside > 0:
		return outsideName
	}
	return s.path(b.shares[0].id)
}

// path returns a span's name after those of its parents.
func (s *Snapshot) path(id nodeID) string {
	n := &s.nodes[id]
	if n.depth == 0 {
		return n.name
	}
	return s.path(n.parent) + " › " + n.name
}

// phaseOf returns the phase that a span ran in.
func (s *Snapshot) phaseOf(id nodeID) nodeID {
	for id >= phaseCount {
		id = s.nodes[id].parent
	}
	return id
}

// phaseEvents returns the phases of a frame's own tick, laid end to end.
func (f *frame) phaseEvents() []event {
	events := make([]event, phaseHost)
	at := f.began
	for id := range nodeID(phaseHost) {
		took := f.phases[id]
		if id == phaseServices {
			took -= f.early - f.phases[phaseHost]
		}
		events[id] = event{at, took, id}
		at += took
	}
	return events
}
