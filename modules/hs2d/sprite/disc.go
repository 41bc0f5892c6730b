package sprite

import (
	"image"
	"image/color"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// MaxDiscRadius is the radius of the largest [Disc].
const MaxDiscRadius = 1024

// Disc returns a frame that is a plain circle, coloured by the sprite's tint. It
// makes a texture, so call it once and share the frame. A radius below 1 shows
// nothing, and one above [MaxDiscRadius] counts as that.
func Disc(radius int) *Frame {
	side := 2 * min(max(radius, 0), MaxDiscRadius)
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			if dx, dy := 2*x+1-side, 2*y+1-side; dx*dx+dy*dy <= side*side {
				picture.SetRGBA(x, y, color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff})
			}
		}
	}
	texture, err := gfx.NewTexture(picture)
	if err != nil { // it is empty
		return new(Frame)
	}
	return Whole(texture)
}
