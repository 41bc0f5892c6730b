//go:build !purego

package raster

import "golang.org/x/sys/cpu"

func hasVector() bool { return cpu.X86.HasAVX2 }

func blendVector(o op, b *block) {
	switch o {
	case opOver:
		overAVX2(b)
	case opAdd:
		addAVX2(b)
	case opOver | opTinted:
		overTintedAVX2(b)
	case opAdd | opTinted:
		addTintedAVX2(b)
	case opSolid:
		fillAVX2(b)
	case opSolid | opOver:
		fillOverAVX2(b)
	case opSolid | opAdd:
		fillAddAVX2(b)
	default:
		copyAVX2(b)
	}
}

// sampleVector fills whole vectors, up to w.outStride.
func sampleVector(w *walk) {
	stretch := w.dvdx == 0 && w.dudy == 0 && -oneTexel <= w.dudx && w.dudx <= oneTexel && w.srcStride >= vectorWidth
	switch {
	case stretch && w.linear:
		stretchLinearAVX2(w)
	case stretch:
		stretchNearestAVX2(w)
	case w.linear:
		gatherLinearAVX2(w)
	default:
		gatherNearestAVX2(w)
	}
}
