package tilemap_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/crowd"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// walled returns a square map that has a wall in some cells, and is shut in.
func walled(t *testing.T, grid string, side int, wall func(x, y int) bool) (*tiled.Map, *tilemap.Solids) {
	t.Helper()
	i := -1
	m := filled(t, side, grid, func() tiled.GID {
		if i++; wall(i%side, i/side) {
			return 1
		}
		return 0
	})
	return m, shutIn(t, m)
}

func shutIn(t *testing.T, m *tiled.Map) *tilemap.Solids {
	t.Helper()
	solids, err := tilemap.NewSolids(m, tilemap.EveryTile, m.Layers...)
	require.NoError(t, err)
	solids.Sides, solids.Above, solids.Below = collision.Solid, collision.Solid, collision.Solid
	return solids
}

func middleOf(m *tiled.Map, x, y int) geom.Vec { return m.CellBounds(image.Pt(x, y)).Center() }

func TestACellCollidesAsItsDiamondOrHexagon(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 7))
	for _, grid := range otherGrids() {
		for _, offset := range []geom.Vec{{}, {X: 3.5, Y: -21}} {
			m, _ := walled(t, grid, 6, func(_, _ int) bool { return random.IntN(2) == 0 })
			layer := m.Layers[0]
			layer.Offset = offset
			solids := shutIn(t, m)
			require.NoError(t, tilemap.New(m, tilemap.Options{}).SetTile(layer, 2, 2, 1))
			area := m.Bounds().Inset(-20)
			for range 1500 {
				p := area.Min.Add(area.Size().Mul(geom.V(random.Float64(), random.Float64())))
				cell := m.CellAt(p.Sub(offset))
				if want := layer.Cells.At(cell.X, cell.Y) != 0 || !m.CellAt(p).In(m.Cells); want != isIn(solids, p.X, p.Y) {
					t.Fatalf("%s, offset %v: a wall at %v is %v", grid, offset, p, !want)
				}
			}
		}
	}
}

func TestABodySlidesAlongAnIsometricWallWithoutCatching(t *testing.T) {
	m, solids := walled(t, `orientation="isometric"`, 24, func(_, y int) bool { return y > 2 })
	for _, shape := range []collision.Shape{collision.Circle(3), collision.Box(5, 4)} {
		pos := middleOf(m, 1, 2)
		for i := range 150 {
			next := collision.Slide(solids, shape, pos, geom.V(0, 1.3), false).Pos
			if i > 10 {
				require.InDelta(t, 0.65, next.X-pos.X, 1e-3, "%v at %v", shape, pos)
			}
			pos = next
		}
		assert.Equal(t, 2, m.CellAt(pos).Y)
		assert.Zero(t, alloctest.Count(func() { collision.Slide(solids, shape, pos, geom.V(0, 9), false) }))
	}
}

func TestPathsFindANarrowDoorInEveryOrientation(t *testing.T) {
	for _, grid := range otherGrids() {
		door := image.Rect(7, 4, 8, 6)
		if strings.HasPrefix(grid, `orientation="staggered" staggeraxis="x"`) {
			door.Min.X-- // as the diamonds of one column meet only at their corners
		}
		m, solids := walled(t, grid, 9, func(x, y int) bool { return (y == 4 || y == 5) && !image.Pt(x, y).In(door) })
		ground, err := paths.NewMap(solids, paths.Options{Bounds: m.Cells, Radius: 1})
		require.NoError(t, err)
		from, to := middleOf(m, 1, 1), middleOf(m, 1, 8)
		field, pos := paths.NewField(ground, 1), from
		field.SetGoals(to)
		field.Step(paths.All)
		for i := 0; i < 600 && pos.Sub(to).Len() > 1; i++ {
			pos = collision.Slide(solids, collision.Circle(1), pos, field.Direction(pos), false).Pos
		}
		assert.LessOrEqual(t, pos.Sub(to).Len(), 1.0, grid)

		finder := paths.NewFinder(ground)
		for _, finder.EveryCell = range []bool{false, true} {
			path, status := finder.Find(from, to)
			require.Equal(t, paths.Found, status, grid)
			pos = from
			for _, p := range path {
				_, hit := collision.SweepTiles(solids, collision.Circle(0.99), pos, p.Sub(pos))
				require.False(t, hit, "%s: from %v to %v", grid, pos, p)
				if pos = p; finder.EveryCell {
					require.Equal(t, m.CellBounds(m.CellAt(p)).Center(), p)
				}
			}
			assert.Equal(t, to, pos)
		}

		for _, y := range []int{4, 5} {
			require.NoError(t, tilemap.New(m, tilemap.Options{}).SetTile(m.Layers[0], 7, y, 1))
		}
		ground.Refresh(door)
		_, status := finder.Find(from, to)
		assert.Equal(t, paths.Nearest, status, grid)
	}
}

