package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// window is one or two vectors of texels in a row, which hold all that a vector of
// pixels needs of that row.
type window struct {
	vectors int
	start   reg.Register // in the first row of the source
	indices vector
}

// newWindow finds the window for texels, which rise or fall by less than its width in all.
func (s sampler) newWindow(vectors int, texels vector, src operand.Mem, lastStart vector) window {
	lowest := apply(build.VPMINSD, texels, apply(build.VPERMD, texels, loadVector(s.ones)))
	build.VPMINSD(lastStart, lowest, lowest)
	first := apply(build.VPBROADCASTD, lowest.AsX())

	start := build.GP64()
	build.VMOVD(lowest.AsX(), start.As32())
	build.MOVLQSX(start.As32(), start)
	build.SHLQ(operand.U8(2), start)
	build.ADDQ(src, start)
	return window{vectors, start, apply(build.VPSUBD, first, texels)}
}

// fetch shuffles the texels from a plain load, in the row that is offset pixels down.
func (w window) fetch(offset reg.Register) vector {
	first := at(w.start).Idx(offset, pixelSize)
	if w.vectors == 1 {
		return apply(build.VPERMD, first, w.indices)
	}
	texels := loadVector(first)
	build.VPERMT2D(first.Offset(isa.bytes()), w.indices, texels)
	return texels
}

// stretchKernel samples an upright box that moves at most as many texels a pixel as
// a window has vectors. It goes down a column of vectors at a time.
func (s sampler) stretchKernel(name string, linear bool, vectors int) {
	field := begin(name+isa.name, "walk", fmt.Sprintf("samples an upright box from windows of %d texels.", vectors*isa.pixels))
	us, lastU := s.axis(field("dudx")), apply(build.VPBROADCASTD, field("maxU"))
	lastStart := lessBy(field("columns"), vectors*isa.pixels)
	u, done := apply(build.VPBROADCASTQ, field("u")), build.GP64()
	outStride := loadBytes(field("outStride"))
	build.XORL(done.As32(), done.As32())

	build.Label("column")
	positions := us.advance(u)
	var windows []window
	for _, texels := range s.texels(positions, lastU, linear) {
		windows = append(windows, s.newWindow(vectors, texels, field("src"), lastStart))
	}
	v, out, rowsLeft := load(field("v")), load(field("out")), load(field("height"))
	build.ADDQ(done, out)
	if linear {
		move(s.linearRow(windows, s.weights(positions), v, field), at(out))
	} else {
		build.Label("row")
		move(windows[0].fetch(s.rowOffset(rowAt(v), field)), at(out))
	}
	build.ADDQ(field("dvdy"), v)
	build.ADDQ(outStride, out)
	build.DECQ(rowsLeft)
	jump(build.JNZ, "row")

	build.ADDQ(operand.U8(isa.bytes()), done)
	build.CMPQ(done, outStride)
	jump(build.JB, "column")
	finish()
}

// linearRow begins the loop over rows. It keeps the two rows of the image that it has
// mixed across, since an enlarged image needs each for several rows of the screen.
func (s sampler) linearRow(windows []window, across vector, v reg.Register, field func(string) operand.Mem) vector {
	upper, lower := channels{loadVector(s.zero), loadVector(s.zero)}, channels{loadVector(s.zero), loadVector(s.zero)}
	mixLower := func(row reg.GPVirtual) {
		offset := s.rowOffset(row, field)
		mixed := mix(split(windows[0].fetch(offset), s.lowBytes), split(windows[1].fetch(offset), s.lowBytes), across)
		move(mixed[0], lower[0])
		move(mixed[1], lower[1])
	}
	kept := build.GP64() // the upper one; at first, none
	build.MOVQ(operand.I32(math.MinInt32), kept)

	build.Label("row")
	row := rowAt(v)
	build.CMPQ(row, kept)
	jump(build.JE, "down")
	build.INCQ(kept)
	build.CMPQ(row, kept)
	jump(build.JE, "shift")
	build.MOVQ(row, kept)
	mixLower(load(row))
	build.Label("shift")
	move(lower[0], upper[0])
	move(lower[1], upper[1])
	build.INCQ(row)
	mixLower(row)

	build.Label("down")
	position := unused()
	build.VMOVQ(v, position.AsX())
	build.VPSRLQ(operand.U8(32), position.AsX(), position.AsX())
	return mix(upper, lower, s.weights(apply(build.VPBROADCASTD, position.AsX()))).join()
}

func rowAt(v reg.Register) reg.GPVirtual {
	row := load(v)
	build.SARQ(operand.U8(fractionBits), row)
	return row
}

// rowOffset turns a row into how many pixels into the source it starts.
func (s sampler) rowOffset(row reg.GPVirtual, field func(string) operand.Mem) reg.Register {
	build.TESTL(row.As32(), row.As32())
	build.CMOVLMI(s.zero, row.As32())
	build.CMPL(row.As32(), field("maxV"))
	build.CMOVLGT(field("maxV"), row.As32())
	build.IMULQ(field("srcStride"), row)
	return row
}
