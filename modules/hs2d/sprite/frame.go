package sprite

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Frame is one picture that a sprite can show. Any number of sprites share it.
type Frame struct {
	Image gfx.Image       // nil for a plain box in the sprite's tint
	Src   image.Rectangle // the part of Image to show
	// Pivot is the point that is put at the sprite's position, and about which
	// it turns, scales and flips, in pixels from the top-left corner of Src.
	Pivot geom.Vec
	// Untrimmed is for a frame whose transparent edges a packer has cut off. It is the
	// rectangle of the original picture, relative to the top-left corner of Src, and the
	// frame is measured and placed as that picture. It is empty for any other frame.
	Untrimmed image.Rectangle
}

// NewFrame returns the frame that shows a part of an image, pivoting on its middle.
func NewFrame(img gfx.Image, src image.Rectangle) *Frame {
	return &Frame{Image: img, Src: src, Pivot: geom.FromImage(src).Size().Scale(0.5)}
}

// Whole returns a frame that shows all of an image, with the pivot at its centre. For a
// nil image, the frame shows nothing.
func Whole(img gfx.Image) *Frame {
	if img == nil {
		return new(Frame)
	}
	return NewFrame(img, img.Bounds())
}

// Box returns a frame that is a plain rectangle, coloured by the sprite's tint.
func Box(width, height int) *Frame { return NewFrame(nil, image.Rect(0, 0, width, height)) }

// Size returns the frame's width and height in pixels, untrimmed.
func (f *Frame) Size() geom.Vec {
	if f.trimmed() {
		return geom.V(float64(f.Untrimmed.Dx()), float64(f.Untrimmed.Dy()))
	}
	return f.srcSize()
}

// Stretch returns the quad that shows the frame scaled to fill dst.
func (f *Frame) Stretch(dst geom.Rect) gfx.Quad {
	if f.trimmed() {
		corner, u, v := f.crop(dst.Min, geom.V(dst.Size().X, 0), geom.V(0, dst.Size().Y))
		dst = geom.Rect{Min: corner, Max: corner.Add(u).Add(v)}
	}
	return gfx.Stretch(f.Src, dst)
}

// Draw draws the frame as it is, with its pivot at a point of the screen: an icon
// beside a score, say.
func (f *Frame) Draw(screen gfx.Screen, pos geom.Vec) {
	screen.Draw(f.Image, gfx.At(f.Src, pos.Sub(f.Pivot)))
}

func (f *Frame) trimmed() bool { return !f.Untrimmed.Empty() }

func (f *Frame) srcSize() geom.Vec { return geom.V(float64(f.Src.Dx()), float64(f.Src.Dy())) }

// untrimmedPivot is Pivot from the top-left corner of the whole picture.
func (f *Frame) untrimmedPivot() geom.Vec { return f.Pivot.Sub(geom.FromImage(f.Untrimmed).Min) }

// crop takes the corner and edges of a trimmed frame's whole picture, and returns those of Src.
func (f *Frame) crop(corner, u, v geom.Vec) (_, _, _ geom.Vec) {
	whole, part := geom.FromImage(f.Untrimmed), f.srcSize()
	right, down := u.Scale(1/whole.Size().X), v.Scale(1/whole.Size().Y)
	return corner.Sub(right.Scale(whole.Min.X)).Sub(down.Scale(whole.Min.Y)), right.Scale(part.X), down.Scale(part.Y)
}
