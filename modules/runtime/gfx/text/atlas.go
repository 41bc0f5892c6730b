package text

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	minAtlasSize = 128
	maxAtlasSize = 2048

	// margin is the transparent border that lets a filtered glyph fade out.
	margin = 1
)

// atlas packs glyphs into a square texture, on shelves from the top.
type atlas struct {
	texture *gfx.Texture
	edition int         // changes when the atlas starts afresh; never zero
	next    image.Point // the free end of the lowest shelf
	bottom  int         // of the lowest shelf
}

// cell is where a glyph lies in an edition of the atlas.
type cell struct {
	edition int
	src     image.Rectangle // empty if the glyph has no ink
	offset  image.Point     // from the pen to the top-left corner of src
}

func newAtlas() atlas { return atlas{texture: blank(minAtlasSize), edition: 1} }

func blank(size int) *gfx.Texture {
	texture, _ := gfx.NewTexture(image.NewRGBA(image.Rect(0, 0, size, size))) // every atlas size is valid
	return texture
}

// add renders a rune into the atlas. That may replace the texture and make
// every earlier cell out of date.
func (a *atlas) add(face font.Face, r rune) cell {
	area, mask, at, _, _ := face.Glyph(fixed.Point26_6{}, r)
	if mask == nil || area.Empty() || max(area.Dx(), area.Dy())+2*margin > maxAtlasSize {
		return cell{edition: a.edition}
	}
	picture := image.NewRGBA(area.Inset(-margin))
	if _, inColor := face.(*bitmapFace); inColor {
		draw.Draw(picture, area, mask, at, draw.Src)
	} else {
		draw.DrawMask(picture, area, image.White, image.Point{}, mask, at, draw.Src)
	}
	ink := inkBounds(picture)
	if ink.Empty() {
		return cell{edition: a.edition}
	}
	padded := ink.Inset(-margin)
	corner := a.reserve(padded.Size())
	a.texture.Write(corner, picture.SubImage(padded))
	return cell{edition: a.edition, src: ink.Add(corner.Sub(padded.Min)), offset: ink.Min}
}

func inkBounds(picture *image.RGBA) (ink image.Rectangle) {
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			if picture.RGBAAt(x, y).A != 0 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

// reserve returns the corner of a free place, of at most the largest atlas size.
func (a *atlas) reserve(size image.Point) image.Point {
	for {
		side := a.texture.Bounds().Dx()
		for _, corner := range [...]image.Point{a.next, {Y: a.bottom}} {
			if end := corner.Add(size); end.X <= side && end.Y <= side {
				a.next, a.bottom = image.Pt(end.X, corner.Y), max(a.bottom, end.Y)
				return corner
			}
		}
		if side < maxAtlasSize {
			larger := blank(2 * side)
			larger.Write(image.Point{}, a.texture.Pixels())
			a.texture = larger
		} else {
			*a = atlas{texture: a.texture, edition: a.edition + 1}
		}
	}
}
