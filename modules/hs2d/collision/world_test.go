package collision_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

type (
	world = collision.World[int]
	body  = collision.Body[int]
)

func newWorld(t testing.TB, capacity int, bodies ...body) (w *world, handles []collision.Handle) {
	w, err := collision.NewWorld[int](capacity)
	require.NoError(t, err)
	for _, b := range bodies {
		h, err := w.Add(b)
		require.NoError(t, err)
		handles = append(handles, h)
	}
	return w, handles
}

// scatter makes random bodies, of a character that depends on the seed: sparse
// or crowded, alike or unlike, near or far, on whole pixels or not.
type scatter struct {
	*rand.Rand
	origin, area geom.Vec
	sizes        float64
	whole        bool
	layers       uint32
}

func newScatter(seed uint64) scatter {
	r := rand.New(rand.NewPCG(seed, 1))
	pick := func(of ...float64) float64 { return of[r.IntN(len(of))] }
	return scatter{
		r, geom.V(pick(0, -500, 1e9), pick(0, -9e11)), geom.V(pick(20, 300, 5000), pick(0, 300, 5000)),
		pick(0, 2, 9), r.IntN(2) == 0, uint32(pick(2, 8)),
	}
}

func (s scatter) vec(size geom.Vec) geom.Vec {
	v := geom.V(s.Float64()-0.5, s.Float64()-0.5).Mul(size)
	if s.whole {
		return v.Round()
	}
	return v
}

func (s scatter) pos() geom.Vec {
	if s.IntN(200) == 0 {
		return s.vec(geom.V(1e10, 1e10))
	}
	return s.origin.Add(s.vec(s.area))
}

func (s scatter) shape() collision.Shape {
	size := func() float64 { return math.Round(4 * math.Exp2(s.sizes*s.Float64()*s.Float64())) }
	return [...]collision.Shape{{}, collision.Circle(size()), collision.Circle(size()), collision.Box(size(), size())}[s.IntN(4)]
}

func (s scatter) mask() collision.Layers { return collision.Layers(s.Uint32N(s.layers)) }

func (s scatter) body() body {
	return body{Pos: s.pos(), Shape: s.shape(), Layer: s.mask(), Mask: s.mask(), Value: s.Int()}
}

func pairsOf(w *world) (pairs [][2]collision.Handle) {
	for a, b := range w.Pairs() {
		pairs = append(pairs, [2]collision.Handle{a.Handle, b.Handle})
	}
	return pairs
}

func pairsByBruteForce(w *world) (pairs [][2]collision.Handle) {
	all := slices.Collect(w.All())
	for i, a := range all {
		for _, b := range all[i+1:] {
			switch {
			case !collision.Overlaps(a.Shape, a.Pos, b.Shape, b.Pos):
			case a.Mask&b.Layer != 0:
				pairs = append(pairs, [2]collision.Handle{a.Handle, b.Handle})
			case b.Mask&a.Layer != 0:
				pairs = append(pairs, [2]collision.Handle{b.Handle, a.Handle})
			}
		}
	}
	return pairs
}

func checkQueries(t *testing.T, w *world, s scatter) {
	shape, from, delta, mask := s.shape(), s.pos(), s.vec(s.area.Scale(2*s.Float64())), s.mask()
	var (
		overlapping []collision.Found[int]
		first       collision.Hit[int]
	)
	for b := range w.All() {
		if b.Layer&mask == 0 {
			continue
		}
		if collision.Overlaps(shape, from, b.Shape, b.Pos) {
			overlapping = append(overlapping, b)
		}
		if c, ok := collision.Sweep(shape, from, delta, b.Shape, b.Pos); ok && (first.Handle == 0 || c.Time < first.Time) {
			first = collision.Hit[int]{Found: b, Contact: c}
		}
	}
	require.Equal(t, overlapping, slices.Collect(w.Overlapping(shape, from, mask)))
	hit, _ := w.Sweep(shape, from, delta, mask)
	require.Equal(t, first, hit)
}

func TestWorldAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(120) {
		s := newScatter(seed)
		capacity := []int{1, 5, 40, 400}[seed%4]
		w, _ := newWorld(t, capacity)
		handles := make([]collision.Handle, capacity)
		for range 3 {
			for i, h := range handles {
				var err error
				switch _, alive := w.Get(h); {
				case !alive:
					handles[i], err = w.Add(s.body())
				case s.IntN(5) == 0:
					w.Remove(h)
				case s.IntN(4) == 0:
					err = w.Set(h, s.body())
				default:
					err = w.Move(h, s.pos())
				}
				require.NoError(t, err)
				if s.IntN(20) == 0 {
					checkQueries(t, w, s)
				}
			}
			require.True(t, slices.Equal(pairsByBruteForce(w), pairsOf(w)), "seed %d", seed)
			for range 10 {
				checkQueries(t, w, s)
			}
		}
	}
}

func TestEightCollisionsComeInTheSameOrderEveryTime(t *testing.T) {
	for range 100 {
		bodies := []body{{Shape: collision.Circle(10), Mask: 1}}
		for i := range 8 {
			bodies = append(bodies, body{Pos: geom.Polar(float64(5*i), 9), Shape: collision.Box(2, 2), Layer: 1, Value: i})
		}
		w, _ := newWorld(t, 9, bodies...)
		var order []int
		for _, b := range w.Pairs() {
			order = append(order, b.Value)
		}
		require.Equal(t, []int{0, 1, 2, 3, 4, 5, 6, 7}, order)
	}
}

func TestLoopOverPairsMayChangeTheWorld(t *testing.T) {
	for _, capacity := range []int{20, 200} { // with and without room to list the pairs
		ball := body{Shape: collision.Circle(1), Layer: 1, Mask: 1}
		w, handles := newWorld(t, capacity, slices.Repeat([]body{ball}, 20)...)
		var seen []collision.Handle
		for a, b := range w.Pairs() {
			seen = append(seen, a.Handle, b.Handle)
			w.Remove(a.Handle)
			w.Remove(b.Handle)
			_, err := w.Add(ball)
			require.NoError(t, err)
			for other := range w.Overlapping(ball.Shape, ball.Pos, 1) {
				require.NoError(t, w.Move(other.Handle, geom.V(100, 0)))
			}
		}
		assert.Equal(t, handles, seen)
		assert.Len(t, pairsOf(w), 45)
	}
}

func TestQueriesAndPairsNest(t *testing.T) {
	w, _ := newWorld(t, 3, slices.Repeat([]body{{Shape: collision.Circle(1), Layer: 1, Mask: 1}}, 3)...)
	var count func(depth int) int
	count = func(depth int) (n int) {
		if depth == 0 {
			return 1
		}
		for range w.Overlapping(collision.Shape{}, geom.Vec{}, 1) {
			n += count(depth - 1)
		}
		return n
	}
	assert.Equal(t, 729, count(6))
	var outer [][2]collision.Handle
	for a, b := range w.Pairs() {
		outer = append(outer, [2]collision.Handle{a.Handle, b.Handle})
		assert.Len(t, pairsOf(w), 3)
	}
	assert.Equal(t, pairsOf(w), outer)
}

func TestQueriesBetweenMovesAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(40) {
		s := newScatter(seed)
		w, _ := newWorld(t, 150)
		handles := make([]collision.Handle, 150)
		for step := range 900 {
			h := &handles[s.IntN(len(handles))]
			var err error
			switch b, alive := w.Get(*h); {
			case !alive:
				*h, err = w.Add(s.body())
			case step%9 == 0:
				w.Remove(*h)
			case step%9 == 1:
				err = w.Set(*h, s.body())
			case step%9 == 2:
				err = w.Move(*h, s.pos())
			default:
				err = w.Move(*h, b.Pos.Add(s.vec(geom.V(30, 30))))
			}
			require.NoError(t, err)
			if step%3 == 0 {
				checkQueries(t, w, s)
			}
		}
		require.True(t, slices.Equal(pairsByBruteForce(w), pairsOf(w)), "seed %d", seed)
	}
}

func TestHundredsOfKindsOfBodyAgreeWithBruteForce(t *testing.T) {
	s, bodies := newScatter(1), make([]body, 700)
	s.origin, s.area, s.layers = geom.Vec{}, geom.V(900, 900), math.MaxUint32
	for i := range bodies {
		size := func() float64 { return math.Exp2(float64(s.IntN(30) - 21)) }
		bodies[i] = body{Pos: s.pos(), Shape: collision.Box(size(), size()), Layer: 1 << (i % 32), Mask: s.mask()}
	}
	w, _ := newWorld(t, len(bodies), bodies...)
	require.NotEmpty(t, pairsOf(w))
	require.Equal(t, pairsByBruteForce(w), pairsOf(w))
	for range 50 {
		checkQueries(t, w, s)
	}
}

