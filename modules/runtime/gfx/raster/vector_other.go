//go:build !amd64 || purego

package raster

func hasVector() bool { return false }

func blendVector(o op, b *block) { blendPortable(o, b) }

func sampleVector(w *walk) { samplePortable(w) }
