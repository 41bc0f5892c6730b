package gfx

import (
	"image/color"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Color is an sRGB colour with straight alpha, written 0xRRGGBBAA. It is a
// [color.Color].
type Color uint32

// Common colours.
const (
	Transparent Color = 0
	Black       Color = 0x000000ff
	White       Color = 0xffffffff
)

// RGB returns an opaque colour.
func RGB(r, g, b uint8) Color { return pack(color.NRGBA{R: r, G: g, B: b, A: 0xff}) }

// ColorOf converts any colour.
func ColorOf(c color.Color) Color { return pack(color.NRGBAModel.Convert(c).(color.NRGBA)) }

func pack(c color.NRGBA) Color {
	return Color(c.R)<<24 | Color(c.G)<<16 | Color(c.B)<<8 | Color(c.A)
}

// NRGBA returns the four channels as they are written.
func (c Color) NRGBA() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}

// Premultiplied returns the channels multiplied by alpha, as screens store them.
func (c Color) Premultiplied() color.RGBA {
	a := uint8(c)
	return color.RGBA{R: scale(uint8(c>>24), a), G: scale(uint8(c>>16), a), B: scale(uint8(c>>8), a), A: a}
}

// RGBA implements [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) { return c.Premultiplied().RGBA() }

// Fade returns c with its alpha multiplied by opacity, from 0 to 1.
func (c Color) Fade(opacity float64) Color { return (c &^ 0xff).Lerp(c, opacity) }

// Mul multiplies two colours channel by channel, as one tint after another does.
func (c Color) Mul(d Color) Color {
	p, q := c.NRGBA(), d.NRGBA()
	return pack(color.NRGBA{R: scale(p.R, q.R), G: scale(p.G, q.G), B: scale(p.B, q.B), A: scale(p.A, q.A)})
}

// Lerp returns the colour a fraction t, from 0 to 1, of the way from c to d.
func (c Color) Lerp(d Color, t float64) Color {
	if !(t > 0) {
		return c
	}
	// Two channels at a time, each with eight spare bits for its product.
	const even, half = 0x00ff00ff, 0x00800080
	w := Color(geom.Lerp(0.5, 256.5, min(t, 1)))
	low := (c&even*(256-w) + d&even*w + half) >> 8 & even
	high := (c>>8&even*(256-w) + d>>8&even*w + half) &^ even
	return high | low
}

// scale returns a·b/255, rounded to nearest.
func scale(a, b uint8) uint8 { return uint8((uint32(a)*uint32(b) + 127) / 255) }

// Tint is a colour that multiplies whatever is drawn with it. Unlike the zero
// Color, which is transparent, the zero Tint is white and changes nothing.
type Tint struct{ inverse Color }

// Tint returns the tint that multiplies by c.
func (c Color) Tint() Tint { return Tint{^c} }

// Color returns the colour that t multiplies by.
func (t Tint) Color() Color { return ^t.inverse }
