package collision

import (
	"cmp"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Travel is Move for a body that has come to pos in this step by a straight
// move. If that outruns its own width or height, the body is fast: Pairs also
// finds what it has passed through, and Intercept finds it on its way. The move
// counts until the body is next given a place.
func (w *World[T]) Travel(h Handle, pos, move geom.Vec) error {
	if !w.values.Alive(h) {
		return ErrStale
	}
	if !inRange(pos) {
		return check(Shape{}, pos)
	}
	c := &w.colliders[h.Index()]
	fast := !(math.Abs(move.X) <= 2*c.half.X && math.Abs(move.Y) <= 2*c.half.Y)
	if fast && !inRange(move) {
		return check(Shape{}, pos.Sub(move))
	}
	changed := c.pos != pos
	if c.pos, c.move = pos, move; fast || c.fast {
		c.fast, changed = fast, true
		c.classify()
	}
	if changed {
		w.touch(h.Index())
	}
	return nil
}

// Intercept is Sweep for a shot that flies while the bodies make their latest
// moves. It meets a fast body where that is at the time, and any other where it
// stands. The shot covers delta in the first part of the step, from 0 to 1, and
// passes through the bodies in except.
func (w *World[T]) Intercept(shape Shape, from, delta geom.Vec, part float64, mask Layers, except ...Handle) (Hit[T], bool) {
	return w.first(cast{path: path{shape, from, delta}, mask: mask, except: except, timed: true, part: part})
}

// intercept returns the contact of a timed cast with a fast body.
func (c *cast) intercept(b *collider) (Contact, bool) {
	contact, ok := sweep(c.shape, c.from, c.delta.Sub(b.move.Scale(c.part)), b.shape(), b.pos.Sub(b.move))
	contact.At = c.from.Add(c.delta.Scale(contact.Time))
	return contact, ok
}

// place returns the centre by which c is indexed. For a fast body, it and extent
// describe the box around its whole move.
func (c *collider) place() geom.Vec {
	if c.fast {
		return c.pos.Sub(c.move.Scale(0.5))
	}
	return c.pos
}

func (c *collider) extent() geom.Vec {
	if c.fast {
		return c.half.Add(abs(c.move).Scale(0.5))
	}
	return c.half
}

// passage is a pair that overlapped during a step, and neither before nor after.
type passage struct {
	time float64 // when they met
	pair pair
}

// passes returns when c and d met, if they have gone through each other.
func (c *collider) passes(d *collider) (time float64, ok bool) {
	from, other := c.pos.Sub(c.move), d.pos.Sub(d.move)
	contact, ok := sweep(c.shape().peeled(), from, c.move.Sub(d.move), d.shape().peeled(), other)
	h := sum(c.shape(), d.shape())
	if !ok || h.holds(c.pos.Sub(d.pos)) {
		return 0, false
	}
	depth, _ := h.surface(from.Sub(other))
	return contact.Time, depth <= skin
}

// peeled returns s without its skin, so that a sweep which only touches misses.
func (s Shape) peeled() Shape {
	s.half = geom.V(max(s.half.X-skin, 0), max(s.half.Y-skin, 0))
	return s
}

// findPassages lists the passages of the fast bodies, the earliest first.
func (f *pairFinder) findPassages(x *index, colliders []collider) {
	f.passages = f.passages[:0]
	for i := range x.tables {
		if t := &x.tables[i]; t.fast {
			for j := range x.tables {
				f.passagesBetween(t, &x.tables[j], colliders)
			}
		}
	}
	slices.SortFunc(f.passages, func(a, b passage) int {
		return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.pair[0], b.pair[0]), cmp.Compare(a.pair[1], b.pair[1]))
	})
}

func (f *pairFinder) passagesBetween(t, u *table, colliders []collider) {
	if t.masks&u.layers|u.masks&t.layers == 0 {
		return
	}
	var stray geom.Vec // a slow body is indexed where it stands, at most its size from where it began
	if u.slow {
		stray = u.half.Scale(2)
	}
	for _, e := range t.entries {
		c := &colliders[e.slot]
		if !c.fast {
			continue
		}
		for _, slot := range u.near(f.nearby, reach(Shape{half: c.extent().Add(stray)}, e.pos)) {
			d := &colliders[slot]
			if d.fast && slot <= e.slot || c.mask&d.layer|d.mask&c.layer == 0 {
				continue
			}
			if time, ok := c.passes(d); ok {
				f.passages = append(f.passages, passage{time, pair{min(e.slot, slot), max(e.slot, slot)}})
			}
		}
	}
}
