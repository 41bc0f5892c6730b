package paths_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// world is a random grid, with a slow and obvious search of it.
type world struct {
	*rand.Rand
	paths.Options
	cell  geom.Vec
	block image.Point
	costs map[image.Point]int
	m     *paths.Map
}

func (w *world) TileSize() geom.Vec { return w.cell }

func (w *world) TileAt(column, row int) collision.Tile {
	if w.costs[image.Pt(column, row)] == 0 {
		return collision.Solid
	}
	return collision.Empty
}

func eachWorld(t *testing.T, test func(w *world, seed uint64)) {
	for seed := range uint64(150) {
		w := &world{Rand: rand.New(rand.NewPCG(seed, 1)), costs: map[image.Point]int{}}
		w.cell = []geom.Vec{{X: 16, Y: 16}, {X: 16, Y: 12}}[w.IntN(2)]
		w.Radius = []float64{0, 3, 5.5, 8, 11}[w.IntN(5)]
		w.Bounds = image.Rect(0, 0, 8+w.IntN(12), 8+w.IntN(8)).Sub(image.Pt(w.IntN(9), w.IntN(9)))
		w.Cost = func(column, row int) int { return w.costs[image.Pt(column, row)] }
		w.block = image.Pt(max(1, int(math.Ceil(2*w.Radius/w.cell.X))), max(1, int(math.Ceil(2*w.Radius/w.cell.Y))))
		walls, dearest := w.Float64()*0.45/float64(w.block.X*w.block.Y), []int{1, 9}[w.IntN(2)]
		for y := w.Bounds.Min.Y; y < w.Bounds.Max.Y; y++ {
			for x := w.Bounds.Min.X; x < w.Bounds.Max.X; x++ {
				if w.Float64() > walls {
					w.costs[image.Pt(x, y)] = 1 + w.IntN(dearest)
				}
			}
		}
		var err error
		w.m, err = paths.NewMap(w, w.Options)
		require.NoError(t, err)
		test(w, seed)
	}
}

func (w *world) cost(p image.Point) (cost int) {
	for i := range w.block.X * w.block.Y {
		c := w.costs[p.Add(image.Pt(i%w.block.X, i/w.block.X))]
		if c == 0 {
			return 0
		}
		cost = max(cost, c)
	}
	return cost
}

func (w *world) anyCell() image.Point {
	return w.Bounds.Min.Add(image.Pt(w.IntN(w.Bounds.Dx()), w.IntN(w.Bounds.Dy())))
}

func (w *world) open() image.Point {
	for {
		if p := w.anyCell(); w.cost(p) > 0 {
			return p
		}
	}
}

func (w *world) center(p image.Point) geom.Vec {
	return geom.V(float64(2*p.X+w.block.X)/2, float64(2*p.Y+w.block.Y)/2).Mul(w.cell)
}

func (w *world) toggle() {
	p := w.anyCell()
	w.costs[p] = 1 - min(w.costs[p], 1)
	w.m.Refresh(image.Rectangle{Min: p, Max: p.Add(image.Pt(1, 1))})
}

func (w *world) dijkstra(sources ...image.Point) map[image.Point]float64 {
	done, open := map[image.Point]float64{}, map[image.Point]float64{}
	for _, p := range sources {
		open[p] = 0
	}
	for len(open) > 0 {
		p, least := image.Point{}, math.Inf(1)
		for q, cost := range open {
			if cost < least {
				p, least = q, cost
			}
		}
		delete(open, p)
		done[p] = least
		for i := range 9 {
			q := p.Add(image.Pt(i%3-1, i/3-1))
			if _, seen := done[q]; seen || w.cost(q) == 0 || w.cost(image.Pt(p.X, q.Y)) == 0 || w.cost(image.Pt(q.X, p.Y)) == 0 {
				continue
			}
			length := math.Round(w.center(q).Sub(w.center(p)).Len()/16*1000) * 16 / 1000
			cost := least + length*float64(w.cost(p)+w.cost(q))/2
			if old, seen := open[q]; !seen || cost < old {
				open[q] = cost
			}
		}
	}
	return done
}

