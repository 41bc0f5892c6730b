// Package surface keeps pictures that are costly to draw and seldom change,
// such as a panel of text or a minimap.
//
// A [Cached] is painted once and then costs one quad a frame, until it is
// invalidated. It holds four bytes for each pixel, and allocates only when made.
package surface

import (
	"errors"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Cached is an off-screen picture together with the function that paints it. The
// zero Cached draws nothing.
type Cached struct {
	pixels gfx.Surface
	// The same pixels. Converting one interface to another allocates now and then.
	target gfx.Screen
	image  gfx.Image

	paint func(gfx.Screen)
	valid bool `snapshot:"-"`
}

// New returns a cached picture of the given size, for drawing on screen. It calls paint
// on a transparent surface when the picture is first needed, and again after each
// Invalidate.
func New(screen gfx.Screen, width, height int, paint func(gfx.Screen)) (*Cached, error) {
	if paint == nil {
		return nil, errors.New("surface: the paint function is nil")
	}
	pixels, err := screen.NewSurface(width, height)
	if err != nil {
		return nil, err
	}
	c := &Cached{pixels: pixels, target: pixels, image: pixels, paint: paint}
	if lazy, ok := pixels.(interface{ OnDraw(fn func()) }); ok {
		lazy.OnDraw(c.Refresh)
	}
	return c, nil
}

// Invalidate marks the picture as out of date. It is repainted once, when it is next
// needed.
func (c *Cached) Invalidate() { c.valid = false }

// Restored invalidates the picture. A snapshot calls it after restoring an earlier
// state.
func (c *Cached) Restored() { c.Invalidate() }

// Refresh paints the picture if it is out of date, or if the screen is drawn at
// the display's resolution and that has changed.
func (c *Cached) Refresh() {
	if c.paint == nil || c.valid && !gfx.Outdated(c.pixels) {
		return
	}
	c.valid = true
	c.pixels.SetClip(c.pixels.Bounds())
	c.pixels.Clear(gfx.Transparent)
	c.paint(c.target)
}

// Draw refreshes the picture and draws it with its top-left corner at pos.
func (c *Cached) Draw(screen gfx.Screen, pos geom.Vec) {
	if c.Refresh(); c.pixels != nil {
		screen.Draw(c.image, gfx.At(c.pixels.Bounds(), pos))
	}
}

// Image returns the picture as an image, for a sprite's frame or a quad. It is always
// the same value, and drawing it repaints the picture if that is out of date.
func (c *Cached) Image() gfx.Image { return c.image }

// Dispose frees the pixels. The picture then draws nothing.
func (c *Cached) Dispose() {
	if c.paint = nil; c.pixels != nil {
		c.pixels.Dispose()
	}
}
