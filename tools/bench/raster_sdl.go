//go:build linux || darwin

package main

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// From SDL's headers. Its fastest blitters go from ARGB to XRGB.
const (
	sdlXRGB8888, sdlARGB8888   = 0x16161804, 0x16362004
	sdlBlendAlpha, sdlBlendAdd = 1, 2
)

type sdlRect struct{ x, y, w, h int32 }

// sdlScreen draws a frame with SDL2's software blitter.
type sdlScreen struct {
	*rasterFrame
	library  uintptr
	err      error // the first thing to go wrong in setting up
	pinned   runtime.Pinner
	surfaces []uintptr // the screen, then one for each picture
	places   []sdlRect
}

// sdlCalls is the addresses of the functions that a frame calls.
type sdlCalls struct{ blit, tint, fill uintptr }

func openSDL(f *rasterFrame) (peerScreen, error) {
	name := "libSDL2-2.0.so.0"
	if runtime.GOOS == "darwin" {
		name = "libSDL2-2.0.0.dylib"
	}
	library, err := purego.Dlopen(name, purego.RTLD_NOW)
	if err != nil {
		return peerScreen{}, fmt.Errorf("%w: %s", errMissing, name)
	}
	s := &sdlScreen{rasterFrame: f, library: library}
	screen := swapRedAndBlue(blankPicture().Pix)
	s.addSurface(screen, rasterWidth, rasterHeight, sdlXRGB8888)
	s.addSprites()

	working := sdlCalls{s.symbol("SDL_UpperBlit"), s.symbol("SDL_SetSurfaceColorMod"), s.symbol("SDL_FillRect")}
	if f.drawnSize != 0 {
		working.blit = s.symbol("SDL_UpperBlitScaled")
	}
	nothing := s.symbol("SDL_abs")
	if s.err != nil {
		s.close()
		return peerScreen{}, s.err
	}

	// A C program would not pay to cross from Go, so the peer's time is that of
	// its frame less that of the same calls made to a function that does nothing.
	gross := timed(f.count, func() { s.frame(working) })
	crossing := timed(f.count, func() { s.frame(sdlCalls{nothing, nothing, nothing}) })
	return peerScreen{
		draw: func(budget time.Duration) []float64 {
			return []float64{gross(budget / 2)[0] - crossing(budget / 2)[0]}
		},
		picture: func() *image.RGBA {
			return &image.RGBA{Pix: swapRedAndBlue(screen), Stride: 4 * rasterWidth, Rect: image.Rect(0, 0, rasterWidth, rasterHeight)}
		},
		close: s.close,
	}, nil
}

func swapRedAndBlue(pix []byte) []byte {
	swapped := make([]byte, 0, len(pix))
	for i := 0; i < len(pix); i += 4 {
		swapped = append(swapped, pix[i+2], pix[i+1], pix[i], pix[i+3])
	}
	return swapped
}

func (s *sdlScreen) symbol(name string) uintptr {
	address, err := purego.Dlsym(s.library, name)
	if s.err == nil {
		s.err = err
	}
	return address
}

// call is for setting up, and does nothing once that has gone wrong.
func (s *sdlScreen) call(name string, args ...uintptr) (result uintptr) {
	if function := s.symbol(name); s.err == nil {
		result, _, _ = purego.SyscallN(function, args...)
	}
	return result
}

func (s *sdlScreen) addSurface(pix []byte, width, height, format uintptr) uintptr {
	s.pinned.Pin(&pix[0])
	surface := s.call("SDL_CreateRGBSurfaceWithFormatFrom", uintptr(unsafe.Pointer(&pix[0])), width, height, 32, 4*width, format)
	if surface == 0 && s.err == nil {
		s.err = errors.New("SDL2 could not make a surface")
	}
	s.surfaces = append(s.surfaces, surface)
	return surface
}

func (s *sdlScreen) addSprites() {
	for _, picture := range s.pictures {
		surface := s.addSurface(swapRedAndBlue(picture.Pix), uintptr(s.size), uintptr(s.size), sdlARGB8888)
		if s.blend == gfx.BlendAdd {
			s.call("SDL_SetSurfaceBlendMode", surface, sdlBlendAdd)
			continue
		}
		s.call("SDL_SetSurfaceBlendMode", surface, sdlBlendAlpha)
		// Run-length encoding is SDL's fastest way, and serves only plain blits.
		if !s.tinted && s.drawnSize == 0 {
			s.call("SDL_SetSurfaceRLE", surface, 1)
		}
	}
	for _, sprite := range s.sprites {
		r := sprite.place
		s.places = append(s.places, sdlRect{int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())})
	}
	s.pinned.Pin(&s.places[0])
}

func (s *sdlScreen) frame(calls sdlCalls) {
	screen := s.surfaces[0]
	for i := range s.sprites {
		picture, place := s.surfaces[1+s.sprites[i].picture], uintptr(unsafe.Pointer(&s.places[i]))
		rgb := uintptr(s.sprites[i].quad.Tint.Color() >> 8)
		if s.fill {
			purego.SyscallN(calls.fill, screen, place, rgb)
			continue
		}
		if s.tinted {
			purego.SyscallN(calls.tint, picture, rgb>>16, rgb>>8&0xff, rgb&0xff)
		}
		purego.SyscallN(calls.blit, picture, 0, screen, place)
	}
}

func (s *sdlScreen) close() {
	for _, surface := range s.surfaces {
		s.call("SDL_FreeSurface", surface)
	}
	s.pinned.Unpin()
}