func (w *world) requireWalkable(t *testing.T, at geom.Vec, path []geom.Vec, seed uint64) {
	t.Helper()
	side := max(2*w.Radius-0.01, 0)
	for _, p := range path {
		_, hit := collision.SweepTiles(w, collision.Box(side, side), at, p.Sub(at))
		require.False(t, hit, "seed %d: from %v to %v", seed, at, p)
		at = p
	}
}

func TestPathsAreCheapestAndWalkableWhateverTheWork(t *testing.T) {
	eachWorld(t, func(w *world, seed uint64) {
		f := paths.NewFinder(w.m)
		for range 5 {
			w.toggle()
		}
		start := w.open()
		want, from := w.dijkstra(start), w.center(start)
		for range 8 {
			goal := w.open()
			to := w.center(goal)
			path, status := f.Find(from, to)
			path = slices.Clone(path)
			if cost, ok := want[goal]; ok {
				require.Equal(t, paths.Found, status, seed)
				require.InDelta(t, cost, f.Cost(), 1e-6, seed)
				require.Equal(t, to, path[len(path)-1], seed)
			} else {
				nearest := math.Inf(1)
				for p := range want {
					nearest = min(nearest, w.center(p).Sub(to).Len())
				}
				require.Equal(t, paths.Nearest, status, seed)
				require.InDelta(t, nearest, path[len(path)-1].Sub(to).Len(), 1e-6, seed)
			}
			w.requireWalkable(t, from, path, seed)

			f.Start(from, to)
			for f.Step(1+w.IntN(9)) == paths.Searching {
				require.Empty(t, f.Path())
			}
			require.Equal(t, path, f.Path(), seed)
		}
	})
}

func TestASearchEndsWithAWalkablePathThoughTheMapKeepsChanging(t *testing.T) {
	eachWorld(t, func(w *world, seed uint64) {
		f, from := paths.NewFinder(w.m), w.center(w.open())
		f.Start(from, w.center(w.open()))
		for steps := 0; f.Step(20) == paths.Searching; steps++ {
			require.Less(t, steps, 1000, seed)
			w.toggle()
		}
		if path := f.Path(); len(path) > 0 {
			w.requireWalkable(t, path[0], path, seed)
		}
	})
}

func TestAnAgentThatSearchesInEveryStepArrives(t *testing.T) {
	eachWorld(t, func(w *world, seed uint64) {
		f, pos, to := paths.NewFinder(w.m), w.center(w.open()), w.center(w.open())
		var walker paths.Walker
		for steps := 0; pos.Sub(to).Len() > 0.01; steps++ {
			path, status := f.Find(pos, to)
			if steps == 0 && status == paths.Nearest {
				return
			}
			require.Less(t, steps, 1000, "seed %d: stuck at %v", seed, pos)
			walker.Follow(path)
			next := pos.Add(walker.Velocity(pos, 3, 1))
			w.requireWalkable(t, pos, []geom.Vec{next}, seed)
			pos = next
		}
	})
}

func TestFieldsAreCheapestAndLeadToAGoal(t *testing.T) {
	eachWorld(t, func(w *world, seed uint64) {
		f := paths.NewField(w.m, 2)
		goals := []image.Point{w.open(), w.open()}
		a, b := w.center(goals[0]), w.center(goals[1])
		f.SetGoals(a, b)
		for !f.Step(1 + w.IntN(30)) {
			require.Zero(t, f.Direction(a.Add(geom.V(1, 1))))
		}
		want := w.dijkstra(goals...)
		for range 10 {
			start := w.open()
			pos := w.center(start)
			cost, ok := want[start]
			if !ok {
				require.True(t, math.IsInf(f.Cost(pos), 1), seed)
				require.Zero(t, f.Direction(pos), seed)
				continue
			}
			require.InDelta(t, cost, f.Cost(pos), 1e-6, seed)
			for steps := 0; min(pos.Sub(a).Len(), pos.Sub(b).Len()) > 3; steps++ {
				require.Less(t, steps, 1000, "seed %d: stuck at %v", seed, pos)
				pos = collision.Slide(w, collision.Box(2*w.Radius, 2*w.Radius), pos, f.Direction(pos).Scale(3), false).Pos
			}
		}
	})
}
