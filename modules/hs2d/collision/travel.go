package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/pairing"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Travel is [World.Move] for a body that has reached pos in this step by moving in a
// straight line, by the vector move. If that is longer than the body's own width or
// height, the body counts as fast until its position is next set. [World.Pairs] also
// reports what a fast body has passed through, and [World.Intercept] can hit it along the
// way.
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
	if changed {
		w.touch(h.Index(), c.layer)
	}
	return nil
}

// glide is [pairing.Calls.Glide]. It takes the steps of bodies that keep their kind.
func (s *space) glide(steps []pairing.Step, layer, mask uint32) (done int) {
	s.foresee(steps, Layers(layer))
	done = glideSlow(s.colliders, s.tenants, steps, uint64(layer)|uint64(mask)<<32)
	for ; done < len(steps) && s.holds(steps[done].Body); done++ {
		step := &steps[done]
		c := &s.colliders[step.Body.Index()]
		if !c.fast || c.layer != Layers(layer) || c.mask != Layers(mask) || !c.outrunBy(step.Move) || !c.keepsKind(step.Move) {
			break
		}
		c.pos, c.move = step.Pos, step.Move
	}
	return done
}

// foresee touches the bodies that some steps will move.
func (s *space) foresee(steps []pairing.Step, layer Layers) {
	for i := range steps {
		if !s.fewChanged() {
			s.adrift |= layer
			return
		}
		if step := &steps[i]; s.holds(step.Body) {
			if c := &s.colliders[step.Body.Index()]; c.fast || c.pos != step.Pos {
				s.unfile(step.Body.Index())
			}
		}
	}
}

// glideSlow is the part of glide for bodies that are not fast. It is apart so that its
// loop fits the registers.
func glideSlow(colliders []collider, tenants []Handle, steps []pairing.Step, layers uint64) (done int) {
	tenants = tenants[:len(colliders)]
	for i := range steps {
		step := &steps[i]
		slot := step.Body.Index()
		if slot >= len(colliders) || tenants[slot] != step.Body {
			return i
		}
		c, move := &colliders[slot], step.Move
		if c.layers() != layers || c.fast || outruns(move.X, c.half.X) || outruns(move.Y, c.half.Y) {
			return i
		}
		c.move = move
		c.pos = step.Pos
	}
	return len(steps)
}

// keepsKind reports whether a fast body is of the same kind with another fast move.
func (c *collider) keepsKind(move geom.Vec) bool {
	return rankOf(max(c.half.X+float64(math.Abs(move.X)*0.5), c.half.Y+float64(math.Abs(move.Y)*0.5))) == c.kind/4%sizeRanks
}

func (c *collider) outrunBy(move geom.Vec) bool {
	return outruns(move.X, c.half.X) || outruns(move.Y, c.half.Y)
}

// outruns reports whether a move is longer than twice half, or is NaN. It compares the bits,
// less their signs, which are in the same order as the numbers.
func outruns(move, half float64) bool { return math.Float64bits(move)<<1 > math.Float64bits(2*half)<<1 }

// Intercept is [World.Sweep] for a shot that flies during the step in which the bodies
// made their latest moves. A fast body (see [World.Travel]) is tested where it was at each
// moment of the flight, and any other body where it is now.
//
// The flight takes the fraction part of the step, from its start, so part is 1 for a shot
// that flies for the whole step. The bodies in except are ignored.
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
