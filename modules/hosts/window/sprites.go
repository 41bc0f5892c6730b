package window

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// overhang is how far a sprite may stick out of a canvas and be left for the GPU to cut.
const overhang = 128

// addSprites is the quick way for the common quad: one that is unscaled, perhaps
// flipped, in no need of cutting, and fit to join the current draw call. It
// stops at the first that is not, or when the batch is full, and returns how
// many it took. Its loop tests integers where it can.
func (c *canvas) addSprites(from *source, quads []gfx.Quad) int {
	b := c.batch
	if b.target != c.image || b.texels != from.texels || b.filter != gfx.FilterNearest {
		return 0
	}
	room := b.quads[b.count:]
	quads = quads[:min(len(quads), len(room))]
	room = room[:len(quads)]
	taken := 0
	for ; taken < len(quads); taken++ {
		q, v := &quads[taken], &room[taken]
		if q.Blend != b.blend || q.Filter != gfx.FilterNearest || magnitude(q.UY)|magnitude(q.VX) != 0 || !from.has(&q.Src) {
			break
		}
		width, height := q.Src.Dx(), q.Src.Dy()
		if magnitude(q.UX) != magnitude(float32(width)) || magnitude(q.VY) != magnitude(float32(height)) {
			break
		}
		// Below this size a conversion to int is defined, and from zero up it rounds down.
		x, y := float64(q.X)+(overhang+0.5), float64(q.Y)+(overhang+0.5)
		if max(math.Float64bits(x), math.Float64bits(y)) > math.Float64bits(2*gfx.MaxSize) {
			break
		}
		left, top := int(x)-overhang, int(y)-overhang
		right, bottom := left+int(q.UX), top+int(q.VY)
		if !c.holds(left, top) || !c.holds(right, bottom) {
			break
		}
		v.setDst(box{float32(left), float32(top), float32(right), float32(bottom)}.area())
		src := from.boxOf(&q.Src)
		v.setSrc(src.area())
		v.setLimits(src.centres())
		b.setColor(q.Tint, q.Flash)
		v.setColor(b.color)
	}
	b.count += taken
	return taken
}

// addTurned is addSprites for slanted quads, of any size and either filter.
func (c *canvas) addTurned(from *source, quads []gfx.Quad) int {
	b := c.batch
	if b.target != c.image || b.texels != from.texels {
		return 0
	}
	room := b.quads[b.count:]
	quads = quads[:min(len(quads), len(room))]
	room = room[:len(quads)]
	taken := 0
	for ; taken < len(quads); taken++ {
		q, v := &quads[taken], &room[taken]
		if q.Blend != b.blend || q.Filter != b.filter || !from.has(&q.Src) {
			break
		}
		x1, y1, x3, y3 := q.X+q.UX, q.Y+q.UY, q.X+q.VX, q.Y+q.VY
		x2, y2 := x1+q.VX, y1+q.VY
		if in := &c.uncutBox; !in.holds(q.X, q.Y) || !in.holds(x1, y1) || !in.holds(x2, y2) || !in.holds(x3, y3) {
			break
		}
		extent := q.UX*q.VY - q.UY*q.VX
		if extent == 0 || q.UY == 0 || q.VY == 0 {
			break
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
		b.setColor(q.Tint, q.Flash)
		v.setColor(b.color)
	}
	b.count += taken
	return taken
}

// holds reports whether a point is in b. A NaN is not.
func (b *box) holds(x, y float32) bool {
	return x >= b.left && x <= b.right && y >= b.top && y <= b.bottom
}

// magnitude returns the bits of x without its sign.
func magnitude(x float32) uint32 { return math.Float32bits(x) << 1 }

// holds reports whether a corner between pixels needs no cutting.
func (c *canvas) holds(x, y int) bool {
	return (x-c.uncut.Min.X)|(y-c.uncut.Min.Y)|(c.uncut.Max.X-x)|(c.uncut.Max.Y-y) >= 0
}
