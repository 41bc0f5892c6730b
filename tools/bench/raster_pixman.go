//go:build linux || darwin

package main

import (
	"image"
	"image/draw"
	"math"

	"github.com/ebitengine/purego"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// From pixman.h.
const (
	pixmanARGB, pixmanXRGB, pixmanA8                  = 0x20028888, 0x20020888, 0x08018000
	pixmanSrc, pixmanOver, pixmanInReverse, pixmanAdd = 1, 3, 6, 12
	pixmanBilinear                                    = 4
	pixmanRepeatPad                                   = 2
	pixmanOne                                         = 1 << 16
)

// pixmanScreen draws a frame with pixman, the compositor of cairo and X.
type pixmanScreen struct {
	*library
	pix    []byte
	screen uintptr
	images []uintptr
	calls  []pixmanCall
}

// pixmanCall is prepared beforehand, so that the peer is not charged for the
// transforms and colours that we work out as we draw.
type pixmanCall struct {
	function uintptr
	args     []uintptr
}

func newPixmanScreen(format uintptr) (*pixmanScreen, error) {
	l, err := openLibrary("libpixman-1.so.0", "libpixman-1.0.dylib")
	if err != nil {
		return nil, err
	}
	s := &pixmanScreen{library: l, pix: swapRedAndBlue(blankPicture().Pix)}
	s.screen = s.newImage(s.pix, image.Pt(rasterWidth, rasterHeight), format)
	return s, nil
}

// openPixman gives each kind of work to the fastest path that pixman has for it.
func openPixman(f *rasterFrame) (peerScreen, error) {
	format, op := uintptr(pixmanARGB), uintptr(pixmanOver)
	if f.pictures[0].Opaque() && f.blend == gfx.BlendAlpha {
		format = pixmanXRGB // so that it copies
	}
	if f.blend == gfx.BlendAdd {
		op = pixmanAdd
	}
	s, err := newPixmanScreen(format)
	if err != nil {
		return peerScreen{}, err
	}
	var pictures [][]byte
	var sources []uintptr
	for i, picture := range f.pictures {
		premultiplied := image.NewRGBA(picture.Rect)
		draw.Draw(premultiplied, picture.Rect, picture, image.Point{}, draw.Src)
		pictures = append(pictures, swapRedAndBlue(premultiplied.Pix))
		sources = append(sources, s.newSource(f, pictures[i], format))
	}
	spare := s.newImage(make([]byte, 4*f.size*f.size), image.Pt(f.size, f.size), pixmanARGB)
	for _, sprite := range f.sprites {
		src, from, to, color := sources[sprite.picture], sprite.quad.Src.Min, sprite.place, sprite.quad.Tint.Color()
		switch {
		case f.fill:
			s.add("pixman_fill", pin(s.library, &s.pix[0]), rasterWidth, 32,
				uintptr(to.Min.X), uintptr(to.Min.Y), uintptr(to.Dx()), uintptr(to.Dy()), uintptr(color>>8|0xff000000))
		case f.rotated:
			src = s.newSource(f, pictures[sprite.picture], format)
			s.composite(op, src, 0, s.screen, image.Point{}, s.rotate(src, sprite.quad))
		case f.tinted:
			s.composite(pixmanSrc, src, s.byChannel(s.solid(color)), spare, from, to.Sub(to.Min))
			s.composite(op, spare, 0, s.screen, image.Point{}, to)
		case f.blend == gfx.BlendMultiply: // its operator of that name has no vector code
			s.composite(pixmanInReverse, s.solid(gfx.White), s.byChannel(src), s.screen, from, to)
		default:
			s.composite(op, src, 0, s.screen, from, to)
		}
	}
	return s.peer()
}

func (s *pixmanScreen) peer() (peerScreen, error) {
	nothing := s.symbol("pixman_version")
	peer := peerScreen{
		frame: func() {
			for _, c := range s.calls {
				purego.SyscallN(c.function, c.args...)
			}
		},
		crossing: func() {
			for _, c := range s.calls {
				purego.SyscallN(nothing, c.args...)
			}
		},
		picture: pictureOf(s.pix),
		close: func() {
			for _, img := range s.images {
				s.call("pixman_image_unref", img)
			}
			s.pinned.Unpin()
		},
	}
	if s.err != nil {
		peer.close()
	}
	return peer, s.err
}

func (s *pixmanScreen) keep(img uintptr) uintptr {
	s.images = append(s.images, img)
	return img
}

func (s *pixmanScreen) newImage(pix []byte, size image.Point, format uintptr) uintptr {
	return s.keep(s.create("pixman_image_create_bits", format, uintptr(size.X), uintptr(size.Y), pin(s.library, &pix[0]), uintptr(len(pix)/size.Y)))
}

// newSource returns an image with a transform that only scales, if any, so that
// the place of each sprite is a whole offset.
func (s *pixmanScreen) newSource(f *rasterFrame, pix []byte, format uintptr) uintptr {
	img := s.newImage(pix, f.pictures[0].Rect.Max, format)
	if f.filter == gfx.FilterLinear {
		s.call("pixman_image_set_filter", img, pixmanBilinear, 0, 0)
	}
	if from, to := f.sprites[0].quad.Src.Size(), f.sprites[0].place.Size(); from != to {
		s.transform(img, geom.V(float64(from.X)/float64(to.X), 0), geom.V(0, float64(from.Y)/float64(to.Y)), geom.Vec{})
		s.call("pixman_image_set_repeat", img, pixmanRepeatPad)
	}
	return img
}

// transform says where in img a step right and a step down lead, and its origin.
func (s *pixmanScreen) transform(img uintptr, right, down, origin geom.Vec) {
	matrix := new([9]int32)
	for i, x := range [...]float64{right.X, down.X, origin.X, right.Y, down.Y, origin.Y, 0, 0, 1} {
		matrix[i] = int32(math.Floor(x * pixmanOne)) // down, so that ties go the same way as ours
	}
	s.call("pixman_image_set_transform", img, pin(s.library, matrix))
}

func (s *pixmanScreen) add(function string, args ...uintptr) {
	s.calls = append(s.calls, pixmanCall{s.symbol(function), args})
}

func (s *pixmanScreen) composite(op, src, mask, dst uintptr, from image.Point, to image.Rectangle) {
	s.add("pixman_image_composite32", op, src, mask, dst, uintptr(from.X), uintptr(from.Y), uintptr(from.X), uintptr(from.Y),
		uintptr(to.Min.X), uintptr(to.Min.Y), uintptr(to.Dx()), uintptr(to.Dy()))
}

func (s *pixmanScreen) solid(c gfx.Color) uintptr {
	r, g, b, a := c.RGBA()
	return s.keep(s.create("pixman_image_create_solid_fill", pin(s.library, &[4]uint16{uint16(r), uint16(g), uint16(b), uint16(a)})))
}

// byChannel makes a mask multiply each channel by its own.
func (s *pixmanScreen) byChannel(mask uintptr) uintptr {
	s.call("pixman_image_set_component_alpha", mask, 1)
	return mask
}

// rotate lays img on q, and returns the box round it.
func (s *pixmanScreen) rotate(img uintptr, q gfx.Quad) image.Rectangle {
	corner, u, v := geom.V(float64(q.X), float64(q.Y)), geom.V(float64(q.UX), float64(q.UY)), geom.V(float64(q.VX), float64(q.VY))
	middle, reach := corner.Add(u.Add(v).Scale(0.5)), geom.V(math.Abs(u.X)+math.Abs(v.X), math.Abs(u.Y)+math.Abs(v.Y)).Scale(0.5)
	low, high := middle.Sub(reach).Round(), middle.Add(reach).Round()
	u, v = u.Scale(float64(q.Src.Dx())/u.Dot(u)), v.Scale(float64(q.Src.Dy())/v.Dot(v))
	s.transform(img, geom.V(u.X, v.X), geom.V(u.Y, v.Y), geom.V(low.Sub(corner).Dot(u), low.Sub(corner).Dot(v)))
	return image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
}

// openPixmanText draws the page from pixman's cache of glyphs, laid out beforehand,
// in one call.
func openPixmanText(lines int) (peerScreen, error) {
	s, err := newPixmanScreen(pixmanARGB)
	if err != nil {
		return peerScreen{}, err
	}
	type glyph struct {
		x, y   int32
		cached uintptr
	}
	cache, cached, page := s.create("pixman_glyph_cache_create"), map[rune]uintptr{}, []glyph{}
	s.call("pixman_glyph_cache_freeze", cache)
	for line := range lines {
		for i, r := range textLine {
			if r == ' ' {
				continue
			}
			if cached[r] == 0 {
				box, mask, at, _, _ := textFace.Glyph(fixed.Point26_6{}, r)
				alpha := image.NewAlpha(image.Rect(0, 0, (box.Dx()+3)&^3, box.Dy()))
				draw.Draw(alpha, box.Sub(box.Min), mask, at, draw.Src)
				img := s.newImage(alpha.Pix, box.Size(), pixmanA8)
				cached[r] = s.create("pixman_glyph_cache_insert", cache, 0, uintptr(r), uintptr(-box.Min.X), uintptr(-box.Min.Y), img)
			}
			page = append(page, glyph{int32(textMargin + i*textFace.Advance), int32(textMargin + line*textPitch), cached[r]})
		}
	}
	s.call("pixman_glyph_cache_thaw", cache)
	s.add("pixman_composite_glyphs_no_mask", pixmanOver, s.solid(textColor), s.screen, 0, 0, 0, 0, cache, uintptr(len(page)), pin(s.library, &page[0]))
	peer, err := s.peer()
	closeImages := peer.close
	peer.close = func() {
		s.call("pixman_glyph_cache_destroy", cache)
		closeImages()
	}
	return peer, err
}
