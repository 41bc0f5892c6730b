package window

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// A GPU rounds vertices, breaks ties its own way and copes badly with huge
// coordinates. So quads are clipped here, and upright ones are cut to exactly
// the pixels that gfx.Quad says they cover.

// box is an upright rectangle.
type box struct{ left, top, right, bottom float32 }

// plain is the sampling limits that tell the shaders to read no image.
var plain = box{-1, -1, -1, -1}

func boxOf(r image.Rectangle) box {
	return box{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}

// snap returns the pixel edge nearest to x, a half going up.
func snap(x float64) float32 { return float32(math.Floor(x + 0.5)) }

func (c *canvas) draw(from *source, q *gfx.Quad) {
	if from.texels == nil {
		c.drawTransformed(from, q, box{}, plain)
		return
	}
	r, at := &q.Src, from.origin
	if r.Min.X < 0 || r.Min.Y < 0 || r.Max.X > from.size.X || r.Max.Y > from.size.Y || r.Min.X >= r.Max.X || r.Min.Y >= r.Max.Y {
		return
	}
	src := box{float32(r.Min.X + at.X), float32(r.Min.Y + at.Y), float32(r.Max.X + at.X), float32(r.Max.Y + at.Y)}
	limits := box{src.left + 0.5, src.top + 0.5, src.right - 0.5, src.bottom - 0.5}

	// The common sprite: unscaled, perhaps flipped, and clear of the clip's edges.
	width, height := src.right-src.left, src.bottom-src.top
	if (q.UX == width || q.UX == -width) && (q.VY == height || q.VY == -height) && q.UY == 0 && q.VX == 0 && q.Filter == gfx.FilterNearest {
		x, y := snap(float64(q.X)), snap(float64(q.Y))
		if dst := (box{x, y, x + q.UX, y + q.VY}); c.window.holds(dst.left, dst.top) && c.window.holds(dst.right, dst.bottom) {
			b := c.batch
			b.setTint(q.Tint)
			b.use(c.image, from.texels, q.Blend, q.Filter)
			b.addBox(dst, src, limits)
			return
		}
	}
	c.drawTransformed(from, q, src, limits)
}

func (b *box) holds(x, y float32) bool {
	return x >= b.left && x <= b.right && y >= b.top && y <= b.bottom
}

func (c *canvas) drawTransformed(from *source, q *gfx.Quad, src, limits box) {
	x, y := float64(q.X), float64(q.Y)
	ux, uy, vx, vy := float64(q.UX), float64(q.UY), float64(q.VX), float64(q.VY)
	area := ux*vy - uy*vx
	if sum := x + y + area; area == 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return
	}
	left, right := span(x, ux, vx)
	top, bottom := span(y, uy, vy)
	reach := box{snap(left), snap(top), snap(right), snap(bottom)}
	seen := reach.within(c.window)
	if seen.left >= seen.right || seen.top >= seen.bottom {
		return
	}
	c.batch.setTint(q.Tint)
	c.batch.use(c.image, from.texels, q.Blend, q.Filter)

	perU, perV := float64(src.right-src.left)/area, float64(src.bottom-src.top)/area
	m := mapping{
		x: x, y: y,
		s: axis{float64(src.left), vy * perU, -vx * perU},
		t: axis{float64(src.top), -uy * perV, ux * perV},
	}
	if q.Filter == gfx.FilterNearest {
		m.s.breakTies()
		m.t.breakTies()
	}
	corners := [4]point{{x, y}, {x + ux, y + uy}, {x + ux + vx, y + uy + vy}, {x + vx, y + vy}}
	switch {
	case uy == 0 && vx == 0 || ux == 0 && vy == 0:
		corners = seen.corners()
	case seen != reach:
		var room [2][maxCorners]point
		outline := clipPolygon(append(room[0][:0], corners[:]...), room[1][:0], c.window)
		for i := 1; i+1 < len(outline); i += 2 {
			c.batch.addMapped(&[4]point{outline[0], outline[i], outline[i+1], outline[min(i+2, len(outline)-1)]}, &m, limits)
		}
		return
	}
	c.batch.addMapped(&corners, &m, limits)
}

// span returns the ends of a parallelogram along one axis.
func span(origin, u, v float64) (low, high float64) {
	middle, half := origin+(u+v)/2, (math.Abs(u)+math.Abs(v))/2
	return middle - half, middle + half
}

// within returns the part of b that is in clip. The built-in min and max would
// spend longer on NaN, which cannot occur.
func (b box) within(clip box) box {
	if b.left < clip.left {
		b.left = clip.left
	}
	if b.top < clip.top {
		b.top = clip.top
	}
	if b.right > clip.right {
		b.right = clip.right
	}
	if b.bottom > clip.bottom {
		b.bottom = clip.bottom
	}
	return b
}

func (b box) corners() [4]point {
	left, top, right, bottom := float64(b.left), float64(b.top), float64(b.right), float64(b.bottom)
	return [4]point{{left, top}, {right, top}, {right, bottom}, {left, bottom}}
}

// mapping takes a point of the screen to the image.
type mapping struct {
	x, y float64 // the quad's origin
	s, t axis
}

// axis is one coordinate of the image: its value at the quad's origin, and how
// it grows across and down the screen.
type axis struct{ start, perX, perY float64 }

// breakTies gives a pixel whose centre lies exactly between two texels to the
// one on its left, or above it, as the edges of a quad do.
func (a *axis) breakTies() {
	const nudge = 1.0 / 1024 // texels; above the error of interpolation in an atlas
	slope := a.perX
	if slope == 0 {
		slope = a.perY
	}
	if math.Abs(slope) > 16*nudge {
		a.start -= math.Copysign(nudge, slope)
	} else {
		a.start -= slope / 16 // magnified so far that the nudge would span pixels
	}
}

func (a *axis) at(dx, dy float64) float32 { return float32(a.start + dx*a.perX + dy*a.perY) }

func (b *batch) addMapped(corners *[4]point, m *mapping, limits box) {
	v := b.next()
	for i := range corners {
		p := &corners[i]
		dx, dy := p[0]-m.x, p[1]-m.y
		place(&v[i], float32(p[0]), float32(p[1]), m.s.at(dx, dy), m.t.at(dx, dy))
	}
	b.setLook(v, limits)
}
