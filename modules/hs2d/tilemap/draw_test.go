package tilemap_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// bothWays runs a test with chunks and without.
func bothWays(t *testing.T, test func(*testing.T, tilemap.Options)) {
	t.Run("cached", func(t *testing.T) { test(t, tilemap.Options{}) })
	t.Run("direct", func(t *testing.T) { test(t, tilemap.Options{CacheBytes: -1}) })
}

// glade.png is from Tiled 1.8.2: tmxrasterizer --hide-layer things.
func TestPictureIsTheOneThatTiledDraws(t *testing.T) {
	file, err := os.Open("testdata/glade.png")
	require.NoError(t, err)
	defer file.Close()
	decoded, err := png.Decode(file)
	require.NoError(t, err)
	want := image.NewRGBA(image.Rect(0, 0, 48, 32))
	draw.Draw(want, want.Rect, decoded, image.Point{}, draw.Src)

	bothWays(t, func(t *testing.T, options tilemap.Options) {
		m := glade(t)
		m.Layer("things").Visible = false
		requireSamePixels(t, want, newStage(t).show(tilemap.New(m, options), camera.Fixed(geom.V(48, 32))), 3, "glade")
	})
}

// slowly draws the first layer of a map pixel by pixel.
func slowly(m *tiled.Map, corner image.Point, now time.Duration) *image.RGBA {
	out := image.NewRGBA(image.Rect(0, 0, 300, 200))
	side := m.Cells.Dx()
	for i := range side * side {
		column, row := i%side, i/side
		if m.RenderOrder == tiled.LeftDown || m.RenderOrder == tiled.LeftUp {
			column = side - 1 - column
		}
		if m.RenderOrder == tiled.RightUp || m.RenderOrder == tiled.LeftUp {
			row = side - 1 - row
		}
		gid := m.Layers[0].Cells.At(column, row)
		tile := m.Tile(gid)
		if tile == nil {
			continue
		}
		if frames := tile.Animation; frames != nil {
			if tile = frames[0].Tile; now%(frames[0].Duration+frames[1].Duration) >= frames[0].Duration {
				tile = frames[1].Tile
			}
		}
		for p := range tile.Src.Dx() * tile.Src.Dy() {
			x, y, w, h := p%tile.Src.Dx(), p/tile.Src.Dx(), tile.Src.Dx(), tile.Src.Dy()
			c := tile.Image.Pixels().RGBAAt(tile.Src.Min.X+x, tile.Src.Min.Y+y)
			if gid&tiled.FlipDiagonal != 0 {
				x, y, w, h = y, x, h, w
			}
			if gid&tiled.FlipX != 0 {
				x = w - 1 - x
			}
			if gid&tiled.FlipY != 0 {
				y = h - 1 - y
			}
			if at := image.Pt(16*column+x, 16*(row+1)-h+y).Add(tile.Tileset.Offset).Sub(corner); c.A != 0 {
				out.SetRGBA(at.X, at.Y, c)
			}
		}
	}
	return out
}

func TestLargeFlippedAnimatedTilesOverlapInRenderOrder(t *testing.T) {
	bothWays(t, func(t *testing.T, options tilemap.Options) {
		for _, order := range []string{"right-down", "right-up", "left-down", "left-up"} {
			m := filled(t, 20, `renderorder="`+order+`"`, anyCell(rand.New(rand.NewPCG(3, 4))))
			layers, stage := tilemap.New(m, options), newStage(t)
			for i, corner := range []image.Point{{-30, -40}, {100, 150}, {100, 150}} {
				view := viewAt(float64(corner.X), float64(corner.Y), 1)
				view.Time = time.Duration(i) * 70 * time.Millisecond
				requireSamePixels(t, slowly(m, corner, view.Time), stage.show(layers, view), 0, order)
			}
		}
	})
}

func TestChunksShowTheSameWhateverCameBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, zoom := range []float64{1, 1.3, 0.7, 0.3, 0.05} {
		cell := anyCell(random)
		m := filled(t, 48, "", func() tiled.GID { return tiled.GID(random.IntN(2) * random.IntN(4)) })
		layers, stage, other := tilemap.New(m, tilemap.Options{}), newStage(t), newStage(t)
		view := viewAt(0, 0, zoom)
		for range 20 {
			switch random.IntN(6) {
			case 0:
				view.Offset = geom.V(random.Float64()*700*zoom-100, random.Float64()*700*zoom-100).Round()
			case 1:
				m.Layers[0].Opacity = random.Float64()
			case 2:
				stage.show(layers, viewAt(0, 0, 0.4))
			case 3:
				view.Time = time.Duration(random.IntN(1000)-500) * time.Millisecond
			default:
				for range 40 {
					require.NoError(t, layers.SetTile(m.Layers[0], random.IntN(48), random.IntN(48), cell()))
				}
			}
			fresh := tilemap.New(m, tilemap.Options{})
			requireSamePixels(t, other.show(fresh, view), stage.show(layers, view), 0, view)
		}
	}
}

func TestFractionalZoomLeavesNoSeamAndNoBleeding(t *testing.T) {
	m := filled(t, 100, "", func() tiled.GID { return 2 }) // green lies between red and blue
	want := image.NewRGBA(image.Rect(0, 0, 300, 200))
	draw.Draw(want, want.Rect, image.NewUniform(green), image.Point{}, draw.Src)
	bothWays(t, func(t *testing.T, options tilemap.Options) {
		layers, stage, random := tilemap.New(m, options), newStage(t), rand.New(rand.NewPCG(7, 8))
		view := viewAt(0.5*1.3, 0, 1.3)
		for range 100 {
			requireSamePixels(t, want, stage.show(layers, view), 0, view)
			view = viewAt(random.Float64()*100, float64(random.IntN(400))/2, 0.25+random.Float64()*2)
			view.Snap = random.IntN(2) == 0
		}
	})
}

func TestTileEdgesMeetSpritesAtAnyZoom(t *testing.T) {
	bothWays(t, func(t *testing.T, options tilemap.Options) {
		m := filled(t, 40, "", func() tiled.GID { return 1 })
		layers, stage := tilemap.New(m, options), newStage(t)
		for column := range 40 {
			require.NoError(t, layers.SetTile(m.Layers[0], column, 0, tiled.GID(1+column%2)))
		}
		view := viewAt(201, 0, 1.3)
		view.Snap = true
		got := stage.show(layers, view)
		for column := 10; column < 24; column++ {
			x := int(view.ToScreen(geom.V(float64(16*column), 0)).X)
			assert.NotEqual(t, got.RGBAAt(x-1, 1), got.RGBAAt(x, 1), column)
		}
	})
}

func TestParallaxLinesUpAtTheOrigin(t *testing.T) {
	m := build(t, `width="1" height="1" parallaxoriginx="150" parallaxoriginy="100"`,
		`<layer parallaxx="0.25" parallaxy="0" offsetx="100" offsety="50"><data>1</data></layer>`)
	layers, stage := tilemap.New(m, tilemap.Options{}), newStage(t)
	assert.Equal(t, image.Rect(100, 50, 116, 66), inked(stage.show(layers, viewAt(0, 0, 1))))
	assert.Equal(t, image.Rect(90, 50, 106, 66), inked(stage.show(layers, viewAt(40, 40, 1))))
	assert.Equal(t, image.Rect(50, 0, 82, 32), inked(stage.show(layers, viewAt(150, 100, 2))))
}

