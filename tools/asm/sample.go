package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// As in the raster package: positions are 64-bit fixed-point numbers, whose
// upper halves are a texel and its weight.
const (
	fractionBits = 40
	weightBits   = fractionBits - 32
)

// What VSHUFPS takes from the 64-bit numbers of two vectors.
const lowerHalves, upperHalves = 0b10_00_10_00, 0b11_01_11_01

// sampler holds the constants of the sampling kernels.
type sampler struct {
	lanes                                  [2]operand.Mem
	zero, one, ones, lowBytes, weightWords operand.Mem
}

func sampleKernels() {
	s := sampler{
		// The pixels of a vector as 64-bit numbers, in the order that one
		// VSHUFPS of the two halves straightens.
		lanes: [2]operand.Mem{
			table("lanesA", 0, 0, 1, 0, 4, 0, 5, 0, 8, 0, 9, 0, 12, 0, 13, 0),
			table("lanesB", 2, 0, 3, 0, 6, 0, 7, 0, 10, 0, 11, 0, 14, 0, 15, 0),
		},
		zero:        table("zero", 0),
		one:         table("one", 1),
		ones:        table("lastLane", 0xffffffff),
		lowBytes:    table("evenBytes", 0x00ff00ff),
		weightWords: byteToWords("weightWords", 0),
	}
	inEachSet(func() {
		s.gatherKernel("gatherNearest", false)
		s.gatherKernel("gatherLinear", true)
		s.stretchKernel("stretchNearest", false, 1)
		s.stretchKernel("stretchLinear", true, 1)
		if isa == avx512 {
			s.stretchKernel("shrinkNearest", false, 2)
			s.stretchKernel("shrinkLinear", true, 2)
		}
	})
}

// axis is one coordinate of a walk, as a vector of pixels sees it.
type axis struct {
	offsets [2]vector // of each pixel from the first
	step    vector    // from one vector to the next
}

func (s sampler) axis(step operand.Mem) (a axis) {
	low := apply(build.VPBROADCASTQ, step)
	high := apply(build.VPSRLQ, operand.U8(32), low)
	for i, lanes := range s.lanes {
		carry := apply(build.VPSLLQ, operand.U8(32), apply(build.VPMULUDQ, lanes, high))
		a.offsets[i] = apply(build.VPADDQ, carry, apply(build.VPMULUDQ, lanes, low))
	}
	a.step = apply(build.VPSLLQ, operand.U8(bits.TrailingZeros(uint(isa.pixels))), low)
	return a
}

// advance returns the upper halves of the positions of a vector of pixels, and moves
// that of the first, which fills its register, past them.
func (a axis) advance(first vector) vector {
	positions := apply(build.VSHUFPS, operand.U8(upperHalves),
		apply(build.VPADDQ, a.offsets[1], first), apply(build.VPADDQ, a.offsets[0], first))
	build.VPADDQ(a.step, first, first)
	return positions
}

func (s sampler) clamp(x vector, last operand.Op) vector {
	return apply(build.VPMAXSD, s.zero, apply(build.VPMINSD, last, x))
}

// texels returns the texel at each position and, if linear, the one after it.
func (s sampler) texels(positions vector, last operand.Op, linear bool) []vector {
	first := apply(build.VPSRAD, operand.U8(weightBits), positions)
	texels := []vector{s.clamp(first, last)}
	if linear {
		texels = append(texels, s.clamp(apply(build.VPADDD, s.one, first), last))
	}
	return texels
}

// weights returns the fractions of positions, as mix wants them.
func (s sampler) weights(positions vector) vector {
	return s.negated(apply(build.VPSHUFB, s.weightWords, positions))
}

// negated turns weights from 0 to 256 into factors for VPMULHRSW, in which only
// the negative numbers reach a whole one.
func (s sampler) negated(words vector) vector {
	return apply(build.VPSUBW, apply(build.VPSLLW, operand.U8(15-weightBits), words), loadVector(s.zero))
}

// mix returns the channels part of the way from a to b.
func mix(a, b channels, weights vector) (mixed channels) {
	for i := range b {
		mixed[i] = apply(build.VPSUBW, b[i], a[i])
		build.VPMULHRSW(weights, mixed[i], mixed[i])
		build.VPADDW(a[i], mixed[i], mixed[i])
	}
	return mixed
}

// lessBy returns a vector full of a 32-bit number less n.
func lessBy(number operand.Mem, n int) vector {
	scalar, result := build.GP32(), unused()
	build.MOVL(number, scalar)
	build.SUBL(operand.U8(n), scalar)
	build.VMOVD(scalar, result.AsX())
	return apply(build.VPBROADCASTD, result.AsX())
}
