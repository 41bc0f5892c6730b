package collision

import (
	"iter"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Hit is the first body that a ray or a moving shape meets, and the contact with it.
type Hit[T any] struct {
	Found[T]
	Contact
}

// Overlapping yields the bodies on the layers in mask that overlap a shape, in the order
// of [pool.Handle.Index]. It finds them when the loop begins, so the loop may change the
// world and query it again. Nested loops allocate, once, if together they hold more than
// four times the world's capacity in results.
func (w *World[T]) Overlapping(shape Shape, pos geom.Vec, mask Layers) iter.Seq[Found[T]] {
	return func(yield func(Found[T]) bool) {
		w.eachOverlap(shape, pos, mask, func(slot int32) bool { return yield(w.found(int(slot))) })
	}
}

// Raycast returns the first body on the layers in mask that lies between from
// and from + delta. It is Sweep for a point.
func (w *World[T]) Raycast(from, delta geom.Vec, mask Layers) (Hit[T], bool) {
	return w.Sweep(Shape{}, from, delta, mask)
}

// Sweep returns the first body on the layers in mask that a shape would meet if
// it moved by delta, by the rules of the function [Sweep]. Of bodies met at the
// same time it returns the one with the lowest [pool.Handle.Index].
func (w *World[T]) Sweep(shape Shape, from, delta geom.Vec, mask Layers) (Hit[T], bool) {
	return w.first(cast{path: path{shape.upright(), from, delta}, exact: shape, mask: mask})
}

// Cast is [World.Sweep] with the shape, position and mask of a body in the world. It
// ignores that body itself, and does not move it.
func (w *World[T]) Cast(h Handle, delta geom.Vec) (Hit[T], bool) {
	b, ok := w.Get(h)
	if !ok {
		return Hit[T]{}, false
	}
	return w.first(cast{path: path{b.Shape.upright(), b.Pos, delta}, exact: b.Shape, mask: b.Mask, except: []Handle{h}})
}

func (w *World[T]) first(c cast) (Hit[T], bool) {
	if !c.run(&w.space) {
		return Hit[T]{}, false
	}
	return Hit[T]{w.found(int(c.slot)), c.best}, true
}

func (s *space) eachOverlap(shape Shape, pos geom.Vec, mask Layers, yield func(slot int32) bool) {
	if !placed(shape, pos) {
		return
	}
	base, newest := len(s.results), s.newest
	defer func() { s.results = s.results[:base] }()
	probe := newCollider(pos, shape, 0, mask)
	for _, slot := range s.unindexed(mask) {
		if probe.meets(&s.colliders[slot]) {
			s.results = append(s.results, slot)
		}
	}
	for i := range s.index.tables {
		if t := &s.index.tables[i]; t.layers&mask != 0 {
			for _, slot := range s.near(t, probe.bounds()) {
				if probe.meets(&s.colliders[slot]) {
					s.results = append(s.results, slot)
				}
			}
		}
	}
	if probe.angular || len(s.polygons) > 0 {
		found := slices.DeleteFunc(s.results[base:], func(slot int32) bool {
			return !overlaps(shape, pos, s.polygons.shapeOf(s.colliders, slot), s.colliders[slot].pos)
		})
		s.results = s.results[:base+len(found)]
	}
	slices.Sort(s.results[base:])
	for _, slot := range s.results[base:] {
		if s.survives(slot, newest) && !yield(slot) {
			return
		}
	}
}

// cast is a search for the first body along a path.
type cast struct {
	path
	exact  Shape // which the path's shape encloses
	mask   Layers
	except []Handle
	timed  bool // fast bodies make a part of their moves meanwhile
	part   float64
	best   Contact
	slot   int32
}

func (c *cast) run(s *space) bool {
	if !placed(c.exact, c.from) || !inRange(c.delta) {
		return false
	}
	c.best.Time = math.Inf(1)
	for _, slot := range s.unindexed(c.mask) {
		c.try(s, slot)
	}
	for i := range s.index.tables {
		if t := &s.index.tables[i]; t.layers&c.mask != 0 {
			c.search(s, t)
		}
	}
	return c.best.Time <= 1
}

func (c *cast) try(s *space, slot int32) {
	b := &s.colliders[slot]
	if b.layer&c.mask == 0 {
		return
	}
	delta, pos := c.delta, b.pos
	if b.fast && c.timed {
		delta, pos = delta.Sub(b.move.Scale(c.part)), pos.Sub(b.move)
	}
	var contact Contact
	var ok bool
	if b.angular || c.exact.angular() {
		contact, ok = sweepAny(c.exact, c.from, delta, s.polygons.shapeOf(s.colliders, slot), pos)
	} else {
		contact, ok = sweep(c.shape, c.from, delta, b.shape(), pos)
	}
	if ok && (contact.Time < c.best.Time || contact.Time == c.best.Time && slot < c.slot) && !slices.Contains(c.except, s.tenants[slot]) {
		contact.At = c.from.Add(c.delta.Scale(contact.Time))
		c.best, c.slot = contact, slot
	}
}

// search goes through a table leg by leg, from where the path comes near it.
func (c *cast) search(s *space, t *table) {
	const cellsPerLeg = 4
	offset := c.from.Sub(t.centers.Center())
	half := t.centers.Size().Scale(0.5).Add(t.half).Add(c.shape.half)
	margin := slack(c.from) + slack(c.delta) + slack(half)
	x, nearX := crossing(offset.X, c.delta.X, half.X+margin, false)
	y, nearY := crossing(offset.Y, c.delta.Y, half.Y+margin, false)
	start, end := max(x.enter, y.enter, 0), min(x.exit, y.exit, 1)
	if !nearX || !nearY || start > end {
		return
	}
	cells, own := abs(c.delta).Mul(t.perUnit), c.shape.half.Scale(2).Mul(t.perUnit)
	step := 1 / max(cells.X/(cellsPerLeg+own.X), cells.Y/(cellsPerLeg+own.Y), 1)
	for legs := 1; start <= c.best.Time; legs++ {
		next := min(start+step, end)
		if legs*cellsPerLeg*cellsPerLeg > t.count { // looking at every body now costs less
			next = end
		}
		for _, slot := range s.near(t, c.leg(start, next)) {
			c.try(s, slot)
		}
		if next == end {
			return
		}
		start = next
	}
}
