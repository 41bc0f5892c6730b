// Package picture finds a game's sprites in screenshots. Looking for a sprite
// costs a few milliseconds on a screen of 100,000 pixels.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// Decode returns the pixels of a PNG.
func Decode(t testing.TB, data []byte) *image.RGBA {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return pixels
}

// Load returns the pixels of a PNG file.
func Load(t testing.TB, file string) *image.RGBA {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return Decode(t, data)
}

// Unscale returns a game's own pixels from a window that shows them centred, at
// the largest whole scale that fits.
func Unscale(window *image.RGBA, size image.Point) *image.RGBA {
	scale := min(window.Rect.Dx()/size.X, window.Rect.Dy()/size.Y)
	corner := window.Rect.Size().Sub(size.Mul(scale)).Div(2)
	return Sample(window, image.Rectangle{corner, corner.Add(size.Mul(scale))}, size)
}

// Sample returns a game's own pixels from the area of a window that shows them.
func Sample(window *image.RGBA, area image.Rectangle, size image.Point) *image.RGBA {
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			pixels.SetRGBA(x, y, window.RGBAAt(area.Min.X+(2*x+1)*area.Dx()/(2*size.X), area.Min.Y+(2*y+1)*area.Dy()/(2*size.Y)))
		}
	}
	return pixels
}

// Near reports whether no channel of two colours differs by more than tolerance.
func Near(a, b color.RGBA, tolerance uint8) bool {
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) <= tolerance
}

// Share returns the fraction of an area's pixels for which test holds.
func Share(area image.Rectangle, test func(x, y int) bool) float64 {
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if test(x, y) {
				count++
			}
		}
	}
	return float64(count) / float64(area.Dx()*area.Dy())
}

// Difference returns the fraction of pixels that are not [Near] in two pictures
// of one size.
func Difference(a, b *image.RGBA, tolerance uint8) float64 {
	return Share(a.Rect, func(x, y int) bool { return !Near(a.RGBAAt(x, y), b.RGBAAt(x, y), tolerance) })
}
