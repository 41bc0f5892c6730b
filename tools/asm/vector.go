package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vector is eight pixels, or eight of anything that goes with them.
type vector = reg.VecVirtual

// apply returns a new register that holds what instruction makes of the
// operands, which are in the assembler's order.
func apply(instruction func(...operand.Op), operands ...operand.Op) vector {
	result := build.YMM()
	instruction(append(operands, result)...)
	return result
}

// apply3 is apply for the instructions that avo gives exactly three operands.
func apply3(instruction func(a, b, result operand.Op), a, b operand.Op) vector {
	result := build.YMM()
	instruction(a, b, result)
	return result
}

func loadVector(from operand.Op) vector {
	result := build.YMM()
	build.VMOVDQU(from, result)
	return result
}

// table declares a constant vector of 32-bit values, repeated to fill it.
func table(name string, values ...uint32) operand.Mem {
	address := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i := range vectorWidth {
		build.DATA(4*i, operand.U32(values[i%len(values)]))
	}
	return address
}

// byteToWords declares the shuffle that puts one byte of every pixel in both
// of that pixel's 16-bit words.
func byteToWords(name string, index uint32) operand.Mem {
	const zeroHighBytes, bothWords = 0x80008000, 0x00010001
	var values []uint32
	for pixel := range uint32(4) {
		values = append(values, zeroHighBytes|(pixel*pixelSize+index)*bothWords)
	}
	return table(name, values...)
}

// channels is a vector of pixels widened to 16 bits a channel, so that products
// fit: red and blue in one register, green and alpha in the other.
type channels [2]vector

func split(pixels vector, lowBytes operand.Op) channels {
	return channels{apply3(build.VPAND, lowBytes, pixels), apply(build.VPSRLW, operand.U8(8), pixels)}
}

func (c channels) join() vector {
	return apply3(build.VPOR, c[0], apply(build.VPSLLW, operand.U8(8), c[1]))
}
