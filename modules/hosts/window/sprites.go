package window

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// overhang is how far a sprite may stick out of a canvas and be left for the GPU to cut.
const overhang = 128

// unlimited is the sampling limits of a quad whose pixels fall on the centres of texels.
var unlimited = box{0, 0, gfx.MaxSize, gfx.MaxSize}.area()

// addSprites is the quick way for the common quads: those that are unscaled or slanted,
// in no need of cutting, and fit to join the current draw call. It stops at the first
// that is not, or when the batch is full, and returns how many it took.
//
// The work is in short loops that call nothing, so that their values stay in registers.
func (c *canvas) addSprites(from *source, quads []gfx.Quad) int {
	b := c.batch
	if b.target != c.image || b.texels != from.texels {
		return 0
	}
	room := b.quads[b.count:]
	quads = quads[:min(len(quads), len(room))]
	taken := 0
	switch {
	case len(quads) == 0:
	case quads[0].UY != 0:
		taken = b.placeSlanted(room, quads, from, &c.uncut)
	case b.filter == gfx.FilterNearest:
		taken = b.placeUnscaled(room, quads, from, &c.uncut)
	}
	b.paint(room[:taken], quads)
	b.count += taken
	return taken
}

func (b *batch) placeUnscaled(room []quadVertices, quads []gfx.Quad, from *source, uncut *box) int {
	room = room[:len(quads)]
	for i := range quads {
		q, v := &quads[i], &room[i]
		if q.Blend != b.blend || q.Filter != gfx.FilterNearest || !from.has(&q.Src) {
			return i
		}
		src := from.boxOf(&q.Src)
		if magnitude(q.UY)|magnitude(q.VX)|(magnitude(q.UX)^magnitude(src.right-src.left))|(magnitude(q.VY)^magnitude(src.bottom-src.top)) != 0 {
			return i
		}
		if !uncut.holds(q.X, q.Y) || !uncut.holds(q.X+q.UX, q.Y+q.VY) {
			return i
		}
		// From zero up, a conversion to int rounds down.
		left, top := float32(int(float64(q.X)+(overhang+0.5))-overhang), float32(int(float64(q.Y)+(overhang+0.5))-overhang)
		v.setDst(box{left, top, left + q.UX, top + q.VY}.area())
		v.setSrc(src.area())
		if v[0].limits != unlimited {
			v.setLimits(unlimited)
		}
	}
	return len(quads)
}

func (b *batch) placeSlanted(room []quadVertices, quads []gfx.Quad, from *source, uncut *box) int {
	room = room[:len(quads)]
	for i := range quads {
		q, v := &quads[i], &room[i]
		if q.Blend != b.blend || q.Filter != b.filter || !from.has(&q.Src) {
			return i
		}
		x1, y1, x3, y3 := q.X+q.UX, q.Y+q.UY, q.X+q.VX, q.Y+q.VY
		x2, y2 := x1+q.VX, y1+q.VY
		if !uncut.holds(q.X, q.Y) || !uncut.holds(x1, y1) || !uncut.holds(x2, y2) || !uncut.holds(x3, y3) {
			return i
		}
		extent := q.UX*q.VY - q.UY*q.VX
		if magnitude(extent) == 0 || magnitude(q.UY) == 0 || magnitude(q.VY) == 0 {
			return i
		}
		v[0].dst, v[1].dst, v[2].dst, v[3].dst = pairOf(q.X, q.Y), pairOf(x1, y1), pairOf(x2, y2), pairOf(x3, y3)
		src := from.boxOf(&q.Src)
		v.setLimits(src.centres())
		if q.Filter == gfx.FilterNearest {
			per := 1 / extent
			ds, dt := tieBreak(q.VY*per*(src.right-src.left)), tieBreak(-q.UY*per*(src.bottom-src.top))
			src = box{src.left - ds, src.top - dt, src.right - ds, src.bottom - dt}
		}
		v.setSrc(src.area())
	}
	return len(quads)
}

// paint gives vertices the colours of their quads. Most have them from the batch before.
func (b *batch) paint(room []quadVertices, quads []gfx.Quad) {
	quads = quads[:len(room)]
	for i := 0; i < len(room); {
		b.setColor(quads[i].Tint, quads[i].Flash)
		for color, tint, flash := b.color, b.tint, b.flash; i < len(room) && quads[i].Tint == tint && quads[i].Flash == flash; i++ {
			if room[i][0].color != color {
				room[i].setColor(color)
			}
		}
	}
}

// magnitude returns the bits of x without its sign.
func magnitude(x float32) uint32 { return math.Float32bits(x) << 1 }

// holds reports whether a point is in b. A NaN is not.
func (b *box) holds(x, y float32) bool {
	return x >= b.left && x <= b.right && y >= b.top && y <= b.bottom
}
