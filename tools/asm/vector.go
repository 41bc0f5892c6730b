package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// instructionSet is one of those that kernels are written for.
type instructionSet struct {
	name   string
	pixels int // in a vector
}

var (
	avx2   = instructionSet{"AVX2", vectorWidth}
	avx512 = instructionSet{"AVX512", 2 * vectorWidth}

	// isa is the set being written. Like avo's own state, it is shared by all the
	// functions that emit code.
	isa = avx2
)

func (s instructionSet) bytes() int { return s.pixels * pixelSize }

// inEachSet writes some kernels once for each instruction set.
func inEachSet(kernels func()) {
	for _, isa = range []instructionSet{avx512, avx2} {
		kernels()
	}
}

// either picks between the names that the two sets have for an instruction.
func either(forAVX2 func(a, b, result operand.Op), forAVX512 func(...operand.Op)) func(...operand.Op) {
	if isa == avx512 {
		return forAVX512
	}
	return func(o ...operand.Op) { forAVX2(o[0], o[1], o[2]) }
}

// vector is a register of pixels, or of as many of anything that goes with them.
type vector = reg.VecVirtual

func newVector() vector {
	if isa == avx512 {
		return build.ZMM()
	}
	return build.YMM()
}

// apply returns a new register that holds what instruction makes of the
// operands, which are in the assembler's order.
func apply(instruction func(...operand.Op), operands ...operand.Op) vector {
	result := newVector()
	instruction(append(operands, result)...)
	return result
}

// apply3 is apply for the instructions that avo gives exactly three operands.
func apply3(instruction func(a, b, result operand.Op), a, b operand.Op) vector {
	result := newVector()
	instruction(a, b, result)
	return result
}

func and(a, b operand.Op) vector { return apply(either(build.VPAND, build.VPANDD), a, b) }
func or(a, b operand.Op) vector  { return apply(either(build.VPOR, build.VPORD), a, b) }
func xor(a, b operand.Op) vector { return apply(either(build.VPXOR, build.VPXORD), a, b) }

func move(from, to operand.Op) {
	if isa == avx512 {
		build.VMOVDQU32(from, to)
	} else {
		build.VMOVDQU(from, to)
	}
}

func loadVector(from operand.Op) vector {
	result := newVector()
	move(from, result)
	return result
}

// unused returns a register for an instruction that names only a part of it. A NOP,
// which takes no bytes, tells avo that the rest holds nothing from before.
func unused() vector {
	v := newVector()
	build.Instruction(&ir.Instruction{Opcode: "NOP", Outputs: []operand.Op{v}})
	return v
}

// table declares a constant vector of 32-bit values, repeated to fill it in either set.
func table(name string, values ...uint32) operand.Mem {
	address := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i := range avx512.pixels {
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
	return channels{and(lowBytes, pixels), apply(build.VPSRLW, operand.U8(8), pixels)}
}

func (c channels) join() vector { return or(c[0], apply(build.VPSLLW, operand.U8(8), c[1])) }
