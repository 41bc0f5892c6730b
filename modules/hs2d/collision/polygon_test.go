package collision_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func corners(xy ...float64) (points []geom.Vec) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, geom.V(xy[i], xy[i+1]))
	}
	return points
}

func polygon(xy ...float64) collision.Shape {
	s, err := collision.Polygon(corners(xy...)...)
	if err != nil {
		panic(err)
	}
	return s
}

func spread(r *rand.Rand, reach float64) geom.Vec {
	return geom.V(r.Float64()*2-1, r.Float64()*2-1).Scale(reach)
}

// anyShape returns a shape of any kind, up to twice a size across.
func anyShape(r *rand.Rand, size float64) collision.Shape {
	box := collision.Box(size*(0.1+r.Float64()), size*(0.1+r.Float64()))
	switch r.IntN(5) {
	case 0:
		return box
	case 1:
		return collision.Circle(box.Size().X / 2)
	case 2:
		return box.Turned(r.Float64() * 7)
	}
	var points []geom.Vec
	for i, n, middle := 0, 3+r.IntN(6), spread(r, size/3); i < n; i++ {
		points = append(points, geom.Polar((float64(i)+r.Float64()*0.8)*2*math.Pi/float64(n), 0.6).Mul(box.Size()).Add(middle))
	}
	s, _ := collision.Polygon(points...)
	return s.Turned(float64(r.IntN(3)))
}

// gap is the distance between two shapes, or 0 or less if they overlap, the slow way.
func gap(a collision.Shape, aPos geom.Vec, b collision.Shape, bPos geom.Vec) float64 {
	outline := func(s collision.Shape, pos geom.Vec) []geom.Vec {
		if s.Radius() > 0 {
			return []geom.Vec{pos}
		}
		return s.AppendCorners(nil, pos)
	}
	least := math.Inf(1)
	p, q := outline(a, aPos), outline(b, bPos)
	for range 2 {
		for k, point := range p {
			inside, next := len(q) > 1, p[(k+1)%len(p)]
			for i, start := range q {
				edge := q[(i+1)%len(q)].Sub(start)
				along := geom.Clamp(point.Sub(start).Dot(edge)/max(edge.Dot(edge), 1e-30), 0, 1)
				least = min(least, point.Sub(start.Add(edge.Scale(along))).Len())
				inside = inside && edge.Cross(point.Sub(start)) > 0
				own := next.Sub(point)
				if edge.Cross(point.Sub(start))*edge.Cross(next.Sub(start)) < 0 && own.Cross(start.Sub(point))*own.Cross(start.Add(edge).Sub(point)) < 0 {
					return -1
				}
			}
			if inside {
				return -1
			}
		}
		p, q = q, p
	}
	return least - a.Radius() - b.Radius()
}

func TestPolygonsMakeNoShapeLarger(t *testing.T) {
	assert.LessOrEqual(t, unsafe.Sizeof(collision.Shape{}), uintptr(24))
}

