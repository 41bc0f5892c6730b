package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// As in the raster package: positions are 64-bit fixed-point numbers, whose
// upper halves are a texel and its weight.
const (
	fractionBits = 40
	weightBits   = fractionBits - 32
)

// sampler holds the constants of the sampling kernels.
type sampler struct {
	lanes                            [2]operand.Mem
	zero, one, lowBytes, weightWords operand.Mem
}

func sampleKernels() {
	s := sampler{
		// The pixels of a vector as 64-bit numbers, in the order that one
		// VSHUFPS of the two halves straightens.
		lanes:       [2]operand.Mem{table("lanesA", 0, 0, 1, 0, 4, 0, 5, 0), table("lanesB", 2, 0, 3, 0, 6, 0, 7, 0)},
		zero:        table("zero", 0),
		one:         table("one", 1),
		lowBytes:    table("evenBytes", 0x00ff00ff),
		weightWords: byteToWords("weightWords", 0),
	}
	s.gatherKernel("gatherNearestAVX2", false)
	s.gatherKernel("gatherLinearAVX2", true)
	s.stretchKernel("stretchNearestAVX2", false)
	s.stretchKernel("stretchLinearAVX2", true)
}

// axis is one coordinate of a walk, as a vector of pixels sees it.
type axis struct {
	sampler
	offsets [2]vector    // of each pixel from the first
	step    reg.Register // from one vector to the next
	last    vector       // texel
}

func (s sampler) axis(step, last operand.Mem) axis {
	a := axis{sampler: s, step: load(step), last: apply(build.VPBROADCASTD, last)}
	build.SHLQ(operand.U8(3), a.step)
	low := apply(build.VPBROADCASTQ, step)
	high := apply(build.VPSRLQ, operand.U8(32), low)
	for i, lanes := range s.lanes {
		carry := apply(build.VPSLLQ, operand.U8(32), apply(build.VPMULUDQ, lanes, high))
		a.offsets[i] = apply(build.VPADDQ, carry, apply(build.VPMULUDQ, lanes, low))
	}
	return a
}

// advance returns the upper halves of the positions of eight pixels, and moves
// position past them.
func (a axis) advance(position reg.Register) vector {
	first := build.YMM()
	build.VMOVQ(position, first.AsX())
	build.VPBROADCASTQ(first.AsX(), first)
	build.ADDQ(a.step, position)
	const oddWords = 0b11_01_11_01
	return apply(build.VSHUFPS, operand.U8(oddWords),
		apply(build.VPADDQ, a.offsets[1], first), apply(build.VPADDQ, a.offsets[0], first))
}

// texels returns the texel at each position and, if linear, the one after it.
func (a axis) texels(positions vector, linear bool) []vector {
	texels := []vector{apply(build.VPSRAD, operand.U8(weightBits), positions)}
	if linear {
		texels = append(texels, apply(build.VPADDD, a.one, texels[0]))
	}
	for _, t := range texels {
		build.VPMINSD(a.last, t, t)
		build.VPMAXSD(a.zero, t, t)
	}
	return texels
}

// weights returns the fractions of positions, as VPMULHRSW wants them.
func (s sampler) weights(positions vector) vector {
	return apply(build.VPSLLW, operand.U8(15-weightBits), apply(build.VPSHUFB, s.weightWords, positions))
}

// mix overwrites b with the channels part of the way from a to b.
func mix(a, b channels, weights vector) channels {
	for i := range b {
		build.VPSUBW(a[i], b[i], b[i])
		build.VPMULHRSW(weights, b[i], b[i])
		build.VPADDW(a[i], b[i], b[i])
	}
	return b
}

// filter returns the pixels for a vector, given a way to fetch the texels in its
// first or second column and row, and its weights across and down.
func (s sampler) filter(linear bool, fetch func(column, row int) vector, across, down func() vector) vector {
	if !linear {
		return fetch(0, 0)
	}
	var rows [2]channels
	for row := range rows {
		left, right := fetch(0, row), fetch(1, row)
		rows[row] = mix(split(left, s.lowBytes), split(right, s.lowBytes), across())
	}
	return mix(rows[0], rows[1], down()).join()
}

// spill moves v to the stack, to free its register.
func spill(v vector) operand.Mem {
	slot := build.AllocLocal(vectorSize)
	build.VMOVDQU(v, slot)
	return slot
}

