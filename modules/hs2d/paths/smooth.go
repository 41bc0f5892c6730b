package paths

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// smoother looks for a far stop that can be walked to straight from the last point of
// the path, by doubling the distance and then bisecting. The stops are the start at
// -1, the nodes of the route, and then the goal if the agent fits there.
type smoother struct {
	anchor, good, bad int // bad is past last until a stop has failed
	last              int
}

func (s *smoother) moveTo(anchor int) { s.anchor, s.good, s.bad = anchor, anchor+1, s.last+1 }

func (f *Finder) beginSmoothing() {
	f.smoother.last = len(f.route) - 1
	if f.arrives && !f.EveryCell && f.m.Clear(f.to, f.to) {
		f.smoother.last++
	}
	f.smoother.moveTo(-1)
}

func (f *Finder) stop(i int) geom.Vec {
	switch i {
	case -1:
		return f.from
	case len(f.route):
		return f.to
	}
	return f.m.center(f.route[i])
}

func (f *Finder) smooth(work int) int {
	for s := &f.smoother; work > 0; work-- {
		if f.EveryCell || s.good+1 == s.bad {
			if f.EveryCell && f.m.cells != nil {
				f.addCell(f.stop(s.good))
			} else {
				f.points = append(f.points, f.stop(s.good))
			}
			if s.good == s.last {
				f.finish()
				break
			}
			s.moveTo(s.good)
			continue
		}
		try := (s.good + s.bad) / 2
		if s.bad > s.last {
			try = min(2*s.good-s.anchor, s.last)
		}
		if f.m.sweep(f.stop(s.anchor), f.stop(try), f.limit(s.anchor, try)) {
			s.good = try
		} else {
			s.bad = try
		}
		work -= try - s.anchor
	}
	return work
}

// limit returns the dearest ground that a short cut between two stops may cross: the
// cheapest that it replaces. The first move is exempt, or an agent that searched in
// every step would be sent back to the middle of its cell for ever.
func (f *Finder) limit(from, to int) uint8 {
	limit := uint8(maxCost)
	if to > 1 {
		for _, n := range f.route[max(from, 0):min(to+1, len(f.route))] {
			limit = min(limit, f.m.costs[n])
		}
	}
	return limit
}
