package light

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// The shadow of an edge is what lies behind it, less what lies beyond either end as
// seen from the light. Beyond an end, a wedge widens in which a part of the flame is
// hidden. Two edges that meet compute the same wedge, one rising where the other falls,
// so their shadows add up to a whole one and no light passes between them.

// cast shades what is behind the edge between two corners, given from the light, the
// first above or left of the second.
func (c *caster) cast(a, b, normal geom.Vec) {
	box := geom.Rect{Min: a, Max: b}
	nearest := box.Clamp(geom.Vec{})
	if nearest.Len() >= c.radius {
		return
	}
	// Only what is past the nearest point can be hidden. That is behind the edge and, if
	// the flame's centre is not in front of it or not level with it, further along it.
	columns, rows := c.past(c.columns, c.rows, nearest, normal)
	along := geom.V(math.Abs(normal.Y), math.Abs(normal.X))
	if aside := nearest.Dot(along); aside == 0 && nearest.Dot(normal) < 0 {
		return
	} else if away := along.Scale(math.Copysign(1, aside)); nearest.Dot(normal) < 0 {
		columns, rows = c.past(columns, rows, nearest, away)
	} else if math.Abs(aside) > c.flame+c.blur {
		columns, rows = c.past(columns, rows, nearest.Sub(away.Scale(2*c.blur)), away)
	}
	if b.Sub(a).Cross(normal) > 0 {
		a, b = b, a
	}
	c.shadeBetween(a, b, columns, rows, nil)
}

// shadeBetween shades what lies clockwise from one corner and anticlockwise from another,
// in some columns and rows and, unless it is nil, in a region.
func (c *caster) shadeBetween(a, b geom.Vec, columns, rows span, behind *region) {
	first, second := c.wedgeAt(a, 1), c.wedgeAt(b, -1)
	for row := rows.lo; row < rows.hi; row++ {
		y, s := float64(row), columns
		if behind != nil {
			s = behind.of(s, y)
		}
		if s = s.without(first.lit.of(s, y)); s.lo == s.hi {
			continue
		}
		if s = s.without(second.lit.of(s, y)); s.lo == s.hi {
			continue
		}
		core := second.dark.of(first.dark.of(s, y), y)
		shade := c.shadeOf(row, core)
		for i := range shade {
			shade[i] = 1
		}
		if s.lo < core.lo {
			c.soften(row, span{s.lo, core.lo}, &first, &second)
		}
		if core.hi < s.hi {
			c.soften(row, span{core.hi, s.hi}, &first, &second)
		}
	}
}

// past cuts off the columns or the rows that come before a point, in a direction
// along an axis.
func (c *caster) past(columns, rows span, p, direction geom.Vec) (_, _ span) {
	x, y := (p.X-c.origin.X)/c.texel.X, (p.Y-c.origin.Y)/c.texel.Y
	switch {
	case direction.X > 0:
		return columns.from(x), rows
	case direction.X < 0:
		return columns.upTo(x), rows
	case direction.Y > 0:
		return columns, rows.from(y)
	}
	return columns, rows.upTo(y)
}

// soften adds the part of the flame that lies between two wedges.
func (c *caster) soften(row int, s span, first, second *wedge) {
	shade, y := c.shadeOf(row, s), float64(row)
	for i, hidden := range shade {
		if hidden < 1 {
			x := float64(s.lo + i)
			a := hides(first.depth.at(x, y), first.widthAt(x, y))
			b := hides(second.depth.at(x, y), second.widthAt(x, y))
			if more := a + b - 1; more > 0 {
				shade[i] = hidden + more
			}
		}
	}
}

// wedge is the soft side of a shadow, which begins at a corner.
type wedge struct {
	depth, width plane   // how far a texel is into the shadow, and half the wedge's width there
	blur         float64 // the least of width
	lit, dark    region  // on either side of it
}

// wedgeAt returns the wedge whose shadow lies clockwise from it for a side of 1, and
// anticlockwise for -1.
func (c *caster) wedgeAt(corner geom.Vec, side float64) wedge {
	distance := corner.Len()
	ray, growth := corner.Scale(1/distance), min(c.flame/distance, 1)
	depth := c.planeOf(geom.V(-ray.Y, ray.X).Scale(side), 0)
	width := c.planeOf(ray.Scale(growth), c.blur-float64(growth*distance))
	least := plane{at0: c.blur}
	return wedge{
		depth, width, c.blur,
		region{depth.beyond(width, -1), depth.beyond(least, -1)},
		region{depth.beyond(width, 1), depth.beyond(least, 1)},
	}
}

func (w *wedge) widthAt(x, y float64) float64 {
	if width := w.width.at(x, y); !(width < w.blur) {
		return width
	}
	return w.blur
}

// hides returns the part of the flame that is on the dark side of a corner, seen from
// a depth in its wedge. It is small enough to be inlined.
func hides(depth, width float64) float32 {
	if depth >= width {
		return 1
	}
	return smooth(float32(depth+width) / float32(width+width))
}

// plane is a linear function of a texel's column and row.
type plane struct{ perX, perY, at0 float64 }

// planeOf returns the plane slope·p + offset, where p is a position from the light.
func (c *caster) planeOf(slope geom.Vec, offset float64) plane {
	per := slope.Mul(c.texel)
	return plane{per.X, per.Y, slope.Dot(c.origin) + offset}
}

func (p *plane) at(x, y float64) float64 { return float64(p.perX*x) + float64(p.perY*y) + p.at0 }

// beyond returns where p is above limit, for a sign of 1, or below its negative, for -1.
func (p plane) beyond(limit plane, sign float64) halfPlane {
	perX := float64(p.perX*sign) - limit.perX
	if perX == 0 {
		perX = 1e-30 // as good as level, and it can be divided by
	}
	return halfPlane{(limit.at0 - float64(p.at0*sign)) / perX, (limit.perY - float64(p.perY*sign)) / perX, perX > 0}
}

// halfPlane is the texels to one side of a line, which is at x in row 0.
type halfPlane struct {
	x, perRow float64
	right     bool
}

// region is what two half planes have in common.
type region [2]halfPlane

// of returns the part of a span, in row y, that is in r.
func (r *region) of(s span, y float64) span {
	if x := r[0].x + float64(r[0].perRow*y); r[0].right {
		s = s.from(x)
	} else {
		s = s.upTo(x)
	}
	x := r[1].x + float64(r[1].perRow*y)
	if r[1].right {
		return s.from(x)
	}
	return s.upTo(x)
}
