package raster

import "github.com/hosanna-go/hosanna/modules/runtime/gfx"

// tieBreak, in texels, settles a pixel centre that falls exactly between two
// texels as the coverage rule would: in favour of the one to its left, or else
// above it. Without it, rounding would make the texels of scaled art uneven.
const tieBreak = 1.0 / (1 << 26)

// gradient gives one coordinate in the image for each point of the screen.
type gradient struct {
	x, y   float64 // a point of the screen
	origin float64 // the coordinate there
	dx, dy float64 // its change for each pixel
}

// area is signed. Products of two float32 are exact as float64.
func area(q *gfx.Quad) float64 {
	return float64(float64(q.UX)*float64(q.VY)) - float64(float64(q.UY)*float64(q.VX))
}

// invert sets u and v for q, which must have an area.
func invert(q *gfx.Quad, u, v *gradient) {
	a := area(q)
	width, height := float64(q.Src.Dx())/a, float64(q.Src.Dy())/a
	u.set(q, float64(q.VY)*width, -float64(q.VX)*width)
	v.set(q, -float64(q.UY)*height, float64(q.UX)*height)
}

func (g *gradient) set(q *gfx.Quad, dx, dy float64) {
	g.x, g.y, g.origin, g.dx, g.dy = float64(q.X)-0.5, float64(q.Y)-0.5, tieBreak, dx, dy
	if dx > 0 || dx == 0 && dy > 0 {
		g.origin = -tieBreak
	}
	if q.Filter == gfx.FilterLinear {
		// Measure from the centres of texels, and round the weights to nearest.
		g.origin += 0.5/(1<<weightBits) - 0.5
	}
}

// at returns the coordinate at the centre of a pixel.
func (g *gradient) at(x, y int) int64 {
	return fixed(float64((float64(x)-g.x)*g.dx) + float64((float64(y)-g.y)*g.dy) + g.origin)
}

// fixed converts a finite number of texels. Those far beyond any image are
// limited, since what an overflowing conversion gives depends on the platform.
func fixed(texels float64) int64 {
	const limit = 4 * gfx.MaxSize
	switch {
	case texels > limit:
		return limit * oneTexel
	case texels < -limit:
		return -limit * oneTexel
	}
	return int64(texels * oneTexel)
}
