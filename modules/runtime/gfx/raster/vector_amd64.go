//go:build !purego

package raster

import "golang.org/x/sys/cpu"

const (
	avx2 = portable + 1 + iota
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
	// A kernel loads a window of texels at once, which a vector of pixels must not outrun.
	fits := func(needs kernels, window, pixels int) bool {
		return k >= needs && w.srcStride >= window && max(w.dudx, -w.dudx) <= int64(window/pixels)*oneTexel
	}
	var nearest, linear func(*walk)
	switch {
	case w.dvdx != 0 || w.dudy != 0:
		return false
	case fits(avx512, 16, 16):
		nearest, linear = stretchNearestAVX512, stretchLinearAVX512
	case fits(avx512, 32, 16):
		nearest, linear = shrinkNearestAVX512, shrinkLinearAVX512
	case fits(avx2, 8, 8):
		nearest, linear = stretchNearestAVX2, stretchLinearAVX2
	default:
		return false
	}
	if w.linear {
		linear(w)
	} else {
		nearest(w)
	}
	return true
}
