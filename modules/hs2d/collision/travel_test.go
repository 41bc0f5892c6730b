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

func valuePairs(w *world) (pairs [][2]int) {
	for a, b := range w.Pairs() {
		pairs = append(pairs, [2]int{a.Value, b.Value})
	}
	return pairs
}

func TestFastBodyMeetsWhatItPassesOnceAndInOrder(t *testing.T) {
	small := func(value int, x, y float64) body {
		return body{Pos: geom.V(x, y), Shape: collision.Box(4, 4), Layer: 1, Value: value}
	}
	runner := small(0, 0, 0)
	runner.Mask = 1
	w, h := newWorld(t, 8, runner, small(1, 99, 0), small(2, 60, 0), small(3, 30, 3), small(4, 1, 0), small(5, 50, 4), small(6, 104, 0))
	require.NoError(t, w.Travel(h[0], geom.V(100, 0), geom.V(100, 0)))
	assert.Equal(t, [][2]int{{0, 3}, {0, 2}, {0, 1}}, valuePairs(w), "not the one that it left, nor those that it only touches")
	assert.Zero(t, alloctest.Count(func() {
		_ = w.Travel(h[0], geom.V(100, 0), geom.V(100, 0))
		for range w.Pairs() {
			w.Intercept(collision.Shape{}, geom.Vec{}, geom.V(9, 9), 1, 1, h[1], h[2])
		}
	}))
	require.NoError(t, w.Move(h[0], geom.V(100, 0)))
	assert.Equal(t, [][2]int{{0, 1}}, valuePairs(w))
	require.Error(t, w.Travel(h[0], geom.Vec{}, geom.V(math.NaN(), 0)))
}

func TestTravelAgreesWithBruteForce(t *testing.T) {
	passed := 0
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 3))
		vec := func(most float64) geom.Vec { return geom.V(r.Float64()-0.5, r.Float64()-0.5).Scale(most) }
		area, bodies, moves := []float64{25, 300}[seed%2], make([]body, 60), make([]geom.Vec, 60)
		for i := range bodies {
			shape := []collision.Shape{collision.Circle(1 + 5*r.Float64()), collision.Box(1+30*r.Float64(), 1+9*r.Float64())}[i%2]
			bodies[i] = body{Pos: vec(area), Shape: shape, Layer: 1 << (i % 3), Mask: 7, Value: i}
		}
		fast := func(i int) bool {
			size := bodies[i].Shape.Size()
			return math.Abs(moves[i].X) > size.X || math.Abs(moves[i].Y) > size.Y
		}
		w, handles := newWorld(t, 60, bodies...)
		for round := range 6 {
			for i := range bodies[:[]int{60, 5}[round%2]] { // a few are filed late
				moves[i] = vec([]float64{0, 8, 150}[r.IntN(3)])
				bodies[i].Pos = bodies[i].Pos.Add(moves[i])
				require.NoError(t, w.Travel(handles[i], bodies[i].Pos, moves[i]))
			}
			for range 10 {
				from, delta, part, first := vec(area), vec(80), r.Float64(), math.Inf(1)
				for i, b := range bodies {
					c, ok := collision.Sweep(collision.Shape{}, from, delta, b.Shape, b.Pos)
					if fast(i) {
						c, ok = collision.Sweep(collision.Shape{}, from, delta.Sub(moves[i].Scale(part)), b.Shape, b.Pos.Sub(moves[i]))
					}
					if ok {
						first = min(first, c.Time)
					}
				}
				hit, ok := w.Intercept(collision.Shape{}, from, delta, part, 7)
				require.True(t, ok && hit.Time == first || !ok && first > 1, "seed %d", seed)
			}
			want := map[[2]int]float64{} // when each pair is due
			for i, a := range bodies {
				for _, b := range bodies[i+1:] {
					j := b.Value
					c, met := collision.Sweep(a.Shape, a.Pos.Sub(moves[i]), moves[i].Sub(moves[j]), b.Shape, b.Pos.Sub(moves[j]))
					if collision.Overlaps(a.Shape, a.Pos, b.Shape, b.Pos) {
						want[[2]int{i, j}] = float64(2 + 60*i + j)
					} else if met && c.Time > 0 && (fast(i) || fast(j)) {
						want[[2]int{i, j}], passed = c.Time, passed+1
					}
				}
			}
			last := 0.0
			for _, pair := range valuePairs(w) {
				due, ok := want[pair]
				if !ok || due < last-1e-4 {
					t.Fatalf("seed %d: %v is no pair, or is due at %v and follows %v", seed, pair, due, last)
				}
				delete(want, pair)
				last = due
			}
			require.Empty(t, want, "seed %d", seed)
		}
	}
	assert.Greater(t, passed, 1000)
}

// Bodies that are all alike take a short cut, and a crowd fills many batches.
func TestACrowdOfLikeBodiesAgreesWithBruteForce(t *testing.T) {
	const n = 500
	r := rand.New(rand.NewPCG(8, 3))
	vec := func(most float64) geom.Vec { return geom.V(r.Float64()-0.5, r.Float64()-0.5).Scale(most) }
	for _, shape := range []collision.Shape{collision.Circle(3), collision.Box(6, 4)} {
		for _, c := range []struct{ area, speed float64 }{{8, 0}, {150, 0}, {400, 0}, {40, 12}, {300, 12}} {
			bodies, moves := make([]body, n), make([]geom.Vec, n)
			for i := range bodies {
				bodies[i] = body{Pos: vec(c.area), Shape: shape, Layer: 1, Mask: 1, Value: i}
				moves[i] = geom.Polar(7*r.Float64(), c.speed)
			}
			w, handles := newWorld(t, n, bodies...)
			var passages, overlaps [][2]int
			for i, a := range bodies {
				require.NoError(t, w.Travel(handles[i], a.Pos, moves[i]))
				for j := i + 1; j < n; j++ {
					contact, met := collision.Sweep(shape, a.Pos.Sub(moves[i]), moves[i].Sub(moves[j]), shape, bodies[j].Pos.Sub(moves[j]))
					if collision.Overlaps(shape, a.Pos, shape, bodies[j].Pos) {
						overlaps = append(overlaps, [2]int{i, j})
					} else if met && contact.Time > 0 {
						passages = append(passages, [2]int{i, j})
					}
				}
			}
			got := valuePairs(w)
			require.Equal(t, c.speed > 0, len(passages) > 0)
			require.Len(t, got, len(passages)+len(overlaps), "%v %v", shape, c)
			slices.SortFunc(got[:len(passages)], func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
			require.True(t, slices.Equal(append(passages, overlaps...), got), "%v %v", shape, c)
		}
	}
}
