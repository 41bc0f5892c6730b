// Package raster draws on the CPU: it is a [gfx.Screen] on an [image.RGBA],
// for tests, servers and recordings that have no window or GPU.
//
// The same quads give the same pixels on every platform. The inner loops use
// AVX-512 or AVX2 on amd64, where the processor has them, and the plain blend uses
// NEON on arm64. The purego build tag leaves the assembly out.
//
// A quad costs in proportion to the pixels it covers within the clip. Unscaled
// quads are cheapest, then flipped and scaled ones, then rotated ones, and
// [gfx.FilterLinear] costs more than [gfx.FilterNearest]. Drawing never
// allocates. A screen or surface holds four bytes a pixel, a large deferred
// screen about 1.6 kB more for each row, and textures are read in place.
package raster

import (
	"image"
	"runtime"
	"unsafe"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Screen is a [gfx.Screen] in memory. A screen and its surfaces are for one
// goroutine at a time; separate screens may run in parallel and share textures.
type Screen struct {
	bitmap
	rgba  *image.RGBA
	clip  image.Rectangle
	queue *queue // shared with the screen's surfaces, and so marks them as its own
}

var _ gfx.Screen = (*Screen)(nil)

// New returns a transparent screen. Its size must pass [gfx.CheckSize].
func New(width, height int) (*Screen, error) {
	return newScreen(width, height, newQueue(bestKernels()))
}

// NewPortable is [New] for a screen that uses no assembly, as in a
// browser. It draws the same pixels, more slowly.
func NewPortable(width, height int) (*Screen, error) {
	return newScreen(width, height, newQueue(portable))
}

func newScreen(width, height int, q *queue) (*Screen, error) {
	if err := gfx.CheckSize(width, height); err != nil {
		return nil, err
	}
	rgba := image.NewRGBA(image.Rect(0, 0, width, height))
	s := &Screen{rgba: rgba, clip: rgba.Rect, queue: q}
	s.view(rgba, false)
	return s, nil
}

// Defer lets the screen and its surfaces put drawing off until [Screen.Present] or
// [Screen.RGBA]. They then draw it a band of rows at a time, which suits the
// processor's caches, and share a large frame among at most so many threads. Zero
// means [runtime.GOMAXPROCS]. The pixels are the same either way, and no goroutine
// stays behind. The hosts defer their screens.
func (s *Screen) Defer(threads int) {
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	s.queue.deferred, s.queue.threads = true, min(threads, maxThreads)
	s.queue.fit(&s.bitmap)
}

// RGBA returns the screen's own pixels, premultiplied, with all that has been drawn
// so far. It is the same image until Resize, and later drawing changes it.
func (s *Screen) RGBA() *image.RGBA {
	s.queue.flush()
	s.opaque = false // the caller may write to them
	return s.rgba
}

// Resize implements [gfx.Resizer].
func (s *Screen) Resize(width, height int) error {
	if err := gfx.CheckSize(width, height); err != nil {
		return err
	}
	old, was := s.bitmap, s.Bounds()
	s.clip = image.Rect(0, 0, width, height)
	if s.clip != was && old.pix != nil {
		s.queue.release()
		s.rgba = image.NewRGBA(s.clip)
		s.view(s.rgba, false)
		s.queue.fit(&s.bitmap)
		s.queue.aim(s)
		s.draw(&old, &gfx.Quad{Src: was, UX: float32(width), VY: float32(height)})
		s.queue.flush()
	}
	return nil
}

// Present ends a frame, and draws what was deferred. There is no second buffer to swap.
func (s *Screen) Present() { s.queue.flush() }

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
	s.begin()
	s.queue.addBlock(style{color: color, op: opCopy + opSolid}, s.clip, nil, 0)
	s.end(true)
}

// Draw implements [gfx.Screen].
func (s *Screen) Draw(img gfx.Image, q gfx.Quad) { s.DrawBatch(img, unsafe.Slice(&q, 1)) }

// DrawBatch implements [gfx.Screen].
func (s *Screen) DrawBatch(img gfx.Image, quads []gfx.Quad) {
	var src *bitmap
	var texture bitmap
	var lender *gfx.Texture
	switch img := img.(type) {
	case nil:
	case *gfx.Texture:
		if img == nil || img.Pixels() == nil {
			return
		}
		texture.view(img.Pixels(), img.Opaque())
		src, lender = &texture, img
	case *surface:
		img.Repaint()
		if src = &img.bitmap; img.queue != s.queue || img.Screen == s || img.pix == nil {
			return
		}
	default:
		return
	}
	if s.pix == nil {
		return
	}
	s.begin()
	mayWait := lender == nil || s.queue.borrow(lender)
	for i := range quads {
		if q := &quads[i]; src == nil || !s.drawPlain(src, q) {
			s.draw(src, q)
		}
		if s.queue.full {
			s.queue.paint()
		}
	}
	s.end(mayWait)
}

func (s *Screen) begin() {
	if s.queue.target != s {
		s.queue.aim(s)
	}
}

// end follows a call that has queued some drawing, whose source may not last.
func (s *Screen) end(mayWait bool) {
	if !mayWait || !s.queue.deferred || s.queue.full {
		s.queue.flush()
	}
}

// NewSurface implements [gfx.Screen].
func (s *Screen) NewSurface(width, height int) (gfx.Surface, error) {
	screen, err := newScreen(width, height, s.queue)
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
	s.queue.release()
}
