package gfx_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func Example() {
	screen, _ := raster.New(64, 64)
	screen.Clear(gfx.Black)
	gfx.FillRect(screen, geom.XYWH(8, 8, 16, 16), gfx.RGB(255, 0, 0).Fade(0.5))
	fmt.Println(screen.RGBA().At(10, 10))
	// Output: {128 0 0 255}
}

// coverage draws in half-opaque white on 7×7 pixels, and shows how often each
// was drawn: '.' never, '#' once, '!' more.
func coverage(t *testing.T, draw func(gfx.Screen, gfx.Color)) string {
	t.Helper()
	screen, err := raster.New(7, 7)
	require.NoError(t, err)
	draw(screen, gfx.White.Fade(0.5))
	var picture strings.Builder
	for y := range 7 {
		for x := range 7 {
			picture.WriteByte(".##!!"[(int(screen.RGBA().RGBAAt(x, y).A)+63)/64])
		}
		picture.WriteByte(' ')
	}
	return strings.TrimSpace(picture.String())
}

func TestShapesCoverEachPixelOnce(t *testing.T) {
	const nothing = "....... ....... ....... ....... ....... ....... ......."
	middle := geom.V(3.5, 3.5)
	assert.Equal(t, "....... .#####. .#...#. .#...#. .#####. ....... .......",
		coverage(t, func(s gfx.Screen, c gfx.Color) { gfx.StrokeRect(s, geom.XYWH(1, 1, 5, 4), 1, c) }))
	assert.Equal(t, "..###.. .#...#. #.....# #.....# #.....# .#...#. ..###..",
		coverage(t, func(s gfx.Screen, c gfx.Color) { gfx.StrokeCircle(s, middle, 3.5, 1, c) }))
	assert.Equal(t, "....... ..###.. .#####. .#####. .#####. ..###.. .......",
		coverage(t, func(s gfx.Screen, c gfx.Color) { gfx.FillCircle(s, middle, 2.5, c) }))
	assert.Equal(t, "....... .#..... ..#.... ...#... ....#.. ....... .......",
		coverage(t, func(s gfx.Screen, c gfx.Color) { gfx.Line(s, geom.V(1, 1), geom.V(5, 5), 1, c) }))
	assert.Equal(t, nothing, coverage(t, func(s gfx.Screen, c gfx.Color) {
		gfx.FillRect(s, geom.XYWH(5, 5, -3, -3), c)
		gfx.FillCircle(s, geom.V(math.NaN(), math.NaN()), 3, c)
		gfx.StrokeCircle(s, middle, 1e12, 1, c)
		gfx.Line(s, middle, middle, 3, c)
	}))
}

func TestFlipsAndTurnsKeepAQuadInPlace(t *testing.T) {
	q := gfx.At(image.Rect(2, 2, 6, 4), geom.V(10, 20))
	assert.Equal(t, q, gfx.Stretch(q.Src, geom.XYWH(10, 20, 4, 2)))
	flipped, turned := q.FlipX().FlipY(), q.Rotate(geom.V(12, 21), math.Pi)
	assert.Equal(t, gfx.Quad{Src: q.Src, X: 14, Y: 22, UX: -4, VY: -2}, flipped)
	assert.InDeltaSlice(t, []float32{14, 22, -4, 0, 0, -2}, []float32{turned.X, turned.Y, turned.UX, turned.UY, turned.VX, turned.VY}, 1e-6)
}

func TestColours(t *testing.T) {
	const orange gfx.Color = 0xff8000ff
	assert.Equal(t, orange, gfx.ColorOf(color.RGBA{R: 255, G: 128, A: 255}))
	assert.Equal(t, color.RGBA{R: 128, G: 64, A: 128}, orange.Fade(0.5).Premultiplied())
	assert.Equal(t, gfx.Color(0xff800000), orange.Fade(math.NaN()))
	assert.Equal(t, orange, orange.Fade(7))
	assert.Equal(t, gfx.Color(0x804000ff), gfx.Black.Lerp(orange, 0.5))
	assert.Equal(t, gfx.Color(0xff4000ff), orange.Mul(orange))
	assert.Equal(t, gfx.White, gfx.Tint{}.Color())
	assert.Equal(t, gfx.Transparent, gfx.Black.Fade(0).Tint().Color(), "faded black is not the zero Tint")
}

func TestATextureIsACopyThatStartsAtTheOrigin(t *testing.T) {
	img := image.NewNRGBA(image.Rect(5, 5, 7, 6))
	img.Set(6, 5, color.NRGBA{R: 255, A: 128})
	texture, err := gfx.NewTexture(img)
	require.NoError(t, err)
	img.Set(6, 5, color.White)
	assert.Equal(t, color.RGBA{R: 128, A: 128}, texture.Pixels().RGBAAt(1, 0))

	version := texture.Version()
	texture.Write(image.Pt(-1, 0), img)
	assert.Equal(t, color.RGBA{R: 255, G: 255, B: 255, A: 255}, texture.Pixels().RGBAAt(0, 0))
	assert.NotEqual(t, version, texture.Version())

	_, err = gfx.NewTexture(image.Rect(0, 0, gfx.MaxSize+1, 1))
	require.ErrorContains(t, err, "16385×1")
}
