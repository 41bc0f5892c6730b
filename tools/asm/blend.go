package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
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
	blendKernel("copyAVX2", "copies the source.", 0, func(operand.Mem) formula {
		return func(src, _ func() vector) vector { return src() }
	})
	blendKernel("overAVX2", "lays the source over the screen.", skipClear|copyOpaque, func(operand.Mem) formula {
		b := constants.inRegisters()
		return func(src, dst func() vector) vector { return b.over(src(), dst()) }
	})
	blendKernel("addAVX2", "adds the source to the screen.", skipClear, func(operand.Mem) formula {
		return func(src, dst func() vector) vector { return add(src(), dst()) }
	})
	blendKernel("overTintedAVX2", "lays the tinted source over the screen.", skipClear, func(color operand.Mem) formula {
		b := constants.inRegisters()
		tint := split(apply(build.VPBROADCASTD, color), b.lowBytes)
		return func(src, dst func() vector) vector { return b.over(b.multiply(src(), tint), dst()) }
	})
	blendKernel("addTintedAVX2", "adds the tinted source to the screen.", skipClear, func(color operand.Mem) formula {
		b := constants.inRegisters()
		tint := split(apply(build.VPBROADCASTD, color), b.lowBytes)
		return func(src, dst func() vector) vector { return add(b.multiply(src(), tint), dst()) }
	})
	blendKernel("fillAVX2", "replaces the screen by the colour.", 0, func(color operand.Mem) formula {
		solid := apply(build.VPBROADCASTD, color)
		return func(_, _ func() vector) vector { return solid }
	})
	blendKernel("fillOverAVX2", "lays the colour over the screen.", 0, func(color operand.Mem) formula {
		b := constants.inRegisters()
		solid := apply(build.VPBROADCASTD, color)
		rest := b.transparency(solid)
		return func(_, dst func() vector) vector { return add(solid, b.multiply(dst(), rest)) }
	})
	blendKernel("fillAddAVX2", "adds the colour to the screen.", 0, func(color operand.Mem) formula {
		solid := apply(build.VPBROADCASTD, color)
		return func(_, dst func() vector) vector { return add(solid, dst()) }
	})
}
