package collision

import "slices"

// polygonTable holds, by slot, the shapes of a world's polygons and turned boxes. Their
// colliders have only the upright box around them, which is all that the broad phase
// needs. It is empty in a world that has never had one.
type polygonTable []Shape

// shapeOf returns the true shape of the body in a slot.
func (t polygonTable) shapeOf(colliders []collider, slot int32) Shape {
	if c := &colliders[slot]; !c.angular {
		return c.shape().public()
	}
	return t[slot]
}

// keepShape notes the shape of a body, if its collider cannot hold it.
func (s *space) keepShape(slot int, shape Shape) {
	if !shape.angular() {
		return
	}
	if room := cap(s.colliders); slot >= len(s.polygons) {
		s.polygons = slices.Grow(s.polygons, room-len(s.polygons))[:room]
	}
	s.polygons[slot] = shape
}

// refine keeps those pairs whose shapes overlap, of some whose colliders do.
func (t polygonTable) refine(colliders []collider, pairs []pair) []pair {
	if len(t) == 0 {
		return pairs
	}
	return slices.DeleteFunc(pairs, func(p pair) bool {
		c, d := &colliders[p.a], &colliders[p.b]
		return (c.angular || d.angular) && !overlaps(t.shapeOf(colliders, p.a), c.pos, t.shapeOf(colliders, p.b), d.pos)
	})
}

// passes is [collider.passes] for two bodies of any shape. Each keeps its angle on the way.
func (t polygonTable) passes(colliders []collider, fast, other int32) (time float64, ok bool) {
	c, d := &colliders[fast], &colliders[other]
	if !c.angular && !d.angular {
		return c.passes(d)
	}
	var sum convex
	sum.set(t.shapeOf(colliders, fast), t.shapeOf(colliders, other))
	end, move := c.pos.Sub(d.pos), c.move.Sub(d.move)
	if depth, _ := sum.surface(end); depth > 0 {
		return 0, false
	}
	m, ok := sum.sweep(end.Sub(move), move, false)
	return m.time, ok && m.deep >= 0
}
