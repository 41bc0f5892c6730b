package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// passKernels writes the kernels of raster's Process. Each does one row, whose width
// is a whole number of vectors.
func passKernels() {
	recolorKernel()
	halveKernel()
	blurKernel()
}

// alongRow stores each vector that body returns for an offset into the job's dst, and
// ends the kernel.
func alongRow(field func(string) operand.Mem, body func(offset reg.Register) vector) {
	dst, size, offset := load(field("dst")), loadBytes(field("width")), build.GP64()
	build.XORL(offset.As32(), offset.As32())
	build.Label("next")
	build.VMOVDQU(body(offset), at(dst).Idx(offset, 1))
	build.ADDQ(operand.U8(32), offset)
	build.CMPQ(offset, size)
	jump(build.JB, "next")
	finish()
}

func recolorKernel() {
	field := begin("recolorAVX2", "recoloring", "applies a colour matrix to a row.")
	src, lowBytes := load(field("src")), table("recolorLowBytes", 0x00ff00ff)
	half, glow, shift := apply(build.VPBROADCASTD, field("half")), apply(build.VPBROADCASTD, field("glow")), apply(build.VPBROADCASTD, field("shift"))
	var factors [6]vector
	for i := range factors {
		factors[i] = apply(build.VPBROADCASTD, field("shift").Offset(4*(i-len(factors)))) // they lie just before it
	}
	zeros := table("recolorZeros", 0)
	alongRow(field, func(offset reg.Register) vector {
		pixels := loadVector(at(src).Idx(offset, 1))
		old, alpha := split(pixels, lowBytes), apply(build.VPSRLD, operand.U8(24), pixels)
		ceiling, largest := apply3(build.VPOR, glow, alpha), apply3(build.VPANDN, alpha, glow)
		var result vector
		for i := range 3 {
			sum := apply(build.VPADDD, apply(build.VPMADDWD, factors[2*i], old[0]), apply(build.VPMADDWD, factors[2*i+1], old[1]))
			sum = apply(build.VPSRAVD, shift, apply(build.VPADDD, half, sum))
			sum = apply(build.VPMAXSD, zeros, apply(build.VPMINSD, ceiling, sum))
			if largest = apply(build.VPMAXSD, sum, largest); i > 0 {
				sum = apply3(build.VPOR, result, apply(build.VPSLLD, operand.U8(8*i), sum))
			}
			result = sum
		}
		return apply3(build.VPOR, result, apply(build.VPSLLD, operand.U8(24), largest))
	})
}

func halveKernel() {
	field := begin("halveAVX2", "halving", "averages squares of four pixels.")
	upper, lower := load(field("upper")), load(field("lower"))
	// Like channels of two neighbours go side by side, for one instruction to add.
	zip := loadVector(table("halveZip", 0x05010400, 0x07030602, 0x0d090c08, 0x0f0b0e0a))
	ones, twos := loadVector(table("halveOnes", 0x01010101)), loadVector(table("halveTwos", 0x00020002))
	alongRow(field, func(offset reg.Register) vector {
		var means [2]vector
		for i := range means {
			pairs := func(row reg.Register) vector {
				return apply(build.VPMADDUBSW, ones, apply(build.VPSHUFB, zip, loadVector(at(row).Idx(offset, 2).Offset(32*i))))
			}
			means[i] = apply(build.VPSRLW, operand.U8(2), apply(build.VPADDW, twos, apply(build.VPADDW, pairs(upper), pairs(lower))))
		}
		return apply(build.VPERMQ, operand.U8(0b11_01_10_00), apply(build.VPACKUSWB, means[1], means[0]))
	})
}

func blurKernel() {
	// The layout of one of the job's pairs: two slices and a weight.
	const after, weight, pairSize = 24, 48, 56
	field := begin("blurAVX2", "blurring", "makes a row from a weighted sum of others.")
	lowBytes, half := loadVector(table("blurLowBytes", 0x00ff00ff)), loadVector(table("blurHalf", 0x00800080))
	alongRow(field, func(offset reg.Register) vector {
		pair, left := build.GP64(), load(field("count"))
		build.LEAQ(field("count").Offset(8), pair) // the pairs follow it
		sums := channels{loadVector(half), loadVector(half)}
		build.Label("pair")
		one := split(loadVector(at(load(at(pair))).Idx(offset, 1)), lowBytes)
		other := split(loadVector(at(load(at(pair).Offset(after))).Idx(offset, 1)), lowBytes)
		share := apply(build.VPBROADCASTW, at(pair).Offset(weight))
		for i, sum := range sums {
			build.VPADDW(apply(build.VPMULLW, share, apply(build.VPADDW, one[i], other[i])), sum, sum)
		}
		build.ADDQ(operand.U8(pairSize), pair)
		build.DECQ(left)
		jump(build.JNZ, "pair")
		return apply3(build.VPOR, apply(build.VPSRLW, operand.U8(8), sums[0]), apply3(build.VPANDN, sums[1], lowBytes))
	})
}
