//go:build !linux

package pool

func preferHugePages[E any]([]E) {}
