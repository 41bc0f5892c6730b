//go:build linux || darwin

package main

import (
	"image"
	"unsafe"

	"github.com/ebitengine/purego"
)

// From SDL's headers. Its fastest blitters go from ARGB to XRGB.
const sdlXRGB8888, sdlARGB8888 = 0x16161804, 0x16362004

type sdlRect struct{ x, y, w, h int32 }

func sdlRectOf(r image.Rectangle) sdlRect {
	return sdlRect{int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())}
}

// openSDL draws plain sprites with SDL2's software blitter, from run-length
// encoded surfaces. At anything else, pixman is several times as fast.
func openSDL(f *rasterFrame) (peerScreen, error) {
	l, err := openLibrary("libSDL2-2.0.so.0", "libSDL2-2.0.0.dylib")
	if err != nil {
		return peerScreen{}, err
	}
	newSurface := func(pix []byte, size image.Point, format uintptr) uintptr {
		return l.create("SDL_CreateRGBSurfaceWithFormatFrom", pin(l, &pix[0]), uintptr(size.X), uintptr(size.Y), 32, uintptr(4*size.X), format)
	}
	pix := swapRedAndBlue(blankPicture().Pix)
	screen := newSurface(pix, image.Pt(rasterWidth, rasterHeight), sdlXRGB8888)
	var surfaces []uintptr
	for _, picture := range f.pictures {
		surface := newSurface(swapRedAndBlue(picture.Pix), picture.Rect.Max, sdlARGB8888)
		l.call("SDL_SetSurfaceRLE", surface, 1)
		surfaces = append(surfaces, surface)
	}
	places := make([]sdlRect, len(f.sprites))
	for i, sprite := range f.sprites {
		places[i] = sdlRectOf(sprite.place)
	}
	pin(l, &places[0])

	frame := func(blit uintptr) func() {
		return func() {
			for i := range f.sprites {
				purego.SyscallN(blit, surfaces[f.sprites[i].picture], 0, screen, uintptr(unsafe.Pointer(&places[i])))
			}
		}
	}
	peer := peerScreen{
		frame: frame(l.symbol("SDL_UpperBlit")), crossing: frame(l.symbol("SDL_abs")), picture: pictureOf(pix),
		close: func() {
			for _, surface := range append(surfaces, screen) {
				l.call("SDL_FreeSurface", surface)
			}
			l.pinned.Unpin()
		},
	}
	if l.err != nil {
		peer.close()
	}
	return peer, l.err
}
