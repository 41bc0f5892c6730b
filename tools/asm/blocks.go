package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const blockSize = 32 // bytes

// blendKernel blends a list of blocks, up to the first whose op it does not know.
// Each op has a loop over the blocks that follow each other with it.
func blendKernel(constants blender) {
	name := "blend" + isa.name
	build.TEXT(name, build.NOSPLIT, "func(first *block, count, stride int) (left int)")
	build.Doc(name + " is blendPortable for count blocks, which is at least one. It returns how many are left.")
	build.Pragma("noescape")
	field, block := fieldsOf("first")
	left, stride := build.Load(build.Param("count"), build.GP64()), build.Load(build.Param("stride"), build.GP64())
	build.SHLQ(operand.U8(2), stride)

	opField := field("srcStride").Offset(2) // avo finds no field of a named type

	build.Label("choose")
	op := build.GP32()
	build.MOVBLZX(opField, op)
	for _, o := range ops() {
		build.CMPL(op, operand.U8(o))
		jump(build.JE, fmt.Sprint("op", o))
	}
	build.Label("done")
	build.Store(left, build.Return("left"))
	finish()

	for _, o := range ops() {
		label := fmt.Sprint("op", o)
		build.Label(label)
		b := constants
		if o != opAdd && o != opAdd+opSolid && o < opCopy && (isa == avx512 || o%sources != opFlashed) {
			b = b.inRegisters()
		}
		build.Label(label + "Block")
		rows{
			toLater: toLaterBlock(field("dst"), left),
			op:      o, label: label, alphas: b.alphas,
			formula: b.formula(o, field("color"), field("flash")),
			dst:     load(field("dst")), dstStride: stride,
			src: load(field("src")), srcStride: loadWord(field("srcStride"), pixelSize),
			width: loadWord(field("width"), 1), left: loadWord(field("height"), 1),
		}.all()
		build.Label(label + "Next")
		build.ADDQ(operand.U8(blockSize), block)
		build.DECQ(left)
		jump(build.JZ, "done")
		build.CMPB(opField, operand.U8(o))
		jump(build.JE, label+"Block")
		jump(build.JMP, "choose")
	}
}

// toLaterBlock returns the distance from a block's pixels to those of one that comes
// a little later, or zero near the end of the list.
func toLaterBlock(dst operand.Mem, left reg.Register) reg.Register {
	const ahead = 6
	offset, distance := build.GP64(), build.GP64()
	build.XORL(offset.As32(), offset.As32())
	build.MOVL(operand.U32(ahead*blockSize), distance.As32())
	build.CMPQ(left, operand.U8(ahead))
	build.CMOVQHI(distance, offset)
	build.MOVQ(dst.Idx(offset, 1), distance)
	build.SUBQ(dst, distance)
	return distance
}

// loadWord loads a 16-bit number, multiplied by 1 or pixelSize.
func loadWord(from operand.Mem, times int) reg.GPVirtual {
	r := build.GP64()
	build.MOVWLZX(from, r.As32())
	if times == pixelSize {
		build.SHLQ(operand.U8(2), r)
	}
	return r
}
