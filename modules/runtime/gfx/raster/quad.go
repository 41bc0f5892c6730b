package raster

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// draw finds the pixels that q covers and has the painter fill them from src,
// or with a plain colour if src is nil.
func (s *Screen) draw(src *bitmap, q *gfx.Quad) {
	if src != nil && !src.holds(q.Src) || !s.painter.begin(src, q) {
		return
	}
	if q.Blend == gfx.BlendErase {
		s.opaque = false
	}
	upright := q.UY == 0 && q.VX == 0
	switch {
	case upright && src != nil && isUnscaled(q):
		s.drawUnscaled(src, q)
	case upright || q.UX == 0 && q.VY == 0:
		s.drawBox(src, q)
	default:
		s.drawSlanted(src, q)
	}
}

// isUnscaled reports whether each pixel of an upright q is one whole texel.
func isUnscaled(q *gfx.Quad) bool {
	return q.UX == float32(q.Src.Dx()) && q.VY == float32(q.Src.Dy()) &&
		(q.Filter != gfx.FilterLinear || isWhole(q.X) && isWhole(q.Y))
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

func (s *Screen) drawUnscaled(src *bitmap, q *gfx.Quad) {
	x, y := pixelAfter(float64(q.X)), pixelAfter(float64(q.Y))
	if r := s.clipped(x, y, x+q.Src.Dx(), y+q.Src.Dy()); !r.Empty() {
		first := (q.Src.Min.Y+r.Min.Y-y)*src.width + q.Src.Min.X + r.Min.X - x
		s.painter.blend(&s.bitmap, r, src.pix[first:], src.width)
	}
}

// drawBox draws a quad whose edges are level and plumb.
//
// Here and in drawSlanted, corners are summed as float32, as a GPU is given
// them, so that a quad ends exactly where the next one was told to begin.
func (s *Screen) drawBox(src *bitmap, q *gfx.Quad) {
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
		s.painter.blend(&s.bitmap, r, nil, 0)
	default:
		s.painter.aim(src, q)
		s.painter.resample(&s.bitmap, r)
	}
}

type corner struct{ x, y float32 }

// edge is a side of a quad, from its upper end down, so that two quads that
// share it work out the same crossings.
type edge struct {
	x, y, dx, dy float64
	end          int // the first row below it
}

func newEdge(top, bottom corner) edge {
	x, y := float64(top.x), float64(top.y)
	return edge{x, y, float64(bottom.x) - x, float64(bottom.y) - y, pixelAfter(float64(bottom.y))}
}

// crossing returns the first pixel of a row that is to the right of e.
func (e *edge) crossing(row int) int {
	return pixelAfter(e.x + (float64(row)+0.5-e.y)*e.dx/e.dy)
}

// drawSlanted draws any quad, a row at a time.
func (s *Screen) drawSlanted(src *bitmap, q *gfx.Quad) {
	c := [4]corner{{q.X, q.Y}, {q.X + q.UX, q.Y + q.UY}, {q.X + q.UX + q.VX, q.Y + q.UY + q.VY}, {q.X + q.VX, q.Y + q.VY}}
	top, left, right := 0, reach, -reach
	for i, p := range c {
		if !isFinite(p.x) || !isFinite(p.y) {
			return
		}
		if p.y < c[top].y {
			top = i
		}
		x := pixelAfter(float64(p.x))
		left, right = min(left, x), max(right, x)
	}
	// Two chains of two edges each lead from the top corner to the opposite one.
	bottom := c[top^2]
	upperA, lowerA := newEdge(c[top], c[top^1]), newEdge(c[top^1], bottom)
	upperB, lowerB := newEdge(c[top], c[top^3]), newEdge(c[top^3], bottom)
	box := s.clipped(left, pixelAfter(float64(c[top].y)), right, lowerA.end)
	if box.Empty() || area(q) == 0 {
		return
	}
	if src != nil {
		s.painter.aim(src, q)
	}
	a, b := &upperA, &upperB
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if y >= upperA.end {
			a = &lowerA
		}
		if y >= upperB.end {
			b = &lowerB
		}
		xa, xb := a.crossing(y), b.crossing(y)
		r := rect(max(min(xa, xb), box.Min.X), y, min(max(xa, xb), box.Max.X), y+1)
		switch {
		case r.Empty():
		case src == nil:
			s.painter.blend(&s.bitmap, r, nil, 0)
		default:
			s.painter.resample(&s.bitmap, r)
		}
	}
}
