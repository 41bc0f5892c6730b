//go:build !purego

package raster

import "golang.org/x/sys/cpu"

// kernels picks the inner loops. A processor that can run one kind can run those
// before it.
type kernels uint8

const (
	portable kernels = iota
	avx2
	avx512
)

func bestKernels() kernels {
	switch x := &cpu.X86; {
	case !x.HasAVX2:
		return portable
	case x.HasAVX512F && x.HasAVX512BW && x.HasAVX512VL && x.HasAVX512DQ && x.HasBMI2:
		return avx512
	}
	return avx2
}

func (k kernels) blend(blocks []block, stride int) (left int) {
	switch k {
	case avx512:
		return blendAVX512(&blocks[0], len(blocks), stride)
	case avx2:
		return blendAVX2(&blocks[0], len(blocks), stride)
	}
	return blendPortable(blocks, stride)
}

func (k kernels) sample(w *walk) {
	switch {
	case k == portable || w.linear && w.srcStride < 2: // the assembly fetches texels in pairs
		samplePortable(w)
	case k == avx512 && w.linear:
		gatherLinearAVX512(w)
	case k == avx512:
		gatherNearestAVX512(w)
	case w.linear:
		gatherLinearAVX2(w)
	default:
		gatherNearestAVX2(w)
	}
}

// stretch samples the box of a walk, if it has a faster way than span by span.
func (k kernels) stretch(w *walk) bool {
	const narrow, wide = 8, 16 // texels that the kernels load at once
	switch {
	case k == portable || w.srcStride < narrow || w.dvdx != 0 || w.dudy != 0 || w.dudx < -oneTexel || w.dudx > oneTexel:
		return false
	case k == avx512 && w.srcStride >= wide && w.linear:
		stretchLinearAVX512(w)
	case k == avx512 && w.srcStride >= wide:
		stretchNearestAVX512(w)
	case w.linear:
		stretchLinearAVX2(w)
	default:
		stretchNearestAVX2(w)
	}
	return true
}
