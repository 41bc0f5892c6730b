package text_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func regularAt(t *testing.T, size float64) *text.Font {
	t.Helper()
	font, err := text.Parse(goregular.TTF, size)
	require.NoError(t, err)
	return font
}

// denseScreen is 120×60 units.
func denseScreen(t *testing.T, density float64) (*gfx.Scaled, *raster.Screen) {
	t.Helper()
	pixels, err := raster.New(120, 60)
	require.NoError(t, err)
	screen, err := gfx.NewScaled(pixels)
	require.NoError(t, err)
	require.NoError(t, screen.SetDensity(density))
	return screen, pixels
}

func inked(picture *image.RGBA) (area geom.Rect) {
	var pixels image.Rectangle
	for i := 3; i < len(picture.Pix); i += 4 {
		if x, y := i%picture.Stride/4, i/picture.Stride; picture.Pix[i] >= 0x40 {
			pixels = pixels.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return geom.FromImage(pixels)
}

func TestAGlyphOnADenseScreenIsThatOfTheLargerFont(t *testing.T) {
	font := regularAt(t, 10)
	for _, c := range []struct{ density, scale float64 }{{6, 1}, {1.5, 1}, {3, 2}, {6, 1}} {
		screen, pixels := denseScreen(t, c.density)
		font.Draw(screen, "é", geom.V(10, 30), text.Style{VAlign: text.Baseline, Scale: c.scale})
		want, err := raster.New(pixels.Bounds().Dx(), pixels.Bounds().Dy())
		require.NoError(t, err)
		regularAt(t, 10*c.density*c.scale).Draw(want, "é", geom.V(10, 30).Scale(c.density), text.Style{VAlign: text.Baseline})
		require.False(t, inked(want.RGBA()).Empty())
		assert.True(t, assert.ObjectsAreEqual(want.RGBA(), pixels.RGBA()), "%+v", c)
	}
}

func TestTextLiesInTheSamePlaceAtEveryDensity(t *testing.T) {
	font := regularAt(t, 12)
	for _, style := range []text.Style{
		{Align: text.Center, VAlign: text.Middle, Wrap: 100},
		{Align: text.Right, VAlign: text.Bottom, Wrap: 58, Scale: 0.7, Shadow: gfx.Black},
	} {
		draw := func(density float64) geom.Rect {
			screen, pixels := denseScreen(t, density)
			font.Draw(screen, "Wave\tAVA, and a line that wraps", geom.V(60, 32), style)
			area := inked(pixels.RGBA())
			return geom.Rect{Min: area.Min.Scale(1 / density), Max: area.Max.Scale(1 / density)}
		}
		want := draw(1)
		for _, density := range []float64{1.25, 4, 16.0 / 3} {
			got := draw(density)
			assert.Less(t, got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len(), 2.5, "%v and %v at %v", want, got, density)
		}
	}
}

func TestSharpTextAllocatesNothingEvenWhileItsScaleChanges(t *testing.T) {
	font := regularAt(t, 8)
	screen, _ := denseScreen(t, 3)
	font.Draw(screen, "Score", geom.Vec{}, text.Style{Scale: 2})
	assert.Zero(t, alloctest.Count(func() {
		for i := range 20 {
			font.Draw(screen, "Score", geom.V(float64(i), 0), text.Style{Scale: 2 - float64(i)/25})
		}
	}))
}
