package raster

import "github.com/hosanna-go/hosanna/modules/runtime/gfx"

// op says how a block's pixels are put on the screen. It is a sum of flags;
// the zero op copies them.
type op uint8

const (
	opOver   op = 1 << iota // cover the screen as far as they are opaque
	opAdd                   // add them to the screen
	opTinted                // multiply them by the block's colour first
	opSolid                 // there is no source: they all have the block's colour
	opMixed                 // the block's blend and flash say how
)

// block is a rectangle of pixels to blend, at least one each way. Strides are
// in pixels. The assembly reads this struct.
type block struct {
	dst, src             []pixel
	dstStride, srcStride int
	width, height        int
	color, flash         uint32
	blend                gfx.Blend
}

// blendPortable defines the pixels that the assembly must match.
func blendPortable(o op, b *block) {
	color := spread(b.color)
	for y := range b.height {
		dst := b.dst[y*b.dstStride:][:b.width]
		if o&opMixed != 0 {
			mixedRow(o, b, dst, y)
			continue
		}
		if o&opSolid != 0 {
			fillRow(o, dst, color)
			continue
		}
		src := b.src[y*b.srcStride:][:b.width]
		switch o {
		case opOver:
			overRow(dst, src)
		case opAdd:
			addRow(dst, src)
		case opOver | opTinted:
			overTintedRow(dst, src, color)
		case opAdd | opTinted:
			addTintedRow(dst, src, color)
		default:
			copy(dst, src)
		}
	}
}

func fillRow(o op, dst []pixel, color uint64) {
	switch o {
	case opSolid | opOver:
		for i := range dst {
			dst[i].set(pack(over(color, spread(dst[i].get()))))
		}
	case opSolid | opAdd:
		for i := range dst {
			dst[i].set(pack(add(color, spread(dst[i].get()))))
		}
	default:
		// Doubling what is there beats a loop once a row outgrows a cache line.
		seed := dst[:min(len(dst), 16)]
		for i := range seed {
			seed[i].set(pack(color))
		}
		for n := len(seed); n < len(dst); n *= 2 {
			copy(dst[n:], dst[:n])
		}
	}
}

func overRow(dst, src []pixel) {
	for i := range src[:len(dst)] {
		if c := src[i].get(); isOpaque(c) {
			dst[i].set(c)
		} else if c != 0 {
			dst[i].set(pack(over(spread(c), spread(dst[i].get()))))
		}
	}
}

func addRow(dst, src []pixel) {
	for i := range src[:len(dst)] {
		if c := src[i].get(); c != 0 {
			dst[i].set(pack(add(spread(c), spread(dst[i].get()))))
		}
	}
}

func overTintedRow(dst, src []pixel, tint uint64) {
	for i := range src[:len(dst)] {
		if c := src[i].get(); c != 0 {
			dst[i].set(pack(over(modulate(spread(c), tint), spread(dst[i].get()))))
		}
	}
}

func addTintedRow(dst, src []pixel, tint uint64) {
	for i := range src[:len(dst)] {
		if c := src[i].get(); c != 0 {
			dst[i].set(pack(add(modulate(spread(c), tint), spread(dst[i].get()))))
		}
	}
}

func mixedRow(o op, b *block, dst []pixel, y int) {
	for i := range dst {
		s, d := spread(b.color), spread(dst[i].get())
		if o&opSolid == 0 {
			s = modulate(spread(b.src[y*b.srcStride+i].get()), s)
		}
		s = flashed(s, spread(b.flash))
		switch b.blend {
		case gfx.BlendAdd:
			d = add(s, d)
		case gfx.BlendMultiply:
			d = multiply(s, d)
		case gfx.BlendErase:
			d = erase(s, d)
		case gfx.BlendScreen:
			d = screen(s, d)
		default:
			d = over(s, d)
		}
		dst[i].set(pack(d))
	}
}
