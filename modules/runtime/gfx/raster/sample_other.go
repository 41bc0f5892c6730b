//go:build !amd64 || purego

package raster

func (kernels) sample(w *walk) { samplePortable(w) }

func (kernels) stretch(*walk) bool { return false }
