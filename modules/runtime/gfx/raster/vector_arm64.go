//go:build !purego

package raster

const neon = portable + 1

// Every arm64 processor has NEON.
func bestKernels() kernels { return neon }

// overNEON is [block.over].
//
//go:noescape
func overNEON(b *block, stride int)

func (k kernels) blend(blocks []block, stride int) (left int) {
	for i := range blocks {
		if k == neon && blocks[i].op == opOver {
			overNEON(&blocks[i], stride)
		} else if blendPortable(blocks[i:i+1], stride) != 0 {
			return len(blocks) - i
		}
	}
	return 0
}
