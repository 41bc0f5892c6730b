//go:build !(amd64 || arm64) || purego

package raster

func bestKernels() kernels { return portable }

func (kernels) blend(blocks []block, stride int) (left int) { return blendPortable(blocks, stride) }
