package gfx

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// FillPolygon blends c over the polygon with the given corners, in either order. It may
// be concave. Where it crosses itself, what it encloses twice is a hole: the even-odd rule.
// Polygons that share an edge neither overlap nor leave a seam. One with a corner that is
// NaN or infinite draws nothing.
//
// It costs a quad for each run of pixels in each visible row, and less where rows repeat.
func FillPolygon(screen Screen, corners []geom.Vec, c Color) {
	var m mask
	for m.begin(screen, corners, 0); m.next(); m.draw(c) {
		from := corners[len(corners)-1].Scale(m.density)
		for _, corner := range corners {
			to := corner.Scale(m.density)
			for y, end := m.rows(from, to); y < end; y++ {
				m.flip(y, m.crossing(from, to, y))
			}
			from = to
		}
		m.fillBetweenFlips()
	}
}

// miterLimit is the longest that the point of a corner may be, in widths of the line.
const miterLimit = 4

// StrokePolygon draws the closed outline of a polygon, as a line of the given width that
// is centred on its edges. Corners are pointed, and cut off where they are sharper than
// about 29 degrees. No pixel is drawn twice, so a translucent outline is even. It costs
// what [FillPolygon] does.
func StrokePolygon(screen Screen, corners []geom.Vec, width float64, c Color) {
	if !(width > 0) {
		return
	}
	var m mask
	for m.begin(screen, corners, float64(width*miterLimit/2)); m.next(); m.draw(c) {
		half := float64(width * m.density / 2)
		from := corners[len(corners)-1].Scale(m.density)
		var first, before geom.Vec // the sides of the first edge, and of the latest
		for _, corner := range corners {
			to := corner.Scale(m.density)
			along := to.Sub(from).Unit()
			if along == (geom.Vec{}) {
				continue
			}
			side := geom.V(-along.Y, along.X).Scale(half)
			// The ends are corners too, so that a join has the very same edges.
			m.fillConvex(from, from.Add(side), to.Add(side), to, to.Sub(side), from.Sub(side))
			if first == (geom.Vec{}) {
				first = side
			} else {
				m.join(from, before, side)
			}
			from, before = to, side
		}
		m.join(from, before, first)
	}
}

// join fills the notch on the outer side of a corner. The lines that meet there have
// their sides at the offsets a and b, and at the negatives of those.
func (m *mask) join(corner, a, b geom.Vec) {
	if a.Cross(b) > 0 {
		a, b = a.Scale(-1), b.Scale(-1)
	}
	middle := a.Lerp(b, 0.5)
	if stretch := a.Dot(a) / middle.Dot(middle); stretch <= miterLimit*miterLimit {
		middle = middle.Scale(stretch)
	}
	m.fillConvex(corner, corner.Add(a), corner.Add(middle), corner.Add(b))
}

// fillConvex sets the pixels of a convex polygon of up to six corners, whether they were set or not.
func (m *mask) fillConvex(corners ...geom.Vec) {
	var rows [6]int // of the corners
	top, bottom := m.bottom, m.top
	for i, c := range corners {
		rows[i] = pixelEdge(c.Y, m.top, m.bottom)
		top, bottom = min(top, rows[i]), max(bottom, rows[i])
	}
	for y := top; y < bottom; y++ {
		left, right, from := math.MaxInt, 0, len(corners)-1
		for to := range corners {
			if (y >= rows[from]) != (y >= rows[to]) {
				x := m.crossing(corners[from], corners[to], y)
				left, right = min(left, x), max(right, x)
			}
			from = to
		}
		m.set(y, left, right)
	}
}

// boxOf returns the bounds of one or more points, with a NaN if any of them has one.
func boxOf(points []geom.Vec) geom.Rect {
	box := geom.Rect{Min: points[0], Max: points[0]}
	for _, p := range points[1:] {
		box = geom.Rect{Min: geom.V(min(box.Min.X, p.X), min(box.Min.Y, p.Y)), Max: geom.V(max(box.Max.X, p.X), max(box.Max.Y, p.Y))}
	}
	return box
}
