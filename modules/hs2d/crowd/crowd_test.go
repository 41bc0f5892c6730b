package crowd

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

func scattered(n int, side float64, shape collision.Shape) []Body {
	random, bodies := rand.New(rand.NewPCG(1, 2)), make([]Body, n)
	for i := range bodies {
		bodies[i] = Body{Pos: geom.V(random.Float64()-0.5, random.Float64()-0.5).Scale(side), Shape: shape}
	}
	return bodies
}

// walk has every body make for a goal for some steps.
func walk(bodies []Body, walls collision.Grid, goal geom.Vec, speed float64, steps int) {
	var s Solver
	for range steps {
		for i := range bodies {
			bodies[i].Move = goal.Sub(bodies[i].Pos).Limit(speed)
		}
		s.Step(bodies, walls)
	}
}

func deepestOverlap(bodies []Body) (deepest float64) {
	for i, a := range bodies {
		for _, b := range bodies[:i] {
			out, _ := collision.Separate(a.Shape, a.Pos, b.Shape, b.Pos)
			deepest = max(deepest, out.Len())
		}
	}
	return deepest
}

func TestAHeapRoundAHeroComesToRestUncrushedAtAnyScale(t *testing.T) {
	for _, c := range []struct{ radius, speed float64 }{{4, 1}, {4, 3}, {0.01, 0.002}} {
		bodies := scattered(120, 40*c.radius, collision.Circle(c.radius))
		bodies[0] = Body{Shape: collision.Circle(2 * c.radius), Mass: Immovable}
		walk(bodies, nil, geom.Vec{}, c.speed, 500)
		before := slices.Clone(bodies)
		walk(bodies, nil, geom.Vec{}, c.speed, 5)
		assert.Equal(t, before, bodies, c)
		assert.Less(t, deepestOverlap(bodies), 0.7*c.radius, c)
		for _, b := range bodies {
			require.Less(t, b.Pos.Len(), 13*c.radius, c)
		}
	}
}

func TestBodiesOnOnePointEndUpClearOfEachOther(t *testing.T) {
	for _, n := range []int{2, 3, 12} {
		bodies := scattered(n, 0, collision.Circle(4))
		walk(bodies, nil, geom.Vec{}, 0, 60)
		assert.Zero(t, deepestOverlap(bodies), n)
	}
	boxes := scattered(12, 0, collision.Box(10, 6))
	walk(boxes, nil, geom.Vec{}, 0, 120)
	for _, b := range boxes {
		assert.Less(t, b.Pos.Len(), 25.0, "they form no line")
	}
	assert.Less(t, deepestOverlap(boxes), 1.0, "only their corners may overlap")
}

func TestEachBodyLooksAtFewOthersHoweverManyAreOnItsSpot(t *testing.T) {
	bodies := scattered(5000, 1, collision.Circle(4))
	var s Solver
	s.grid.build(bodies)
	var u turn
	u.begin(&s.grid.members[0])
	s.grid.tables[0].search(&u)
	assert.Positive(t, u.load)
	assert.LessOrEqual(t, u.load, 9.0*looksPerCell)
}

func TestEveryOverlapIsFoundAmongManyKindsAndFarApart(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, kinds := range []int{1, 3, 20} {
		var bodies []Body
		for i := range 200 {
			pos := geom.V(float64(i%15), float64(i/15)).Scale(1000 + 1e6*float64(kinds%3))
			for range 2 {
				size := math.Ldexp(1+random.Float64(), random.IntN(min(kinds, 6)))
				b := Body{Pos: pos.Add(geom.Polar(7*random.Float64(), 0.45*size)), Shape: collision.Circle(size), Layer: 1 << random.IntN(kinds)}
				if kinds > 1 && random.IntN(2) == 0 {
					b.Shape = collision.Box(2*size, 3*size)
				}
				bodies = append(bodies, b)
			}
		}
		new(Solver).Steer(bodies)
		for pair := range slices.Chunk(bodies, 2) {
			alone := slices.Clone(pair)
			alone[0].Move, alone[1].Move = geom.Vec{}, geom.Vec{}
			new(Solver).Steer(alone)
			require.NotZero(t, alone[0].Move)
			require.Equal(t, alone, pair)
		}
	}
}

