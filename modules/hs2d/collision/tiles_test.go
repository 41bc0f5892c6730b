package collision_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// level reads rows of 16 px tiles: # is solid and = is one-way.
func level(rows ...string) *collision.Tiles {
	grid := &collision.Tiles{Size: geom.V(16, 16), Columns: len(rows[0])}
	for _, c := range strings.Join(rows, "") {
		grid.Cells = append(grid.Cells, collision.Tile(strings.IndexRune(".#=", c)))
	}
	return grid
}

func TestBoxNeverCatchesOnASeam(t *testing.T) {
	grid := level(strings.Repeat(".", 100), strings.Repeat("#", 100))
	for _, size := range []float64{14, 13.7, 16, 0.1} {
		pos := geom.V(8, 16-size/2)
		for step := range 700 {
			slid := collision.Slide(grid, collision.Box(size, size), pos, geom.V(2, 1), false)
			require.Equal(t, collision.Slid{Pos: geom.V(float64(10+2*step), 16-size/2), Floor: true}, slid)
			_, caught := collision.SweepTiles(grid, collision.Box(size, size), pos, geom.V(2, 0))
			require.False(t, caught)
			pos = slid.Pos
		}
	}
}

func TestSlideStopsFlushOnEverySideAtAnySpeed(t *testing.T) {
	grid, box, middle := level("...", "...", "..."), collision.Box(10, 12), geom.V(24, 24)
	grid.Outside = collision.Solid
	for _, speed := range []float64{19, 1e5} {
		down := collision.Slide(grid, box, middle, geom.V(speed, speed), false)
		assert.Equal(t, collision.Slid{Pos: geom.V(43, 42), Right: true, Floor: true}, down)
		assert.Equal(t, geom.V(0, -1), down.Clip(geom.V(1, -1)))
		up := collision.Slide(grid, box, middle, geom.V(-speed, -speed), false)
		assert.Equal(t, collision.Slid{Pos: geom.V(5, 6), Left: true, Ceiling: true}, up)
		assert.Equal(t, geom.V(1, 0), up.Clip(geom.V(1, -1)))
	}
}

func TestOneWayPlatformHoldsOnlyFromAbove(t *testing.T) {
	grid, box, top := level("...", ".=#", "..."), collision.Box(8, 8), geom.V(24, 12)
	assert.Equal(t, collision.Slid{Pos: top, Floor: true, Platform: true}, collision.Slide(grid, box, geom.V(24, -90), geom.V(0, 500), false))
	assert.True(t, collision.Slide(grid, box, top, geom.Vec{}, false).Floor)
	assert.Equal(t, collision.Slid{Pos: geom.V(24, 0)}, collision.Slide(grid, box, geom.V(24, 40), geom.V(0, -40), false))
	assert.Equal(t, collision.Slid{Pos: geom.V(20, 24)}, collision.Slide(grid, box, geom.V(0, 24), geom.V(20, 0), false))

	dropped := collision.Slide(grid, box, top, geom.V(0, 0.25), true)
	assert.Equal(t, collision.Slid{Pos: geom.V(24, 22.25)}, collision.Slide(grid, box, dropped.Pos, geom.V(0, 10), false))
	assert.Equal(t, collision.Slid{Pos: geom.V(32, 12), Floor: true}, collision.Slide(grid, box, geom.V(32, 12), geom.V(0, 1), true))

	_, down := collision.SweepTiles(grid, box, geom.V(24, 0), geom.V(0, 40))
	_, up := collision.SweepTiles(grid, box, geom.V(24, 40), geom.V(0, -40))
	assert.True(t, down)
	assert.False(t, up)
}

func TestCircleSlidesAsACircle(t *testing.T) {
	grid, ball := level("....", ".#..", "...."), collision.Circle(5)
	free := collision.Slide(grid, ball, geom.V(4, 4), geom.V(8, 8), false)
	assert.Equal(t, collision.Slid{Pos: geom.V(12, 12)}, free, "its bounding box would be in the tile")

	pos := geom.V(0, 13)
	for range 60 {
		pos = collision.Slide(grid, ball, pos, geom.V(1, 0), false).Pos
	}
	assert.Greater(t, pos.X, 55.0, "it rounds the corner")
	assert.InDelta(t, 11, pos.Y, 1e-5)

	wedged := collision.Slid{Pos: geom.V(23, -20)}
	for range 100 {
		wedged = collision.Slide(level("#.#"), collision.Circle(10), wedged.Pos, geom.V(0, 1), false)
	}
	assert.InDelta(t, 24, wedged.Pos.X, 0.5)
	assert.InDelta(t, -6, wedged.Pos.Y, 0.7)
	assert.True(t, wedged.Floor)
}

