package tilemap_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func TestScrollingAnimatingAndChangingTilesAllocateNothing(t *testing.T) {
	m := filled(t, 200, "", anyCell(rand.New(rand.NewPCG(1, 1))))
	layers, scenery, stage := tilemap.New(m, tilemap.Options{}), tilemap.New(glade(t), tilemap.Options{}), newStage(t)
	view := viewAt(-400, -400, 1)
	// The first call, which alloctest.Count leaves out, is one frame only.
	frames := 1
	assert.Zero(t, alloctest.Count(func() {
		for i := range frames {
			layers.Draw(stage.Screen, view)
			scenery.Draw(stage.Screen, view)
			_ = layers.SetTile(m.Layers[0], i, i, 2)
			view.Offset, view.Time = view.Offset.Add(geom.V(31, 23)), view.Time+16*time.Millisecond
		}
		frames = 100
	}))
}

func TestFrameCostsTheSameOnAnyMap(t *testing.T) {
	cost := func(side int) (total tally) {
		layers, stage := tilemap.New(filled(t, side, "", func() tiled.GID { return 1 }), tilemap.Options{}), newStage(t)
		for i := range 50 {
			stage.show(layers, viewAt(float64(10*i), float64(7*i), 1))
			total = tally{total.quads + stage.quads, total.painted + stage.painted, stage.chunks}
			require.LessOrEqual(t, stage.quads, 6)
		}
		return total
	}
	small := cost(64)
	assert.Equal(t, small, cost(640))
	assert.Equal(t, 6, small.chunks)
}

func TestOnlyWhatChangesIsPaintedAgain(t *testing.T) {
	m := filled(t, 40, "", func() tiled.GID { return 1 })
	require.NoError(t, m.Layers[0].Cells.Set(3, 3, 4))
	layers, stage, view := tilemap.New(m, tilemap.Options{}), newStage(t), viewAt(0, 0, 1)
	paintedAt := func(now time.Duration) int {
		view.Time = now
		stage.show(layers, view)
		return stage.painted
	}
	assert.Equal(t, 512, paintedAt(0))
	assert.Zero(t, paintedAt(99*time.Millisecond))
	assert.Equal(t, 1, paintedAt(100*time.Millisecond))
	require.NoError(t, layers.SetTile(m.Layers[0], 18, 5, 2))
	assert.LessOrEqual(t, paintedAt(100*time.Millisecond), 9)
	assert.Equal(t, green, stage.RGBA().RGBAAt(290, 85))
}

func TestFarZoomCostsByThePixelAndNotByTheCell(t *testing.T) {
	m := filled(t, 1000, "", func() tiled.GID { return 2 })
	bothWays(t, func(t *testing.T, options tilemap.Options) {
		layers, stage := tilemap.New(m, options), newStage(t)
		got := stage.show(layers, viewAt(0, 0, 1.0/80))
		assert.Less(t, stage.quads+stage.painted, 200*200)
		assert.Equal(t, green, got.RGBAAt(199, 199))
		assert.Equal(t, none, got.RGBAAt(202, 199))
		assert.LessOrEqual(t, stage.chunks, 1)
	})
}

func TestObjectsOutOfViewAreNotDrawn(t *testing.T) {
	var objects strings.Builder
	for i := range 2500 {
		fmt.Fprintf(&objects, `<object gid="1" x="%d" y="%d"/>`, i*7%50*100, i/50*100+50)
	}
	layers := tilemap.New(build(t, `width="1" height="1"`, `<objectgroup>`+objects.String()+`</objectgroup>`), tilemap.Options{})
	stage := newStage(t)
	stage.show(layers, viewAt(1050, 2000, 1))
	assert.Equal(t, 6, stage.quads)
}

func TestCacheStaysWithinItsLimit(t *testing.T) {
	layer := `<layer opacity="0.5"><data>` + strings.Repeat("1,2,3,11,", 400) + `</data></layer>`
	m := build(t, `width="40" height="40"`, strings.Repeat(layer, 3))
	m.Layers[1].Offset.X = 1 // so that they share no chunks
	layers, stage := tilemap.New(m, tilemap.Options{CacheBytes: 2 << 20}), newStage(t)
	want := newStage(t).show(tilemap.New(m, tilemap.Options{}), viewAt(5, 5, 1))
	for range 2 {
		requireSamePixels(t, want, stage.show(layers, viewAt(5, 5, 1)), 2, "one layer of three is cached")
		assert.Equal(t, 6, stage.chunks)
		layers.Dispose()
		assert.Zero(t, stage.chunks)
	}
}

func TestCellsTooSmallForDetailAreOneQuadAChunkButLargeTilesKeepTheirShape(t *testing.T) {
	m := filled(t, 128, "", func() tiled.GID { return 2 })
	layers, stage, view := tilemap.New(m, tilemap.Options{}), newStage(t), viewAt(0, 0, 1.0/8)
	require.NoError(t, layers.SetTile(m.Layers[0], 5, 7, 3|tiled.FlipDiagonal))
	require.NoError(t, layers.SetTile(m.Layers[0], 6, 7, 0))
	got := stage.show(layers, view)
	assert.Zero(t, stage.painted, "no batch of tiles")
	assert.Equal(t, []color.RGBA{green, blue, blue, none}, []color.RGBA{got.RGBAAt(9, 14), got.RGBAAt(10, 14), got.RGBAAt(11, 15), got.RGBAAt(12, 14)})

	m = build(t, `width="2" height="1"`, `<tileset firstgid="20" tilewidth="64" tileheight="16"><image source="flat.png"/></tileset>
		<layer><data>20,0</data></layer>`)
	got = stage.show(tilemap.New(m, tilemap.Options{}), view)
	assert.Equal(t, []color.RGBA{red, green, blue}, []color.RGBA{got.RGBAAt(0, 0), got.RGBAAt(2, 0), got.RGBAAt(4, 0)})
}

func TestZoomingAgainOverTheSameRangeAllocatesNothing(t *testing.T) {
	layers, stage := tilemap.New(filled(t, 200, "", anyCell(rand.New(rand.NewPCG(1, 1)))), tilemap.Options{}), newStage(t)
	assert.Zero(t, alloctest.Count(func() {
		for zoom := 1.0; zoom > 0.01; zoom *= 0.7 {
			layers.Draw(stage.Screen, viewAt(0, 0, zoom))
		}
	}))
}
