package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	// Rows of up to this many pixels spend their time waiting for the screen's memory,
	// so they fetch that of a later block.
	tinyRow = 16

	// With a common op, rows of up to this many pixels get straight-line code.
	shortRow = 32

	// Rows of more pixels than this take shortcuts. In shorter ones, runs are
	// too short to pay for their mispredicted branches.
	longRow = 64

	anyWidth = 0
)

// rows applies a formula to one block, with a loop for each class of width.
//
// No loop touches a byte outside the block. With AVX-512 the last piece of a row
// is masked. AVX2's masked moves are slow on many processors, so there the last
// piece overlaps the one before, and is worked out before that one is stored.
type rows struct {
	op                   int
	label                string
	formula              formula
	alphas               operand.Op
	dst, src             reg.Register
	dstStride, srcStride reg.Register
	toLater              reg.Register
	width, left          reg.GPVirtual // pixels in a row, and rows to go

	last reg.GPVirtual // the offset of a row's last piece
	mask reg.Register  // the pixels of that piece, with AVX-512
}

func (r rows) all() {
	if isa == avx512 {
		r.measureMasked()
		r.loop(4, 0, func() { r.masked(vector.AsX) })
		r.loop(avx2.pixels, 0, func() { r.masked(vector.AsY) })
		r.loop(isa.pixels, 0, func() { r.straight(1) })
	} else {
		r.last = build.GP64()
		r.loop(1, 1, func() { r.narrow(loadOne, storeOne) })
		r.loop(4, 2, func() { r.narrow(loadTwos, storeTwos) })
		r.loop(isa.pixels, 4, func() { r.narrow(loadFours, storeFours) })
	}
	blend, source := r.op-r.op%sources, r.op%sources
	if common := (blend <= opAdd || blend == opCopy) && source != opFlashed; common {
		for pieces := 2; pieces*isa.pixels <= shortRow; pieces++ {
			r.loop(pieces*isa.pixels, isa.pixels, func() { r.straight(pieces) })
		}
		if blend != opCopy && source != opSolid {
			r.loop(longRow, isa.pixels, func() { r.wide("Medium", false) })
			r.loop(anyWidth, isa.pixels, func() { r.wide("Long", true) })
			return
		}
	}
	r.loop(anyWidth, isa.pixels, func() { r.wide("Long", false) })
}

func (r *rows) measureMasked() {
	spare, bits := build.GP32(), build.GP32()
	build.MOVL(r.width.As32(), spare)
	build.NEGL(spare)
	build.ANDL(operand.U8(isa.pixels-1), spare)
	build.MOVL(operand.U32(1<<isa.pixels-1), bits)
	build.SHRXL(spare, bits, bits)
	r.mask, r.last = build.K(), build.GP64()
	build.KMOVW(bits, r.mask)
}

// loop does all the rows, unless they are wider than widest. piece is the size of
// the last piece with AVX2. Both are in pixels.
func (r rows) loop(widest, piece int, row func()) {
	label := fmt.Sprint(r.label, "Within", widest)
	if widest != anyWidth {
		beyond := fmt.Sprint(r.label, "Beyond", widest)
		build.CMPQ(r.width, operand.U8(widest))
		jump(build.JA, beyond)
		defer build.Label(beyond)
	}
	if isa == avx512 {
		build.LEAQ(at(r.width).Offset(-1), r.last)
		build.ANDQ(operand.I8(-isa.pixels), r.last)
	} else {
		build.LEAQ(at(r.width).Offset(-piece), r.last)
	}
	build.SHLQ(operand.U8(2), r.last)
	build.Label(label)
	if widest != anyWidth && widest <= tinyRow {
		build.PREFETCHT0(at(r.dst).Idx(r.toLater, 1))
	}
	row()
	build.ADDQ(r.dstStride, r.dst)
	build.ADDQ(r.srcStride, r.src)
	build.DECQ(r.left)
	jump(build.JNZ, label)
	if widest != anyWidth {
		jump(build.JMP, r.label+"Next")
	}
}

func loader(from operand.Mem) func() vector { return func() vector { return loadVector(from) } }

func (r rows) lastLoader(row reg.Register) func() vector {
	if isa != avx512 {
		return loader(at(row).Idx(r.last, 1))
	}
	return func() vector {
		pixels := newVector()
		build.VMOVDQU32_Z(at(row).Idx(r.last, 1), r.mask, pixels)
		return pixels
	}
}

// around wraps the work on the other pieces of a row in that on its last.
func (r rows) around(others func()) {
	last, dst := r.formula(r.lastLoader(r.src), r.lastLoader(r.dst)), at(r.dst).Idx(r.last, 1)
	others()
	if isa == avx512 {
		build.VMOVDQU32(last, r.mask, dst)
	} else {
		move(last, dst)
	}
}

func (r rows) straight(pieces int) {
	r.around(func() {
		for i := range pieces - 1 {
			dst := at(r.dst).Offset(i * isa.bytes())
			move(r.formula(loader(at(r.src).Offset(i*isa.bytes())), loader(dst)), dst)
		}
	})
}

// wide does a row of several pieces. With shortcuts, a piece of the source that is
// empty or opaque needs no arithmetic.
func (r rows) wide(name string, shortcuts bool) {
	r.around(func() {
		offset, label := build.GP64(), r.label+name
		build.XORL(offset.As32(), offset.As32())
		dst, src, next := at(r.dst).Idx(offset, 1), loader(at(r.src).Idx(offset, 1)), label+"Next"

		build.Label(label)
		if shortcuts {
			pixels := src()
			src = func() vector { return pixels }
			jumpIfEmpty(pixels, next)
		}
		if shortcuts && r.op == opOver {
			r.jumpUnlessOpaque(src(), label+"Mixed")
			move(src(), dst)
			jump(build.JMP, next)
			build.Label(label + "Mixed")
		}
		move(r.formula(src, loader(dst)), dst)
		if shortcuts {
			build.Label(next)
		}
		build.ADDQ(operand.U8(isa.bytes()), offset)
		build.CMPQ(offset, r.last)
		jump(build.JB, label)
	})
}

func jumpIfEmpty(pixels vector, label string) {
	if isa == avx512 {
		some := build.K()
		build.VPTESTMD(pixels, pixels, some)
		build.KORTESTW(some, some)
	} else {
		build.VPTEST(pixels, pixels)
	}
	jump(build.JZ, label)
}

func (r rows) jumpUnlessOpaque(pixels vector, label string) {
	if isa == avx512 {
		const atLeast = 5
		opaque := build.K()
		build.VPCMPUD(operand.U8(atLeast), r.alphas, pixels, opaque)
		build.KORTESTW(opaque, opaque)
	} else {
		build.VPTEST(r.alphas, pixels)
	}
	jump(build.JCC, label)
}

// narrow does a row whose first and last pieces fit in one vector together.
func (r rows) narrow(load, store func(first, last operand.Mem, pixels vector)) {
	from := func(row reg.Register) func() vector {
		return func() vector {
			pixels := unused()
			load(at(row), at(row).Idx(r.last, 1), pixels)
			return pixels
		}
	}
	store(at(r.dst), at(r.dst).Idx(r.last, 1), r.formula(from(r.src), from(r.dst)))
}

// masked does a row in a part of a vector, which reaches into fewer cache lines
// than a whole one does.
func (r rows) masked(part func(vector) reg.Register) {
	r.narrow(
		func(first, _ operand.Mem, pixels vector) { build.VMOVDQU32_Z(first, r.mask, part(pixels)) },
		func(first, _ operand.Mem, pixels vector) { build.VMOVDQU32(part(pixels), r.mask, first) })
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
