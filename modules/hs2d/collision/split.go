package collision

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// maxOutline is the most corners that [Split] takes, counting each place where the
// outline crosses itself as one.
const maxOutline = 2048

// Split cuts a closed outline into convex polygons, which keep the outline's coordinates.
// The outline may be concave and may cross itself; an area that it encloses twice is a
// hole. An outline with no area gives no polygons. It may have 2,048 corners, counting
// each place where it crosses itself as one.
func Split(outline ...geom.Vec) ([]Shape, error) {
	if err := checkCorners(outline); err != nil {
		return nil, err
	}
	if whole, err := Polygon(outline...); err == nil {
		return []Shape{whole}, nil
	}
	cuts, err := cutsOf(outline)
	if err != nil {
		return nil, err
	}
	// Between two cuts the outline is some trapezoids. Each extends a piece that has
	// come as far as its left side, if that stays convex.
	var pieces []piece
	var open, next []int
	for i := 1; i < len(cuts); i++ {
		edges := edgesAcross(outline, cuts[i-1], cuts[i])
		for ; len(edges) >= 2; edges = edges[2:] {
			top, bottom := edges[0], edges[1]
			at := slices.IndexFunc(open, func(p int) bool { return pieces[p].extend(top, bottom) })
			if at >= 0 {
				next = append(next, open[at])
				continue
			}
			if shape, err := Polygon(top[0], top[1], bottom[1], bottom[0]); err == nil {
				next = append(next, len(pieces))
				pieces = append(pieces, piece{shape, []geom.Vec{top[1], top[0], bottom[0], bottom[1]}})
			}
		}
		open, next = next, open[:0]
	}
	shapes := make([]Shape, len(pieces))
	for i, p := range pieces {
		shapes[i] = p.shape
	}
	return shapes, nil
}

// piece is a polygon that is growing to the right.
type piece struct {
	shape   Shape
	corners []geom.Vec // from the top of its right side round to the bottom of that
}

func (p *piece) extend(top, bottom [2]geom.Vec) bool {
	first, last := p.corners[0], p.corners[len(p.corners)-1]
	if first.Sub(top[0]).Len() > skin/16 || last.Sub(bottom[0]).Len() > skin/16 {
		return false
	}
	corners := slices.Concat(top[1:], p.corners, bottom[1:])
	shape, err := Polygon(corners...)
	if err == nil {
		p.shape, p.corners = shape, corners
	}
	return err == nil
}

// cutsOf returns each x at which an outline has a corner or crosses itself, in order.
func cutsOf(outline []geom.Vec) (cuts []float64, err error) {
	for i, a := range outline {
		cuts = append(cuts, a.X)
		ab := outline[(i+1)%len(outline)].Sub(a)
		for j, c := range outline[:i] {
			cd := outline[j+1].Sub(c)
			if t, u := c.Sub(a).Cross(cd)/ab.Cross(cd), c.Sub(a).Cross(ab)/ab.Cross(cd); t > 0 && t < 1 && u > 0 && u < 1 {
				cuts = append(cuts, a.X+float64(ab.X*t))
			}
		}
		if max(len(cuts), len(outline)) > maxOutline {
			return nil, fmt.Errorf("collision: the outline has more than %d corners and crossings", maxOutline)
		}
	}
	slices.Sort(cuts)
	return slices.Compact(cuts), nil
}

// edgesAcross returns the stretches of an outline between two cuts, from the top down.
func edgesAcross(outline []geom.Vec, left, right float64) (edges [][2]geom.Vec) {
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		if a.X > b.X {
			a, b = b, a
		}
		at := func(x float64) geom.Vec {
			if x == b.X {
				return b
			}
			return geom.V(x, a.Y+(b.Y-a.Y)*(x-a.X)/(b.X-a.X))
		}
		if a.X <= left && b.X >= right {
			edges = append(edges, [2]geom.Vec{at(left), at(right)})
		}
	}
	slices.SortStableFunc(edges, func(a, b [2]geom.Vec) int { return cmp.Compare(a[0].Y+a[1].Y, b[0].Y+b[1].Y) })
	return edges
}
