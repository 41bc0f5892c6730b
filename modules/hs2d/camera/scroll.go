package camera

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// tie is added before rounding, so that a point exactly between two pixels
// stays on one side whatever the noise in its last bits.
const tie = 1e-8

// wholeScroll rounds a scroll as rounding the points of the screen would.
func wholeScroll(v geom.Vec) geom.Vec {
	return geom.V(math.Ceil(v.X-0.5-tie), math.Ceil(v.Y-0.5-tie))
}

// View returns the view a fraction alpha of the way from the previous step to
// the latest. It is for drawing; gameplay uses ToWorld, ToScreen and Rect.
func (c *Camera) View(alpha float64) View {
	from, to := c.previous, c.current
	if !c.stepped {
		from = c.cut(c.pose())
		to = from
	}
	v := View{Size: c.Size, Zoom: geom.Lerp(from.zoom, to.zoom, alpha), Alpha: alpha, Snap: c.Snap, past: c.past}
	exact, scenery := c.scroll(from, to, alpha)
	if v.Offset = exact; c.Snap {
		v.Offset = wholeScroll(scenery)
		v.exact, v.scenery = exact.Sub(v.Offset), scenery.Sub(v.Offset)
	}
	return v
}

// scroll returns how far the view has scrolled between two poses: exactly, and
// for scenery. That follows in whole pixels, so that it stays rigid. While the
// zoom changes nothing is rigid, and it follows exactly, from where it was.
func (c *Camera) scroll(from, to pose, alpha float64) (exact, scenery geom.Vec) {
	at := func(alpha float64) geom.Vec {
		center := from.pos.Lerp(to.pos, alpha).Scale(geom.Lerp(from.zoom, to.zoom, alpha))
		return center.Add(from.shake.Lerp(to.shake, alpha)).Sub(c.Size.Scale(0.5))
	}
	start, exact := at(0), at(alpha)
	whole := wholeScroll(exact)
	switch {
	case from.size != c.Size:
		return exact, whole
	case from.zoom != to.zoom:
		return exact, from.scenery.Add(exact.Sub(start))
	}
	return exact, geom.V(onward(from.scenery.X, whole.X, exact.X-start.X), onward(from.scenery.Y, whole.Y, exact.Y-start.Y))
}

// onward returns to, unless getting there is no step in the direction of motion.
func onward(from, to, motion float64) float64 {
	if (to-from)*motion > 0 {
		return to
	}
	return from
}

// cut returns a pose that owes nothing to the one before.
func (c *Camera) cut(p pose) pose {
	exact, _ := c.scroll(p, p, 1)
	p.scenery = wholeScroll(exact)
	return p
}

// arrive ends a step at a pose, which the view glides to unless it is far off.
func (c *Camera) arrive(p pose) {
	from := c.current
	moved := p.pos.Sub(from.pos).Scale(2 * c.zoom)
	if !(math.Abs(moved.X) <= c.Size.X && math.Abs(moved.Y) <= c.Size.Y) {
		p = c.cut(p)
		from, c.past = p, past{scrolled: true}
	}
	_, p.scenery = c.scroll(from, p, 1)
	c.past.scrolled = c.past.scrolled || p != from
	if p.zoom != from.zoom && !c.past.zoomed {
		c.past.zoomed, c.past.zoom = true, from.zoom
		c.past.scroll, _ = c.scroll(from, p, 0)
	}
	c.previous, c.current = from, p
}