func TestCircleWedgedBetweenCornersLeavesWithoutSinkingIn(t *testing.T) {
	grid, s := level("#..", "...", "..#"), newScatter(1)
	for range 300 {
		radius, pos := 12+2*s.Float64(), geom.V(40, 8)
		for _, delta := range []geom.Vec{geom.V(-1, 1).Scale(1 + s.Float64()), s.vec(geom.V(6, 6)), geom.V(2, -2)} {
			for range 20 {
				pos = collision.Slide(grid, collision.Circle(radius), pos, delta, false).Pos
				_, inside := collision.SweepTiles(grid, collision.Circle(radius-1e-5), pos, geom.Vec{})
				require.False(t, inside, "radius %v at %v", radius, pos)
			}
		}
	}
}

func TestCircleNeverCatchesOnASeam(t *testing.T) {
	for _, floor := range []string{"#", "="} {
		grid, pos := level(strings.Repeat(".", 100), strings.Repeat(floor, 100)), geom.V(8, 9.25)
		for step := range 700 {
			slid := collision.Slide(grid, collision.Circle(6.75), pos, geom.V(2, 1), false)
			require.Equal(t, collision.Slid{Pos: geom.V(float64(10+2*step), 9.25), Floor: true, Platform: floor == "="}, slid)
			pos = slid.Pos
		}
	}
}

func TestTilesAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(60) {
		s := newScatter(seed)
		s.sizes = 2
		grid := &collision.Tiles{Size: geom.V(16, 10.1), Columns: 12, Cells: make([]collision.Tile, 144)}
		var centers []geom.Vec
		for range 30 {
			column, row := s.IntN(12), s.IntN(12)
			grid.Cells[row*12+column] = collision.Solid
			centers = append(centers, geom.V(float64(column)+0.5, float64(row)+0.5).Mul(grid.Size))
		}
		shape, pos, tile := s.shape(), geom.V(-30, 50), collision.Box(16, 10.1)
		for range 100 {
			delta, first := geom.V(96, 60).Add(s.vec(geom.V(300, 200))).Sub(pos), math.Inf(1)
			next := collision.Slide(grid, shape, pos, delta, false).Pos
			for _, center := range centers {
				if c, ok := collision.Sweep(shape, pos, delta, tile, center); ok {
					first = min(first, c.Time)
				}
				push, _ := collision.Separate(shape, next, tile, center)
				require.Less(t, push.Len(), 1e-5, "seed %d", seed)
			}
			hit, ok := collision.SweepTiles(grid, shape, pos, delta)
			require.Equal(t, first <= 1, ok)
			require.True(t, !ok || first == hit.Time)
			pos = next
		}
	}
}

func TestNilTilesAreNamed(t *testing.T) {
	assert.PanicsWithValue(t, "collision: the Tiles are nil; make them before anything is given them", func() {
		collision.Slide((*collision.Tiles)(nil), collision.Circle(4), geom.Vec{}, geom.V(1, 0), false)
	})
}

func TestRayOnASeamGetsTheOpenFace(t *testing.T) {
	hit, _ := collision.SweepTiles(level("..#", "..#"), collision.Shape{}, geom.V(16, 32), geom.V(32, -32))
	assert.Equal(t, geom.V(-1, 0), hit.Normal)
	_, ok := collision.SweepTiles(level(".#", "#."), collision.Shape{}, geom.V(8, 8), geom.V(16, 16))
	assert.True(t, ok, "a diagonal wall is tight")
}

func TestWildMoveOnTilesGoesNowhere(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(-1), 1e11} {
		assert.Equal(t, collision.Slid{Pos: geom.V(1, 2)}, collision.Slide(level("."), collision.Box(2, 2), geom.V(1, 2), geom.V(bad, 1), false))
		_, ok := collision.SweepTiles(level("#"), collision.Circle(bad), geom.V(1, 2), geom.V(1, 1))
		assert.False(t, ok)
	}
}

func TestRayOfAnyLengthFindsANearTile(t *testing.T) {
	for _, length := range []float64{100, 1e7, 1e12} {
		hit, ok := collision.SweepTiles(level("...#"), collision.Shape{}, geom.V(8, 8), geom.V(length, 0))
		require.True(t, ok)
		assert.InDelta(t, 48, hit.At.X, 1e-6)
	}
}
