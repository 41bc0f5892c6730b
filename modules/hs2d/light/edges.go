package light

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// farthest is how many cells beyond a light map a wall can be and cast a shadow on it.
const farthest = 256

// caster finds the edges of walls that hide one light, and shades what is behind them.
type caster struct {
	*patch
	pos    geom.Vec
	radius float64
	flame  float64 // the light's own radius
	blur   float64 // half the width of a shadow's edge where it begins
}

func (p *patch) castShadows(b *beam) {
	w := &p.walls
	c := caster{p, b.pos, b.radius, float64(b.softness * min(w.cell.X, w.cell.Y)), float64(0.75 * max(p.texel.X, p.texel.Y))}
	first, last := p.at(p.columns.lo, p.rows.lo).Add(b.pos), p.at(p.columns.hi-1, p.rows.hi-1).Add(b.pos)
	seen := image.Rectangle{Min: w.cellAt(first), Max: w.cellAt(last).Add(image.Pt(1, 1))}
	home := w.cellAt(b.pos)
	cells := seen.Union(image.Rectangle{Min: home, Max: home.Add(image.Pt(1, 1))}).Inset(-1).Intersect(seen.Inset(-farthest))

	down, right := image.Pt(0, 1), image.Pt(1, 0)
	for row := cells.Min.Y + 1; row < cells.Max.Y; row++ {
		c.scan(image.Pt(cells.Min.X, row), right, down, cells.Dx())
	}
	for column := cells.Min.X + 1; column < cells.Max.X; column++ {
		c.scan(image.Pt(column, cells.Min.Y), down, right, cells.Dy())
	}
	if w.shaped != nil {
		c.castParts(cells)
	}
}

// scan follows a line of the grid for n cells, from the top-left corner of one, and
// casts the shadow of each unbroken edge on it that some of the flame is in front of.
func (c *caster) scan(start, along, across image.Point, n int) {
	normal := geom.V(float64(across.X), float64(across.Y))
	distance := c.walls.cornerOf(start).Sub(c.pos).Dot(normal)
	if distance > -c.flame {
		c.scanSide(start, along, image.Point{}, across.Mul(-1), normal, n)
	}
	if distance < c.flame {
		c.scanSide(start, along, across.Mul(-1), image.Point{}, normal.Scale(-1), n)
	}
}

// scanSide finds the edges that have a wall at the offset back from each cell, and
// none at the offset front. The normal points into the wall.
func (c *caster) scanSide(start, along, back, front image.Point, normal geom.Vec, n int) {
	w := &c.walls
	isEdge := func(at image.Point) bool { return w.solid(at.Add(back)) && !w.solid(at.Add(front)) }
	for at, end := start, start.Add(along.Mul(n)); at != end; {
		from := at
		for at != end && isEdge(at) {
			at = at.Add(along)
		}
		if at == from {
			at = at.Add(along)
			continue
		}
		// An edge that ends in an inner corner runs on through the other wall, so that
		// the soft side of its shadow leaves no crack there.
		to := at
		if w.solid(from.Sub(along).Add(front)) {
			from = from.Sub(along)
		}
		if w.solid(to.Add(front)) {
			to = to.Add(along)
		}
		c.cast(w.cornerOf(from).Sub(c.pos), w.cornerOf(to).Sub(c.pos), normal)
	}
}
