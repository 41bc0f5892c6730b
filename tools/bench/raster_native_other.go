//go:build !linux && !darwin

package main

import "fmt"

func openSDL(*rasterFrame) (peerScreen, error) {
	return peerScreen{}, fmt.Errorf("%w: SDL2 is loaded on Linux and macOS only", errMissing)
}

func openPixman(*rasterFrame) (peerScreen, error) {
	return peerScreen{}, fmt.Errorf("%w: pixman is loaded on Linux and macOS only", errMissing)
}

func openPixmanText(int) (peerScreen, error) { return openPixman(nil) }