// gatherKernel samples any walk, texel by texel.
func (s sampler) gatherKernel(name string, linear bool) {
	field := begin(name, "walk", "samples any walk.")
	us, vs := s.axis(field("dudx"), field("maxU")), s.axis(field("dvdx"), field("maxV"))
	stride := spill(apply(build.VPBROADCASTD, field("srcStride")))
	src, out, rowsLeft := load(field("src")), load(field("out")), load(field("height"))
	rowU, rowV := load(field("u")), load(field("v"))

	build.Label("row")
	u, v, left := load(rowU), load(rowV), load(field("outStride"))
	build.Label("piece")
	across, down := us.advance(u), vs.advance(v)
	columns, rows := us.texels(across, linear), vs.texels(down, linear)
	for _, row := range rows {
		build.VPMULLD(stride, row, row)
	}
	var weights [2]operand.Mem
	if linear {
		weights = [2]operand.Mem{spill(s.weights(across)), spill(s.weights(down))}
	}
	build.VMOVDQU(s.filter(linear, func(column, row int) vector {
		return s.gather(src, apply(build.VPADDD, columns[column], rows[row]))
	}, func() vector { return loadVector(weights[0]) }, func() vector { return loadVector(weights[1]) }), at(out))
	build.ADDQ(operand.U8(vectorSize), out)
	build.SUBQ(operand.U8(vectorWidth), left)
	jump(build.JNZ, "piece")

	build.ADDQ(field("dudy"), rowU)
	build.ADDQ(field("dvdy"), rowV)
	build.DECQ(rowsLeft)
	jump(build.JNZ, "row")
	finish()
}

func (s sampler) gather(src reg.Register, indices vector) vector {
	all, pixels := apply(build.VPCMPEQD, indices, indices), loadVector(s.zero)
	build.VPGATHERDD(all, at(src).Idx(indices, pixelSize), pixels)
	return pixels
}

// window is eight texels in a row that hold all that a vector needs of that row.
type window struct {
	start   reg.Register // in the first row of the source
	indices vector
}

// newWindow finds the window for texels, which rise or fall by at most seven in all.
func newWindow(texels vector, src, lastStart operand.Mem) window {
	const mirror = 0b00_01_10_11
	ends := build.YMM()
	build.VEXTRACTI128(operand.U8(1), texels, ends.AsX())
	build.VPSHUFD(operand.U8(mirror), ends.AsX(), ends.AsX())
	build.VPMINSD(texels.AsX(), ends.AsX(), ends.AsX())
	first := apply(build.VPMINSD, apply(build.VPBROADCASTD, lastStart), apply(build.VPBROADCASTD, ends.AsX()))

	start := build.GP64()
	build.VMOVD(first.AsX(), start.As32())
	build.MOVLQSX(start.As32(), start)
	build.SHLQ(operand.U8(2), start)
	build.ADDQ(src, start)
	return window{start, apply(build.VPSUBD, first, texels)}
}

// stretchKernel samples an upright walk that moves at most a texel a pixel. It
// goes down a column of vectors at a time, shuffling each from a plain load.
func (s sampler) stretchKernel(name string, linear bool) {
	field := begin(name, "walk", "samples an upright walk that does not shrink the image across.")
	us := s.axis(field("dudx"), field("maxU"))
	u, done := load(field("u")), build.GP64()
	outStride := loadBytes(field("outStride"))
	build.XORL(done.As32(), done.As32())

	build.Label("column")
	positions := us.advance(u)
	var windows []window
	for _, texels := range us.texels(positions, linear) {
		windows = append(windows, newWindow(texels, field("src"), field("lastWindow")))
	}
	var across vector
	if linear {
		across = s.weights(positions)
	}
	v, out, rowsLeft := load(field("v")), load(field("out")), load(field("height"))
	build.ADDQ(done, out)

	build.Label("row")
	var rows [2]reg.Register
	build.VMOVDQU(s.filter(linear, func(column, row int) vector {
		if rows[row] == nil {
			rows[row] = s.rowOffset(v, row, field)
		}
		w := windows[column]
		return apply(build.VPERMD, at(w.start).Idx(rows[row], pixelSize), w.indices)
	}, func() vector { return across }, func() vector {
		position := build.YMM()
		build.VMOVQ(v, position.AsX())
		build.VPSRLQ(operand.U8(32), position.AsX(), position.AsX())
		return s.weights(apply(build.VPBROADCASTD, position.AsX()))
	}), at(out))
	build.ADDQ(field("dvdy"), v)
	build.ADDQ(outStride, out)
	build.DECQ(rowsLeft)
	jump(build.JNZ, "row")

	build.ADDQ(operand.U8(vectorSize), done)
	build.CMPQ(done, outStride)
	jump(build.JB, "column")
	finish()
}

// rowOffset returns how many pixels into the source the row at v starts, or the
// row after it.
func (s sampler) rowOffset(v reg.Register, after int, field func(string) operand.Mem) reg.Register {
	row := load(v)
	build.SARQ(operand.U8(fractionBits), row)
	if after > 0 {
		build.INCL(row.As32())
	}
	build.CMOVLMI(s.zero, row.As32())
	build.CMPL(row.As32(), field("maxV"))
	build.CMOVLGT(field("maxV"), row.As32())
	build.IMULQ(field("srcStride"), row)
	return row
}
