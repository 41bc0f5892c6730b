package tilemap_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

func TestMarksAreClassesOrProperties(t *testing.T) {
	plain, solid := &tiled.Layer{}, &tiled.Layer{Properties: tiled.Properties{"Solid": true}}
	for i, c := range []struct {
		layer *tiled.Layer
		tile  tiled.Tile
		want  collision.Tile
	}{
		{plain, tiled.Tile{Class: "grass"}, collision.Empty},
		{plain, tiled.Tile{Class: "solid"}, collision.Solid},
		{plain, tiled.Tile{Class: "OneWay"}, collision.OneWay},
		{plain, tiled.Tile{Properties: tiled.Properties{"solid": true, "one_way": true}}, collision.OneWay},
		{plain, tiled.Tile{Properties: tiled.Properties{"solid": true, "one-way": false}}, collision.Solid},
		{solid, tiled.Tile{Class: "grass"}, collision.Solid},
		{solid, tiled.Tile{Class: "one way"}, collision.OneWay},
		{solid, tiled.Tile{Properties: tiled.Properties{"solid": false}}, collision.Empty},
	} {
		assert.Equal(t, c.want, tilemap.Marked(c.layer, &c.tile), i)
	}
}

func TestSolidsFollowTheirLayers(t *testing.T) {
	m := build(t, `width="3" height="1"`, `<layer><data>2147483649,0,0</data></layer><layer class="oneway" offsetx="-16"><data>0,2,2</data></layer>`)
	solids, err := tilemap.NewSolids(m, tilemap.EveryTile, m.Layers...)
	require.NoError(t, err)
	row := func() [3]collision.Tile {
		return [...]collision.Tile{solids.TileAt(0, 0), solids.TileAt(1, 0), solids.TileAt(2, 0)}
	}
	assert.Equal(t, [...]collision.Tile{collision.Solid, collision.OneWay, collision.Empty}, row())
	require.NoError(t, tilemap.New(m, tilemap.Options{}).SetTile(m.Layers[0], 0, 0, 0))
	assert.Equal(t, collision.OneWay, solids.TileAt(0, 0))
	assert.Zero(t, alloctest.Count(func() { row() }))

	assert.Equal(t, collision.Empty, solids.TileAt(-1, 0))
	solids.Sides, solids.Below = collision.Solid, collision.OneWay
	assert.Equal(t, collision.Solid, solids.TileAt(3, -5))
	assert.Equal(t, collision.OneWay, solids.TileAt(2, 1))
	assert.Equal(t, collision.Empty, solids.TileAt(2, -1))
}

func TestSolidsNeverAnswerFromBeforeAChange(t *testing.T) {
	m := build(t, `infinite="1"`, `<layer><data><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer>`)
	solids, err := tilemap.NewSolids(m, tilemap.EveryTile, m.Layers...)
	require.NoError(t, err)
	layer, random := m.Layers[0], rand.New(rand.NewPCG(1, 2))
	cells := snapshot.New(layer) // which does not reach the solids
	require.NoError(t, cells.Save())
	// Places 64 apart compete for an entry of the memo, and the last are beyond its reach.
	anywhere := func() int { return []int{0, 1, 64, -64, 128, 1 << 26, -1 << 26}[random.IntN(7)] }
	for i := range 2000 {
		switch random.IntN(8) {
		case 0:
			require.NoError(t, cells.Restore())
		case 1:
			layer.Cells = layer.Cells.Clone()
		case 2, 3, 4:
			require.NoError(t, layer.Cells.Set(anywhere()%256, anywhere()%256, tiled.GID(random.IntN(2))))
		}
		for range random.IntN(30) {
			x, y := anywhere(), anywhere()
			require.Equal(t, layer.Cells.At(x, y) != 0, solids.TileAt(x, y) == collision.Solid, "round %d at %d, %d", i, x, y)
		}
	}
}

func TestSolidsRefuseLayersThatCannotCollide(t *testing.T) {
	m := build(t, `width="1" height="1"`, `<layer name="askew" offsetx="3"><data>1</data></layer><group name="things"/>`)
	for name, want := range map[string]string{"askew": "multiple of the tile size", "things": "not a tile layer", "typo": "nil"} {
		_, err := tilemap.NewSolids(m, tilemap.Marked, m.Layer(name))
		require.ErrorContains(t, err, want)
	}
	_, err := tilemap.NewSolids(m, tilemap.Marked)
	assert.ErrorContains(t, err, "at least one layer")
}