func TestFastBulletHitsAThinWallOnce(t *testing.T) {
	for start := range 50 {
		pos, step, hits := geom.V(float64(start), 0), geom.V(3000.0/60, 0), 0
		w, h := newWorld(t, 2,
			body{Pos: pos, Shape: collision.Box(2, 2), Layer: 1, Mask: 1},
			body{Pos: geom.V(300, 0), Shape: collision.Box(4, 100), Layer: 1})
		for range 20 {
			if hit, ok := w.Cast(h[0], step); ok {
				hits++
				assert.Equal(t, geom.V(-1, 0), hit.Normal)
				assert.InDelta(t, 297, hit.At.X, 1e-9)
				w.Remove(h[0])
			}
			pos = pos.Add(step)
			_ = w.Move(h[0], pos)
		}
		assert.Equal(t, 1, hits)
	}
}

func TestBadInputIsNamedAndChangesNothing(t *testing.T) {
	good := body{Shape: collision.Circle(1), Layer: 1}
	w, h := newWorld(t, 1, good)
	for _, bad := range []float64{math.NaN(), math.Inf(1), -2e12} {
		require.ErrorContains(t, w.Move(h[0], geom.V(0, bad)), "Pos is")
		require.ErrorContains(t, w.Set(h[0], body{Shape: collision.Circle(bad)}), "Shape is Circle(")
		_, err := w.Add(body{Shape: collision.Box(1, bad)})
		require.ErrorContains(t, err, "Shape is Box(1, ")
		_, hit := w.Raycast(geom.Vec{}, geom.V(bad, 0), collision.AllLayers)
		assert.False(t, hit)
		assert.Empty(t, slices.Collect(w.Overlapping(collision.Circle(bad), geom.Vec{}, 1)))
	}
	got, _ := w.Get(h[0])
	assert.Equal(t, good, got)
	_, err := collision.NewWorld[int](-1)
	require.ErrorContains(t, err, "capacity")
}

func TestFullWorldAndStaleHandlesAreRefused(t *testing.T) {
	w, h := newWorld(t, 1, body{})
	_, err := w.Add(body{})
	require.ErrorIs(t, err, collision.ErrFull)
	assert.Equal(t, 1, w.Gauge().Stats().Refused)
	w.Clear()
	_, err = w.Add(body{Shape: collision.Circle(2)})
	require.NoError(t, err)
	assert.False(t, w.Remove(h[0]))
	require.ErrorIs(t, w.Move(h[0], geom.V(1, 1)), collision.ErrStale)
	require.ErrorIs(t, w.Set(h[0], body{}), collision.ErrStale)
	var shapes []geom.Rect
	for b := range w.All() {
		shapes = append(shapes, b.Shape.Bounds(b.Pos))
	}
	assert.Equal(t, []geom.Rect{geom.XYWH(-2, -2, 4, 4)}, shapes)
}

func TestNothingAllocates(t *testing.T) {
	grid, found := level("....", "####"), 0
	w, _ := newWorld(t, 200)
	scatters := []scatter{newScatter(1), newScatter(2), newScatter(3)}
	scatters[0].area = geom.V(5, 5)
	assert.Zero(t, alloctest.Count(func() {
		for _, s := range scatters {
			w.Clear()
			for range 200 {
				h, _ := w.Add(s.body())
				_ = w.Move(h, s.pos())
				w.Cast(h, geom.V(50, 50))
				for range w.Overlapping(s.shape(), s.pos(), 1) {
					found++
				}
			}
			for range w.Pairs() {
				found++
			}
			for range w.All() {
				found++
			}
			collision.Slide(grid, s.shape(), geom.V(8, 0), geom.V(20, 20), false)
			collision.SweepTiles(grid, s.shape(), geom.V(8, 0), geom.V(20, 20))
		}
	}))
	assert.Positive(t, found)
}

func TestAFewBodiesMakeEachPairOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 4))
	for range 3000 {
		bodies := make([]body, 2+r.IntN(12))
		for i := range bodies {
			bodies[i] = body{Pos: geom.V(r.Float64(), r.Float64()).Scale(30), Shape: collision.Box(10, 10), Layer: 1, Mask: 1}
		}
		w, _ := newWorld(t, len(bodies), bodies...)
		pairs := pairsOf(w)
		require.Len(t, slices.Compact(slices.Clone(pairs)), len(pairs))
	}
}
