package collision_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func buried(grid collision.Grid, shape collision.Shape, pos geom.Vec) bool {
	smaller := collision.Box(shape.Size().X-1e-4, shape.Size().Y-1e-4)
	if shape.Radius() > 0 {
		smaller = collision.Circle(shape.Radius() - 1e-4)
	}
	_, hit := collision.SweepTiles(grid, smaller, pos, geom.Vec{})
	return hit
}

func TestShapeThatStartsInAFloorStandsOnIt(t *testing.T) {
	grid := level(".....", ".....", "#####")
	for _, shape := range []collision.Shape{collision.Box(10, 16), collision.Box(33.3, 5), collision.Circle(7), {}} {
		for _, depth := range []float64{0, 0.01, 1.0 / 3, 7} {
			rest := 32 - shape.Size().Y/2
			slid := collision.Slide(grid, shape, geom.V(40, rest+depth), geom.V(1, 0.3), false)
			assert.True(t, slid.Floor, "%v at %v", shape, depth)
			assert.InDelta(t, 0, slid.Pos.Sub(geom.V(41, rest)).Len(), 1e-5, "%v at %v", shape, depth)
		}
	}
}

func TestEjectFindsNoLongerAWayThanBruteForce(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 2))
		grid := &collision.Tiles{Size: geom.V(16, 10.1), Columns: 8, Cells: make([]collision.Tile, 64)}
		for range 24 {
			grid.Cells[r.IntN(64)] = collision.Solid
		}
		shape, slack := collision.Box(2+20*r.Float64(), 2+20*r.Float64()), 1e-3
		if seed%3 == 0 {
			shape, slack = collision.Circle(1+10*r.Float64()), 1
		}
		pos := geom.V(128*r.Float64(), 80*r.Float64())
		to, ok := collision.Eject(grid, shape, pos)
		require.True(t, ok)
		require.False(t, buried(grid, shape, to), "seed %d", seed)
		require.Equal(t, buried(grid, shape, pos), to != pos, "seed %d", seed)
		for i := 0; i < 500 && to.Sub(pos).Len() > slack; i++ {
			way := geom.Polar(7*r.Float64(), (to.Sub(pos).Len()-slack)*math.Sqrt(r.Float64()))
			wall, hidden := collision.SweepTiles(grid, collision.Shape{}, pos, way)
			require.True(t, hidden && wall.Time > 0 || buried(grid, shape, pos.Add(way)), "seed %d: %v is nearer than %v", seed, pos.Add(way), to)
		}
	}
}

func TestShapeTooLargeForItsPlaceGoesRoundWallsAndNotThroughThem(t *testing.T) {
	tall, inside := collision.Box(10, 20), geom.V(24, 56)
	tunnel := level(".......", ".......", "#####..", "#......", "#######")
	to, _ := collision.Eject(tunnel, tall, inside)
	assert.Equal(t, geom.V(85, 54), to)

	cell := level("...", "...", "###", "#.#", "###")
	assert.Equal(t, collision.Slid{Pos: inside, Floor: true, Ceiling: true, Left: true, Right: true},
		collision.Slide(cell, tall, inside, geom.V(1, 5), false))
	to, _ = collision.Eject(cell, tall, inside)
	assert.Equal(t, geom.V(-5, 56), to, "the last resort")

	cell.Outside = collision.Solid
	to, ok := collision.Eject(cell, collision.Box(60, 60), inside)
	assert.False(t, ok)
	assert.Equal(t, inside, to)
	to, _ = collision.Eject(cell, tall, geom.V(900, 16))
	assert.Equal(t, geom.V(43, 16), to)
}

func TestPushStopsAtWallsAndLeavesOtherMovesAlone(t *testing.T) {
	push := func(grid collision.Grid, shape collision.Shape, from, to geom.Vec, drop bool) geom.Vec {
		end, ok := collision.Push(grid, shape, from, to, drop)
		if !ok {
			t.Error("no room at", from)
		}
		return end
	}
	grid, box := level("....", "....", ".#..", ".#..", ".#..", "####"), collision.Box(8, 8)
	assert.Equal(t, geom.V(12, 70), push(grid, box, geom.V(10, 66), geom.V(40, 70), false))
	for from, to := range map[geom.Vec]geom.Vec{{X: 12, Y: 44}: {X: 22.1, Y: 28}, {X: 0.1, Y: 0.2}: {X: 50.3, Y: 0.7}} {
		assert.Equal(t, to, push(grid, box, from, to, false))
	}
	platform := level("...", "===")
	assert.Equal(t, geom.V(8, 12), push(platform, box, geom.V(8, 12), geom.V(8, 15), false))
	assert.Equal(t, geom.V(8, 15), push(platform, box, geom.V(8, 12), geom.V(8, 15), true))
	assert.Zero(t, alloctest.Count(func() { push(grid, box, geom.V(14, 66), geom.V(40, 70), false) }))
}
