package tiled_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func gridOf(t *testing.T, attributes, content string) *tiled.Map {
	t.Helper()
	return load(t, `<map width="5" height="3" tilewidth="32" tileheight="20" `+attributes+`>`+content+`</map>`)
}

func TestCellsAndPointsConvertBothWays(t *testing.T) {
	const staggered, hexagonal = `orientation="staggered" `, `orientation="hexagonal" hexsidelength="8" `
	for attributes, want := range map[string]struct{ corner, size geom.Vec }{ // of cell (2, 1), and of the map
		"":                                {geom.V(64, 20), geom.V(160, 60)},
		`orientation="isometric"`:         {geom.V(48, 30), geom.V(128, 80)},
		staggered + `hexsidelength="8"`:   {geom.V(80, 10), geom.V(176, 40)},
		staggered + `staggerindex="even"`: {geom.V(64, 10), geom.V(176, 40)},
		staggered + `staggeraxis="x"`:     {geom.V(32, 20), geom.V(96, 70)},
		hexagonal:                         {geom.V(80, 14), geom.V(176, 48)},
		hexagonal + `staggeraxis="x" staggerindex="even"`: {geom.V(40, 30), geom.V(112, 70)},
	} {
		m := gridOf(t, attributes, "")
		assert.Equal(t, geom.XYWH(want.corner.X, want.corner.Y, 32, 20), m.CellBounds(image.Pt(2, 1)), attributes)
		assert.Equal(t, geom.Rect{Max: want.size}, m.Bounds(), attributes)

		random := rand.New(rand.NewPCG(1, 2))
		for range 500 {
			point := geom.V(random.Float64()*400-200, random.Float64()*400-200)
			cell := m.CellAt(point)
			center, side := m.CellBounds(cell).Center(), float64(m.HexSide)/2
			require.Equal(t, cell, m.CellAt(center), attributes)
			x, y := math.Abs(point.X-center.X), math.Abs(point.Y-center.Y)
			out := max(x/16, y/10) // 1 on the cell's outline
			if m.Stagger.Columns {
				out = max(out, (x-side)/(16-side)+y/10)
			} else if m.Orientation != tiled.Orthogonal {
				out = max(out, x/16+(y-side)/(10-side))
			}
			require.LessOrEqual(t, out, 1.0, "%s: %v", attributes, point)
		}
	}
}

func TestIsometricObjectsAreInTheMapsPixels(t *testing.T) {
	m := gridOf(t, `orientation="isometric"`, sheetXML+`<objectgroup><object id="1" x="40" y="20" width="20" height="20"/>
		<object id="2" gid="1" x="50" y="30"/><object id="3"><polyline points="0,0 0,40"/></object></objectgroup>`)
	cell := m.CellBounds(image.Pt(2, 1))
	assert.Equal(t, cell, m.Object(1).Bounds())
	assert.Equal(t, geom.Around(cell.Center().Sub(geom.V(0, 4)), geom.V(8, 8)), m.Object(2).Bounds(), "a tile stands on the middle of its bottom")
	assert.Equal(t, []geom.Vec{{}, geom.V(-32, 20)}, m.Object(3).Points)
}
