package window

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// overhang is how far a sprite may stick out of a canvas and be left for the GPU to cut.
const overhang = 128

// addSprites is the quick way for the common quads: those that are unscaled or slanted,
// in no need of cutting, and fit to join the current draw call. It stops at the first
// that is not, or when the batch is full, and returns how many it took.
//
// The work is in short loops that call nothing, so that their values stay in registers.
// They use integers where they can: the slow step is between those and floats.
func (c *canvas) addSprites(from *source, quads []gfx.Quad) int {
	b := c.batch
	if b.target != c.image || b.texels != from.texels {
		return 0
	}
	room := b.quads[b.count:]
	quads = quads[:min(len(quads), len(room))]
	taken := c.place(room, quads, from)
	b.paint(room[:taken], quads)
	b.count += taken
	return taken
}

func (c *canvas) place(room []quadVertices, quads []gfx.Quad, from *source) int {
	b, uncut, whole := c.batch, &c.uncut, c.clip == c.bounds
	room = room[:len(quads)]
	for i := range quads {
		q, v := &quads[i], &room[i]
		if q.Blend != b.blend || q.Filter != b.filter || !from.has(&q.Src) || !uncut.holds(q.X, q.Y) {
			return i
		}
		bits, x, y := bitsOf(q), q.X, q.Y
		if bits.uy<<1 != 0 {
			if bits.vy<<1 == 0 || float32(q.UX*q.VY) == float32(q.UY*q.VX) {
				return i
			}
		} else {
			if (bits.vx|(bits.ux^b.floats[q.Src.Dx()])|(bits.vy^b.floats[q.Src.Dy()]))<<1 != 0 || q.Filter != gfx.FilterNearest {
				return i
			}
			x, y = snapNear(x), snapNear(y)
		}
		x1, y1, x3, y3 := x+q.UX, y+q.UY, x+q.VX, y+q.VY
		x2, y2 := x1+q.VX, y1+q.VY
		// With no clip, a short side may stick out a little further.
		short := max(bits.ux<<1, bits.uy<<1, bits.vx<<1, bits.vy<<1) <= math.Float32bits(overhang)<<1
		if (!whole || !short) && (!uncut.holds(x1, y1) || !uncut.holds(x2, y2) || !uncut.holds(x3, y3)) {
			return i
		}
		v[0].dst, v[1].dst, v[2].dst, v[3].dst = pairOf(x, y), pairOf(x1, y1), pairOf(x2, y2), pairOf(x3, y3)
		src := area{b.floats.texel(from, q.Src.Min), b.floats.texel(from, q.Src.Max)}
		v.setSrc(src)
		v.setLimits(src)
	}
	return len(quads)
}

// snapNear is snap for a coordinate near the canvas. The sum has no bits left for a
// fraction, so it is rounded; the nudge sends a half up.
func snapNear(x float32) float32 {
	const nudge, large = 1.0 / (1 << 30), 3 << 51
	return float32(float64(x) + nudge + large - large)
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

// holds reports whether a point is in b. A NaN is not.
func (b *box) holds(x, y float32) bool {
	return x >= b.left && x <= b.right && y >= b.top && y <= b.bottom
}
