package gfx

import (
	"fmt"
	"image"
	"math"
)

// Resizer is a [Screen] whose size can change, as that of a view that follows
// the shape of its window does.
type Resizer interface {
	// Resize stretches the picture to a size that passes [CheckSize], and clips
	// to all of it. The screen's surfaces stay as they are.
	Resize(width, height int) error
}

// Scaled is a [Screen] for high-DPI displays, which has more pixels than its Bounds say.
// A game draws on it in its own units, and the screen's density is the number of pixels
// across one unit. Text, circles and tile maps are drawn at the full resolution, through
// [Pixels].
//
// Its surfaces are scaled too. Each keeps the density that it was made with until it is
// cleared as a whole; see [Outdated].
type Scaled struct {
	scaledCanvas
	resizer Resizer
	quads   [128]Quad // on their way to the pixels of this screen or its surfaces
}

// NewScaled returns a screen that draws on pixels, which must be a [Resizer], at
// first with a density of 1.
func NewScaled(pixels Screen) (*Scaled, error) {
	resizer, ok := pixels.(Resizer)
	if !ok {
		return nil, fmt.Errorf("gfx: a screen of type %T cannot be scaled, since it has no Resize method", pixels)
	}
	s := &Scaled{resizer: resizer}
	s.scaledCanvas = scaledCanvas{root: s, pixels: pixels, density: 1, bounds: pixels.Bounds()}
	s.SetClip(s.bounds)
	return s, nil
}

// Resize implements [Resizer]. The size is in the game's units.
func (s *Scaled) Resize(width, height int) error {
	return s.reshape(image.Pt(width, height), s.density)
}

// SetDensity sets the number of pixels across one unit, which must be 1 or more. The
// current picture is stretched to the new resolution.
func (s *Scaled) SetDensity(density float64) error { return s.reshape(s.bounds.Max, density) }

func (s *Scaled) reshape(size image.Point, density float64) error {
	if !(density >= 1 && density <= MaxSize) {
		return fmt.Errorf("gfx: density is %v; it must be from 1 to %d", density, MaxSize)
	}
	if err := CheckSize(size.X, size.Y); err != nil {
		return err
	}
	// A larger view may come before the lower density that goes with it.
	density = densityFor(size, density, int(math.Ceil(float64(max(s.bounds.Dx(), s.bounds.Dy()))*density)))
	pixels := inPixels(image.Rectangle{Max: size}, density).Max
	if err := s.resizer.Resize(pixels.X, pixels.Y); err != nil {
		return err
	}
	s.bounds.Max, s.density = size, density
	s.SetClip(s.bounds)
	return nil
}

// Pixels returns the real pixels behind a [Scaled] screen or one of its surfaces, and
// the number of those pixels to one of the game's units. For any other screen it returns
// screen itself and 1. Do not keep either result beyond the frame.
func Pixels(screen Screen) (pixels Screen, density float64) {
	switch s := screen.(type) {
	case *Scaled:
		return s.pixels, s.density
	case *scaledSurface:
		return s.pixels, s.density
	}
	return screen, 1
}

// Outdated reports whether a surface was painted at a different pixel density from the
// one that its [Scaled] screen has now. It can still be drawn, but will be sharp only
// after it has been cleared and painted again.
func Outdated(surface Surface) bool {
	s, ok := surface.(*scaledSurface)
	return ok && s.madeFor != s.root.density
}

// scaledCanvas is what a scaled screen and its surfaces have in common.
type scaledCanvas struct {
	root         *Scaled
	pixels       Screen
	density      float64
	bounds, clip image.Rectangle
}

// Bounds implements [Screen].
func (c *scaledCanvas) Bounds() image.Rectangle { return c.bounds }

// Clip implements [Screen].
func (c *scaledCanvas) Clip() image.Rectangle { return c.clip }

// SetClip implements [Screen].
func (c *scaledCanvas) SetClip(r image.Rectangle) {
	c.clip = r.Intersect(c.bounds)
	c.pixels.SetClip(inPixels(c.clip, c.density))
}

// Clear implements [Screen].
func (c *scaledCanvas) Clear(color Color) { c.pixels.Clear(color) }

// Draw implements [Screen].
func (c *scaledCanvas) Draw(img Image, q Quad) { c.DrawBatch(img, []Quad{q}) }

// DrawBatch implements [Screen].
func (c *scaledCanvas) DrawBatch(img Image, quads []Quad) {
	from, _ := img.(*scaledSurface)
	if from != nil {
		from.Repaint()
		img = from.image
	}
	for len(quads) > 0 {
		ready := c.root.quads[:copy(c.root.quads[:], quads)]
		for i := range ready {
			q := &ready[i]
			q.X, q.UX, q.VX = scaleAxis(q.X, q.UX, q.VX, c.density)
			q.Y, q.UY, q.VY = scaleAxis(q.Y, q.UY, q.VY, c.density)
			if from != nil {
				q.Src = inPixels(q.Src, from.density)
			}
		}
		c.pixels.DrawBatch(img, ready)
		quads = quads[len(ready):]
	}
}

// scaleAxis scales a quad's corners rather than its sides, to multiples of 1/256,
// which float32 adds exactly. So quads that shared an edge still do.
func scaleAxis(origin, u, v float32, density float64) (_, _, _ float32) {
	scale := func(x float32) float64 { return math.Floor(float64(float64(x)*density*256)+0.5) / 256 }
	at := scale(origin)
	return float32(at), float32(scale(origin+u) - at), float32(scale(origin+v) - at)
}

// inPixels returns the pixels that a quad over r covers.
func inPixels(r image.Rectangle, density float64) image.Rectangle {
	edge := func(x int) int {
		at, _, _ := scaleAxis(float32(x), 0, 0, density)
		return int(math.Floor(float64(at) + 0.5))
	}
	return image.Rectangle{Min: image.Pt(edge(r.Min.X), edge(r.Min.Y)), Max: image.Pt(edge(r.Max.X), edge(r.Max.Y))}
}
