package raster

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	scratchSize = 4096 // pixels: half of a small first-level cache
	widestPiece = 256  // pixels, so that a piece of a wide box has several rows
	maxSpans    = 64
	maxVector   = 16 // pixels in the widest register

	// Down a box, positions are worked out afresh at multiples of this many rows
	// and stepped between them, so they do not depend on where a band begins.
	anchorRows = 1024
)

// kernels picks the inner loops. Each platform numbers its kinds on from portable, and
// a processor that can run one kind can run those before it.
type kernels uint8

const portable kernels = 0

// shape is a quad that is not a plain copy of a rectangle, nor an upright fill.
type shape struct {
	quad          gfx.Quad
	box           image.Rectangle // bounds it within the clip
	style         style
	src           *pixel // the first of the image, or nil
	width, height int32  // of the image
}

func (s *shape) set(style style, box image.Rectangle, src *bitmap, q *gfx.Quad) {
	s.quad, s.box, s.style = *q, box, style
	if src != nil {
		s.src, s.width, s.height = &src.pix[0], int32(src.width), int32(src.height)
	}
}

// painter draws shapes. Texels pass through its scratch space, a piece of a shape
// at a time, on their way from a sampling kernel to a blending one.
//
// A painter comes first in its owner, which is so large that it begins on a page. No vector
// of the scratch space then straddles two cache lines.
type painter struct {
	// The kernels may write a vector beyond the pixels that they are asked for.
	scratch, spare [scratchSize + maxVector]pixel

	kernels
	walk   walk
	u, v   gradient
	spans  [maxSpans]span
	blocks [maxSpans]block
}

// paint draws the part of s that lies in rows from top to bottom.
func (p *painter) paint(dst *bitmap, s *shape, top, bottom int) {
	top, bottom = max(top, s.box.Min.Y), min(bottom, s.box.Max.Y)
	if s.src != nil {
		p.aim(s)
	}
	if isBox(&s.quad) {
		p.paintBox(dst, s, top, bottom)
	} else {
		p.paintSlanted(dst, s, top, bottom)
	}
	p.walk.src = nil
}

// aim prepares to resample the image of s.
func (p *painter) aim(s *shape) {
	w, q := &p.walk, &s.quad
	w.src, w.srcStride = s.src.after(q.Src.Min.Y*int(s.width)+q.Src.Min.X), int(s.width)
	w.maxU, w.maxV = int32(q.Src.Dx()-1), int32(q.Src.Dy()-1)
	w.columns = s.width - int32(q.Src.Min.X)
	w.linear = q.Filter == gfx.FilterLinear
	invert(q, &p.u, &p.v)
	w.dudx, w.dudy = fixed(p.u.dx), fixed(p.u.dy)
	w.dvdx, w.dvdy = fixed(p.v.dx), fixed(p.v.dy)
	w.out, w.spare = p.scratch[:], p.spare[:]
}

func (p *painter) paintBox(dst *bitmap, s *shape, top, bottom int) {
	w := &p.walk
	for x := s.box.Min.X; x < s.box.Max.X; x += widestPiece {
		width := min(s.box.Max.X-x, widestPiece)
		stride := (width + maxVector - 1) &^ (maxVector - 1)
		for y, height := top, 0; y < bottom; y += height {
			anchor := max(y&^(anchorRows-1), s.box.Min.Y)
			if height = min(bottom-y, maxSpans, anchorRows-y%anchorRows); height*stride > scratchSize {
				height = scratchSize / stride
			}
			u, v := p.u.at(x, anchor)+int64(y-anchor)*w.dudy, p.v.at(x, anchor)+int64(y-anchor)*w.dvdy
			w.u, w.v, w.outStride, w.height = u, v, stride, height
			srcStride := stride
			if !p.stretch(w) {
				for i := range height {
					p.spans[i].set(u, v, width)
					u, v = u+w.dudy, v+w.dvdy
				}
				w.spans, srcStride = p.spans[:height], width
				p.sample(w)
			}
			p.blocks[0].set(s.style, &dst.pix[y*dst.width+x], &p.scratch[0], width, height, srcStride)
			p.blend(p.blocks[:1], dst.width)
			p.blocks[0].dst = nil
		}
	}
}

// paintSlanted gathers the rows of a shape, each a span and a block, for as long
// as they fit the scratch space.
func (p *painter) paintSlanted(dst *bitmap, s *shape, top, bottom int) {
	var o outline
	o.trace(&s.quad)
	n, filled := 0, 0
	for y := top; y < bottom; y++ {
		left, right := o.row(y)
		left, right = max(left, s.box.Min.X), min(right, s.box.Max.X)
		for ; left < right; left += scratchSize {
			width := min(right-left, scratchSize)
			if n == maxSpans || filled+width > scratchSize {
				p.paintSpans(dst, s, n)
				n, filled = 0, 0
			}
			p.blocks[n].set(s.style, &dst.pix[y*dst.width+left], &p.scratch[filled], width, 1, 0)
			if s.src != nil {
				p.spans[n].set(p.u.at(left, y), p.v.at(left, y), width)
				filled += width
			}
			n++
		}
	}
	if n > 0 {
		p.paintSpans(dst, s, n)
	}
}

func (p *painter) paintSpans(dst *bitmap, s *shape, n int) {
	if s.src != nil {
		p.walk.spans = p.spans[:n]
		p.sample(&p.walk)
	}
	p.blend(p.blocks[:n], dst.width)
	clear(p.blocks[:n])
}

// rect is [image.Rect] without the sorting of corners.
func rect(x0, y0, x1, y1 int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(x0, y0), Max: image.Pt(x1, y1)}
}
