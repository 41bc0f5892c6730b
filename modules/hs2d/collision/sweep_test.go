package collision_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func TestShapesThatOnlyTouchDoNotOverlap(t *testing.T) {
	box, circle := collision.Box(10, 10), collision.Circle(5)
	for _, c := range []struct {
		a, b  collision.Shape
		touch geom.Vec
	}{
		{box, box, geom.V(10, 3)},
		{circle, circle, geom.V(6, 8)},
		{circle, box, geom.V(8, -9)},
		{box, circle, geom.V(0, 10)},
		{collision.Shape{}, circle, geom.V(-3, 4)},
	} {
		assert.False(t, collision.Overlaps(c.a, c.touch, c.b, geom.Vec{}), c)
		assert.True(t, collision.Overlaps(c.a, c.touch.Scale(0.999), c.b, geom.Vec{}), c)
	}
}

func TestSweepAgreesWithSmallSteps(t *testing.T) {
	s, hits := newScatter(0), 0
	s.sizes, s.whole = 3, false
	for range 5000 {
		a, b, from, delta := s.shape(), s.shape(), s.vec(geom.V(50, 50)), s.vec(geom.V(150, 150))
		overlaps := func(p geom.Vec) bool { return collision.Overlaps(a, p, b, geom.Vec{}) }
		c, ok := collision.Sweep(a, from, delta, b, geom.Vec{})
		if push, inside := collision.Separate(a, from, b, geom.Vec{}); inside {
			require.True(t, ok && c.Time == 0)
			require.True(t, overlaps(from.Add(push.Scale(0.999))) && !overlaps(from.Add(push.Scale(1.001))))
			continue
		}
		for time := 0.0; time < 1 && (!ok || time < c.Time); time += 0.005 {
			require.False(t, overlaps(from.Add(delta.Scale(time))))
		}
		if ok {
			hits++
			require.InDelta(t, 1, c.Normal.Len(), 1e-9)
			require.True(t, overlaps(c.At.Sub(c.Normal.Scale(1e-6))) && !overlaps(c.At.Add(c.Normal.Scale(1e-6))))
			bounce := delta.Sub(c.Normal.Scale(2 * delta.Dot(c.Normal)))
			_, stuck := collision.Sweep(a, c.At, bounce, b, geom.Vec{})
			require.False(t, stuck)
			again, _ := collision.Sweep(a, c.At, delta, b, geom.Vec{})
			require.InDelta(t, 0, again.Normal.Sub(c.Normal).Len()+again.Time, 1e-6)
		}
	}
	assert.Greater(t, hits, 200)
}

func TestRayCannotSlipBetweenTwoWalls(t *testing.T) {
	wall := collision.Box(16, 16)
	w, _ := newWorld(t, 2, body{Pos: geom.V(40, 8), Shape: wall, Layer: 1}, body{Pos: geom.V(40, 24), Shape: wall, Layer: 1})
	want := collision.Contact{Time: 0.5, Normal: geom.V(-1, 0), At: geom.V(32, 16)}
	hit, _ := w.Raycast(geom.V(0, 16), geom.V(64, 0), 1)
	assert.Equal(t, want, hit.Contact)
	tile, _ := collision.SweepTiles(level("..#", "..#"), collision.Shape{}, geom.V(0, 16), geom.V(64, 0))
	assert.Equal(t, want, tile.Contact)
}
