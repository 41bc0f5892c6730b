package collision

import (
	"fmt"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// MaxCoordinate is the largest allowed position, size or move on either axis. For a larger
// value or NaN, a world returns an error and a query finds nothing.
const MaxCoordinate = 1e12

// Shape is a box, a circle or a convex polygon. Boxes and circles are placed by their
// centres. The zero Shape is a point.
type Shape struct {
	// For an upright box or a circle, half is half its size. To make those no larger, an
	// angular shape keeps its angle in Y, and a turned box its stretch in the bits of X.
	half geom.Vec
	form *form `snapshot:"shallow"` // nil for an upright box
}

// upright is an upright box or a circle, which need no more than this for any test.
type upright struct {
	half  geom.Vec // of the bounds
	round bool
}

// upright returns s or, if it is angular, the box about its position that holds it.
func (s Shape) upright() upright {
	if s.angular() {
		return s.enclosure()
	}
	return upright{s.half, s.form != nil}
}

func (s Shape) enclosure() upright {
	r := s.angularBounds()
	return upright{half: geom.V(max(-r.Min.X, r.Max.X), max(-r.Min.Y, r.Max.Y))}
}

func (u upright) public() Shape {
	if u.round {
		return Shape{u.half, &disc}
	}
	return Shape{half: u.half}
}

func (u upright) bounds(pos geom.Vec) geom.Rect {
	return geom.Rect{Min: pos.Sub(u.half), Max: pos.Add(u.half)}
}

// Box returns an axis-aligned rectangle, positioned by its centre.
func Box(width, height float64) Shape { return Shape{half: geom.V(width, height).Scale(0.5)} }

// Circle returns a filled circle, positioned by its centre.
func Circle(radius float64) Shape { return upright{geom.V(radius, radius), radius != 0}.public() }

// Size returns the width and height of the rectangle that s fills.
func (s Shape) Size() geom.Vec {
	if s.angular() {
		return s.angularBounds().Size()
	}
	return s.half.Scale(2)
}

// Radius returns the radius of a circle, and 0 for any other shape.
func (s Shape) Radius() float64 {
	if s.form == &disc {
		return s.half.X
	}
	return 0
}

// Bounds returns the rectangle that s fills when it is at pos.
func (s Shape) Bounds(pos geom.Vec) geom.Rect {
	if s.angular() {
		return s.angularBounds().Add(pos)
	}
	return upright{half: s.half}.bounds(pos)
}

// String describes s as the calls that make it.
func (s Shape) String() string {
	switch s.form {
	case nil:
		return fmt.Sprintf("Box(%v, %v)", s.Size().X, s.Size().Y)
	case &disc:
		return fmt.Sprintf("Circle(%v)", s.half.X)
	case &square:
		return fmt.Sprintf("%v.Turned(%v)", Shape{half: s.stretch()}, s.half.Y)
	}
	return fmt.Sprintf("Polygon(%v).Turned(%v)", s.Turned(0).AppendCorners(nil, geom.Vec{}), s.half.Y)
}

// Check returns an error if s is not a valid shape, as when its size is negative or NaN. A
// world refuses such a shape with the same error.
func (s Shape) Check() error { return check(s, geom.Vec{}) }

func (s Shape) valid() bool {
	if s.angular() {
		return math.Abs(s.half.Y) <= MaxCoordinate
	}
	return s.half.X >= 0 && s.half.Y >= 0 && s.half.X <= MaxCoordinate/2 && s.half.Y <= MaxCoordinate/2
}

func inRange(v geom.Vec) bool {
	return math.Abs(v.X) <= MaxCoordinate && math.Abs(v.Y) <= MaxCoordinate
}

func abs(v geom.Vec) geom.Vec { return geom.V(math.Abs(v.X), math.Abs(v.Y)) }

// Overlaps reports whether two shapes overlap. Shapes that only touch do not.
func Overlaps(a Shape, aPos geom.Vec, b Shape, bPos geom.Vec) bool {
	return placed(a, aPos) && placed(b, bPos) && overlaps(a, aPos, b, bPos)
}

func overlaps(a Shape, aPos geom.Vec, b Shape, bPos geom.Vec) bool {
	if a.angular() || b.angular() {
		depth, _ := penetration(a, aPos, b, bPos)
		return depth > 0
	}
	return sum(upright{a.half, a.form != nil}, upright{b.half, b.form != nil}).holds(aPos.Sub(bPos))
}

// Separate returns the shortest move that takes a out of b, and false if they
// do not overlap.
func Separate(a Shape, aPos geom.Vec, b Shape, bPos geom.Vec) (geom.Vec, bool) {
	if !Overlaps(a, aPos, b, bPos) {
		return geom.Vec{}, false
	}
	if a.angular() || b.angular() {
		depth, normal := penetration(a, aPos, b, bPos)
		return normal.Scale(depth), true
	}
	depth, normal := sum(a.upright(), b.upright()).surface(aPos.Sub(bPos))
	return normal.Scale(depth), true
}

func placed(s Shape, pos geom.Vec) bool { return s.valid() && inRange(pos) }

// hull is the Minkowski sum of two upright shapes, a box with round corners about the
// origin. It turns every test of two shapes into a test of one point: the
// offset between their centres.
type hull struct {
	core   geom.Vec
	radius float64
}

func sum(a, b upright) hull {
	switch {
	case a.round && b.round:
		return hull{radius: a.half.X + b.half.X}
	case a.round:
		return hull{b.half, a.half.X}
	case b.round:
		return hull{a.half, b.half.X}
	}
	return hull{core: a.half.Add(b.half)}
}

func (h hull) holds(p geom.Vec) bool {
	if h.radius == 0 {
		return inBox(p, h.core) != 0
	}
	if h.core == (geom.Vec{}) {
		return inCircle(p, h.radius)
	}
	q := abs(p).Sub(h.core)
	switch {
	case q.X < 0 && q.Y < 0:
		return true
	case q.X < 0:
		q.X = 0
	case q.Y < 0:
		q.Y = 0
	}
	return inCircle(q, h.radius)
}

// inBox is 1 for a point inside a box about the origin, and 0 for any other.
func inBox(p, half geom.Vec) int {
	return count(math.Abs(p.X) < half.X) & count(math.Abs(p.Y) < half.Y)
}

func inCircle(p geom.Vec, radius float64) bool { return p.Dot(p) < radius*radius }

// surface returns how deep p lies (below 0 outside) and the nearest way out.
// From the very middle that is up, or else left.
func (h hull) surface(p geom.Vec) (depth float64, normal geom.Vec) {
	q, side := abs(p).Sub(h.core), geom.V(sign(p.X), sign(p.Y))
	switch {
	case q.X > 0 && q.Y > 0 && q.Dot(q) > 0:
		return h.radius - q.Len(), q.Unit().Mul(side)
	case q.X > q.Y:
		return h.radius - q.X, geom.V(side.X, 0)
	}
	return h.radius - q.Y, geom.V(0, side.Y)
}

func sign(x float64) float64 {
	if x > 0 {
		return 1
	}
	return -1
}
