package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// As in the raster package: an op is the sum of a blend and a source.
const (
	opOver = iota * sources
	opAdd
	opMultiply
	opErase
	opScreen
	opCopy
)

const (
	opPlain = iota
	opSolid
	opTinted
	opFlashed
	sources
)

// blender holds the constants of the blend kernels: in memory at first, and in
// registers while there are enough.
type blender struct {
	lowBytes, half, reciprocal, alphaWords, alphaBytes, alphas, ones, upperBytes operand.Op
	odd                                                                          reg.Register // masks the odd bytes, with AVX-512
}

func (b blender) inRegisters() blender {
	b.lowBytes, b.half, b.reciprocal, b.alphaWords = loadVector(b.lowBytes), loadVector(b.half), loadVector(b.reciprocal), loadVector(b.alphaWords)
	if isa == avx512 {
		bits := build.GP64()
		b.odd, b.upperBytes = build.K(), loadVector(b.upperBytes)
		build.MOVQ(operand.U64(0xaaaaaaaa_aaaaaaaa), bits)
		build.KMOVQ(bits, b.odd)
	}
	return b
}

// join saves an instruction where there are masks. It may overwrite c.
func (b blender) join(c channels) vector {
	if isa != avx512 {
		return c.join()
	}
	build.VPSHUFB(b.upperBytes, c[1], b.odd, c[0])
	return c[0]
}

// scale returns c × factors / 255, rounded to nearest.
func (b blender) scale(c, factors channels) (product channels) {
	for i := range c {
		product[i] = apply(build.VPMULLW, factors[i], c[i])
		build.VPADDW(b.half, product[i], product[i])
		build.VPMULHUW(b.reciprocal, product[i], product[i])
	}
	return product
}

func (b blender) split(pixels vector) channels { return split(pixels, b.lowBytes) }

func (b blender) multiply(pixels vector, factors channels) vector {
	return b.join(b.scale(b.split(pixels), factors))
}

// opacity returns alpha, for every channel.
func (b blender) opacity(pixels vector) channels {
	a := apply(build.VPSHUFB, b.alphaWords, pixels)
	return channels{a, a}
}

// transparency returns 255 minus alpha, for every channel.
func (b blender) transparency(pixels vector) channels {
	t := xor(b.lowBytes, b.opacity(pixels)[0])
	return channels{t, t}
}

func add(src, dst vector) vector { return apply(build.VPADDUSB, src, dst) }

// blend prepares to put src on the screen, and returns the function that does. It
// calls dst only if it needs the screen's pixels.
func (b blender) blend(blend int, src vector) func(dst func() vector) vector {
	var kept channels // how much of the screen is
	switch blend {
	case opCopy:
		return func(func() vector) vector { return src }
	case opAdd:
		return func(dst func() vector) vector { return add(src, dst()) }
	case opMultiply:
		kept = b.split(add(src, xor(b.ones, apply(build.VPSHUFB, b.alphaBytes, src))))
	case opScreen:
		kept = b.split(xor(b.ones, src))
	default:
		kept = b.transparency(src)
	}
	if blend == opMultiply || blend == opErase {
		return func(dst func() vector) vector { return b.multiply(dst(), kept) }
	}
	return func(dst func() vector) vector { return add(src, b.multiply(dst(), kept)) }
}

// formula gives new pixels. It calls src and dst for those that it needs.
type formula func(src, dst func() vector) vector

// formula prepares for a block with the given op and colours.
func (b blender) formula(op int, color, flash operand.Mem) formula {
	blend, source := op-op%sources, op%sources
	if source == opSolid {
		put := b.blend(blend, apply(build.VPBROADCASTD, color))
		return func(_, dst func() vector) vector { return put(dst) }
	}
	var tint, light, unlit channels
	if source >= opTinted {
		tint = b.split(apply(build.VPBROADCASTD, color))
	}
	if source == opFlashed {
		flashes := apply(build.VPBROADCASTD, flash)
		light, unlit = b.split(flashes), b.transparency(flashes)
	}
	return func(src, dst func() vector) vector {
		pixels := src()
		if source >= opTinted {
			pixels = b.multiply(pixels, tint)
		}
		if source == opFlashed {
			pixels = add(b.multiply(pixels, unlit), b.join(b.scale(light, b.opacity(pixels))))
		}
		return b.blend(blend, pixels)(dst)
	}
}

// ops lists the ops, the commonest first.
func ops() []int {
	list := []int{opOver, opCopy, opCopy + opSolid}
	for op := opOver + 1; op < opCopy; op++ {
		list = append(list, op)
	}
	return list
}

func blendKernels() {
	constants := blender{
		lowBytes:   table("lowBytes", 0x00ff00ff),
		half:       table("half", 0x00800080),
		reciprocal: table("reciprocal", 0x01010101), // 65536/255
		alphaWords: byteToWords("alphaWords", 3),
		alphaBytes: table("alphaBytes", 0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f),
		upperBytes: table("upperBytes", 0x02020000, 0x06060404, 0x0a0a0808, 0x0e0e0c0c),
		alphas:     table("alphas", 0xff000000),
		ones:       table("ones", 0xffffffff),
	}
	inEachSet(func() { blendKernel(constants) })
}