func TestMassSaysWhoGivesWay(t *testing.T) {
	pushed := func(walker, crate float64) float64 {
		bodies := []Body{{Shape: collision.Box(8, 8), Mass: walker}, {Pos: geom.V(8, 0), Shape: collision.Box(8, 8), Mass: crate}}
		var s Solver
		for range 100 {
			bodies[0].Move, bodies[1].Move = geom.V(1, 0), geom.Vec{}
			s.Step(bodies, nil)
			require.Greater(t, bodies[1].Pos.X-bodies[0].Pos.X, 6.0)
		}
		return bodies[1].Pos.X - 8
	}
	assert.InDelta(t, 100, pushed(Immovable, 1), 1)
	assert.InDelta(t, 100, pushed(math.Inf(1), 1e9), 1)
	assert.Greater(t, pushed(5, 1), 70.0)
	assert.InDelta(t, 15, pushed(0, 1), 10)
	assert.Less(t, pushed(1, 10), 2.0)
	assert.Zero(t, pushed(1e9, Immovable))
}

func TestNoWalkerEntersAnImmovableBodyAndEachGetsRoundIt(t *testing.T) {
	for _, speed := range []float64{0.3, 2, 9, 25} {
		bodies := []Body{{Pos: geom.V(0, 3), Shape: collision.Circle(4)}, {Pos: geom.V(40, 0), Shape: collision.Circle(10), Mass: Immovable}}
		var s Solver
		for range int(150 / speed) {
			bodies[0].Move = geom.V(speed, 0)
			s.Step(bodies, nil)
			require.Less(t, deepestOverlap(bodies), 0.21, speed)
		}
		assert.Greater(t, bodies[0].Pos.X, 60.0, speed)
		assert.Greater(t, bodies[0].Pos.Y, 13.0, speed)
	}
}

func TestACrowdDrainsThroughADoorAndEntersNoWall(t *testing.T) {
	walls := &collision.Tiles{Size: geom.V(16, 16), Columns: 1, Cells: slices.Repeat([]collision.Tile{collision.Solid}, 21)}
	walls.Cells[10] = collision.Empty
	bodies := scattered(30, 60, collision.Circle(5))
	for i := range bodies {
		bodies[i].Pos = bodies[i].Pos.Add(geom.V(-50, 168))
	}
	var s Solver
	for range 600 {
		for i := range bodies {
			b := &bodies[i]
			if b.Move = geom.V(1, 0); b.Pos.X < 0 {
				b.Move = geom.V(4, 168).Sub(b.Pos).Unit()
			}
		}
		s.Step(bodies, walls)
		for _, b := range bodies {
			_, inWall := collision.SweepTiles(walls, collision.Circle(4.99), b.Pos, geom.Vec{})
			require.False(t, inWall)
		}
	}
	for _, b := range bodies {
		require.Greater(t, b.Pos.X, 16.0)
	}
}

func TestBodiesThatAreIgnoredBadOrJumpingKeepTheirMoves(t *testing.T) {
	disc, step := collision.Circle(4), geom.V(0.1, 0)
	bodies := []Body{
		{Shape: disc, Move: step, Layer: 1},
		{Shape: disc, Move: step, Layer: 2, Ignore: 1},
		{Shape: disc, Move: geom.V(100, 0)},
		{Shape: disc, Move: step, Pos: geom.V(math.NaN(), 0)},
		{Shape: disc, Move: geom.V(math.Inf(1), 0)},
		{Shape: collision.Circle(-4), Move: step},
		{Shape: collision.Circle(math.Inf(1)), Move: step},
	}
	want := slices.Clone(bodies)
	new(Solver).Steer(bodies)
	for i := range want {
		assert.Equal(t, want[i].Move, bodies[i].Move, i)
	}
	new(Solver).Step(nil, nil)
}

func TestAStackOfAnyHeightIsCarriedButNotByABodyThatTeleportsUnderIt(t *testing.T) {
	box := collision.Box(10, 10)
	for from, want := range map[float64]float64{0: 1, -500: 0} {
		bodies := []Body{{Shape: box, Pos: geom.V(from, 0), Move: geom.V(1-from, 0), Mass: Immovable}}
		for i := range 40 {
			bodies = append(bodies, Body{Shape: box, Pos: geom.V(0, -10*float64(i+1)), Move: geom.V(0, 1), Falls: true})
		}
		new(Solver).Steer(bodies)
		for _, b := range bodies[1:] {
			require.True(t, b.Stands)
			require.Equal(t, want, b.Move.X)
		}
	}
}

func TestAStepAllocatesNothingAndOwesNothingToTheSolversPast(t *testing.T) {
	bodies := scattered(300, 100, collision.Circle(4))
	fresh := slices.Clone(bodies)
	var used Solver
	used.Step(scattered(1000, 10, collision.Box(3, 9)), nil)
	assert.Zero(t, alloctest.Count(func() { used.Step(bodies, nil) }))
	for range 2 {
		new(Solver).Step(fresh, nil)
	}
	assert.Equal(t, fresh, bodies)
}
