//go:build linux || darwin

package main

import (
	"fmt"
	"image"
	"image/draw"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

// library is a C library that a peer draws with.
type library struct {
	handle uintptr
	err    error // the first thing to go wrong in setting up
	pinned runtime.Pinner
}

func openLibrary(linuxName, darwinName string) (*library, error) {
	name := linuxName
	if runtime.GOOS == "darwin" {
		name = darwinName
	}
	handle, err := purego.Dlopen(name, purego.RTLD_NOW)
	if err != nil {
		return nil, fmt.Errorf("%w: %s", errMissing, name)
	}
	return &library{handle: handle}, nil
}

func (l *library) symbol(name string) uintptr {
	address, err := purego.Dlsym(l.handle, name)
	if l.err == nil {
		l.err = err
	}
	return address
}

// call is for setting up, and does nothing once that has gone wrong.
func (l *library) call(name string, args ...uintptr) (result uintptr) {
	if function := l.symbol(name); l.err == nil {
		result, _, _ = purego.SyscallN(function, args...)
	}
	return result
}

// create is call for a function that returns a new object.
func (l *library) create(name string, args ...uintptr) uintptr {
	object := l.call(name, args...)
	if object == 0 && l.err == nil {
		l.err = fmt.Errorf("%s failed", name)
	}
	return object
}

// pin returns an address that the library may keep.
func pin[T any](l *library, p *T) uintptr {
	l.pinned.Pin(p)
	return uintptr(unsafe.Pointer(p))
}

// swapRedAndBlue converts to and from ARGB, for which both libraries have their
// fastest loops.
func swapRedAndBlue(pix []byte) []byte {
	swapped := make([]byte, len(pix))
	for i := 0; i < len(pix); i += 4 {
		swapped[i], swapped[i+1], swapped[i+2], swapped[i+3] = pix[i+2], pix[i+1], pix[i], pix[i+3]
	}
	return swapped
}

func pictureOf(screen []byte) func() *image.RGBA {
	return func() *image.RGBA {
		return &image.RGBA{Pix: swapRedAndBlue(screen), Stride: 4 * rasterWidth, Rect: image.Rect(0, 0, rasterWidth, rasterHeight)}
	}
}

func blankPicture() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, rasterWidth, rasterHeight))
	draw.Draw(picture, picture.Rect, image.NewUniform(rasterBackground), image.Point{}, draw.Src)
	return picture
}
