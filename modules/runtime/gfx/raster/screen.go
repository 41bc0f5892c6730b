// Package raster draws on the CPU: it is a [gfx.Screen] on an [image.RGBA],
// for tests, servers and recordings that have no window or GPU.
//
// The same quads give the same pixels on every platform. On amd64 the inner
// loops use AVX2 where the processor has it; the purego build tag leaves the
// assembly out.
//
// A quad costs in proportion to the pixels it covers within the clip. Unscaled
// quads are cheapest, then flipped and scaled ones, then rotated ones, and
// [gfx.FilterLinear] costs more than [gfx.FilterNearest]. Drawing never
// allocates. A screen or surface holds four bytes a pixel, and textures are
// read in place.
package raster

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Screen is a [gfx.Screen] in memory. A screen and its surfaces are for one
// goroutine at a time; separate screens may run in parallel and share textures.
type Screen struct {
	bitmap
	rgba    *image.RGBA
	clip    image.Rectangle
	painter *painter // shared with the screen's surfaces, and so marks them as its own
}

var _ gfx.Screen = (*Screen)(nil)

// New returns a transparent screen. Its size must pass [gfx.CheckSize].
func New(width, height int) (*Screen, error) {
	return newScreen(width, height, &painter{vector: hasVector()})
}

// NewPortable is [New] for a screen that uses no assembly, as on processors
// without AVX2. It draws the same pixels, more slowly.
func NewPortable(width, height int) (*Screen, error) {
	return newScreen(width, height, &painter{})
}

func newScreen(width, height int, p *painter) (*Screen, error) {
	if err := gfx.CheckSize(width, height); err != nil {
		return nil, err
	}
	rgba := image.NewRGBA(image.Rect(0, 0, width, height))
	s := &Screen{rgba: rgba, clip: rgba.Rect, painter: p}
	s.view(rgba, false)
	return s, nil
}

// RGBA returns the screen's own pixels, premultiplied. It is the same image
// until Resize, and later drawing changes it.
func (s *Screen) RGBA() *image.RGBA { return s.rgba }

// Resize implements [gfx.Resizer].
func (s *Screen) Resize(width, height int) error {
	if err := gfx.CheckSize(width, height); err != nil {
		return err
	}
	old, was := s.bitmap, s.Bounds()
	s.clip = image.Rect(0, 0, width, height)
	if s.clip != was && old.pix != nil {
		s.rgba = image.NewRGBA(s.clip)
		s.view(s.rgba, false)
		s.draw(&old, &gfx.Quad{Src: was, UX: float32(width), VY: float32(height)})
		s.painter.forget()
	}
	return nil
}

// Present ends a frame. There is no second buffer to swap: whatever has been
// drawn is already in [Screen.RGBA].
func (s *Screen) Present() {}

// Bounds implements [gfx.Screen].
func (s *Screen) Bounds() image.Rectangle { return image.Rectangle{Max: image.Pt(s.width, s.height)} }

// Clip implements [gfx.Screen].
func (s *Screen) Clip() image.Rectangle { return s.clip }

// SetClip implements [gfx.Screen].
func (s *Screen) SetClip(r image.Rectangle) { s.clip = r.Intersect(s.Bounds()) }

// Clear implements [gfx.Screen].
func (s *Screen) Clear(c gfx.Color) {
	if s.pix == nil || s.clip.Empty() {
		return
	}
	color := premultiply(c)
	s.opaque = isOpaque(color) && (s.opaque || s.clip == s.Bounds())
	s.painter.op, s.painter.block.color = opSolid, color
	s.painter.blend(&s.bitmap, s.clip, nil, 0)
}

// Draw implements [gfx.Screen].
func (s *Screen) Draw(img gfx.Image, q gfx.Quad) {
	var texture bitmap
	if src, ok := s.source(img, &texture); ok {
		s.draw(src, &q)
	}
}

// DrawBatch implements [gfx.Screen].
func (s *Screen) DrawBatch(img gfx.Image, quads []gfx.Quad) {
	var texture bitmap
	if src, ok := s.source(img, &texture); ok {
		for i := range quads {
			s.draw(src, &quads[i])
		}
	}
}

// source returns the pixels of img, nil for a plain colour, and whether s can
// draw them. A texture's are described in the caller's spare bitmap.
func (s *Screen) source(img gfx.Image, spare *bitmap) (src *bitmap, ok bool) {
	if s.pix == nil {
		return nil, false
	}
	switch img := img.(type) {
	case nil:
		return nil, true
	case *gfx.Texture:
		if img != nil && img.Pixels() != nil {
			spare.view(img.Pixels(), img.Opaque())
			return spare, true
		}
	case *surface:
		img.Repaint()
		return &img.bitmap, img.painter == s.painter && img.Screen != s && img.pix != nil
	}
	return nil, false
}

// NewSurface implements [gfx.Screen].
func (s *Screen) NewSurface(width, height int) (gfx.Surface, error) {
	screen, err := newScreen(width, height, s.painter)
	if err != nil {
		return nil, err
	}
	return &surface{Screen: screen}, nil
}

type surface struct {
	*Screen
	gfx.Repainter
}

// Dispose lets go of the pixels without changing them, so that a snapshot of the
// surface brings them back.
func (s *surface) Dispose() {
	empty := *s.Screen
	empty.pix, empty.rgba = nil, &image.RGBA{}
	s.Screen = &empty
	s.painter.forget()
}
