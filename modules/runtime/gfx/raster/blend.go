package raster

import "unsafe"

// block is a rectangle of pixels to blend, at least one each way. The assembly
// reads this struct, which is kept to half a cache line.
type block struct {
	dst, src      *pixel // the first of each; src is nil for a solid colour
	color, flash  uint32
	width, height uint16
	srcStride     uint16 // in pixels
	op            op
}

// set fills b in place, because copying a freshly built struct stalls the
// processor for longer than a tiny sprite takes.
func (b *block) set(s style, dst, src *pixel, width, height, srcStride int) {
	b.dst, b.src, b.color, b.flash, b.op = dst, src, s.color, s.flash, s.op
	b.width, b.height, b.srcStride = uint16(width), uint16(height), uint16(srcStride)
}

// after returns the pixel that lies n after p in the same image.
func (p *pixel) after(n int) *pixel { return (*pixel)(unsafe.Add(unsafe.Pointer(p), n*len(p))) }

// blendPortable defines the pixels that the assembly must match. It blends blocks up
// to the first that stands for a shape, and returns how many are left. stride is that
// of the screen.
func blendPortable(blocks []block, stride int) (left int) {
	for i := range blocks {
		switch b := &blocks[i]; b.op {
		case opShape:
			return len(blocks) - i
		case opOver:
			b.over(stride)
		case opCopy + opSolid:
			b.fill(stride)
		default:
			for y := range int(b.height) {
				b.blendRow(b.row(y, stride))
			}
		}
	}
	return 0
}

func (b *block) row(y, stride int) (dst, src []pixel) {
	if b.src != nil {
		src = unsafe.Slice(b.src.after(y*int(b.srcStride)), b.width)
	}
	return unsafe.Slice(b.dst.after(y*stride), b.width), src
}

func (b *block) fill(stride int) {
	first, _ := b.row(0, stride)
	for i := range first {
		first[i].set(b.color)
	}
	for y := 1; y < int(b.height); y++ {
		dst, _ := b.row(y, stride)
		copy(dst, first)
	}
}

// blendRow has a loop of its own for each of the commoner ops.
func (b *block) blendRow(dst, src []pixel) {
	color := spread(b.color)
	switch b.op {
	case opCopy:
		copy(dst, src)
	case opOver + opSolid:
		for i := range dst {
			dst[i].set(pack(over(color, spread(dst[i].get()))))
		}
	case opOver + opTinted:
		for i := range src[:len(dst)] {
			if c := src[i].get(); c != 0 {
				dst[i].set(pack(over(modulate(spread(c), color), spread(dst[i].get()))))
			}
		}
	case opAdd:
		for i := range src[:len(dst)] {
			if c := src[i].get(); c != 0 {
				dst[i].set(pack(add(spread(c), spread(dst[i].get()))))
			}
		}
	default:
		b.anyRow(dst, src)
	}
}

func (b *block) anyRow(dst, src []pixel) {
	color, flash, source, blend := spread(b.color), spread(b.flash), b.op.source(), b.op.blend()
	for i := range dst {
		s := color
		if source != opSolid {
			if s = spread(src[i].get()); s == 0 {
				continue
			}
		}
		if source >= opTinted {
			s = modulate(s, color)
		}
		if source == opFlashed {
			s = flashed(s, flash)
		}
		d := spread(dst[i].get())
		switch blend {
		case opOver:
			d = over(s, d)
		case opAdd:
			d = add(s, d)
		case opMultiply:
			d = multiply(s, d)
		case opErase:
			d = erase(s, d)
		case opScreen:
			d = screen(s, d)
		}
		dst[i].set(pack(d))
	}
}
