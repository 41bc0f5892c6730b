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
var plain = box{-1, -1, -1, -1}.area()

func boxOf(r image.Rectangle) box {
	return box{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}

// snap returns the pixel edge nearest to x, a half going up.
func snap(x float64) float32 { return float32(math.Floor(x + 0.5)) }

func (c *canvas) draw(from *source, quads []gfx.Quad) {
	if from.pieces != nil {
		c.drawPieces(from, quads)
		return
	}
	for len(quads) > 0 {
		q, taken := &quads[0], 0
		if from.texels != nil {
			taken = c.addSprites(from, quads)
		}
		switch {
		case taken > 0:
		case from.texels == nil:
			c.drawTransformed(from, q, box{}, plain)
		case from.has(&q.Src):
			src := from.boxOf(&q.Src)
			c.drawTransformed(from, q, src, src.area())
		}
		quads = quads[max(taken, 1):]
	}
}

func (c *canvas) drawTransformed(from *source, q *gfx.Quad, src box, limits area) {
	x, y := float64(q.X), float64(q.Y)
	ux, uy, vx, vy := float64(q.UX), float64(q.UY), float64(q.VX), float64(q.VY)
	extent := ux*vy - uy*vx
	if sum := x + y + extent; extent == 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return
	}
	if uy == 0 && vx == 0 && q.Filter == gfx.FilterNearest {
		x, y = settle(x, ux, src.right-src.left), settle(y, vy, src.bottom-src.top)
	}
	left, right := span(x, ux, vx)
	top, bottom := span(y, uy, vy)
	reach := box{snap(left), snap(top), snap(right), snap(bottom)}
	seen := reach.within(c.window)
	if seen.left >= seen.right || seen.top >= seen.bottom {
		return
	}
	c.batch.setColor(q.Tint, q.Flash)
	c.batch.use(c.image, from.texels, q.Blend, q.Filter)

	perU, perV := float64(src.right-src.left)/extent, float64(src.bottom-src.top)/extent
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

// settle moves a side that is not scaled onto whole pixels. It shows the same
// there, and no pixel is left near enough to a tie for breakTies to move it.
func settle(origin, length float64, texels float32) float64 {
	if math.Abs(length) == float64(texels) {
		return float64(snap(origin))
	}
	return origin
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

// breakTies gives a pixel whose centre lies exactly between two texels to the one above
// it, as the edges of a quad do. The shader does the same across the screen, where it can
// see the slope; down the screen, the sign of what it sees depends on the driver.
func (a *axis) breakTies() {
	const nudge = 1.0 / 1024 // texels; above the error of interpolation in an atlas
	if a.perX == 0 {
		a.start -= max(-nudge, min(a.perY/16, nudge)) // less, if the nudge would span pixels
	}
}

func (a *axis) at(dx, dy float64) float32 { return float32(a.start + dx*a.perX + dy*a.perY) }

func (b *batch) addMapped(corners *[4]point, m *mapping, limits area) {
	v := b.next()
	for i := range corners {
		p := &corners[i]
		dx, dy := p[0]-m.x, p[1]-m.y
		v[i].dst, v[i].src = pairOf(float32(p[0]), float32(p[1])), pairOf(m.s.at(dx, dy), m.t.at(dx, dy))
	}
	v.setColor(b.color)
	v.setLimits(limits)
}
