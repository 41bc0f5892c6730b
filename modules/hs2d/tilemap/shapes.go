package tilemap

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// objectParts returns what an object collides as, in its layer's coordinates.
func objectParts(o *tiled.Object, rule Rule) ([]collision.Part, error) {
	t := o.Tile
	if !collides(o) || t != nil && t.Image == nil {
		return nil, nil
	}
	if t == nil {
		t = &tiled.Tile{Tileset: &tiled.Tileset{}, Class: o.Class, Properties: o.Properties}
	}
	kind := rule(o.Layer, t)
	if own, _ := mark(o.Class, o.Properties); kind == collision.Empty && o.Tile != nil && own != Marked(&tiled.Layer{}, t) {
		kind = own
	}
	oneWay := isOneWay(o, kind == collision.OneWay || kind == collision.Shaped && Marked(o.Layer, t) == collision.OneWay)
	switch {
	case kind == collision.Empty:
		return nil, nil
	case o.Tile == nil:
		return shapeParts(o, oneWay, func(p geom.Vec) geom.Vec { return p })
	}
	at := placing{t, o.Flip, place(t, o.Flip, objectBox(o)), o}
	if kind == collision.Shaped && len(t.Shapes) > 0 {
		return at.parts(oneWay)
	}
	return shapeParts(&tiled.Object{Size: vec(t.Src.Size())}, oneWay, at.point)
}

// placing is how a tile is drawn: flipped, over a rectangle, and then turned with its object.
type placing struct {
	tile   *tiled.Tile
	flip   tiled.GID
	over   geom.Rect
	object *tiled.Object // nil in a cell
}

// point returns where a point of the tile's picture is drawn.
func (at placing) point(p geom.Vec) geom.Vec {
	size := vec(at.tile.Src.Size())
	p = geom.V(p.X/size.X, p.Y/size.Y)
	if at.flip&tiled.FlipDiagonal != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if at.flip&tiled.FlipX != 0 {
		p.X = 1 - p.X
	}
	if at.flip&tiled.FlipY != 0 {
		p.Y = 1 - p.Y
	}
	if p = at.over.Min.Add(p.Mul(at.over.Size())); at.object != nil {
		p = p.Sub(at.object.Pos).Rotate(at.object.Rotation).Add(at.object.Pos)
	}
	return p
}

// parts returns the tile's shapes. A corner that is under half a pixel from an edge of
// the tile was meant to be on it.
func (at placing) parts(oneWay bool) (all []collision.Part, err error) {
	size := vec(at.tile.Src.Size())
	snap := func(x, edge float64) float64 {
		for _, to := range [...]float64{0, edge} {
			if math.Abs(x-to) < min(0.5, edge/16) {
				return to
			}
		}
		return x
	}
	snapped := func(p geom.Vec) geom.Vec { return at.point(geom.V(snap(p.X, size.X), snap(p.Y, size.Y))) }
	for _, o := range at.tile.Shapes {
		if !collides(o) {
			continue
		}
		move := snapped
		if o.Shape == tiled.Ellipse || o.Shape == tiled.Capsule {
			move = at.point
		}
		parts, err := shapeParts(o, isOneWay(o, oneWay), move)
		if err != nil {
			return nil, err
		}
		all = append(all, parts...)
	}
	return all, nil
}

// shapeParts returns the convex parts of a shape whose every point is moved by a function.
func shapeParts(o *tiled.Object, oneWay bool, move func(geom.Vec) geom.Vec) (parts []collision.Part, err error) {
	const fine = 1 << 16 // so that a right angle leaves no crumbs
	var points []geom.Vec
	for _, p := range outlineOf(o) {
		points = append(points, move(p.Rotate(o.Rotation).Add(o.Pos)).Scale(fine).Round().Scale(1.0/fine))
	}
	if len(points) == 0 {
		return nil, nil
	}
	if shape, pos, ok := simpleShape(o, points); ok {
		return []collision.Part{{Shape: shape, Pos: pos, OneWay: oneWay}}, shape.Check()
	}
	var shapes []collision.Shape
	if o.Shape != tiled.Polyline || o.Points[0].Sub(o.Points[len(o.Points)-1]).Len() < 1 {
		shapes, err = collision.Split(points...)
	}
	for i, isLine := 1, len(shapes) == 0; isLine && i < len(points) && err == nil; i++ {
		a, b, thickness := points[i-1], points[i], geom.V(0, 1.0/64)
		if math.Abs(b.X-a.X) < math.Abs(b.Y-a.Y) {
			thickness = geom.V(thickness.Y, 0)
		}
		var strip []collision.Shape
		strip, err = collision.Split(a, b, b.Add(thickness), a.Add(thickness))
		shapes = append(shapes, strip...)
	}
	for _, shape := range shapes {
		parts = append(parts, collision.Part{Shape: shape, OneWay: oneWay})
	}
	return parts, err
}

// simpleShape returns the upright box or the circle that an object has come out as, if it has.
func simpleShape(o *tiled.Object, points []geom.Vec) (shape collision.Shape, pos geom.Vec, ok bool) {
	if o.Points != nil {
		return shape, pos, false
	}
	across := points[len(points)/2].Sub(points[0])
	pos, ok = points[0].Add(across.Scale(0.5)), true
	switch o.Shape {
	case tiled.Rectangle:
		upright := points[1] == geom.V(points[2].X, points[0].Y) || points[1] == geom.V(points[0].X, points[2].Y)
		return collision.Box(math.Abs(across.X), math.Abs(across.Y)), pos, upright && across.X != 0 && across.Y != 0
	case tiled.Ellipse:
		radius := float64(across.Len() / 2)
		for _, p := range points {
			ok = ok && math.Abs(p.Sub(pos).Len()-radius) < radius/100
		}
		return collision.Circle(radius), pos, ok
	}
	return shape, pos, false
}

// outlineOf returns the corners of a shape from its Pos, before its rotation. Curves get
// as many as a polygon can have.
func outlineOf(o *tiled.Object) (points []geom.Vec) {
	points = uprightOutlineOf(o)
	if len(o.Points) != 4 || o.Shape == tiled.Polygon || o.Shape == tiled.Polyline {
		return points
	}
	if o.Shape == tiled.Rectangle || o.Size.X == 0 || o.Size.Y == 0 {
		return o.Points
	}
	for i, p := range points { // into the slanted box of an isometric map
		points[i] = o.Points[1].Scale(p.X / o.Size.X).Add(o.Points[3].Scale(p.Y / o.Size.Y))
	}
	return points
}

func uprightOutlineOf(o *tiled.Object) (points []geom.Vec) {
	const corners = collision.MaxCorners
	half := o.Size.Scale(0.5)
	switch o.Shape {
	case tiled.Rectangle:
		return cornersOf(geom.Rect{Max: o.Size})
	case tiled.Ellipse:
		for i := range corners {
			points = append(points, geom.Polar(float64(i)*(2*math.Pi/corners), 1).Mul(half).Add(half))
		}
		return points
	case tiled.Capsule:
		radius, start := min(half.X, half.Y), 0.0
		if half.X > half.Y {
			start = -math.Pi / 2
		}
		for i := range corners / 2 {
			points = append(points, geom.Polar(start+float64(float64(i)*(math.Pi/(corners/2-1))), radius).Add(o.Size).Sub(geom.V(radius, radius)))
		}
		for _, p := range points {
			points = append(points, o.Size.Sub(p))
		}
		return points
	}
	return o.Points
}

func cornersOf(r geom.Rect) []geom.Vec {
	return []geom.Vec{r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y)}
}
