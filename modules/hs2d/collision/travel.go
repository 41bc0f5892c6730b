package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Travel is Move for a body that has come to pos in this step by a straight
// move. If that outruns its own width or height, the body is fast: Pairs also
// finds what it has passed through, and Intercept finds it on its way. The move
// counts until the body is next given a place.
func (w *World[T]) Travel(h Handle, pos, move geom.Vec) error {
	if !w.holds(h) {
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
	if slot := h.Index(); changed && w.filed[slot] == inLate {
		w.touch(slot)
	} else if changed {
		w.unfile(slot, c.layer)
	}
	return nil
}

// Intercept is Sweep for a shot that flies while the bodies make their latest
// moves. It meets a fast body where that is at the time, and any other where it
// stands. The shot covers delta in the first part of the step, from 0 to 1, and
// passes through the bodies in except.
func (w *World[T]) Intercept(shape Shape, from, delta geom.Vec, part float64, mask Layers, except ...Handle) (Hit[T], bool) {
	return w.first(cast{path: path{shape.upright(), from, delta}, exact: shape, mask: mask, except: except, timed: true, part: part})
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
