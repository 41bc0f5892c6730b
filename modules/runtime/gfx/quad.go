package gfx

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Blend says how a quad's pixels are combined with those already on the screen. In the
// formulas, s is a channel of the quad's pixel after its tint and flash, d is that
// channel on the screen, and sa is the alpha of s. All are premultiplied and run from 0
// to 1, and alpha follows the same formula as red, green and blue.
type Blend uint8

const (
	// BlendAlpha covers the screen as far as the quad is opaque: s + d×(1−sa).
	BlendAlpha Blend = iota
	// BlendAdd adds, as light does: min(s + d, 1).
	BlendAdd
	// BlendMultiply darkens, as a shadow or tinted glass does: d×(s + 1−sa). The
	// screen keeps its alpha, so a transparent pixel stays transparent.
	BlendMultiply
	// BlendErase makes the screen transparent as far as the quad is opaque,
	// whatever its colour: d×(1−sa).
	BlendErase
	// BlendScreen brightens without burning out to white: s + d×(1−s).
	BlendScreen
)

// Filter says how an image is sampled between its pixels.
type Filter uint8

const (
	// FilterNearest takes the nearest pixel, which keeps pixel art crisp.
	FilterNearest Filter = iota
	// FilterLinear mixes the four nearest pixels.
	FilterLinear
)

// Quad is a part of an image stretched over a parallelogram of the screen. The
// top-left corner of Src goes to (X, Y), its top edge runs along U and its left
// edge along V. Scaling, flipping and rotating are all choices of U and V.
//
// A screen pixel is drawn when its centre is in the parallelogram. A centre
// exactly on a left or top edge is outside and one on a right or bottom edge is
// inside, so quads that share an edge neither overlap nor leave a seam, and an
// unscaled quad lands on its position rounded as by [geom.Vec.Round]. Samples
// never come from outside Src, so neighbours in an atlas do not bleed.
//
// A quad draws nothing if it has no area, if a coordinate is NaN or infinite,
// or if it has an image and Src is empty or reaches outside that image.
type Quad struct {
	Src    image.Rectangle // ignored without an image
	X, Y   float32
	UX, UY float32
	VX, VY float32
	Tint   Tint
	// Flash shows the quad's shape in a colour, as far as that colour is opaque: White
	// gives a white silhouette, White.Fade(0.5) goes half way, and zero changes nothing.
	// With s the tinted pixel and f the flash, both premultiplied, red, green and blue
	// become s×(1−fa) + f×sa, and alpha stays sa.
	Flash  Color
	Blend  Blend
	Filter Filter
}

// At returns the quad that shows src unscaled, its top-left corner at pos.
func At(src image.Rectangle, pos geom.Vec) Quad {
	return Quad{Src: src, X: float32(pos.X), Y: float32(pos.Y), UX: float32(src.Dx()), VY: float32(src.Dy())}
}

// Stretch returns the quad that shows src scaled to fill dst.
func Stretch(src image.Rectangle, dst geom.Rect) Quad {
	x, y := float32(dst.Min.X), float32(dst.Min.Y)
	return Quad{Src: src, X: x, Y: y, UX: float32(dst.Max.X) - x, VY: float32(dst.Max.Y) - y}
}

// FlipX returns q with its picture mirrored left to right, in the same place.
func (q Quad) FlipX() Quad {
	q.X, q.Y, q.UX, q.UY = q.X+q.UX, q.Y+q.UY, -q.UX, -q.UY
	return q
}

// FlipY returns q with its picture mirrored top to bottom, in the same place.
func (q Quad) FlipY() Quad {
	q.X, q.Y, q.VX, q.VY = q.X+q.VX, q.Y+q.VY, -q.VX, -q.VY
	return q
}

// Rotate returns q turned clockwise, in radians, about a point of the screen.
func (q Quad) Rotate(about geom.Vec, angle float64) Quad {
	sin, cos := geom.Sincos(angle)
	turn := func(x, y float64) (float32, float32) {
		v := geom.V(x, y)
		return float32(v.Dot(geom.V(cos, -sin))), float32(v.Dot(geom.V(sin, cos)))
	}
	dx, dy := turn(float64(q.X)-about.X, float64(q.Y)-about.Y)
	q.X, q.Y = float32(about.X)+dx, float32(about.Y)+dy
	q.UX, q.UY = turn(float64(q.UX), float64(q.UY))
	q.VX, q.VY = turn(float64(q.VX), float64(q.VY))
	return q
}
