package light

import "github.com/hosanna-go/hosanna/modules/runtime/gfx"

// rgb is an amount of light. Each channel is from 0, which hides that channel of the
// picture, to 1, which leaves it as it is.
type rgb struct{ r, g, b float32 }

func rgbOf(c gfx.Color) rgb {
	p := c.Premultiplied()
	return rgb{float32(p.R) / 255, float32(p.G) / 255, float32(p.B) / 255}
}

func (c rgb) times(f float32) rgb { return rgb{float32(c.r * f), float32(c.g * f), float32(c.b * f)} }
func (c rgb) max(d rgb) rgb       { return rgb{max(c.r, d.r), max(c.g, d.g), max(c.b, d.b)} }
func (c rgb) min(d rgb) rgb       { return rgb{min(c.r, d.r), min(c.g, d.g), min(c.b, d.b)} }

// with returns two lights together, by the screen blend: each fills its part of what the
// other leaves dark. A sum would have to be cut off at 1, which shows as a rim and
// changes the hue.
func (c rgb) with(d rgb) rgb {
	return rgb{c.r + float32(d.r*(1-c.r)), c.g + float32(d.g*(1-c.g)), c.b + float32(d.b*(1-c.b))}
}

func (c rgb) bytes() (r, g, b uint8) {
	c = c.times(255)
	return uint8(c.r + 0.5), uint8(c.g + 0.5), uint8(c.b + 0.5)
}
