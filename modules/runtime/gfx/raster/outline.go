package raster

import "github.com/hosanna-go/hosanna/modules/runtime/gfx"

type corner struct{ x, y float32 }

// corners are summed as float32, as a GPU is given them, so that a quad ends
// exactly where the next one was told to begin.
func corners(q *gfx.Quad) [4]corner {
	return [4]corner{{q.X, q.Y}, {q.X + q.UX, q.Y + q.UY}, {q.X + q.UX + q.VX, q.Y + q.UY + q.VY}, {q.X + q.VX, q.Y + q.VY}}
}

// highest returns the index of the top corner.
func highest(c *[4]corner) (top int) {
	for i, p := range c {
		if p.y < c[top].y {
			top = i
		}
	}
	return top
}

// edge is a side of a quad, from its upper end down, so that two quads that
// share it work out the same crossings.
type edge struct {
	x, y, dx, dy float64
	end          int // the first row below it
}

func (e *edge) set(top, bottom corner) {
	e.x, e.y = float64(top.x), float64(top.y)
	e.dx, e.dy, e.end = float64(bottom.x)-e.x, float64(bottom.y)-e.y, pixelAfter(float64(bottom.y))
}

// crossing returns the first pixel of a row that is to the right of e.
func (e *edge) crossing(row int) int {
	return pixelAfter(e.x + (float64(row)+0.5-e.y)*e.dx/e.dy)
}

// outline is two chains of two edges each, which lead from the top corner of a
// quad to the opposite one.
type outline struct{ upperA, lowerA, upperB, lowerB edge }

func (o *outline) trace(q *gfx.Quad) {
	c := corners(q)
	top := highest(&c)
	o.upperA.set(c[top], c[top^1])
	o.lowerA.set(c[top^1], c[top^2])
	o.upperB.set(c[top], c[top^3])
	o.lowerB.set(c[top^3], c[top^2])
}

// row returns the first pixel of a row within the outline, and the first beyond it.
func (o *outline) row(y int) (left, right int) {
	a, b := &o.upperA, &o.upperB
	if y >= a.end {
		a = &o.lowerA
	}
	if y >= b.end {
		b = &o.lowerB
	}
	xa, xb := a.crossing(y), b.crossing(y)
	return min(xa, xb), max(xa, xb)
}
