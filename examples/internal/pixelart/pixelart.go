// Package pixelart turns grids of characters, and formulas, into the PNG files
// of the examples. It is for generators: everything allocates, and a mistake in
// a drawing panics with its place, as a bad pattern does in regexp.MustCompile.
package pixelart

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Picture is a drawing whose top-left corner is (0, 0).
type Picture = *image.NRGBA

// Palette gives the colour of each character of a grid. A dot is transparent.
type Palette map[rune]gfx.Color

// Grid returns the picture with one pixel for each character. White space
// separates the rows, which must be equally long.
func (p Palette) Grid(grid string) Picture {
	var rows [][]rune
	for row := range strings.FieldsSeq(grid) {
		rows = append(rows, []rune(row))
		if got, want := len(rows[len(rows)-1]), len(rows[0]); got != want {
			panic(fmt.Sprintf("pixelart: row %d, %q, has %d characters; the first has %d", len(rows), row, got, want))
		}
	}
	if len(rows) == 0 {
		panic("pixelart: the grid is empty")
	}
	return Paint(len(rows[0]), len(rows), func(x, y int) gfx.Color {
		c, ok := p[rows[y][x]]
		if !ok && rows[y][x] != '.' {
			panic(fmt.Sprintf("pixelart: %q, in row %d, is not in the palette", rows[y][x], y+1))
		}
		return c
	})
}

// Paint returns the picture whose every pixel is what a function says.
func Paint(width, height int, at func(x, y int) gfx.Color) Picture {
	pic := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			pic.SetNRGBA(x, y, at(x, y).NRGBA())
		}
	}
	return pic
}

// At returns a pixel, which is transparent outside the picture.
func At(pic Picture, x, y int) gfx.Color {
	c := pic.NRGBAAt(x, y)
	return gfx.Color(c.R)<<24 | gfx.Color(c.G)<<16 | gfx.Color(c.B)<<8 | gfx.Color(c.A)
}

// Mirror completes a picture of which half is the left side.
func Mirror(half Picture) Picture {
	width := 2 * half.Rect.Dx()
	return Paint(width, half.Rect.Dy(), func(x, y int) gfx.Color { return At(half, min(x, width-1-x), y) })
}

// Outline colours the transparent pixels that share a side with any other.
func Outline(pic Picture, c gfx.Color) Picture {
	return Paint(pic.Rect.Dx(), pic.Rect.Dy(), func(x, y int) gfx.Color {
		if At(pic, x, y) == gfx.Transparent && At(pic, x-1, y)|At(pic, x+1, y)|At(pic, x, y-1)|At(pic, x, y+1) != gfx.Transparent {
			return c
		}
		return At(pic, x, y)
	})
}

// Sheet sets frames in a row, each in the middle of a cell of the given size.
func Sheet(width, height int, frames ...Picture) Picture {
	for i, f := range frames {
		if f.Rect.Dx() > width || f.Rect.Dy() > height {
			panic(fmt.Sprintf("pixelart: frame %d is %v; a cell is %v", i, f.Rect.Max, image.Pt(width, height)))
		}
	}
	return Paint(width*len(frames), height, func(x, y int) gfx.Color {
		f := frames[x/width]
		return At(f, x%width-(width-f.Rect.Dx())/2, y-(height-f.Rect.Dy())/2)
	})
}

// Ramp is the shades of one material, darkest first.
type Ramp []gfx.Color

// Shade returns the shade nearest to a brightness from 0 to 1.
func (r Ramp) Shade(brightness float64) gfx.Color { return r.pick(brightness, 0.5) }

// Dither is Shade for the pixel at x, y of an area that mixes the two nearest
// shades in an ordered pattern.
func (r Ramp) Dither(brightness float64, x, y int) gfx.Color {
	bayer := [4][4]float64{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}
	return r.pick(brightness, (bayer[y&3][x&3]+0.5)/16)
}

func (r Ramp) pick(brightness, threshold float64) gfx.Color {
	last := float64(len(r) - 1)
	return r[int(max(0, min(last, math.Floor(float64(brightness*last)+float64(threshold)))))]
}

// Noise returns a number below n that looks random, and depends only on x and y.
func Noise(x, y, n int) int {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	return int((h ^ h>>13) % uint32(n))
}
