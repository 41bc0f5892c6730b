package collision

import (
	"cmp"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// passage is a pair that overlapped during a step, and neither before nor after.
type passage struct {
	time float64 // when they met
	pair pair
}

// passes returns when c and d met, if they have gone through each other.
func (c *collider) passes(d *collider) (time float64, ok bool) {
	from, other := c.pos.Sub(c.move), d.pos.Sub(d.move)
	h, start := sum(c.shape(), d.shape()), from.Sub(other)
	if h.holds(c.pos.Sub(d.pos)) {
		return 0, false
	}
	if h.holds(start) { // which is quicker to tell than how deep it is
		if depth, _ := h.surface(start); !(depth <= skin) {
			return 0, false
		}
	}
	if radius := c.shape().peeled().half.X + d.shape().peeled().half.X; c.round && d.round && radius > skin {
		time, _, ok = enterCircle(start, c.move.Sub(d.move), radius) // as sweep would, after several tests
		return time, ok
	}
	contact, ok := sweep(c.shape().peeled(), from, c.move.Sub(d.move), d.shape().peeled(), other)
	return contact.Time, ok
}

// crossers keeps those of some pairs that may have overlapped at any time in the
// step. It looks for a gap between the bodies' boxes along each axis, and across the
// line of their relative move. The margin is the sum of those of their tables.
func crossers(colliders []collider, pairs []pair, margin float64) []pair {
	margin = float64(margin * 16) // for the rounding of several more sums
	n := 0
	for _, p := range pairs {
		c, d := &colliders[p.a], &colliders[p.b]
		way, half := c.move.Sub(d.move).Scale(0.5), c.half.Add(d.half).Add(geom.V(margin, margin))
		middle, far := c.pos.Sub(d.pos).Sub(way), abs(way)
		pairs[n] = p
		n += count(c.seeks(d)) & count(math.Abs(middle.X) <= half.X+far.X) & count(math.Abs(middle.Y) <= half.Y+far.Y) &
			count(math.Abs(middle.Cross(way)) <= float64(half.X*far.Y)+float64(half.Y*far.X))
	}
	return pairs[:n]
}

// peeled returns s without its skin, so that a sweep which only touches misses.
func (s upright) peeled() upright {
	s.half = geom.V(max(s.half.X-skin, 0), max(s.half.Y-skin, 0))
	return s
}

// considerPassage lists the passage of a fast body and another, if they make one.
func (f *pairFinder) considerPassage(colliders []collider, fast, other int32) {
	if time, ok := f.polygons.passes(colliders, fast, other); ok {
		f.passages = append(f.passages, passage{time, pairOf(fast, other)})
	}
}

// sortPassages puts the earliest first. Their times are spread over the step, so
// it deals them in place into slices of time, which leaves few in each to compare.
func (f *pairFinder) sortPassages() {
	passages := f.passages
	n := min(len(passages)/2+1, len(f.frozenIndex.starts)/2) // that index is idle
	ends, filled := f.frozenIndex.starts[:n], f.frozenIndex.starts[n:2*n]
	sliceOf := func(p *passage) int { return min(max(int(p.time*float64(n)), 0), n-1) }
	clear(ends)
	for i := range passages {
		ends[sliceOf(&passages[i])]++
	}
	total := int32(0)
	for i, size := range ends {
		filled[i], ends[i] = total, total+size
		total += size
	}
	start := int32(0)
	for i, end := range ends {
		for filled[i] < end {
			p := &passages[filled[i]]
			home := &filled[sliceOf(p)]
			*p, passages[*home] = passages[*home], *p
			*home++
		}
		if end-start > 1 {
			slices.SortFunc(passages[start:end], passage.compare)
		}
		start = end
	}
}

func (p passage) compare(q passage) int {
	if p.time != q.time {
		return cmp.Compare(p.time, q.time)
	}
	return cmp.Or(cmp.Compare(p.pair.a, q.pair.a), cmp.Compare(p.pair.b, q.pair.b))
}

func (f *pairFinder) passagesBetween(t, u *table, colliders []collider) {
	if t.masks&u.layers|u.masks&t.layers == 0 {
		return
	}
	var stray geom.Vec // a slow body is indexed where it stands, at most its size from where it began
	if u.slow {
		stray = u.half.Scale(2)
	}
	batch, margin := f.close[:0], t.margin+u.margin
	flush := func() {
		for _, p := range crossers(colliders, batch, margin) {
			f.considerPassage(colliders, p.a, p.b)
		}
		batch = batch[:0]
	}
	for _, e := range t.entries {
		c := &colliders[e.slot]
		if !c.fast {
			continue
		}
		for _, slot := range u.near(f.nearby, reach(upright{half: c.extent().Add(stray)}, e.pos)) {
			if slot > e.slot || !colliders[slot].fast {
				if batch = append(batch, pair{e.slot, slot}); len(batch) == batchSize { // the fast one first
					flush()
				}
			}
		}
	}
	flush()
}
