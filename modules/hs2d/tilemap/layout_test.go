package tilemap_test

import (
	"cmp"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func otherGrids() []string {
	return []string{
		`orientation="isometric" renderorder="left-up"`,
		`orientation="staggered"`,
		`orientation="staggered" staggeraxis="x" staggerindex="even"`,
		`orientation="hexagonal" hexsidelength="6" staggerindex="even"`,
		`orientation="hexagonal" hexsidelength="8" staggeraxis="x"`,
	}
}

func TestOtherGridsAreDrawnFromBackToFront(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, grid := range otherGrids() {
		m := filled(t, 24, grid, func() tiled.GID { return []tiled.GID{0, 1, 2, 11, 13}[random.IntN(5)] })
		cached, direct := tilemap.New(m, tilemap.Options{}), tilemap.New(m, tilemap.Options{CacheBytes: -1})
		want, got, layer := newStage(t), newStage(t), m.Layers[0]
		for _, corner := range []geom.Vec{geom.V(-40, -50), geom.V(130, 110), geom.V(130, 110)} {
			cells := slices.SortedFunc(maps.Keys(maps.Collect(layer.Cells.All())), func(a, b image.Point) int {
				p, q := m.CellBounds(a).Min, m.CellBounds(b).Min
				return cmp.Or(cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
			})
			want.Clear(gfx.Transparent)
			for _, cell := range cells {
				tile, box := m.Tile(layer.Cells.At(cell.X, cell.Y)), m.CellBounds(cell)
				to := tile.Src.Sub(tile.Src.Min).Add(tile.Tileset.Offset).Add(image.Pt(int(box.Min.X), int(box.Max.Y)-tile.Src.Dy()))
				want.Draw(tile.Image, gfx.Stretch(tile.Src, geom.FromImage(to).Add(corner.Scale(-1))))
			}
			view := viewAt(corner.X, corner.Y, 1)
			requireSamePixels(t, want.RGBA(), got.show(direct, view), 0, grid)
			requireSamePixels(t, want.RGBA(), got.show(cached, view), 0, grid)
			at := m.CellAt(corner.Add(geom.V(60, 70))).Mod(m.Cells)
			require.NoError(t, cached.SetTile(layer, at.X, at.Y, 3))
		}
	}
}

func TestOtherGridsHaveNoHolesFromAfar(t *testing.T) {
	for _, grid := range otherGrids() {
		m := filled(t, 256, grid, func() tiled.GID { return 2 })
		layers, stage := tilemap.New(m, tilemap.Options{}), newStage(t)
		for _, zoom := range []float64{0.4, 0.2, 0.05} {
			corner := m.Bounds().Center().Scale(zoom).Sub(geom.V(150, 100))
			picture := stage.show(layers, viewAt(corner.X, corner.Y, zoom))
			for i := range 40 * 40 {
				require.Equal(t, green, picture.RGBAAt(130+i%40, 80+i/40), "%s at %v", grid, zoom)
			}
		}
	}
}

func TestHexagonalTilesTurnBySixths(t *testing.T) {
	for flags, want := range map[tiled.GID]geom.Vec{ // the way from the red half to the blue
		0:                            geom.V(1, 0),
		tiled.Turn60:                 geom.V(0.5, 0.87),
		tiled.Turn120:                geom.V(-0.5, 0.87),
		tiled.Turn60 | tiled.Turn120: geom.V(-1, 0),
		tiled.Turn60 | tiled.FlipX:   geom.V(-0.5, -0.87),
	} {
		m := build(t, `width="1" height="1" orientation="hexagonal" hexsidelength="8"`,
			`<tileset firstgid="50" tilewidth="2" tileheight="1" tilerendersize="grid"><image source="dot.png"/></tileset><layer><data>0</data></layer>`)
		layers := tilemap.New(m, tilemap.Options{})
		require.NoError(t, layers.SetTile(m.Layers[0], 0, 0, 50|flags))
		picture := newStage(t).show(layers, viewAt(-42, -42, 1))
		for _, aside := range []float64{-6, 6} {
			ahead, behind := geom.V(50, 50).Add(geom.V(-want.Y, want.X).Scale(aside)).Add(want.Scale(2)), want.Scale(-4)
			behind = behind.Add(ahead)
			assert.Equal(t, blue, picture.RGBAAt(int(ahead.X), int(ahead.Y)), flags)
			assert.Equal(t, red, picture.RGBAAt(int(behind.X), int(behind.Y)), flags)
		}
	}
}
