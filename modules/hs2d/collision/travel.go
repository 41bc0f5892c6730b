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
	if slot := h.Index(); changed && w.filed[slot] == inLate {
		w.touch(slot)
	} else if changed {
		w.unfile(slot, c.layer)
	}
	return nil
}

// glide is [pairing.Calls.Glide]. It takes the steps of bodies that keep their kind.
func (s *space) glide(steps []pairing.Step, layer, mask uint32) (done int) {
	var moved [pairing.Batch]int32
	done, n := glideSlow(s.colliders, s.tenants, steps, uint64(layer)|uint64(mask)<<32, &moved)
	for ; done < len(steps) && s.holds(steps[done].Body); done++ {
		step := &steps[done]
		c := &s.colliders[step.Body.Index()]
		if !c.fast || c.layer != Layers(layer) || c.mask != Layers(mask) || !c.outrunBy(step.Move) || !c.keepsKind(step.Move) {
			break
		}
		c.pos, c.move, moved[n] = step.Pos, step.Move, int32(step.Body.Index())
		n++
	}
	if n == 0 {
		return done
	}
	filed, changed, last := s.filed, s.changed, int32(0)
	for _, slot := range moved[:n] {
		if was := filed[slot]; was != inChanged {
			if was == inLate {
				s.late.remove(slot)
			}
			changed = changed[:len(changed)+1]
			filed[slot], changed[len(changed)-1], last = inChanged, slot, max(last, slot)
		}
	}
	s.changed, s.touched, s.staleLayers, s.stale = changed, max(s.touched, int(last)+1), s.staleLayers|Layers(layer), true
	return done
}

// glideSlow is the part of glide for bodies that are not fast, and lists those that have moved.
// It is apart so that its loop fits the registers.
func glideSlow(colliders []collider, tenants []Handle, steps []pairing.Step, layers uint64, moved *[pairing.Batch]int32) (done, n int) {
	tenants = tenants[:len(colliders)]
	for ; done < len(steps); done++ {
		step := &steps[done]
		slot := step.Body.Index()
		if slot >= len(colliders) || tenants[slot] != step.Body {
			break
		}
		c, pos, move := &colliders[slot], step.Pos, step.Move
		if uint64(c.layer)|uint64(c.mask)<<32 != layers || c.fast || c.outrunBy(move) {
			break
		}
		moved[uint(n)%pairing.Batch] = int32(slot)
		n += count(differ(c.pos, pos) != 0)
		c.pos, c.move = pos, move
	}
	return done, n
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