func TestAPolygonIsCheckedAndTidied(t *testing.T) {
	untidy := polygon(0, 0, 0, 4, 0, 4, 3, 4, 6, 4, 0, 0)
	assert.ElementsMatch(t, corners(1, 1, 1, 5, 7, 5), untidy.AppendCorners(nil, geom.V(1, 1)))
	assert.Equal(t, geom.XYWH(1, 1, 6, 4), untidy.Bounds(geom.V(1, 1)))
	assert.InDelta(t, 6, untidy.Turned(1).Turned(math.Pi/2).Size().Y, 1e-9)
	assert.Equal(t, collision.Box(2, 3), collision.Box(2, 3).Turned(0))
	assert.Equal(t, "Box(2, 3).Turned(0.5)", collision.Box(2, 3).Turned(0.5).String())
	require.ErrorContains(t, untidy.Turned(math.NaN()).Check(), "its angle")
	require.ErrorContains(t, collision.Box(-1, 1).Turned(1).Check(), "its width")

	var ring, star []geom.Vec
	for i := range 17 {
		ring = append(ring, geom.Polar(float64(i)*2*math.Pi/17, 9))
		star = append(star, geom.Polar(float64(i)*4*math.Pi/5, 9))
	}
	for _, c := range []struct {
		want   string
		points []geom.Vec
	}{
		{"three corners", nil}, {"three corners", corners(0, 0, 1, 1, 2, 2)}, {"17 corners", ring}, {"not convex", star[:5]},
		{"not convex", corners(0, 0, 4, 0, 1, 1, 0, 4)}, {"a corner is at", corners(0, 0, 1, 0, math.NaN(), 1)},
	} {
		_, err := collision.Polygon(c.points...)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestShapesOfEveryKindOverlapSeparateAndSweepAsDistancesSay(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	hits := 0
	for i := range 3000 {
		a, b, from, at, delta := anyShape(r, 10), anyShape(r, 10), spread(r, 14), spread(r, 2), spread(r, 40)
		inside := gap(a, from, b, at) < 0
		require.Equal(t, inside, collision.Overlaps(a, from, b, at), i)
		contact, hit := collision.Sweep(a, from, delta, b, at)
		if out, _ := collision.Separate(a, from, b, at); inside {
			require.True(t, hit && contact.Time == 0, i)
			require.InDelta(t, 0, gap(a, from.Add(out.Scale(1+1e-6)), b, at), 1e-4, i)
			require.Negative(t, gap(a, from.Add(geom.Polar(r.Float64()*7, 0.99*out.Len())), b, at), i)
			continue
		}
		if hit {
			hits++
			require.InDelta(t, 0.01, gap(a, contact.At.Add(contact.Normal.Scale(0.01)), b, at), 1e-4, i)
			delta = delta.Scale(contact.Time)
		}
		for part := 0.0; part < 0.99; part += 0.1 {
			if gap(a, from.Add(delta.Scale(part)), b, at) < 0 {
				t.Fatal("it passed through", i)
			}
		}
	}
	assert.Greater(t, hits, 200)
}

func TestAWorldFindsPolygonsAsTwoShapesDo(t *testing.T) {
	for _, room := range []float64{80, 9} { // the second has more pairs than the world can list
		r := rand.New(rand.NewPCG(3, 4))
		w, err := collision.NewWorld[int](60)
		require.NoError(t, err)
		var bodies []collision.Body[int]
		for i := range 60 {
			b := collision.Body[int]{Pos: spread(r, room), Shape: anyShape(r, 12), Layer: 1, Mask: 1, Value: i}
			h, _ := w.Add(b)
			b.Shape = anyShape(r, 12)
			require.NoError(t, w.Reshape(h, b.Shape, 1, 1))
			got, _ := w.Get(h)
			require.Equal(t, b, got)
			bodies = append(bodies, b)
		}
		var want, got [][2]int
		for i, a := range bodies {
			var near, found []int
			first, delta, from := math.Inf(1), spread(r, 90), spread(r, 90)
			for j, b := range bodies {
				if collision.Overlaps(a.Shape, a.Pos, b.Shape, b.Pos) {
					if near = append(near, j); j > i {
						want = append(want, [2]int{i, j})
					}
				}
				if c, ok := collision.Sweep(a.Shape, from, delta, b.Shape, b.Pos); ok {
					first = min(first, c.Time)
				}
			}
			for b := range w.Overlapping(a.Shape, a.Pos, 1) {
				found = append(found, b.Value)
			}
			require.Equal(t, near, found)
			hit, ok := w.Sweep(a.Shape, from, delta, 1)
			require.True(t, ok == (first <= 1) && (!ok || hit.Time == first))
		}
		for a, b := range w.Pairs() {
			got = append(got, [2]int{a.Value, b.Value})
		}
		assert.Equal(t, want, got)
		assert.Zero(t, alloctest.Count(func() {
			for a := range w.Pairs() {
				_ = w.Reshape(a.Handle, a.Shape.Turned(2), 1, 1)
				w.Sweep(a.Shape, a.Pos, a.Pos, 1)
			}
		}))
	}
}

func TestAFastBodyMeetsATurnedBoxAndNotItsBounds(t *testing.T) {
	for move, want := range map[[2]geom.Vec]int{
		{geom.V(10, -10), geom.V(-10, 10)}: 1, // across it, within its bounds all the way
		{geom.V(10, -10), geom.V(-90, 90)}: 1,
		{geom.V(-60, -80), geom.V(80, 60)}: 0, // beside it
	} {
		w, _ := collision.NewWorld[int](2)
		_, _ = w.Add(collision.Body[int]{Shape: collision.Box(100, 1).Turned(math.Pi / 4), Layer: 1})
		shot, _ := w.Add(collision.Body[int]{Shape: collision.Circle(1), Layer: 2, Mask: 1})
		require.NoError(t, w.Travel(shot, move[1], move[1].Sub(move[0])))
		pairs := 0
		for range w.Pairs() {
			pairs++
		}
		assert.Equal(t, want, pairs, move)
	}
}
