//go:build !amd64 || purego

package raster

// kernels picks the inner loops, of which this platform has one kind.
type kernels uint8

const portable kernels = 0

func bestKernels() kernels { return portable }

func (kernels) blend(blocks []block, stride int) (left int) { return blendPortable(blocks, stride) }

func (kernels) sample(w *walk) { samplePortable(w) }

func (kernels) stretch(*walk) bool { return false }
