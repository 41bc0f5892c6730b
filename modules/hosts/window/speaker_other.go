//go:build !linux && !windows && !js

package window

func prepareAudio() error { return nil }