func TestACrowdGetsThroughADoorWithNobodyLeftBehind(t *testing.T) {
	for _, grid := range []string{`orientation="isometric"`, `orientation="hexagonal" hexsidelength="8"`} {
		m, solids := walled(t, grid, 10, func(x, y int) bool { return y == 3 && x != 7 })
		ground, err := paths.NewMap(solids, paths.Options{Bounds: m.Cells, Radius: 2})
		require.NoError(t, err)
		field := paths.NewField(ground, 1)
		field.SetGoals(middleOf(m, 5, 8))
		field.Step(paths.All)
		bodies := slices.Repeat([]crowd.Body{{Pos: middleOf(m, 2, 1), Shape: collision.Circle(2)}}, 40)
		behind := func(b crowd.Body) bool { return m.CellAt(b.Pos).Y <= 3 }
		var solver crowd.Solver
		for step := 0; slices.ContainsFunc(bodies, behind); step++ {
			require.Less(t, step, 600, grid)
			for i := range bodies {
				bodies[i].Move = field.Direction(bodies[i].Pos).Scale(0.5)
			}
			solver.Step(bodies, solids)
		}
	}
}

func TestAPathFromHexagonToHexagonIsShortestAndPaysByTheMapsCells(t *testing.T) {
	m, solids := walled(t, `orientation="hexagonal" hexsidelength="8"`, 8, func(_, _ int) bool { return false })
	find := func(cost func(x, y int) int, x, y int) []geom.Vec {
		ground, err := paths.NewMap(solids, paths.Options{Bounds: m.Cells, Cost: cost})
		require.NoError(t, err)
		finder := paths.NewFinder(ground)
		finder.EveryCell = true
		path, _ := finder.Find(middleOf(m, 2, 2), middleOf(m, x, y))
		return path
	}
	for _, to := range []image.Point{{2, 2}, {6, 2}, {2, 6}, {5, 7}, {7, 5}, {0, 0}, {6, 1}, {1, 7}} {
		down, across := to.Y-2, to.X-to.Y/2-1 // along two axes of the hexagons
		steps := max(down, -down, across, -across, down+across, -down-across)
		assert.Len(t, find(nil, to.X, to.Y), steps+1, to)
	}
	mud := func(x, y int) int {
		if x == 4 && y == 2 {
			return 50
		}
		return 1
	}
	assert.Contains(t, find(nil, 6, 2), middleOf(m, 4, 2))
	assert.NotContains(t, find(mud, 6, 2), middleOf(m, 4, 2))
}

func TestDetailLetsAPathBetweenThingsThatShareCells(t *testing.T) {
	m, solids := shaped(t, "", `<objectgroup class="solid"><object x="30" width="3" height="22"/><object x="30" y="40" width="3" height="24"/></objectgroup>`)
	for detail, want := range map[int]paths.Status{0: paths.Nearest, 4: paths.Found} {
		ground, err := paths.NewMap(solids, paths.Options{Bounds: m.Cells, Radius: 6, Detail: detail})
		require.NoError(t, err)
		_, status := paths.NewFinder(ground).Find(geom.V(8, 8), geom.V(56, 8))
		assert.Equal(t, want, status, detail)
	}
	_, err := paths.NewMap(solids, paths.Options{Bounds: m.Cells, Detail: 17})
	assert.ErrorContains(t, err, "Detail is 17")
}

