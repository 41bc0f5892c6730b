package bmfont

import (
	"image"
	"image/color"
)

// page is one of a font's pictures.
type page struct {
	picture image.Image
	opaque  bool
}

func newPage(picture image.Image) *page {
	o, ok := picture.(interface{ Opaque() bool })
	return &page{picture: picture, opaque: ok && o.Opaque() && isGrey(picture)}
}

func isGrey(picture image.Image) bool {
	area := picture.Bounds()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); r != g || g != b {
				return false
			}
		}
	}
	return true
}

// The bits of a character's chnl.
const (
	blue = 1 << iota
	green
	red
	alpha
)

// glyphs returns the page to draw from. One that is grey and has no alpha, as
// BMFont writes at a depth of 8 bits, holds coverage as brightness.
func (p *page) glyphs() image.Image {
	if p.opaque {
		return p.channel(red)
	}
	return p.picture
}

// channel returns the glyphs of a packed page that lie in one of its channels.
func (p *page) channel(bit int) image.Image {
	switch bit {
	case blue, green, red, alpha:
		return coverage{p.picture, bit}
	}
	return p.glyphs()
}

// coverage is white, and as opaque as one channel of a picture is bright.
type coverage struct {
	image.Image
	bit int
}

func (coverage) ColorModel() color.Model { return color.AlphaModel }

func (c coverage) At(x, y int) color.Color {
	p := color.NRGBAModel.Convert(c.Image.At(x, y)).(color.NRGBA)
	return color.Alpha{A: [...]uint8{blue: p.B, green: p.G, red: p.R, alpha: p.A}[c.bit]}
}
