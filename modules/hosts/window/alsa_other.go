//go:build !linux

package window

func quietAudioLibrary() {}
