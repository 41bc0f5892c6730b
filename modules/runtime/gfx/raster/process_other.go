//go:build !amd64 || purego

package raster

// With no kernels for passes, vectorShare leaves nothing for these to do.
const hasPassKernels = false

func recolorAVX2(*recoloring) {}
func halveAVX2(*halving)      {}
func blurAVX2(*blurring)      {}
