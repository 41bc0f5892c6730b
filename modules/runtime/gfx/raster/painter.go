package raster

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	vectorWidth = 8    // pixels in an AVX2 register
	scratchSize = 4096 // pixels: half of a small first-level cache
)

// painter holds what the inner loops need to know of the quad being drawn.
type painter struct {
	scratch [scratchSize]pixel // texels on their way from the sampler to the blender
	vector  bool               // use the assembly
	op      op
	block   block
	walk    walk
	u, v    gradient
}

// begin picks the cheapest op that gives the pixels of q, and reports whether
// there are any to give.
func (p *painter) begin(src *bitmap, q *gfx.Quad) bool {
	color := uint32(white)
	if q.Tint != (gfx.Tint{}) {
		color = premultiply(q.Tint.Color())
	}
	o := opOver
	if q.Blend == gfx.BlendAdd {
		o = opAdd
	}
	switch {
	case q.Blend > gfx.BlendAdd || q.Flash&0xff != 0:
		if o = opMixed; src == nil {
			o |= opSolid
		}
		p.block.blend, p.block.flash = q.Blend, premultiply(q.Flash)
	case src == nil && o == opOver && isOpaque(color):
		o = opSolid
	case src == nil:
		o |= opSolid
	case color != white:
		o |= opTinted
	case src.opaque && o == opOver:
		o = 0
	}
	p.op, p.block.color = o, color
	return color != 0
}

// forget drops the painter's references to the last images it worked on.
func (p *painter) forget() { p.block, p.walk = block{}, walk{} }

// blend puts the pixels of src on r, which is within dst and not empty.
func (p *painter) blend(dst *bitmap, r image.Rectangle, src []pixel, srcStride int) {
	b := &p.block
	b.dst, b.dstStride = dst.pix[r.Min.Y*dst.width+r.Min.X:], dst.width
	b.src, b.srcStride = src, srcStride
	b.width, b.height = r.Dx(), r.Dy()
	if p.vector && p.op&opMixed == 0 {
		blendVector(p.op, b)
	} else {
		blendPortable(p.op, b)
	}
}

// aim prepares to resample src as q lays it on the screen.
func (p *painter) aim(src *bitmap, q *gfx.Quad) {
	w := &p.walk
	w.src, w.srcStride = src.pix[q.Src.Min.Y*src.width+q.Src.Min.X:], src.width
	w.maxU, w.maxV = int32(q.Src.Dx()-1), int32(q.Src.Dy()-1)
	w.lastWindow = int32(src.width - q.Src.Min.X - vectorWidth)
	w.linear = q.Filter == gfx.FilterLinear
	p.u, p.v = gradients(q)
	w.dudx, w.dudy = fixed(p.u.dx), fixed(p.u.dy)
	w.dvdx, w.dvdy = fixed(p.v.dx), fixed(p.v.dy)
	w.out = p.scratch[:]
}

// resample draws the part r of the quad that the painter is aimed at, in
// pieces that fit the scratch buffer.
func (p *painter) resample(dst *bitmap, r image.Rectangle) {
	w := &p.walk
	for x := r.Min.X; x < r.Max.X; x += w.width {
		w.width = min(r.Max.X-x, scratchSize)
		w.outStride = (w.width + vectorWidth - 1) &^ (vectorWidth - 1)
		for y := r.Min.Y; y < r.Max.Y; y += w.height {
			if w.height = r.Max.Y - y; w.height*w.outStride > scratchSize {
				w.height = scratchSize / w.outStride
			}
			w.u, w.v = p.u.at(x, y), p.v.at(x, y)
			if p.vector {
				sampleVector(w)
			} else {
				samplePortable(w)
			}
			p.blend(dst, rect(x, y, x+w.width, y+w.height), w.out, w.outStride)
		}
	}
}

// rect is [image.Rect] without the sorting of corners.
func rect(x0, y0, x1, y1 int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(x0, y0), Max: image.Pt(x1, y1)}
}
