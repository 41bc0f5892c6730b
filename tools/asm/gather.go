package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of a span, in bytes.
const spanU, spanV, spanWidth, spanSize = 0, 8, 16, 24

// gatherKernel samples any spans, texel by texel. It first writes down the positions
// of all their pixels, so that the slow gathers work on full vectors.
func (s sampler) gatherKernel(name string, linear bool) {
	field := begin(name+isa.name, "walk", "is samplePortable for one filter.")
	us, vs := load(field("out")), load(field("spare"))
	size := s.trace(field, us, vs)

	src, done := load(field("src")), build.GP64()
	lastU, lastV := apply(build.VPBROADCASTD, field("maxU")), apply(build.VPBROADCASTD, field("maxV"))
	stride := apply(build.VPBROADCASTD, field("srcStride"))
	var lastPair vector
	if linear {
		lastPair = lessBy(field("columns"), 2)
		build.VPSLLD(operand.U8(weightBits), lastU, lastU)
	}
	build.XORL(done.As32(), done.As32())

	build.Label("piece")
	out := at(us).Idx(done, 1)
	across, down := loadVector(out), loadVector(at(vs).Idx(done, 1))
	rows := s.texels(down, lastV, linear)
	for _, row := range rows {
		build.VPMULLD(stride, row, row)
	}
	if linear {
		move(s.gatherLinear(src, s.clamp(across, lastU), lastPair, rows, down), out)
	} else {
		move(s.gather(build.VPGATHERDD, src, apply(build.VPADDD, s.texels(across, lastU, false)[0], rows[0])), out)
	}
	build.ADDQ(operand.U8(isa.bytes()), done)
	build.CMPQ(done, size)
	jump(build.JB, "piece")
	finish()
}

// trace writes the positions of the pixels of all the spans, and returns their size.
func (s sampler) trace(field func(string) operand.Mem, us, vs reg.Register) (size reg.GPVirtual) {
	across, down := s.axis(field("dudx")), s.axis(field("dvdx"))
	span, spansLeft, size := load(field("spans")), load(field("spans").Offset(8)), build.GP64()
	build.XORL(size.As32(), size.As32())

	build.Label("span")
	u, v := apply(build.VPBROADCASTQ, at(span).Offset(spanU)), apply(build.VPBROADCASTQ, at(span).Offset(spanV))
	done := load(size)
	build.ADDQ(loadBytes(at(span).Offset(spanWidth)), size)
	build.Label("positions")
	move(across.advance(u), at(us).Idx(done, 1))
	move(down.advance(v), at(vs).Idx(done, 1))
	build.ADDQ(operand.U8(isa.bytes()), done)
	build.CMPQ(done, size)
	jump(build.JB, "positions")
	build.ADDQ(operand.U8(spanSize), span)
	build.DECQ(spansLeft)
	jump(build.JNZ, "span")
	return size
}

// gatherLinear fetches each texel together with the one to its right. At the right
// edge of the image it fetches the pair before, and gives its second all the weight.
func (s sampler) gatherLinear(src reg.Register, across, lastPair vector, rows []vector, down vector) vector {
	column := apply(build.VPMINSD, lastPair, apply(build.VPSRAD, operand.U8(weightBits), across))
	weight := apply(build.VPSUBD, apply(build.VPSLLD, operand.U8(weightBits), column), across)
	weights := s.negated(or(weight, apply(build.VPSLLD, operand.U8(16), weight)))
	var mixed [2]channels
	for i, row := range rows {
		indices := apply(build.VPADDD, column, row)
		signs := apply(build.VPSRAD, operand.U8(31), indices)
		a := s.gather(build.VPGATHERQQ, src, apply(build.VPUNPCKLDQ, signs, indices))
		b := s.gather(build.VPGATHERQQ, src, apply(build.VPUNPCKHDQ, signs, indices))
		left, right := apply(build.VSHUFPS, operand.U8(lowerHalves), b, a), apply(build.VSHUFPS, operand.U8(upperHalves), b, a)
		mixed[i] = mix(split(left, s.lowBytes), split(right, s.lowBytes), weights)
	}
	return mix(mixed[0], mixed[1], s.weights(down)).join()
}

func (s sampler) gather(instruction func(a, b, result operand.Op), src reg.Register, indices vector) vector {
	pixels, from := loadVector(s.zero), at(src).Idx(indices, pixelSize)
	if isa == avx512 {
		all := build.K()
		build.KXNORW(reg.K0, reg.K0, all)
		instruction(from, all, pixels)
	} else {
		instruction(apply(build.VPCMPEQD, indices, indices), from, pixels)
	}
	return pixels
}
