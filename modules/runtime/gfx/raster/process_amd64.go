//go:build !purego

package raster

const hasPassKernels = true