func inked(img *image.RGBA) (r image.Rectangle) {
	for i := range img.Rect.Dx() * img.Rect.Dy() {
		if x, y := i%img.Rect.Dx(), i/img.Rect.Dx(); img.RGBAAt(x, y).A != 0 {
			r = r.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return r
}

func TestImageLayersRepeat(t *testing.T) {
	bothWays(t, func(t *testing.T, options tilemap.Options) {
		for repeat, want := range map[string]image.Rectangle{
			``:                        image.Rect(11, 20, 13, 21),
			`repeatx="1"`:             image.Rect(0, 20, 300, 21),
			`repeaty="1"`:             image.Rect(11, 0, 13, 200),
			`repeatx="1" repeaty="1"`: image.Rect(0, 0, 300, 200),
		} {
			m := build(t, `width="1" height="1"`, `<imagelayer offsetx="1" `+repeat+`><image source="dot.png"/></imagelayer>`)
			got := newStage(t).show(tilemap.New(m, options), viewAt(-10, -20, 1))
			assert.Equal(t, want, inked(got), repeat)
			assert.Equal(t, []color.RGBA{red, blue}, []color.RGBA{got.RGBAAt(11, 20), got.RGBAAt(12, 20)}, repeat)
		}
	})
}

func TestTileObjectsAreScaledTurnedAndSorted(t *testing.T) {
	show := func(attributes, objects string) *image.RGBA {
		m := build(t, `width="1" height="1"`, `<objectgroup `+attributes+`>`+objects+`</objectgroup>`)
		view := viewAt(0, 0, 1)
		view.Time = 120 * time.Millisecond
		return newStage(t).show(tilemap.New(m, tilemap.Options{}), view)
	}
	assert.Equal(t, image.Rect(55, 40, 85, 50), inked(show(`offsetx="5"`, `<object gid="1" x="50" y="50" width="30" height="10"/>`)))
	assert.Equal(t, image.Rect(50, 50, 60, 80), inked(show(``, `<object gid="1" x="50" y="50" width="30" height="10" rotation="90"/>`)))
	assert.Equal(t, image.Rect(0, 0, 10, 10), inked(show(``, `<object gid="1" y="-20" width="30" height="10" rotation="90"/>`)))
	assert.Equal(t, image.Rect(36, 26, 78, 106), inked(show(``, `<object gid="11" x="50" y="100" width="42" height="80"/>`)))
	assert.True(t, inked(show(``, `<object gid="1" y="20" visible="0"/><object width="9" height="9"/>`)).Empty())
	assert.Equal(t, color.RGBA{0, 0, 64, 64}, show(`opacity="0.5"`, `<object gid="4" y="16" opacity="0.5"/>`).RGBAAt(0, 0))

	const pair = `<object gid="1" y="17"/><object gid="2" y="16"/>`
	assert.Equal(t, red, show(``, pair).RGBAAt(5, 5))
	assert.Equal(t, green, show(`draworder="index"`, pair).RGBAAt(5, 5))
}

func TestTilesCanFitTheGrid(t *testing.T) {
	for fill, want := range map[string]image.Rectangle{"stretch": image.Rect(0, 0, 16, 16), "preserve-aspect-fit": image.Rect(0, 4, 16, 12)} {
		m := build(t, `width="1" height="1"`, `<tileset firstgid="50" tilerendersize="grid" fillmode="`+fill+`">
			<tile id="0"><image source="dot.png"/></tile></tileset><layer><data>50</data></layer>`)
		assert.Equal(t, want, inked(newStage(t).show(tilemap.New(m, tilemap.Options{}), viewAt(0, 0, 1))), fill)
	}
}

func TestFrameWithoutADurationEndsItsAnimation(t *testing.T) {
	m := build(t, `width="1" height="1"`, `<layer><data>4</data></layer>`)
	m.Tile(4).Animation[1].Duration = 0
	layers, stage, view := tilemap.New(m, tilemap.Options{}), newStage(t), viewAt(0, 0, 1)
	for now, want := range map[time.Duration]color.RGBA{0: red, 99 * time.Millisecond: red, 100 * time.Millisecond: blue, time.Hour: blue} {
		view.Time = now
		assert.Equal(t, want, stage.show(layers, view).RGBAAt(0, 0), now)
	}
}

func TestPartsSplitTheLayers(t *testing.T) {
	m := build(t, `width="3" height="1"`, `<layer><data>1,0,0</data></layer>
		<group name="middle"><group><layer><data>0,2,0</data></layer></group></group><layer><data>0,0,3</data></layer>`)
	layers, stage, middle := tilemap.New(m, tilemap.Options{}), newStage(t), m.Layer("middle")
	covered := func(d drawable) image.Rectangle { return inked(stage.show(d, viewAt(0, 0, 1))) }
	assert.Equal(t, image.Rect(0, 0, 16, 16), covered(layers.Behind(middle)))
	assert.Equal(t, image.Rect(16, 0, 32, 16), covered(layers.Only(middle)))
	assert.Equal(t, image.Rect(32, 0, 48, 16), covered(layers.InFront(middle)))
	assert.Equal(t, image.Rect(0, 0, 48, 16), covered(layers.Behind(nil)))
	assert.True(t, covered(layers.InFront(nil)).Empty())

	middle.Visible = false
	assert.True(t, covered(layers.Only(middle)).Empty())
}

func TestSetTileGrowsAnInfiniteMapAndRefusesMistakes(t *testing.T) {
	m := build(t, `infinite="1"`, `<layer/><group name="g"/>`)
	layers, stage := tilemap.New(m, tilemap.Options{}), newStage(t)
	require.True(t, inked(stage.show(layers, viewAt(-1600, -1600, 1))).Empty())
	require.NoError(t, layers.SetTile(m.Layers[0], -100, -99, 2))
	assert.Equal(t, image.Rect(0, 16, 16, 32), inked(stage.show(layers, viewAt(-1600, -1600, 1))))

	require.ErrorContains(t, layers.SetTile(m.Layers[0], 0, 0, 9), "tile 9")
	require.ErrorContains(t, layers.SetTile(m.Layers[1], 0, 0, 1), `layer "g" is not a tile layer`)
	require.ErrorContains(t, layers.SetTile(m.Layer("typo"), 0, 0, 1), "the layer is nil")
	assert.Zero(t, m.Layers[0].Cells.At(0, 0))
}

func TestSenselessViewsDrawNothing(t *testing.T) {
	layers, stage := tilemap.New(glade(t), tilemap.Options{}), newStage(t)
	for _, view := range []camera.View{{}, viewAt(0, 0, -1), viewAt(0, 0, math.NaN()), viewAt(math.NaN(), 0, 1), viewAt(0, math.Inf(1), 1)} {
		assert.True(t, inked(stage.show(layers, view)).Empty(), view)
	}
}

func FuzzDraw(f *testing.F) {
	for i, content := range []string{
		`width="2" height="2">` + tilesets + `<layer offsetx="1.5" parallaxy="0.5" opacity="0.5"><data>1,4,536870923,12</data></layer>`,
		`infinite="1">` + tilesets + `<layer><data><chunk x="-9000" y="-1" width="1" height="1">12</chunk><chunk y="9000" width="1" height="1">4</chunk></data></layer>`,
		`width="1" height="1">` + tilesets + `<objectgroup><object gid="12" x="1e9" width="-5" height="1e300" rotation="33"/><object gid="4"/></objectgroup>`,
		`width="1" height="1"><imagelayer repeatx="1" repeaty="1" offsety="1e12"><image source="dot.png"/></imagelayer>`,
	} {
		f.Add(fmt.Sprintf(`<map tilewidth="16" tileheight="16" %s</map>`, content), 3.5, -7.0, []float64{1, 1e-9, 1e9, 0.3}[i], int64(i)*1e8)
	}
	fsys, stage := art(), newStage(f)
	f.Fuzz(func(t *testing.T, source string, x, y, zoom float64, now int64) {
		fsys["m"] = &fstest.MapFile{Data: []byte(source)}
		m, err := tiled.Load(fsys, "m")
		if err != nil {
			return
		}
		layers, view := tilemap.New(m, tilemap.Options{}), viewAt(x, y, zoom)
		view.Time = time.Duration(now)
		first := *stage.show(layers, view)
		first.Pix = append([]byte(nil), first.Pix...)
		requireSamePixels(t, &first, stage.show(layers, view), 0, "the second frame")
		layers.Dispose()
		require.Zero(t, stage.chunks)
	})
}

// The tinted colour is what Tiled 1.8.2's tmxrasterizer gives.
func TestTintFromTheMapPalesTranslucentPixelsAsInTiled(t *testing.T) {
	m := build(t, `width="2" height="1"`, `<tileset firstgid="20" tilewidth="16" tileheight="16"><image source="shadow.png"/></tileset>
		<layer tintcolor="#ff8000"><data>20,0</data></layer><layer><data>0,20</data></layer>`)
	bothWays(t, func(t *testing.T, options tilemap.Options) {
		got := newStage(t).show(tilemap.New(m, options), viewAt(0, 0, 1))
		assert.Equal(t, color.RGBA{R: 128, G: 32, A: 128}, got.RGBAAt(0, 0))
		assert.Equal(t, color.RGBA{R: 128, A: 128}, got.RGBAAt(16, 0))
	})
}

func TestTileThatItsTilesetHasLostShowsNothing(t *testing.T) {
	m := build(t, `width="2" height="1"`, `<layer tintcolor="#ff0000"><data>99,1</data></layer>`)
	for _, zoom := range []float64{1, 0.125} {
		got := newStage(t).show(tilemap.New(m, tilemap.Options{}), viewAt(0, 0, zoom))
		assert.Equal(t, none, got.RGBAAt(0, 0))
		assert.Equal(t, red, got.RGBAAt(int(16*zoom), 0))
	}
}

func TestChangesToAGroupReachItsLayers(t *testing.T) {
	m := build(t, `width="1" height="1"`, `<group name="outer" opacity="0" visible="0" offsetx="5"><group offsety="7">
		<layer name="inner" offsetx="1"><data>1</data></layer></group></group>`)
	layers, stage, outer := tilemap.New(m, tilemap.Options{}), newStage(t), m.Layer("outer")
	assert.True(t, inked(stage.show(layers, viewAt(0, 0, 1))).Empty())

	outer.Visible, outer.Opacity, outer.Offset.X = true, 0.5, 20
	got := stage.show(layers, viewAt(0, 0, 1))
	assert.Equal(t, image.Rect(21, 7, 37, 23), inked(got))
	assert.Equal(t, color.RGBA{128, 0, 0, 128}, got.RGBAAt(30, 10))

	m.Layer("inner").Opacity = 1
	assert.Equal(t, red, stage.show(layers, viewAt(0, 0, 1)).RGBAAt(30, 10), "what is set on the layer stands")
}

func TestTilesNeverTurnBackUnderACameraThatEasesAndZooms(t *testing.T) {
	for _, parallax := range []string{"1", "0.6"} {
		m := build(t, `width="1" height="1" parallaxoriginx="90"`, `<layer offsetx="180" offsety="100" parallaxx="`+parallax+`"><data>1</data></layer>`)
		layers, stage, c := tilemap.New(m, tilemap.Options{}), newStage(t), camera.New(geom.V(300, 200))
		c.Smoothing = 200 * time.Millisecond
		var edges []int
		for i := range 90 { // both the pan and the zoom take the tile to the right
			c.Follow(geom.V(150-0.3*float64(min(i, 50)), 100))
			if i/10%2 == 1 {
				require.NoError(t, c.SetZoom(c.Zoom()*1.002))
			}
			c.Step(time.Second / 60)
			edges = append(edges, inked(stage.show(layers, c.View(0.5))).Min.X)
		}
		assert.IsNonDecreasing(t, edges)
		assert.Greater(t, edges[89], edges[0]+8)
	}
}
