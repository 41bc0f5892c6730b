package text

import (
	"image"
	"image/draw"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/typeset"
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

// add renders a rune into the atlas, or with an outline above zero its
// silhouette, grown by so many pixels. That may replace the texture and make
// every earlier cell out of date.
func (a *atlas) add(face font.Face, r rune, outline int) cell {
	area, mask, at, _, _ := face.Glyph(fixed.Point26_6{}, r)
	if mask == nil || area.Empty() || max(area.Dx(), area.Dy())+2*(outline+margin) > maxAtlasSize {
		return cell{edition: a.edition}
	}
	picture := image.NewRGBA(area.Inset(-outline - margin))
	if _, inColor := face.(typeset.Colored); inColor {
		draw.Draw(picture, area, mask, at, draw.Src)
	} else {
		draw.DrawMask(picture, area, image.White, image.Point{}, mask, at, draw.Src)
	}
	ink := inkBounds(picture, area)
	if ink.Empty() {
		return cell{edition: a.edition}
	}
	if outline > 0 {
		grow(picture, outline)
		ink = ink.Inset(-outline)
	}
	padded := ink.Inset(-margin)
	corner := a.reserve(padded.Size())
	a.texture.Write(corner, picture.SubImage(padded))
	return cell{edition: a.edition, src: ink.Add(corner.Sub(padded.Min)), offset: ink.Min}
}

func inkBounds(picture image.Image, area image.Rectangle) (ink image.Rectangle) {
	rgba, ok := picture.(*image.RGBA)
	if !ok {
		rgba = image.NewRGBA(area)
		draw.Draw(rgba, area, picture, area.Min, draw.Src)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if rgba.RGBAAt(x, y).A != 0 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

// grow makes each pixel white, and as opaque as the most opaque one in a disc
// around it. The picture has a clear border wider than the radius.
func grow(picture *image.RGBA, radius int) {
	width := picture.Rect.Dx()
	wide, grown := make([]uint8, len(picture.Pix)/4), make([]uint8, len(picture.Pix)/4)
	for i := range wide {
		wide[i] = picture.Pix[4*i+3]
	}
	// The disc is taken row by row, from the shortest. The ink in wide has been
	// smeared sideways by reach, which is half the row.
	for dy, reach := radius, 0; dy >= 0; dy-- {
		for ; (reach+1)*(reach+1)+dy*dy <= radius*(radius+1); reach++ {
			var left uint8
			for i := range len(wide) - 1 {
				left, wide[i] = wide[i], max(left, wide[i], wide[i+1])
			}
		}
		for i, j := 0, dy*width; j < len(wide); i, j = i+1, j+1 {
			grown[i], grown[j] = max(grown[i], wide[j]), max(grown[j], wide[i])
		}
	}
	for i := range picture.Pix {
		picture.Pix[i] = grown[i/4]
	}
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