func TestShapesInOtherGridsCollideWhereTheirTilesAreDrawn(t *testing.T) {
	for _, grid := range otherGrids() {
		for _, flip := range []tiled.GID{0, tiled.FlipX | tiled.Turn60, tiled.FlipY | tiled.Turn120} {
			fsys := art()
			fsys["m"] = &fstest.MapFile{Data: []byte(`<map tilewidth="16" tileheight="16" width="4" height="4" ` + grid + `>
				<tileset firstgid="1" tilewidth="24" tileheight="20"><tileoffset x="-3" y="2"/><image source="quarter.png"/>
				<tile id="0"><objectgroup><object x="12" width="12" height="10"/></objectgroup></tile></tileset>` + inCell(1|flip) + `</map>`)}
			m, err := tiled.Load(fsys, "m")
			require.NoError(t, err)
			solids, err := tilemap.NewSolids(m, tilemap.ByShapes, m.Layers...)
			require.NoError(t, err)
			screen, err := raster.New(64, 48)
			require.NoError(t, err)
			tilemap.New(m, tilemap.Options{CacheBytes: -1}).Draw(screen, camera.View{Size: geom.V(64, 48), Zoom: 1})
			painted, wrong := 0, 0
			for i := range 64 * 48 {
				isRed := screen.RGBA().RGBAAt(i%64, i/64) == red
				if isRed {
					painted++
				}
				if isRed != isIn(solids, float64(i%64)+0.5, float64(i/64)+0.5) {
					wrong++
				}
			}
			assert.Greater(t, painted, 100, "%s %x", grid, flip)
			assert.Less(t, wrong, 4, "%s %x", grid, flip)
		}
	}
}

func TestIsometricShapesAreSlanted(t *testing.T) {
	const cell = `<object x="0" y="0" width="8" height="8">%s</object>`
	for _, shape := range []string{"", "<ellipse/>", `<polygon points="0,0 8,0 8,8 0,8"/>`} {
		object := fmt.Sprintf(cell, shape)
		for _, layer := range []string{`<layer><data>1</data></layer>`, `<objectgroup class="solid">` + object + `</objectgroup>`} {
			fsys := art()
			fsys["m"] = &fstest.MapFile{Data: []byte(`<map orientation="isometric" tilewidth="16" tileheight="8" width="1" height="1">
				<tileset firstgid="1" tilewidth="16" tileheight="16"><grid orientation="isometric" width="16" height="8"/><image source="flat.png"/>
				<tile id="0"><objectgroup>` + object + `</objectgroup></tile></tileset>` + layer + `</map>`)}
			m, err := tiled.Load(fsys, "m")
			require.NoError(t, err)
			solids, err := tilemap.NewSolids(m, tilemap.ByShapes, m.Layers...)
			require.NoError(t, err)
			for p, want := range map[geom.Vec]bool{
				{X: 8, Y: 4}: true, {X: 13, Y: 4}: true, {X: 3, Y: 4}: true, {X: 15, Y: 4}: shape != "<ellipse/>",
				{X: 2, Y: 1}: false, {X: 14, Y: 7}: false, {X: 4, Y: -4}: false,
			} {
				assert.Equal(t, want, isIn(solids, p.X, p.Y), "%v in %s", p, layer)
			}
		}
	}
}

func TestAPathFromCellToCellKeepsToOpenCells(t *testing.T) {
	const side = 5
	random := rand.New(rand.NewPCG(5, 9))
	for _, grid := range append(otherGrids(), `orientation="staggered" staggeraxis="x"`) {
		for range 40 {
			var costs [side][side]int
			m, _ := walled(t, grid, side, func(x, y int) bool {
				costs[y][x] = []int{0, 1, 1, 1, 1, 1, 3, 3}[random.IntN(8)]
				return random.IntN(8) == 0
			})
			m.TileSize = image.Pt(64, 32)
			solids, err := tilemap.NewSolids(m, tilemap.EveryTile, m.Layers...)
			require.NoError(t, err)
			ground, err := paths.NewMap(solids, paths.Options{Bounds: m.Cells, Radius: float64(random.IntN(9)), Cost: func(x, y int) int { return costs[y][x] }})
			require.NoError(t, err)
			finder := paths.NewFinder(ground)
			finder.EveryCell = true
			anywhere := func() geom.Vec { return middleOf(m, random.IntN(side), random.IntN(side)) }
			for range 20 {
				path, _ := finder.Find(anywhere(), anywhere())
				for _, p := range path {
					cell := m.CellAt(p)
					require.True(t, cell.In(m.Cells), "%s: %v is off the map", grid, cell)
					require.True(t, costs[cell.Y][cell.X] > 0 && m.Layers[0].Cells.At(cell.X, cell.Y) == 0, "%s: %v is a wall", grid, cell)
				}
			}
		}
	}
}
