// Package gfx is the drawing interface that a game uses, whether the GPU or the CPU does
// the drawing. Start with [Screen], [Texture] and shapes such as [FillRect].
//
// There is one primitive, the [Quad]: a part of an image, or a plain colour, on a
// parallelogram. Sprites, glyphs, tiles, rectangles and lines are all quads, so every
// Screen has little to implement and all give the same picture. Drawing never allocates;
// making a Texture or a [Surface] does.
package gfx

import (
	"fmt"
	"image"
)

// MaxSize is the largest width or height of a texture, surface or screen.
const MaxSize = 16384

// Screen is something to draw on. It has no way to present a frame: scenes
// draw, and the runtime presents. Its pixels stay until they are drawn over.
type Screen interface {
	// Bounds returns the screen's pixels, or the units of a [Scaled] one. Min is
	// always (0, 0).
	Bounds() image.Rectangle

	// Clip returns the rectangle that drawing is confined to, at first Bounds.
	Clip() image.Rectangle

	// SetClip confines drawing to the part of r that is within Bounds.
	SetClip(r image.Rectangle)

	// Clear replaces the pixels within the clip by c, without blending.
	Clear(c Color)

	// Draw draws q from img. A nil img is plain white, so that the quad takes
	// the colour of its tint. A surface drawn onto itself draws nothing.
	Draw(img Image, q Quad)

	// DrawBatch is Draw for each quad in turn, at less cost for each. It
	// neither changes nor keeps the slice.
	DrawBatch(img Image, quads []Quad)

	// NewSurface returns a transparent off-screen picture of the same kind as
	// this screen. The size must pass [CheckSize].
	NewSurface(width, height int) (Surface, error)
}

// Image is what a quad takes its pixels from: a *[Texture], or a [Surface]
// that came from the same root screen. Any other Image draws nothing.
type Image interface {
	// Bounds returns the image's pixels. Min is always (0, 0).
	Bounds() image.Rectangle
}

// Surface is an off-screen picture: draw on it once, then draw it many times.
type Surface interface {
	Screen

	// Dispose frees the pixels. Drawing on or from the surface then does
	// nothing, and so does a second Dispose.
	Dispose()
}

// CheckSize returns an error unless both sides are from 1 to [MaxSize].
func CheckSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSize || height > MaxSize {
		return fmt.Errorf("gfx: size is %d×%d; width and height must be from 1 to %d", width, height, MaxSize)
	}
	return nil
}
