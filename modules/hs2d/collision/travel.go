package collision

import (
	"math"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/pairing"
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
	fast := c.outrunBy(move)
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

// glide is [pairing.Calls.Glide]. It takes the usual kind of step, with no call in its loop:
// that of a body which keeps its kind, and is not filed late.
func (s *space) glide(steps *[pairing.Batch]pairing.Step, which uint64, layer, mask uint32) (left uint64) {
	colliders, changed, n := s.colliders, s.changed[:cap(s.changed)], len(s.changed)
	tenants, filed, touched := s.tenants[:len(colliders)], s.filed[:len(colliders)], s.touched
	for ; which != 0; which &= which - 1 {
		step := &steps[bits.TrailingZeros64(which)%pairing.Batch]
		slot := step.Body.Index()
		if slot >= len(colliders) || tenants[slot] != step.Body {
			left |= which & -which
			continue
		}
		c, filing := &colliders[slot], filed[slot]
		fast := c.outrunBy(step.Move)
		if c.layer != Layers(layer) || c.mask != Layers(mask) || c.fast != fast || filing == inLate || fast && !c.keepsKind(step.Move) {
			left |= which & -which
			continue
		}
		if filing != inChanged && (fast || differ(c.pos, step.Pos) != 0) {
			filed[slot], changed[n], touched = inChanged, int32(slot), max(touched, slot+1)
			n++
		}
		c.pos, c.move = step.Pos, step.Move
	}
	if n > len(s.changed) {
		s.changed, s.touched, s.staleLayers, s.stale = s.changed[:n], touched, s.staleLayers|Layers(layer), true
	}
	return left
}

// keepsKind reports whether a fast body is of the same kind with another fast move.
func (c *collider) keepsKind(move geom.Vec) bool {
	return rankOf(max(c.half.X+float64(math.Abs(move.X)*0.5), c.half.Y+float64(math.Abs(move.Y)*0.5))) == c.kind/4%sizeRanks
}

// differ is zero if two vectors have the same bits.
func differ(v, w geom.Vec) uint64 {
	return (math.Float64bits(v.X) ^ math.Float64bits(w.X)) | (math.Float64bits(v.Y) ^ math.Float64bits(w.Y))
}

func (c *collider) outrunBy(move geom.Vec) bool {
	return !(math.Abs(move.X) <= 2*c.half.X && math.Abs(move.Y) <= 2*c.half.Y)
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
		return geom.Vec{X: c.half.X + float64(math.Abs(c.move.X)*0.5), Y: c.half.Y + float64(math.Abs(c.move.Y)*0.5)}
	}
	return c.half
}
