package raster

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// draw finds the pixels that q covers and queues the filling of them from src, or
// with a plain colour if src is nil. The queue must be aimed at s.
func (s *Screen) draw(src *bitmap, q *gfx.Quad) {
	if src != nil && !src.holds(q.Src) {
		return
	}
	style := styleOf(src, q)
	if style.op.blend() == opErase {
		s.opaque = false
	}
	switch {
	case style.color == 0:
	case src != nil && isUnscaled(q) && (q.Filter != gfx.FilterLinear || isWhole(q.X) && isWhole(q.Y)):
		x, y := pixelAfter(float64(q.X)), pixelAfter(float64(q.Y))
		if r := s.clipped(x, y, x+q.Src.Dx(), y+q.Src.Dy()); !r.Empty() {
			s.queue.addBlock(style, r, src.at(q.Src.Min.X+r.Min.X-x, q.Src.Min.Y+r.Min.Y-y), src.width)
		}
	case isBox(q):
		s.drawBox(style, src, q)
	default:
		s.drawSlanted(style, src, q)
	}
}

// drawPlain is a short way through draw for the commonest quad: an unscaled sprite, whole
// within the clip, with nothing done to its pixels. It reports whether q was one.
func (s *Screen) drawPlain(src *bitmap, q *gfx.Quad) bool {
	if q.Tint != (gfx.Tint{}) || q.Flash != 0 || q.Blend != gfx.BlendAlpha || q.Filter != gfx.FilterNearest || !isUnscaled(q) || !src.holds(q.Src) {
		return false
	}
	x, y, width, height := pixelAfter(float64(q.X)), pixelAfter(float64(q.Y)), q.Src.Dx(), q.Src.Dy()
	if x < s.clip.Min.X || y < s.clip.Min.Y || x+width > s.clip.Max.X || y+height > s.clip.Max.Y {
		return false
	}
	o := opOver
	if src.opaque {
		o = opCopy
	}
	s.queue.addBlock(style{op: o}, rect(x, y, x+width, y+height), src.at(q.Src.Min.X, q.Src.Min.Y), src.width)
	return true
}

// isBox reports whether the edges of q are level and plumb.
func isBox(q *gfx.Quad) bool { return q.UY == 0 && q.VX == 0 || q.UX == 0 && q.VY == 0 }

// isUnscaled reports whether q is upright and the size of its source. It compares bits,
// which takes fewer branches than comparing numbers that may be NaN.
func isUnscaled(q *gfx.Quad) bool {
	return (math.Float32bits(q.UY)|math.Float32bits(q.VX))<<1|(math.Float32bits(q.UX)^math.Float32bits(float32(q.Src.Dx())))|(math.Float32bits(q.VY)^math.Float32bits(float32(q.Src.Dy()))) == 0
}

func isWhole(x float32) bool { return float64(x) == math.Floor(float64(x)) }

func isFinite(x float32) bool { return x-x == 0 }

// reach is far enough that a quad's edge beyond it is off every screen, even
// with the largest image attached.
const reach = 2 * gfx.MaxSize

// pixelAfter returns the first pixel whose centre is beyond x, within ±reach.
// NaN counts as far to the left.
func pixelAfter(x float64) int {
	switch {
	case x > reach:
		return reach
	case x > -reach:
		return int(x+(reach+0.5)) - reach // truncating a positive number floors it
	}
	return -reach
}

// clipped is the part of the given rectangle within the clip. If there is
// none, its corners may be out of order.
func (s *Screen) clipped(x0, y0, x1, y1 int) image.Rectangle {
	return rect(max(x0, s.clip.Min.X), max(y0, s.clip.Min.Y), min(x1, s.clip.Max.X), min(y1, s.clip.Max.Y))
}

// drawBox sums the far corner as [corners] does.
func (s *Screen) drawBox(style style, src *bitmap, q *gfx.Quad) {
	farX, farY := q.X+q.UX+q.VX, q.Y+q.UY+q.VY
	if !isFinite(farX) || !isFinite(farY) {
		return
	}
	x0, y0 := pixelAfter(float64(q.X)), pixelAfter(float64(q.Y))
	x1, y1 := pixelAfter(float64(farX)), pixelAfter(float64(farY))
	r := s.clipped(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
	switch {
	case r.Empty():
	case src == nil:
		s.queue.addBlock(style, r, nil, 0)
	default:
		s.queue.addShape(style, r, src, q)
	}
}

func (s *Screen) drawSlanted(style style, src *bitmap, q *gfx.Quad) {
	c, left, right := corners(q), reach, -reach
	for _, p := range c {
		if !isFinite(p.x) || !isFinite(p.y) {
			return
		}
		x := pixelAfter(float64(p.x))
		left, right = min(left, x), max(right, x)
	}
	top := highest(&c)
	if box := s.clipped(left, pixelAfter(float64(c[top].y)), right, pixelAfter(float64(c[top^2].y))); !box.Empty() && area(q) != 0 {
		s.queue.addShape(style, box, src, q)
	}
}
