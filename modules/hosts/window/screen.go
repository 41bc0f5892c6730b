package window

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Screen is a [gfx.Screen] on the GPU. It draws on an image of its own, which
// keeps the last frame for as long as the game wants to show it; see [Image].
type Screen struct{ canvas }

// NewScreen returns a transparent screen. The size must pass [gfx.CheckSize]
// and fit the GPU.
func NewScreen(width, height int) (*Screen, error) {
	b, err := newBatch()
	if err != nil {
		return nil, err
	}
	c, err := newCanvas(b, width, height)
	if err != nil {
		return nil, err
	}
	b.prime(c.image)
	return &Screen{c}, nil
}

// Present submits the rest of the frame's quads to Ebitengine, and frees the GPU
// memory of textures that have been garbage collected.
func (s *Screen) Present() {
	s.batch.endFrame()
	s.batch.textures.endFrame()
}

// Batches returns the number of draw calls since the last Present, those onto
// surfaces included.
func (s *Screen) Batches() int { return s.batch.calls }

// Err returns nil.
//
// Deprecated: every texture can be drawn, in pieces if it is too large for the GPU.
func (*Screen) Err() error { return nil }

// Resize implements [gfx.Resizer]. The size must fit the GPU. [Image] then
// returns another image.
func (s *Screen) Resize(width, height int) error {
	if old := s.asSource(); old.size != image.Pt(width, height) {
		made, err := newCanvas(s.batch, width, height)
		if err != nil {
			return err
		}
		s.canvas = made
		s.draw(&old, []gfx.Quad{{Src: old.texels.Bounds(), UX: float32(width), VY: float32(height)}})
		s.batch.interrupt()
		old.texels.Deallocate()
	}
	s.SetClip(s.bounds)
	return nil
}

// Image returns the Ebitengine image behind a [Screen] or one of its surfaces,
// with all earlier quads drawn on it. Draw on it, or from it, before the next
// quad; it ignores the screen's clip. The result is nil for any other kind of
// screen, such as a headless or software one, and for a disposed surface.
//
// Behind a [gfx.Scaled] screen the image has the display's pixels, not the game's.
func Image(screen gfx.Screen) *ebiten.Image {
	var c *canvas
	screen, _ = gfx.Pixels(screen)
	switch s := screen.(type) {
	case *Screen:
		c = &s.canvas
	case *surface:
		c = s.canvas
	default:
		return nil
	}
	c.batch.interrupt()
	return c.image
}

// canvas is what a screen and its surfaces have in common.
type canvas struct {
	batch  *batch
	image  *ebiten.Image // nil once disposed
	bounds image.Rectangle
	clip   image.Rectangle
	window box // the clip, as the quads' arithmetic wants it
	uncut  box // the same, with the overhang if that is the whole canvas
}

func newCanvas(b *batch, width, height int) (canvas, error) {
	if err := gfx.CheckSize(width, height); err != nil {
		return canvas{}, err
	}
	img, err := newImage(image.Pt(width, height))
	if err != nil {
		return canvas{}, err
	}
	c := canvas{batch: b, image: img, bounds: img.Bounds()}
	c.SetClip(c.bounds)
	return c, nil
}

// newImage is unmanagedImage for a size that may be too large.
func newImage(size image.Point) (*ebiten.Image, error) {
	// The limit is 0 until the game runs.
	if limit := ebiten.MaxImageSize(); limit > 0 && max(size.X, size.Y) > limit {
		return nil, fmt.Errorf("window: an image is %d×%d; this GPU takes at most %d pixels a side", size.X, size.Y, limit)
	}
	return unmanagedImage(size), nil
}

// unmanagedImage returns an image that Ebitengine keeps out of its own atlases, where
// one that is both drawn on and drawn from would be copied back and forth.
func unmanagedImage(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// Bounds implements [gfx.Screen].
func (c *canvas) Bounds() image.Rectangle { return c.bounds }

// Clip implements [gfx.Screen].
func (c *canvas) Clip() image.Rectangle { return c.clip }

// SetClip implements [gfx.Screen]. It does not end a batch.
func (c *canvas) SetClip(r image.Rectangle) {
	c.clip = r.Intersect(c.bounds)
	c.window, c.uncut = boxOf(c.clip), boxOf(c.clip)
	if c.clip == c.bounds {
		c.uncut = boxOf(c.clip.Inset(-overhang))
	}
}

// Clear implements [gfx.Screen].
func (c *canvas) Clear(color gfx.Color) {
	if c.image == nil || c.clip.Empty() {
		return
	}
	blend := blendCopy
	if color.NRGBA().A == 0xff {
		blend = gfx.BlendAlpha // the same pixels, in the draw call of what follows
	}
	c.batch.setColor(color.Tint(), 0)
	c.batch.use(c.image, nil, blend, gfx.FilterNearest)
	v := c.batch.next()
	v.setDst(c.window.area())
	v.setSrc(area{})
	v.setColor(c.batch.color)
	v.setLimits(plain)
}

// Draw implements [gfx.Screen].
func (c *canvas) Draw(img gfx.Image, q gfx.Quad) {
	if from := c.sourceOf(img); from != nil {
		c.draw(from, []gfx.Quad{q})
	}
}

// DrawBatch implements [gfx.Screen].
func (c *canvas) DrawBatch(img gfx.Image, quads []gfx.Quad) {
	if from := c.sourceOf(img); from != nil {
		c.draw(from, quads)
	}
}

// sourceOf returns where the GPU has img, or nil if there is nothing to draw.
func (c *canvas) sourceOf(img gfx.Image) *source {
	if c.image == nil {
		return nil
	}
	switch img := img.(type) {
	case nil:
		return &c.batch.white
	case *gfx.Texture:
		return c.batch.textures.sourceOf(img)
	case *surface:
		img.Repaint()
		if img.batch == c.batch && img.image != nil && img.image != c.image {
			return &img.source
		}
	}
	return nil
}

// NewSurface implements [gfx.Screen].
func (c *canvas) NewSurface(width, height int) (gfx.Surface, error) {
	made, err := newCanvas(c.batch, width, height)
	if err != nil {
		return nil, err
	}
	return &surface{canvas: &made, source: made.asSource()}, nil
}

func (c *canvas) asSource() source { return source{texels: c.image, size: c.bounds.Max} }

type surface struct {
	*canvas
	gfx.Repainter
	source source
}

// Dispose lets go of the canvas without changing it, so that a snapshot of the
// surface brings it back. A dev build, which can rewind to before a scene's exit,
// leaves the pixels for the collector to free.
func (s *surface) Dispose() {
	if s.image != nil {
		if s.batch.interrupt(); !variant.Dev {
			s.image.Deallocate()
		}
		empty := *s.canvas
		empty.image = nil
		s.canvas, s.source.texels = &empty, nil
	}
}
