package tilemap_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

var (
	none  = color.RGBA{}
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
)

// The tilesets of every test map. Ids 1 to 3 are red, green and blue, and 4
// shows red for 100 ms and then blue for 50. Ids from 11 are speckled, larger
// than a cell and shifted, and 12 is animated.
const tilesets = `<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="flat.png"/>
	<tile id="3"><animation><frame tileid="0" duration="100"/><frame tileid="2" duration="50"/></animation></tile></tileset>
	<tileset firstgid="11" tilewidth="21" tileheight="40"><tileoffset x="-7" y="3"/><image source="speckles.png"/>
	<tile id="1"><animation><frame tileid="0" duration="70"/><frame tileid="2" duration="30"/></animation></tile></tileset>`

func art() fstest.MapFS {
	random := rand.New(rand.NewPCG(1, 2))
	file := func(width, height int, at func(x, y int) color.RGBA) *fstest.MapFile {
		img := image.NewRGBA(image.Rect(0, 0, width, height))
		for i := range width * height {
			img.SetRGBA(i%width, i/width, at(i%width, i/width))
		}
		var data bytes.Buffer
		_ = png.Encode(&data, img)
		return &fstest.MapFile{Data: data.Bytes()}
	}
	return fstest.MapFS{
		"flat.png":   file(64, 16, func(x, _ int) color.RGBA { return []color.RGBA{red, green, blue, red}[x/16] }),
		"dot.png":    file(2, 1, func(x, _ int) color.RGBA { return []color.RGBA{red, blue}[x] }),
		"shadow.png": file(16, 16, func(_, _ int) color.RGBA { return color.RGBA{R: 128, A: 128} }),
		"quarter.png": file(24, 20, func(x, y int) color.RGBA {
			if x >= 12 && y < 10 {
				return red
			}
			return blue
		}),
		"speckles.png": file(63, 40, func(_, _ int) color.RGBA {
			if random.IntN(3) == 0 {
				return none
			}
			return color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), 0, 255}
		}),
	}
}

// build loads a map of 16-pixel cells.
func build(t testing.TB, attributes, content string) *tiled.Map {
	t.Helper()
	fsys := art()
	fsys["m"] = &fstest.MapFile{Data: []byte(`<map tilewidth="16" tileheight="16" ` + attributes + `>` + tilesets + content + `</map>`)}
	m, err := tiled.Load(fsys, "m")
	require.NoError(t, err)
	return m
}

// filled returns a square map of one layer.
func filled(t testing.TB, side int, attributes string, cell func() tiled.GID) *tiled.Map {
	t.Helper()
	m := build(t, fmt.Sprintf(`width="%d" height="%[1]d" %s`, side, attributes), `<layer><data>`+strings.Repeat("0,", side*side)+`</data></layer>`)
	for i := range side * side {
		_ = m.Layers[0].Cells.Set(i%side, i/side, cell())
	}
	return m
}

func anyCell(random *rand.Rand) func() tiled.GID {
	return func() tiled.GID {
		if random.IntN(2) == 0 {
			return 0
		}
		return []tiled.GID{1, 2, 3, 4, 11, 12, 13}[random.IntN(7)] | tiled.GID(random.IntN(8))<<29
	}
}

func glade(t testing.TB) *tiled.Map {
	t.Helper()
	m, err := tiled.Load(os.DirFS("../tiled/testdata"), "maps/glade.tmx")
	require.NoError(t, err)
	return m
}

func viewAt(x, y, zoom float64) camera.View {
	return camera.View{Offset: geom.V(x, y), Size: geom.V(300, 200), Zoom: zoom}
}

type drawable interface {
	Draw(gfx.Screen, camera.View)
}

// stage is a screen that counts what is done to it and to its surfaces.
type stage struct {
	*raster.Screen
	*tally
}

type tally struct{ quads, painted, chunks int }

func newStage(t testing.TB) stage {
	t.Helper()
	screen, err := raster.New(300, 200)
	require.NoError(t, err)
	return stage{screen, &tally{}}
}

func (s stage) show(d drawable, view camera.View) *image.RGBA {
	s.quads, s.painted = 0, 0
	s.Clear(gfx.Transparent)
	d.Draw(s, view)
	return s.RGBA()
}

func (s stage) Draw(img gfx.Image, q gfx.Quad) {
	if counted, ok := img.(*countedSurface); ok {
		img = counted.Surface
	}
	s.quads++
	s.Screen.Draw(img, q)
}

func (s stage) DrawBatch(img gfx.Image, quads []gfx.Quad) {
	s.quads += len(quads)
	s.Screen.DrawBatch(img, quads)
}

func (s stage) NewSurface(width, height int) (gfx.Surface, error) {
	surface, err := s.Screen.NewSurface(width, height)
	s.chunks += width * height >> 16
	return &countedSurface{surface, s.tally}, err
}

type countedSurface struct {
	gfx.Surface
	*tally
}

func (s *countedSurface) DrawBatch(img gfx.Image, quads []gfx.Quad) {
	s.painted += len(quads)
	s.Surface.DrawBatch(img, quads)
}

func (s *countedSurface) Dispose() {
	s.chunks -= s.Bounds().Dx() * s.Bounds().Dy() >> 16
	s.Surface.Dispose()
}

func requireSamePixels(t testing.TB, want, got *image.RGBA, tolerance int, label any) {
	t.Helper()
	if bytes.Equal(want.Pix, got.Pix) {
		return
	}
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			for c := range 4 {
				if d := int(want.Pix[want.PixOffset(x, y)+c]) - int(got.Pix[got.PixOffset(x, y)+c]); max(d, -d) > tolerance {
					t.Fatalf("%+v: pixel (%d, %d) is %v, not %v", label, x, y, got.RGBAAt(x, y), want.RGBAAt(x, y))
				}
			}
		}
	}
}
