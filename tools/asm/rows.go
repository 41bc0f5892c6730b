package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// Rows of up to this many vectors get straight-line code.
	unrolled = 4

	// Rows of more vectors than this take shortcuts. In shorter ones, runs are
	// too short to pay for their mispredicted branches.
	longRow = 8
)

// shortcuts says which pieces of the source need no arithmetic.
type shortcuts int

const (
	skipClear shortcuts = 1 << iota
	copyOpaque
)

// rows is the registers of a blend kernel.
type rows struct {
	formula              formula
	dst, src             reg.Register
	dstStride, srcStride reg.Register
	last                 reg.Register // a row's size, then the offset of its last piece
	left                 reg.Register // rows to go
}

// blendKernel applies a formula to a whole block, with a loop for each class of
// width.
//
// No kernel touches a byte outside the block, and none uses masked moves, which
// are slow on many processors. Instead the last piece of a row overlaps the
// one before, and is worked out before that one is stored.
func blendKernel(name, doc string, cuts shortcuts, prepare func(color operand.Mem) formula) {
	field := begin(name, "block", doc)
	r := rows{
		formula: prepare(field("color")),
		dst:     load(field("dst")), dstStride: loadBytes(field("dstStride")),
		src: load(field("src")), srcStride: loadBytes(field("srcStride")),
		last: loadBytes(field("width")), left: load(field("height")),
	}
	r.loop(1, 1, func() { r.narrow(loadOne, storeOne) })
	r.loop(4, 2, func() { r.narrow(loadTwos, storeTwos) })
	r.loop(vectorWidth, 4, func() { r.narrow(loadFours, storeFours) })
	for pieces := 2; pieces <= unrolled; pieces++ {
		r.loop(pieces*vectorWidth, vectorWidth, func() { r.straight(pieces) })
	}
	if cuts != 0 {
		r.loop(longRow*vectorWidth, vectorWidth, func() { r.wide("medium", 0) })
	}
	r.loop(anyWidth, vectorWidth, func() { r.wide("long", cuts) })
}

const anyWidth = 0

// loop does all the rows and returns, unless they are wider than widest. Both
// that and piece are in pixels.
func (r rows) loop(widest, piece int, row func()) {
	label := "rest"
	if widest != anyWidth {
		label = fmt.Sprint("within", widest)
		beyond := fmt.Sprint("beyond", widest)
		build.CMPQ(r.last, operand.U32(widest*pixelSize))
		jump(build.JA, beyond)
		defer build.Label(beyond)
	}
	build.SUBQ(operand.U8(piece*pixelSize), r.last)
	build.Label(label)
	row()
	build.ADDQ(r.dstStride, r.dst)
	build.ADDQ(r.srcStride, r.src)
	build.DECQ(r.left)
	jump(build.JNZ, label)
	finish()
}

func loader(from operand.Mem) func() vector { return func() vector { return loadVector(from) } }

// around wraps the work on the other pieces of a row in that on its last.
func (r rows) around(others func()) {
	dst := at(r.dst).Idx(r.last, 1)
	last := r.formula(loader(at(r.src).Idx(r.last, 1)), loader(dst))
	others()
	build.VMOVDQU(last, dst)
}

func (r rows) straight(pieces int) {
	r.around(func() {
		for i := range pieces - 1 {
			dst := at(r.dst).Offset(i * vectorSize)
			build.VMOVDQU(r.formula(loader(at(r.src).Offset(i*vectorSize)), loader(dst)), dst)
		}
	})
}

func (r rows) wide(label string, cuts shortcuts) {
	r.around(func() {
		offset := build.GP64()
		build.XORL(offset.As32(), offset.As32())
		dst, src, next := at(r.dst).Idx(offset, 1), loader(at(r.src).Idx(offset, 1)), label+"Next"
		var alphas vector
		if cuts&copyOpaque != 0 {
			alphas = loadVector(table("alphas", 0xff000000))
		}

		build.Label(label)
		if cuts != 0 {
			pixels := src()
			src = func() vector { return pixels }
			build.VPTEST(pixels, pixels)
			jump(build.JZ, next)
		}
		if cuts&copyOpaque != 0 {
			build.VPTEST(alphas, src())
			jump(build.JCC, label+"Mixed")
			build.VMOVDQU(src(), dst)
			jump(build.JMP, next)
			build.Label(label + "Mixed")
		}
		build.VMOVDQU(r.formula(src, loader(dst)), dst)
		if cuts != 0 {
			build.Label(next)
		}
		build.ADDQ(operand.U8(vectorSize), offset)
		build.CMPQ(offset, r.last)
		jump(build.JB, label)
	})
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
