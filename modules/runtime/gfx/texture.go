package gfx

import (
	"image"
	"image/draw"
)

// Texture is a picture in memory that any screen can draw. A screen that needs
// its own copy, on a GPU for instance, makes one at first use and lets it go
// when the texture is collected, so there is nothing to dispose.
//
// Games on several goroutines may share a texture as long as none writes to it.
type Texture struct {
	pixels  *image.RGBA
	version uint64
}

// NewTexture copies img into a texture. Its size must pass [CheckSize].
func NewTexture(img image.Image) (*Texture, error) {
	size := img.Bounds().Size()
	if err := CheckSize(size.X, size.Y); err != nil {
		return nil, err
	}
	t := &Texture{pixels: image.NewRGBA(image.Rectangle{Max: size})}
	t.Write(image.Point{}, img)
	return t, nil
}

// Bounds returns the texture's pixels. Min is always (0, 0).
func (t *Texture) Bounds() image.Rectangle { return t.pixels.Rect }

// Write replaces a part of the texture by img, whose top-left corner goes to
// at. Quads drawn earlier keep the old pixels. A GPU screen uploads the whole
// texture again, so write seldom.
func (t *Texture) Write(at image.Point, img image.Image) {
	from := img.Bounds()
	draw.Draw(t.pixels, from.Sub(from.Min).Add(at), img, from.Min, draw.Src)
	t.version++
}

// Pixels returns the texture's premultiplied pixels, for reading only.
func (t *Texture) Pixels() *image.RGBA { return t.pixels }

// Version is never zero and changes with every Write. It tells a screen that
// its copy is out of date.
func (t *Texture) Version() uint64 { return t.version }
