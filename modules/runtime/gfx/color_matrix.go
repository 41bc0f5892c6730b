package gfx

import (
	"image/color"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// ColorMatrix makes each pixel's red, green and blue from a sum of the three, and leaves
// its alpha. It works on sRGB values from 0 to 1, and clamps the results to that range.
// The zero ColorMatrix changes nothing.
type ColorMatrix struct{ change [3][4]float32 } // from the identity

// NewColorMatrix returns the matrix whose rows give the new red, green and blue. Each row
// has the shares of the old red, green and blue, and then a constant. A NaN counts as 0,
// and no number as more than 10,000 either way.
func NewColorMatrix(rows [3][4]float64) ColorMatrix {
	return matrixOf(func(row, column int) float64 { return rows[row][column] })
}

func matrixOf(entry func(row, column int) float64) (m ColorMatrix) {
	const largest = 10_000
	for row := range 3 {
		for column := range 4 {
			x := entry(row, column)
			if math.IsNaN(x) {
				x = 0
			}
			m.change[row][column] = float32(max(-largest, min(x, largest)) - identity(row, column))
		}
	}
	return m
}

func identity(row, column int) float64 {
	if row == column {
		return 1
	}
	return 0
}

// Rows returns the numbers of m, as [NewColorMatrix] takes them.
func (m ColorMatrix) Rows() (rows [3][4]float64) {
	for row := range rows {
		for column := range rows[row] {
			rows[row][column] = float64(m.change[row][column]) + identity(row, column)
		}
	}
	return rows
}

// Then returns the matrix that does m and then next, with no clamping in between.
func (m ColorMatrix) Then(next ColorMatrix) ColorMatrix {
	first, second := m.Rows(), next.Rows()
	return matrixOf(func(row, column int) float64 {
		return weigh(second[row], first[0][column], first[1][column], first[2][column], identity(3, column))
	})
}

// weigh rounds each product, so that every processor gives the same bits.
func weigh(row [4]float64, r, g, b, one float64) float64 {
	return float64(row[0]*r) + float64(row[1]*g) + float64(row[2]*b) + float64(row[3]*one)
}

// Lerp returns the matrix a fraction t of the way from m to other. From the zero
// matrix, that fades other in.
func (m ColorMatrix) Lerp(other ColorMatrix, t float64) ColorMatrix {
	from, to := m.Rows(), other.Rows()
	return matrixOf(func(row, column int) float64 { return geom.Lerp(from[row][column], to[row][column], t) })
}

// Apply returns what m makes of one colour.
func (m ColorMatrix) Apply(c Color) Color {
	old, rows := c.NRGBA(), m.Rows()
	channel := func(row int) uint8 {
		return uint8(max(0, min(weigh(rows[row], float64(old.R), float64(old.G), float64(old.B), 0xff), 0xff)) + 0.5)
	}
	return pack(color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: old.A})
}

// Grayscale returns the matrix that turns each colour into its luma, by the weights of
// ITU-R BT.709.
func Grayscale() ColorMatrix {
	luma := [4]float64{0.2126, 0.7152, 0.0722}
	return NewColorMatrix([3][4]float64{luma, luma, luma})
}

// Saturation returns the matrix that multiplies saturation: 0 is grey, 1 changes nothing
// and 2 is vivid.
func Saturation(factor float64) ColorMatrix { return ColorMatrix{}.Lerp(Grayscale(), 1-factor) }

// Brightness returns the matrix that multiplies every channel: 0 is black and 1 changes nothing.
func Brightness(factor float64) ColorMatrix { return levels(factor, 0) }

// Contrast returns the matrix that multiplies each channel's distance from middle grey: 0 is
// flat grey and 1 changes nothing.
func Contrast(factor float64) ColorMatrix { return levels(factor, float64((1-factor)/2)) }

// Invert returns the matrix that makes a negative.
func Invert() ColorMatrix { return levels(-1, 1) }

func levels(gain, lift float64) ColorMatrix {
	return NewColorMatrix([3][4]float64{{gain, 0, 0, lift}, {0, gain, 0, lift}, {0, 0, gain, lift}})
}

// Tinted returns the matrix that multiplies by c, as far as c is opaque. After
// [Grayscale] it gives shades of c.
func Tinted(c Color) ColorMatrix {
	p := c.Premultiplied()
	gain := func(channel uint8) float64 { return float64(channel+(0xff-p.A)) / 0xff }
	return NewColorMatrix([3][4]float64{{0: gain(p.R)}, {1: gain(p.G)}, {2: gain(p.B)}})
}

// Hue returns the matrix that turns every hue by an angle in radians, from red towards
// green, and keeps its luma.
func Hue(angle float64) ColorMatrix {
	// The cube of colours turns about its grey diagonal, and then gets its luma back.
	sin, cos := geom.Sincos(angle)
	shared, side := (1-cos)/3, sin/math.Sqrt(3)
	same, next, last := shared+cos, shared+side, shared-side
	turn := NewColorMatrix([3][4]float64{{same, last, next}, {next, same, last}, {last, next, same}})
	turned, luma, turnedLuma := turn.Rows(), Grayscale().Rows(), turn.Then(Grayscale()).Rows()
	return matrixOf(func(row, column int) float64 {
		return turned[row][column] + (luma[row][column] - turnedLuma[row][column])
	})
}
