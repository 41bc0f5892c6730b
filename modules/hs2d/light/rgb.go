package light

import (
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/float"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// rgb is an amount of light. Each channel is from 0, which hides that channel of the
// picture, to 1, which leaves it as it is.
type rgb struct{ r, g, b float32 }

func rgbOf(c gfx.Color) rgb {
	p := c.Premultiplied()
	return rgb{float32(p.R) / 255, float32(p.G) / 255, float32(p.B) / 255}
}

func (c rgb) times(f float32) rgb { return rgb{float32(c.r * f), float32(c.g * f), float32(c.b * f)} }
func (c rgb) max(d rgb) rgb {
	return rgb{float.Max(c.r, d.r), float.Max(c.g, d.g), float.Max(c.b, d.b)}
}
func (c rgb) min(d rgb) rgb {
	return rgb{float.Min(c.r, d.r), float.Min(c.g, d.g), float.Min(c.b, d.b)}
}

// with returns two lights together, by the screen blend: each fills its part of what the
// other leaves dark. A sum would have to be cut off at 1, which shows as a rim and
// changes the hue.
func (c rgb) with(d rgb) rgb {
	return rgb{c.r + float32(d.r*(1-c.r)), c.g + float32(d.g*(1-c.g)), c.b + float32(d.b*(1-c.b))}
}

func (c rgb) bytes() (r, g, b uint8) { return level(c.r), level(c.g), level(c.b) }

// pixel returns an opaque pixel, with red in its low byte.
func (c rgb) pixel() uint32 {
	return uint32(level(c.r)) | uint32(level(c.g))<<8 | uint32(level(c.b))<<16 | 0xff<<24
}

func level(x float32) uint8 { return uint8(float32(x*255) + 0.5) }
