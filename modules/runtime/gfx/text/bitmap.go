package text

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Grid says how a picture is cut into glyphs: in cells of one size, along each
// row in turn.
type Grid struct {
	// Width and Height are those of a cell, in pixels. The baseline is its bottom.
	Width, Height int
	// Advance is the distance from one glyph to the next, by default Width.
	Advance int
	// Runes names the cells in order. By default they are Unicode from the space on.
	Runes string
}

// NewBitmap returns a font whose glyphs are cells of a picture, which it keeps.
// They keep their colours, so paint them white on a transparent ground for a
// tint to choose any. The question mark, if there is one, stands in for the rest.
func NewBitmap(sheet image.Image, grid Grid) (*Font, error) {
	if sheet == nil {
		return nil, errors.New("text: the picture is nil")
	}
	size := sheet.Bounds().Size()
	if grid.Width < 1 || grid.Height < 1 || grid.Width > size.X || grid.Height > size.Y {
		return nil, fmt.Errorf("text: Grid.Width×Height is %d×%d; it must be from 1×1 to %d×%d to fit the picture",
			grid.Width, grid.Height, size.X, size.Y)
	}
	if grid.Advance < 0 || grid.Advance > gfx.MaxSize {
		return nil, fmt.Errorf("text: Grid.Advance is %d; it must be from 0 to %d", grid.Advance, gfx.MaxSize)
	}
	grid.Advance = cmp.Or(grid.Advance, grid.Width)
	face := &bitmapFace{sheet: sheet, grid: grid, columns: size.X / grid.Width, named: map[rune]int{}}
	face.cells = face.columns * (size.Y / grid.Height)
	runes := []rune(grid.Runes)
	if len(runes) > face.cells {
		return nil, fmt.Errorf("text: Grid.Runes has %d runes; the picture has only %d cells", len(runes), face.cells)
	}
	for i, r := range runes {
		face.named[r] = i
	}
	return NewFont(face)
}

// bitmapFace is a [font.Face] whose masks are pictures in colour.
type bitmapFace struct {
	sheet          image.Image
	grid           Grid
	columns, cells int
	named          map[rune]int
}

func (f *bitmapFace) cellOf(r rune) (cell int, ok bool) {
	if f.grid.Runes == "" {
		return int(r - ' '), r >= ' ' && int(r-' ') < f.cells
	}
	cell, ok = f.named[r]
	return cell, ok
}

func (f *bitmapFace) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	cell, ok := f.cellOf(r)
	if !ok && !isSpace(r) {
		cell, ok = f.cellOf('?')
	}
	if !ok {
		return image.Rectangle{}, nil, image.Point{}, fixed.I(f.grid.Advance), false
	}
	area := image.Rect(0, -f.grid.Height, f.grid.Width, 0).Add(pixelOf(dot))
	return area, f.sheet, f.area(cell).Min, fixed.I(f.grid.Advance), true
}

func (f *bitmapFace) area(cell int) image.Rectangle {
	corner := f.sheet.Bounds().Min.Add(image.Pt(cell%f.columns*f.grid.Width, cell/f.columns*f.grid.Height))
	return image.Rect(0, 0, f.grid.Width, f.grid.Height).Add(corner)
}

// GlyphAdvance counts an empty cell as missing, which leaves its rune to a fallback.
func (f *bitmapFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	cell, ok := f.cellOf(r)
	return fixed.I(f.grid.Advance), r == ' ' || ok && !inkBounds(f.sheet, f.area(cell)).Empty()
}

func (f *bitmapFace) GlyphBounds(rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	return fixed.R(0, -f.grid.Height, f.grid.Width, 0), fixed.I(f.grid.Advance), true
}

func (f *bitmapFace) Metrics() font.Metrics {
	return font.Metrics{Height: fixed.I(f.grid.Height), Ascent: fixed.I(f.grid.Height)}
}

func (*bitmapFace) KeepsColors(rune) bool        { return false }
func (*bitmapFace) Kern(_, _ rune) fixed.Int26_6 { return 0 }
func (*bitmapFace) Unkerned()                    {}
func (*bitmapFace) Close() error                 { return nil }
