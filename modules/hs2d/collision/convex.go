package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// convex is the Minkowski sum of any two shapes, as [hull] is of two upright ones: the
// offsets from the second at which the first overlaps it. It is what lies behind all
// its sides, or within the radius of that. It is meant for the stack.
type convex struct {
	sides   [2 * MaxCorners]side // in order round it if it has a radius
	offsets [2 * MaxCorners]float64
	n       int
	radius  float64
}

func (c *convex) set(a, b Shape) {
	if a.form == nil && b.form == nil {
		half := a.half.Add(b.half)
		c.n, c.radius = copy(c.sides[:], square.sides), 0
		c.offsets[0], c.offsets[1], c.offsets[2], c.offsets[3] = half.Y, half.X, half.Y, half.X
		return
	}
	own := a.outline(c.sides[:])
	for i, e := range own {
		own[i] = side{geom.Vec{}.Sub(e.start), geom.Vec{}.Sub(e.normal)}
	}
	c.n, c.radius = len(own), a.Radius()+b.Radius()
	var other []side
	switch {
	case a.form == &disc:
		own = b.outline(c.sides[:])
		c.n = len(own)
	case b.form != &disc:
		other = b.outline(c.sides[c.n:])
		c.n += len(other)
	}
	for i, e := range own {
		c.offsets[i] = e.normal.Dot(e.start) + support(other, e.normal)
	}
	for i, e := range other {
		c.offsets[len(own)+i] = e.normal.Dot(e.start) + support(own, e.normal)
	}
}

// support returns how far an outline reaches in a direction.
func support(sides []side, direction geom.Vec) (most float64) {
	for i := range sides {
		if d := sides[i].start.Dot(direction); i == 0 || d > most {
			most = d
		}
	}
	return most
}

// surface returns how deep p lies (below 0 outside) and the nearest way out.
func (c *convex) surface(p geom.Vec) (depth float64, normal geom.Vec) {
	nearest, gap := 0, math.Inf(-1)
	for i := range c.n {
		n := c.sides[i].normal
		if d := n.Dot(p) - c.offsets[i]; d > gap || d == gap && n.Y < c.sides[nearest].normal.Y {
			nearest, gap = i, d
		}
	}
	normal = c.sides[nearest].normal
	if c.radius > 0 && gap > 0 {
		if corner, past := c.past(nearest, p); past {
			return c.radius - p.Sub(corner).Len(), p.Sub(corner).Unit()
		}
	}
	return c.radius - gap, normal
}

// past returns the end of a side that p lies beyond, if it is not abreast of the side.
func (c *convex) past(i int, p geom.Vec) (corner geom.Vec, past bool) {
	e, end := c.sides[i], c.sides[(i+1)%c.n].start
	if e.normal.Cross(p.Sub(e.start)) < 0 {
		return e.start, true
	}
	return end, e.normal.Cross(p.Sub(end)) > 0
}

// meeting is how a moving point enters a convex.
type meeting struct {
	deep   float64 // when it is as deep as the inset. Of two that share a seam, the real one is first.
	time   float64 // when it touches
	normal geom.Vec
}

// enter returns how p, moving by v, gets deeper than an inset. Sliding along the surface
// never does, whatever the rounding. A point that is that deep already enters if it moves inwards.
func (c *convex) enter(p, v geom.Vec, inset float64) (meeting, bool) {
	var m meeting
	var ok bool
	if c.radius > 0 {
		m, ok = c.enterRound(p, v, inset)
	} else {
		m, ok = c.enterSharp(p, v, inset)
	}
	approach := -m.normal.Dot(v)
	if !ok || approach <= float64((math.Abs(v.X)+math.Abs(v.Y))*0x1p-40) {
		return meeting{}, false
	}
	m.time = geom.Clamp(m.deep-inset/approach, 0, 1)
	return m, true
}

func (c *convex) enterSharp(p, v geom.Vec, inset float64) (m meeting, ok bool) {
	m.deep = -1
	exit := 1.0
	for i := range c.n {
		n := c.sides[i].normal
		gap, rate := n.Dot(p)-c.offsets[i]+inset, n.Dot(v)
		switch {
		case gap >= 0 && gap+rate >= 0:
			return m, false
		case gap >= 0:
			if t := gap / -rate; t > m.deep {
				m.deep, m.normal = t, n
			}
		case gap+rate > 0:
			exit = min(exit, -gap/rate)
		}
	}
	if m.deep < 0 {
		m.deep = 0
		_, m.normal = c.surface(p)
	}
	return m, m.deep < exit
}

func (c *convex) enterRound(p, v geom.Vec, inset float64) (m meeting, ok bool) {
	if depth, normal := c.surface(p); depth >= inset {
		return meeting{normal: normal}, true
	}
	radius := max(c.radius-inset, 0)
	m.deep = math.Inf(1)
	for i, e := range c.sides[:c.n] {
		if gap, rate := e.normal.Dot(p)-c.offsets[i]-radius, e.normal.Dot(v); gap >= 0 && gap+rate < 0 {
			if _, past := c.past(i, p.Add(v.Scale(gap/-rate))); !past {
				return meeting{deep: gap / -rate, normal: e.normal}, true
			}
		}
		if t, normal, hit := enterCircle(p.Sub(e.start), v, radius); hit && t < m.deep {
			m.deep, m.normal = t, normal
		}
	}
	return m, m.deep <= 1
}

// exit returns how far p, which is inside, must go in a direction to be outside.
func (c *convex) exit(p, direction geom.Vec) float64 {
	far := math.Inf(1)
	for i := range c.n {
		if rate := c.sides[i].normal.Dot(direction); rate > 0 {
			far = min(far, (c.offsets[i]+c.radius-c.sides[i].normal.Dot(p))/rate)
		}
	}
	if c.radius > 0 { // come back to where the corners are cut off
		if m, ok := c.enterRound(p.Add(direction.Scale(far)), direction.Scale(-far), 0); ok {
			far -= float64(far * m.deep)
		}
	}
	return far
}

// sweepAny is [Sweep] for shapes of any kind.
func sweepAny(a Shape, aPos, delta geom.Vec, b Shape, bPos geom.Vec) (Contact, bool) {
	if !a.angular() && !b.angular() {
		return sweep(a.upright(), aPos, delta, b.upright(), bPos)
	}
	var c convex
	c.set(a, b)
	m, ok := c.sweep(aPos.Sub(bPos), delta, a == Shape{})
	return Contact{m.time, m.normal, aPos.Add(delta.Scale(m.time))}, ok
}

// sweep is enter by the rules of [Sweep]. A ray takes the sum to be a hair larger, or it
// would slip through the seam between two polygons.
func (c *convex) sweep(p, v geom.Vec, ray bool) (meeting, bool) {
	switch depth, normal := c.surface(p); {
	case depth > skin || ray && depth > -skin/2 && v == geom.Vec{}:
		return meeting{deep: -1, normal: normal}, true
	case !ray:
		return c.enter(p, v, skin/2)
	case depth > -skin/2: // on a corner, only where it comes from tells which side it meets
		back := v.Unit().Scale(16 * skin)
		m, ok := c.enter(p.Sub(back), back.Scale(2), -skin/2)
		return meeting{normal: m.normal}, ok
	}
	return c.enter(p, v, -skin/2)
}

// penetration is how deep one shape is in another, and the nearest way out.
func penetration(a Shape, aPos geom.Vec, b Shape, bPos geom.Vec) (depth float64, normal geom.Vec) {
	var c convex
	c.set(a, b)
	return c.surface(aPos.Sub(bPos))
}
