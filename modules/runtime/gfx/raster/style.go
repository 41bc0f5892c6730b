package raster

import "github.com/hosanna-go/hosanna/modules/runtime/gfx"

// op says how pixels are put on the screen. It is the sum of a blend and a source.
// tools/asm numbers its kernels in the same way.
type op uint8

// The blends are those of gfx, in its order, and one more.
const (
	opOver op = iota * sources
	opAdd
	opMultiply
	opErase
	opScreen
	opCopy  // only with a plain or a solid source
	opShape // stands in a queue for the next shape, which has an op of its own
)

// The sources.
const (
	opPlain   op = iota // the pixels of an image
	opSolid             // there is no image: they all have the colour
	opTinted            // those of an image, multiplied by the colour
	opFlashed           // tinted, and then flashed
	sources
)

func (o op) source() op { return o % sources }
func (o op) blend() op  { return o - o%sources }

// style is what a quad does to each of its pixels. Colours are premultiplied.
type style struct {
	color, flash uint32
	op           op
}

// styleOf picks the cheapest op that gives the pixels of q. There are none to give
// if the colour is zero.
func styleOf(src *bitmap, q *gfx.Quad) style {
	color, flash, o := uint32(white), uint32(0), opOver
	if q.Tint != (gfx.Tint{}) {
		color = premultiply(q.Tint.Color())
	}
	if q.Flash&0xff != 0 {
		flash = premultiply(q.Flash)
	}
	if q.Blend <= gfx.BlendScreen {
		o = op(q.Blend) * sources
	}
	switch {
	case src == nil:
		if flash != 0 {
			color = pack(flashed(spread(color), spread(flash)))
		}
		if o == opOver && isOpaque(color) {
			o = opCopy
		}
		o += opSolid
	case flash != 0:
		o += opFlashed
	case color != white:
		o += opTinted
	case src.opaque && o == opOver:
		o = opCopy
	}
	return style{color, flash, o}
}
