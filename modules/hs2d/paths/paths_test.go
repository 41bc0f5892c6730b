package paths_test

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

func mapOf(t *testing.T, rows ...string) (*paths.Map, *collision.Tiles) {
	tiles := room(rows...)
	m, err := paths.NewMap(tiles, paths.Options{Bounds: image.Rect(0, 0, len(rows[0]), len(rows)), Radius: 4, Cost: func(column, row int) int {
		return map[byte]int{'.': 1, '#': 1, '~': 1000}[rows[row][column]]
	}})
	require.NoError(t, err)
	return m, tiles
}

func TestBadOptionsAreNamed(t *testing.T) {
	one := image.Rect(0, 0, 1, 1)
	for want, o := range map[string]paths.Options{
		"empty": {}, "may hold": {Bounds: image.Rect(0, 0, 1<<20, 1<<20)},
		"Radius is NaN": {Bounds: one, Radius: math.NaN()}, "Radius is 129": {Bounds: one, Radius: 129},
	} {
		_, err := paths.NewMap(room("."), o)
		require.ErrorContains(t, err, want)
	}
	_, err := paths.NewMap(&collision.Tiles{}, paths.Options{Bounds: one})
	require.ErrorContains(t, err, "tile size")
	const noMap = "paths: the map is nil; make it with NewMap, and check its error"
	assert.PanicsWithValue(t, noMap, func() { paths.NewFinder(nil) })
	assert.PanicsWithValue(t, noMap, func() { paths.NewField(nil, 1) })
}

func TestPointsInWallsOutOfBoundsAndNaN(t *testing.T) {
	m, _ := mapOf(t, "#...#")
	f, field := paths.NewFinder(m), paths.NewField(m, 2)
	nan := geom.V(math.NaN(), 8)
	for _, x := range []float64{8, -500, math.Inf(-1)} {
		path, status := f.Find(geom.V(x, 8), geom.V(80-x, 8))
		assert.Equal(t, paths.Nearest, status)
		assert.Equal(t, []geom.Vec{{X: 24, Y: 8}, {X: 56, Y: 8}}, path)

		field.SetGoals(nan, geom.V(80-x, 8))
		require.True(t, field.Step(paths.All))
		assert.Equal(t, geom.V(1, 0), field.Direction(geom.V(x, 8)))
		assert.Equal(t, 32.0, field.Cost(geom.V(x, 8)))
	}
	assert.Zero(t, field.Direction(nan))
	for _, ends := range [][2]geom.Vec{{nan, {}}, {{}, nan}} {
		path, status := f.Find(ends[0], ends[1])
		assert.Equal(t, paths.NoPath, status)
		assert.Empty(t, path)
	}
}

func TestSmoothingCrossesOpenGroundButNotMud(t *testing.T) {
	m, _ := mapOf(t, ".......", ".......", ".......")
	path, _ := paths.NewFinder(m).Find(geom.V(5, 9), geom.V(100, 41))
	assert.Equal(t, []geom.Vec{{X: 100, Y: 41}}, path)

	m, _ = mapOf(t, "...~...", "...~...", ".......")
	path, _ = paths.NewFinder(m).Find(geom.V(8, 8), geom.V(104, 8))
	assert.True(t, slices.ContainsFunc(path, func(p geom.Vec) bool { return p.Y == 40 }), path)
}

func TestALongCorridorCellByCellTakesManyStepsAndOverfillsAWalker(t *testing.T) {
	m, _ := mapOf(t, strings.Repeat(".", 500))
	f, steps := paths.NewFinder(m), 0
	f.EveryCell = true
	for f.Start(geom.V(1, 1), geom.V(7999, 1)); f.Step(50) == paths.Searching; {
		steps++
	}
	assert.Greater(t, steps, 25)
	assert.Len(t, f.Path(), 500)
	assert.Equal(t, 499*16.0, f.Cost())
	assert.False(t, new(paths.Walker).Follow(f.Path()))
}

func TestAFieldServesWhileItRebuildsAndNoticesADoor(t *testing.T) {
	m, tiles := mapOf(t, ".....", ".###.", ".....")
	f, pos := paths.NewField(m, 1), geom.V(40, 8)
	f.SetGoals(geom.V(8, 8))
	f.Step(paths.All)
	f.SetGoals(geom.V(72, 8))
	require.False(t, f.Step(0))
	assert.Equal(t, geom.V(-1, 0), f.Direction(pos))
	f.Step(paths.All)
	assert.Equal(t, geom.V(1, 0), f.Direction(pos))
	tiles.Cells[3] = collision.Solid
	m.Refresh(m.Bounds())
	f.Step(paths.All)
	assert.Equal(t, geom.V(-1, 0), f.Direction(pos))
}

func TestOldSearchesNeverLeakIntoNewOnes(t *testing.T) {
	m, _ := mapOf(t, "..#..")
	f := paths.NewFinder(m)
	f.Find(geom.V(56, 8), geom.V(72, 8))
	for i := range 1<<16 + 9 {
		if _, status := f.Find(geom.V(8, 8), geom.V(72, 8)); status != paths.Nearest {
			t.Fatal(i, status)
		}
	}
}

func TestSearchesSurviveASnapshotAtAnyStepAndDoNotAllocate(t *testing.T) {
	m, _ := mapOf(t, "........", "..#..#..", "..#~.#..", ".....#..")
	f, field := paths.NewFinder(m), paths.NewField(m, 1)
	from, to := geom.V(8, 24), geom.V(120, 56)
	play := func(steps int, from, to geom.Vec) {
		f.Start(from, to)
		field.SetGoals(to)
		for range steps {
			f.Step(1)
			field.Step(1)
		}
	}
	assert.Zero(t, alloctest.Count(func() { play(200, from, to); m.Refresh(m.Bounds()); field.Direction(from) }))
	path, cost := slices.Clone(f.Path()), field.Cost(from)
	require.NotEmpty(t, path)
	snap := snapshot.New(f, field)
	for steps := range 70 {
		play(200, to, from)
		play(steps, from, to)
		require.NoError(t, snap.Save())
		play(200, to, geom.V(56, 40))
		require.NoError(t, snap.Restore())
		f.Step(paths.All)
		field.Step(paths.All)
		require.Equal(t, path, f.Path())
		require.Equal(t, cost, field.Cost(from))
	}
}

func TestOneWayTilesAreWalls(t *testing.T) {
	m, tiles := mapOf(t, "...")
	require.True(t, m.Clear(geom.V(8, 8), geom.V(40, 8)))
	tiles.Cells[1] = collision.OneWay
	m.Refresh(m.Bounds())
	assert.False(t, m.Clear(geom.V(8, 8), geom.V(40, 8)))
}
