package tilemap_test

import (
	"fmt"
	"image"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

// shaped loads a map of 4×4 cells. Its tile 1 has some shapes, and tile 2 none. Tile 5 is
// 24×20 and shifted, and has a shape over the red quarter of its picture.
func shaped(t *testing.T, shapes, layers string) (*tiled.Map, *tilemap.Solids) {
	t.Helper()
	fsys := art()
	fsys["m"] = &fstest.MapFile{Data: []byte(`<map tilewidth="16" tileheight="16" width="4" height="4">
		<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="flat.png"/><tile id="0"><objectgroup>` + shapes + `</objectgroup></tile></tileset>
		<tileset firstgid="5" tilewidth="24" tileheight="20"><tileoffset x="-3" y="2"/><image source="quarter.png"/>
		<tile id="0"><objectgroup><object x="12" width="12" height="10"/></objectgroup></tile></tileset>` + layers + `</map>`)}
	m, err := tiled.Load(fsys, "m")
	require.NoError(t, err)
	solids, err := tilemap.NewSolids(m, tilemap.ByShapes, m.Layers...)
	require.NoError(t, err)
	return m, solids
}

// inCell is a layer with one tile, in column 1 and row 1.
func inCell(gid tiled.GID) string {
	return fmt.Sprintf(`<layer><data>0,0,0,0,0,%d,0,0,0,0,0,0,0,0,0,0</data></layer>`, gid)
}

func isIn(grid collision.Grid, x, y float64) bool {
	_, in := collision.SweepTiles(grid, collision.Shape{}, geom.V(x, y), geom.Vec{})
	return in
}

// groundAt is the y at which a ray from above stops, or -1.
func groundAt(grid collision.Grid, x float64) float64 {
	if hit, ok := collision.SweepTiles(grid, collision.Shape{}, geom.V(x, -9), geom.V(0, 99)); ok {
		return hit.At.Y
	}
	return -1
}

func TestAShapeCollidesWhereItsTileIsDrawn(t *testing.T) {
	for flip := range tiled.GID(8) {
		gid := 5 | flip<<29
		for _, layer := range []string{
			inCell(gid),
			fmt.Sprintf(`<objectgroup offsetx="3"><object gid="%d" x="9.25" y="50.25" width="36" height="40"/></objectgroup>`, gid),
			fmt.Sprintf(`<objectgroup><object gid="%d" x="14" y="30" rotation="33"/></objectgroup>`, gid),
		} {
			m, solids := shaped(t, "", layer)
			screen, err := raster.New(64, 64)
			require.NoError(t, err)
			tilemap.New(m, tilemap.Options{CacheBytes: -1}).Draw(screen, camera.View{Size: geom.V(64, 64), Zoom: 1})
			painted, wrong := 0, 0
			for i := range 64 * 64 {
				isRed := screen.RGBA().RGBAAt(i%64, i/64) == red
				if isRed {
					painted++
				}
				if isRed != isIn(solids, float64(i%64)+0.5, float64(i/64)+0.5) {
					wrong++
				}
			}
			assert.True(t, painted > 100 && wrong <= 1, "%d of %d in %s", wrong, painted, layer)
		}
	}
}

func TestShapesAsPeopleDrawThem(t *testing.T) {
	for shapes, want := range map[string][3]float64{ // the ground 2, 8 and 14 pixels into the cell
		`<object x="0.18" y="15.8"><polygon points="0,0 16.1,-16.2 15.6,0.3"/></object>`:                        {30, 24, 18},
		`<object><polygon points="0,0 4,0 4,9 12,9 12,3 16,3 16,16 0,16 0,16"/></object>`:                       {16, 25, 19},
		`<object><polygon points="0,0 16,16 16,0 0,16"/></object>`:                                              {18, 24, 18},
		`<object y="8"><polyline points="0,0 8,-4 16,0"/></object>`:                                             {23, 20, 23},
		`<object y="8" width="16"/>`:                                                                            {24, 24, 24},
		`<object x="16" y="4" width="12" height="10" rotation="90"/>`:                                           {-1, 20, 20},
		`<object x="3" y="3" width="10" height="10"><ellipse/></object>`:                                        {-1, 19, -1},
		`<object x="3" y="9" width="10" height="4"><ellipse/></object>`:                                         {-1, 25, -1},
		`<object x="3" y="9" width="10" height="4"><capsule/></object>`:                                         {-1, 25, -1},
		`<object y="12" width="4" height="4"/><object x="12" y="-5" width="4" height="9"/><object x="8"/>`:      {28, -1, 11},
		`<object x="8" y="8"><point/></object>`:                                                                 {-1, -1, -1},
		`<object width="9" height="9"><properties><property name="solid" value="false"/></properties></object>`: {-1, -1, -1},
	} {
		_, solids := shaped(t, shapes, inCell(1))
		for i, x := range [...]float64{18, 24, 30} {
			assert.InDelta(t, want[i], groundAt(solids, x), 1e-4, shapes)
		}
	}
}

func TestOnlyTheRuleByShapesFollowsThem(t *testing.T) {
	m, solids := shaped(t, `<object y="8" width="16" height="8"/>`, inCell(1))
	assert.Equal(t, collision.Shaped, solids.TileAt(1, 1))
	whole, err := tilemap.NewSolids(m, tilemap.EveryTile, m.Layers...)
	require.NoError(t, err)
	assert.Equal(t, 16.0, groundAt(whole, 20))

	_, solids = shaped(t, `<object x="0.2" y="-0.1" width="15.9" height="16.3"/>`, inCell(1))
	assert.Equal(t, []collision.Tile{collision.Solid, collision.Empty}, []collision.Tile{solids.TileAt(1, 1), solids.TileAt(1, 2)})
}

func TestShapesFollowSetTileAndOtherLayers(t *testing.T) {
	m, solids := shaped(t, `<object y="-6" width="8" height="12"/>`, inCell(1)+`<layer class="oneway"><data>0,0,0,0,0,2,0,0,0,0,0,0,0,0,0,0</data></layer>`)
	assert.Equal(t, []float64{10, 16}, []float64{groundAt(solids, 20), groundAt(solids, 28)})
	assert.False(t, isIn(solids, 28, 20))
	drawn := tilemap.New(m, tilemap.Options{})
	require.NoError(t, drawn.SetTile(m.Layers[0], 1, 1, 1|tiled.FlipX))
	assert.Zero(t, alloctest.Count(func() { groundAt(solids, 28) }))
	assert.Equal(t, []bool{false, false, true, true}, []bool{isIn(solids, 20, 12), isIn(solids, 20, 20), isIn(solids, 28, 20), isIn(solids, 28, 12)})
	require.NoError(t, drawn.SetTile(m.Layers[0], 3, 3, 1|tiled.FlipDiagonal))
	assert.Equal(t, []float64{-1, 48}, []float64{groundAt(solids, 41), groundAt(solids, 43)})
	assert.Equal(t, collision.Empty, solids.TileAt(3, 2))
}

func TestObjectsCollideByTheirMarksUntilTakenAway(t *testing.T) {
	m, solids := shaped(t, `<object x="4" y="8" width="8" height="8"/>`, `<objectgroup>
		<object gid="1" x="-20" y="30"/>
		<object gid="1" x="0" y="30"><properties><property name="solid" type="bool" value="false"/></properties></object>
		<object gid="2" x="16" y="30"/>
		<object gid="2" x="32" y="30" class="oneway"/>
		<object x="48" y="16" width="16" height="20" class="solid"/>
		<object x="64" y="16" width="16" height="20" class="trigger"/></objectgroup>`)
	ground := func() (ys []float64) {
		for _, x := range []float64{-12, 8, 24, 40, 56, 72} {
			ys = append(ys, groundAt(solids, x))
		}
		return ys
	}
	assert.Equal(t, []float64{22, -1, -1, 14, 16, -1}, ground())
	assert.False(t, isIn(solids, 40, 20))
	var walls []image.Point // as package paths sees them
	for i := range 40 {
		if at := image.Pt(i%10-4, i/10); solids.TileAt(at.X, at.Y) != collision.Empty {
			walls = append(walls, at)
		}
	}
	assert.Equal(t, []image.Point{{2, 0}, {-1, 1}, {2, 1}, {3, 1}, {3, 2}}, walls)

	before := snapshot.New(solids)
	require.NoError(t, before.Save())
	assert.True(t, solids.SetSolid(m.Layers[0].Objects[0], false))
	assert.False(t, solids.SetSolid(m.Layers[0].Objects[2], true))
	assert.Equal(t, collision.Empty, solids.TileAt(-1, 1))
	require.NoError(t, before.Restore())
	assert.Equal(t, 22.0, ground()[0])
}

func TestAnObjectTooLargeToCollideIsNamed(t *testing.T) {
	for object, want := range map[string]string{`width="90000" height="90000"`: "cover more than", `x="1e11" width="1" height="1"`: "from the origin"} {
		m := build(t, `width="1" height="1"`, `<objectgroup name="rocks"><object id="7" `+object+`/></objectgroup>`)
		_, err := tilemap.NewSolids(m, tilemap.EveryTile, m.Layers...)
		require.ErrorContains(t, err, `layer "rocks": object 7`)
		assert.ErrorContains(t, err, want)
	}
}
