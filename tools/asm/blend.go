package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// blender holds the constants of the blend kernels: in memory at first, and in
// registers within a kernel that multiplies.
type blender struct {
	lowBytes, half, reciprocal, alphaWords operand.Op
}

func (b blender) inRegisters() blender {
	return blender{loadVector(b.lowBytes), loadVector(b.half), loadVector(b.reciprocal), loadVector(b.alphaWords)}
}

// multiply returns pixels × factors / 255, rounded to nearest.
func (b blender) multiply(pixels vector, factors channels) vector {
	c := split(pixels, b.lowBytes)
	for i := range c {
		build.VPMULLW(factors[i], c[i], c[i])
		build.VPADDW(b.half, c[i], c[i])
		build.VPMULHUW(b.reciprocal, c[i], c[i])
	}
	return c.join()
}

// transparency returns 255 minus alpha, for every channel.
func (b blender) transparency(pixels vector) channels {
	t := apply3(build.VPXOR, b.lowBytes, apply(build.VPSHUFB, b.alphaWords, pixels))
	return channels{t, t}
}

func (b blender) over(src, dst vector) vector { return add(src, b.multiply(dst, b.transparency(src))) }

func add(src, dst vector) vector { return apply(build.VPADDUSB, src, dst) }

// formula gives new pixels. It calls src and dst for those that it needs.
type formula func(src, dst func() vector) vector

func blendKernels() {
	constants := blender{
		lowBytes:   table("lowBytes", 0x00ff00ff),
		half:       table("half", 0x00800080),
		reciprocal: table("reciprocal", 0x01010101), // 65536/255
		alphaWords: byteToWords("alphaWords", 3),
	}
	blendKernel("copyAVX2", "copies the source.", func(operand.Mem) formula {
		return func(src, _ func() vector) vector { return src() }
	})
	blendKernel("overAVX2", "lays the source over the screen.", func(operand.Mem) formula {
		b := constants.inRegisters()
		return func(src, dst func() vector) vector { return b.over(src(), dst()) }
	})
	blendKernel("addAVX2", "adds the source to the screen.", func(operand.Mem) formula {
		return func(src, dst func() vector) vector { return add(src(), dst()) }
	})
	blendKernel("overTintedAVX2", "lays the tinted source over the screen.", func(color operand.Mem) formula {
		b := constants.inRegisters()
		tint := split(apply(build.VPBROADCASTD, color), b.lowBytes)
		return func(src, dst func() vector) vector { return b.over(b.multiply(src(), tint), dst()) }
	})
	blendKernel("addTintedAVX2", "adds the tinted source to the screen.", func(color operand.Mem) formula {
		b := constants.inRegisters()
		tint := split(apply(build.VPBROADCASTD, color), b.lowBytes)
		return func(src, dst func() vector) vector { return add(b.multiply(src(), tint), dst()) }
	})
	blendKernel("fillAVX2", "replaces the screen by the colour.", func(color operand.Mem) formula {
		solid := apply(build.VPBROADCASTD, color)
		return func(_, _ func() vector) vector { return solid }
	})
	blendKernel("fillOverAVX2", "lays the colour over the screen.", func(color operand.Mem) formula {
		b := constants.inRegisters()
		solid := apply(build.VPBROADCASTD, color)
		rest := b.transparency(solid)
		return func(_, dst func() vector) vector { return add(solid, b.multiply(dst(), rest)) }
	})
	blendKernel("fillAddAVX2", "adds the colour to the screen.", func(color operand.Mem) formula {
		solid := apply(build.VPBROADCASTD, color)
		return func(_, dst func() vector) vector { return add(solid, dst()) }
	})
}

// blendKernel applies a formula to a whole block.
//
// No kernel touches a byte outside the block, and none uses masked moves, which
// are slow on many processors. Instead the last piece of a row overlaps the
// one before, and is worked out before that one is stored.
func blendKernel(name, doc string, prepare func(color operand.Mem) formula) {
	field := begin(name, "block", doc)
	r := rows{
		formula: prepare(field("color")),
		dst:     load(field("dst")), dstStride: loadBytes(field("dstStride")),
		src: load(field("src")), srcStride: loadBytes(field("srcStride")),
		last: loadBytes(field("width")), left: load(field("height")),
	}
	r.loop("wide", vectorWidth, r.wide)
	r.loop("four", 4, func() { r.narrow(loadFours, storeFours) })
	r.loop("two", 2, func() { r.narrow(loadTwos, storeTwos) })
	r.loop("one", 1, func() { r.narrow(loadOne, storeOne) })
}

// rows is the registers of a blend kernel.
type rows struct {
	formula              formula
	dst, src             reg.Register
	dstStride, srcStride reg.Register
	last                 reg.Register // a row's size, then the offset of its last piece
	left                 reg.Register // rows to go
}

// loop does all the rows and returns if they are at least one piece wide.
func (r rows) loop(label string, piece int, row func()) {
	size := operand.U8(piece * pixelSize)
	if piece > 1 {
		build.CMPQ(r.last, size)
		jump(build.JB, "below_"+label)
		defer build.Label("below_" + label)
	}
	build.SUBQ(size, r.last)
	build.Label(label)
	row()
	build.ADDQ(r.dstStride, r.dst)
	build.ADDQ(r.srcStride, r.src)
	build.DECQ(r.left)
	jump(build.JNZ, label)
	finish()
}

func (r rows) wide() {
	piece := func(offset reg.Register) vector {
		from := func(row reg.Register) func() vector {
			return func() vector { return loadVector(at(row).Idx(offset, 1)) }
		}
		return r.formula(from(r.src), from(r.dst))
	}
	last, offset := piece(r.last), build.GP64()
	build.XORL(offset.As32(), offset.As32())
	jump(build.JMP, "more")
	build.Label("piece")
	build.VMOVDQU(piece(offset), at(r.dst).Idx(offset, 1))
	build.ADDQ(operand.U8(vectorSize), offset)
	build.Label("more")
	build.CMPQ(offset, r.last)
	jump(build.JB, "piece")
	build.VMOVDQU(last, at(r.dst).Idx(r.last, 1))
}

// narrow does a row whose first and last pieces fit in one vector together.
func (r rows) narrow(load, store func(first, last operand.Mem, pixels vector)) {
	from := func(row reg.Register) func() vector {
		return func() vector {
			pixels := build.YMM()
			load(at(row), at(row).Idx(r.last, 1), pixels)
			return pixels
		}
	}
	store(at(r.dst), at(r.dst).Idx(r.last, 1), r.formula(from(r.src), from(r.dst)))
}

func loadFours(first, last operand.Mem, pixels vector) {
	build.VMOVDQU(first, pixels.AsX())
	build.VINSERTI128(operand.U8(1), last, pixels, pixels)
}

func storeFours(first, last operand.Mem, pixels vector) {
	build.VMOVDQU(pixels.AsX(), first)
	build.VEXTRACTI128(operand.U8(1), pixels, last)
}

func loadTwos(first, last operand.Mem, pixels vector) {
	build.VMOVQ(first, pixels.AsX())
	build.VMOVHPS(last, pixels.AsX(), pixels.AsX())
}

func storeTwos(first, last operand.Mem, pixels vector) {
	build.VMOVQ(pixels.AsX(), first)
	build.VMOVHPS(pixels.AsX(), last)
}

func loadOne(first, _ operand.Mem, pixels vector) { build.VMOVD(first, pixels.AsX()) }

func storeOne(first, _ operand.Mem, pixels vector) { build.VMOVD(pixels.AsX(), first) }
