package collision

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// MaxCorners is the most corners that a polygon can have.
const MaxCorners = 16

// form is the outline of a polygon before it is turned. It never changes.
type form struct {
	sides  []side // clockwise on the screen
	bounds geom.Rect
}

// side is an edge of an outline.
type side struct{ start, normal geom.Vec }

var (
	// disc marks a circle.
	disc form
	// square, stretched, is every turned box.
	square = form{
		sides: []side{
			{geom.Vec{X: -1, Y: -1}, geom.Vec{Y: -1}}, {geom.Vec{X: 1, Y: -1}, geom.Vec{X: 1}},
			{geom.Vec{X: 1, Y: 1}, geom.Vec{Y: 1}}, {geom.Vec{X: -1, Y: 1}, geom.Vec{X: -1}},
		},
	}
)

// Polygon returns a convex polygon. The corners may go clockwise or anticlockwise, and are
// relative to the shape's position, which is also the point that it turns about. There may
// be [MaxCorners] of them, not counting repeated corners or those on a straight line.
//
// Polygon allocates, so make each polygon once and share it. For an outline that is
// concave or has more corners, use [Split].
func Polygon(corners ...geom.Vec) (Shape, error) {
	if err := checkCorners(corners); err != nil {
		return Shape{}, err
	}
	corners = straightened(corners)
	switch n := len(corners); {
	case n < 3:
		return Shape{}, errors.New("collision: a polygon needs three corners that are not on one line")
	case n > MaxCorners:
		return Shape{}, fmt.Errorf("collision: the polygon has %d corners, and can have %d; Split cuts it up", n, MaxCorners)
	}
	if corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[1])) < 0 {
		slices.Reverse(corners)
	}
	f := &form{sides: make([]side, len(corners))}
	for i, start := range corners {
		along := corners[(i+1)%len(corners)].Sub(start).Unit()
		f.sides[i] = side{start, geom.V(along.Y+0, 0-along.X)} // never minus zero
		if slices.ContainsFunc(corners, func(c geom.Vec) bool { return c.Sub(start).Dot(f.sides[i].normal) > slack(c) }) {
			return Shape{}, errors.New("collision: the polygon is not convex; Split cuts it into some that are")
		}
	}
	f.bounds = boundsOf(f.sides)
	return Shape{form: f}, nil
}

func checkCorners(corners []geom.Vec) error {
	for _, c := range corners {
		if !inRange(c.Scale(4)) { // so that its size is in range at any angle
			return fmt.Errorf("collision: a corner is at %v; each coordinate must be from %g to %g", c, -MaxCoordinate/4, MaxCoordinate/4)
		}
	}
	return nil
}

// straightened returns the corners of a closed outline at which it really turns.
func straightened(corners []geom.Vec) []geom.Vec {
	straight := func(a, b, c geom.Vec) bool {
		return math.Abs(b.Sub(a).Cross(c.Sub(b))) <= float64(skin/16*(b.Sub(a).Len()+c.Sub(b).Len()))
	}
	kept := make([]geom.Vec, 0, len(corners))
	for _, c := range corners {
		for len(kept) >= 2 && straight(kept[len(kept)-2], kept[len(kept)-1], c) {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, c)
	}
	for n := len(kept); n >= 3; n = len(kept) {
		switch {
		case straight(kept[n-2], kept[n-1], kept[0]):
			kept = kept[:n-1]
		case straight(kept[n-1], kept[0], kept[1]):
			kept = kept[1:]
		default:
			return kept
		}
	}
	return kept
}

// Turned returns s rotated clockwise about its position, by an angle in radians. The angle
// is measured from the original shape, so a second call replaces the angle of the first.
// It does not allocate. The sides of a turned box are rounded to float32.
func (s Shape) Turned(angle float64) Shape {
	switch {
	case s.angular():
		s.half.Y = angle
	case s.form == nil && angle != 0 && s.half != (geom.Vec{}) && s.valid():
		x, y := math.Float32bits(float32(math.Abs(s.half.X))), math.Float32bits(float32(math.Abs(s.half.Y)))
		return Shape{geom.V(math.Float64frombits(uint64(x)<<32|uint64(y)), angle), &square}
	}
	return s
}

// angular reports whether s is a polygon or a turned box.
func (s Shape) angular() bool { return s.form != nil && s.form != &disc }

// stretch returns half the sides of a turned box.
func (s Shape) stretch() geom.Vec {
	both := math.Float64bits(s.half.X)
	return geom.V(float64(math.Float32frombits(uint32(both>>32))), float64(math.Float32frombits(uint32(both))))
}

// AppendCorners appends the corners of a polygon or a box that is at pos, clockwise.
// A circle has none.
func (s Shape) AppendCorners(corners []geom.Vec, pos geom.Vec) []geom.Vec {
	if s.form != &disc {
		var room [MaxCorners]side
		for _, e := range s.outline(room[:]) {
			corners = append(corners, pos.Add(e.start))
		}
	}
	return corners
}

// outline writes the sides of s at the start of room. Those of a circle are its centre's.
func (s Shape) outline(room []side) []side {
	if !s.angular() {
		if s.form == &disc {
			return boxOutline(room, geom.Vec{})
		}
		return boxOutline(room, s.half)
	}
	if s.form == &square {
		room = boxOutline(room, s.stretch())
	} else {
		room = room[:copy(room, s.form.sides)]
	}
	if angle := s.half.Y; angle != 0 {
		sin, cos := geom.Sincos(angle)
		x, y := geom.V(cos, -sin), geom.V(sin, cos)
		for i, e := range room {
			room[i] = side{geom.V(e.start.Dot(x), e.start.Dot(y)), geom.V(e.normal.Dot(x), e.normal.Dot(y))}
		}
	}
	return room
}

func boxOutline(room []side, half geom.Vec) []side {
	for i, e := range square.sides {
		room[i] = side{e.start.Mul(half), e.normal}
	}
	return room[:len(square.sides)]
}

// angularBounds returns the rectangle that an angular shape fills at the origin.
func (s Shape) angularBounds() geom.Rect {
	if s.half.Y == 0 && s.form != &square {
		return s.form.bounds
	}
	var room [MaxCorners]side
	return boundsOf(s.outline(room[:]))
}

func boundsOf(sides []side) geom.Rect {
	r := geom.Rect{Min: sides[0].start, Max: sides[0].start}
	for _, e := range sides[1:] {
		r.Min, r.Max = geom.V(min(r.Min.X, e.start.X), min(r.Min.Y, e.start.Y)), geom.V(max(r.Max.X, e.start.X), max(r.Max.Y, e.start.Y))
	}
	return r
}
