package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// skin is the depth that still counts as touching. Rounding can leave a shape
// that far inside what it has just hit, and it must be free to leave.
const skin = 1.0 / (1 << 20)

// Contact is where a moving shape first meets another.
type Contact struct {
	Time   float64  // the fraction of the move that was made, from 0 to 1
	Normal geom.Vec // of unit length, pointing out of what was hit
	At     geom.Vec // the position of the moving shape by then
}

// Sweep moves shape a from aPos by delta, and returns its first contact with shape b,
// which stands still. If both move, pass the difference of their moves. It never tunnels,
// however long the move is.
//
// Shapes that start overlapped meet at time 0, and the normal is the shortest way out.
// Shapes that start touching meet only if a moves inwards. One exception keeps rays from
// slipping between adjacent boxes: a ray along a box's top or left edge hits it.
func Sweep(a Shape, aPos, delta geom.Vec, b Shape, bPos geom.Vec) (Contact, bool) {
	if !placed(a, aPos) || !inRange(delta) || !placed(b, bPos) {
		return Contact{}, false
	}
	return sweepAny(a, aPos, delta, b, bPos)
}

func sweep(a upright, aPos, delta geom.Vec, b upright, bPos geom.Vec) (Contact, bool) {
	h, p := sum(a, b), aPos.Sub(bPos)
	x, ok := crossing(p.X, delta.X, h.core.X+h.radius, a.half.X == 0)
	if !ok {
		return Contact{}, false
	}
	y, ok := crossing(p.Y, delta.Y, h.core.Y+h.radius, a.half.Y == 0)
	t := max(x.enter, y.enter, 0)
	if !ok || t > min(x.exit, y.exit, 1) {
		return Contact{}, false
	}
	depth, normal := h.surface(p)
	if depth > skin {
		return Contact{0, normal, aPos}, true
	}
	q := p.Add(delta.Scale(t))
	switch {
	case h.radius > 0 && math.Abs(q.X) >= h.core.X && math.Abs(q.Y) >= h.core.Y:
		corner := h.core.Mul(geom.V(sign(q.X), sign(q.Y)))
		if t, normal, ok = enterCircle(p.Sub(corner), delta, h.radius); !ok {
			return Contact{}, false
		}
	case x.enter > y.enter:
		normal = geom.V(sign(-delta.X), 0)
	case delta.Y != 0:
		normal = geom.V(0, sign(-delta.Y))
	}
	return Contact{t, normal, aPos.Add(delta.Scale(t))}, true
}

// interval is a stretch of time.
type interval struct{ enter, exit float64 }

// crossing returns when p, moving by v, is between -half and half. A thin mover
// counts as in when it runs along the lower edge, as geom.Rect holds its Min, or
// else a ray would slip through the seam between two walls.
func crossing(p, v, half float64, thin bool) (interval, bool) {
	if v == 0 {
		in := math.Abs(p) < half-skin || thin && math.Abs(p+half) <= skin
		return interval{math.Inf(-1), math.Inf(1)}, in
	}
	if v < 0 {
		p, v = -p, -v
	}
	return interval{(-half - p) / v, (half - p) / v}, p < half-skin || p < 0
}

// enterCircle returns when p, moving by v, enters a circle about the origin.
func enterCircle(p, v geom.Vec, radius float64) (t float64, normal geom.Vec, ok bool) {
	approach, miss, squared := -p.Dot(v), p.Cross(v), float64(radius*radius)
	discriminant := float64(squared*v.Dot(v)) - float64(miss*miss)
	if approach <= 0 || discriminant <= 0 {
		return 0, geom.Vec{}, false
	}
	t = max((p.Dot(p)-squared)/(approach+math.Sqrt(discriminant)), 0)
	if normal = p.Add(v.Scale(t)).Unit(); normal == (geom.Vec{}) { // the circle is lost in rounding
		normal = v.Unit().Scale(-1)
	}
	return t, normal, t <= 1
}

// path is a move, cut into legs so that a search along it can stay near it and
// stop at the first hit.
type path struct {
	shape       upright
	from, delta geom.Vec
}

// leg returns a rectangle that holds the shape from one time to another.
func (p path) leg(start, end float64) geom.Rect {
	a, b := p.from.Add(p.delta.Scale(start)), p.from.Add(p.delta.Scale(end))
	return p.shape.bounds(a).Union(p.shape.bounds(b)).Inset(-slack(p.from) - slack(p.delta) - slack(p.shape.half))
}

// slack is a margin above the skin and any rounding at the size of v.
func slack(v geom.Vec) float64 { return 2*skin + float64((math.Abs(v.X)+math.Abs(v.Y))*0x1p-48) }

// reach returns the bounds of a shape, with slack.
func reach(s upright, pos geom.Vec) geom.Rect {
	return s.bounds(pos).Inset(-slack(pos) - slack(s.half))
}
