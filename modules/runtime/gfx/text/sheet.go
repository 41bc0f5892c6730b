package text

import (
	"fmt"
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Sheet describes a bitmap font whose glyphs differ in size. All is in pixels.
type Sheet struct {
	// LineHeight is the distance between lines, and Baseline that from the top
	// of a line to where its letters stand.
	LineHeight, Baseline int
	// Glyphs has the font's runes. Its U+FFFD, or else its question mark, stands
	// in for the rest. Without a space, one is a quarter of LineHeight wide.
	Glyphs map[rune]SheetGlyph
	// Kerning is added to the distance between the runes of a pair.
	Kerning map[[2]rune]int
}

// SheetGlyph is one glyph of a [Sheet].
type SheetGlyph struct {
	// Src is the part of Picture that shows the glyph. If it is empty, Picture may be nil.
	Picture image.Image
	Src     image.Rectangle
	// Offset leads from the pen, at the top of the line, to the corner of Src.
	Offset image.Point
	// Advance is how far the glyph moves the pen.
	Advance int
}

// NewSheet returns a font that keeps the sheet's maps and pictures. Its glyphs
// are tinted as those of [NewBitmap] are. Package bmfont makes one from files.
func NewSheet(sheet Sheet) (*Font, error) {
	if sheet.LineHeight < 1 || sheet.LineHeight > MaxLineHeight || !inReach(sheet.Baseline) {
		return nil, fmt.Errorf("text: the line height is %d and the baseline %d; they must be from 1 to %d, and within ±%d",
			sheet.LineHeight, sheet.Baseline, MaxLineHeight, gfx.MaxSize)
	}
	for r, g := range sheet.Glyphs {
		if err := g.check(); err != nil {
			return nil, fmt.Errorf("text: the glyph of %#U: %w", r, err)
		}
	}
	for pair, amount := range sheet.Kerning {
		if !inReach(amount) {
			return nil, fmt.Errorf("text: the kerning of %q is %d; it must be within ±%d", string(pair[:]), amount, gfx.MaxSize)
		}
	}
	return newFont(&sheetFace{Sheet: sheet}), nil
}

func inReach(n int) bool { return -gfx.MaxSize <= n && n <= gfx.MaxSize }

func (g SheetGlyph) check() error {
	const largest = maxAtlasSize - 2*margin
	var bounds image.Rectangle
	if g.Picture != nil {
		bounds = g.Picture.Bounds()
	}
	switch {
	case !g.Src.In(bounds):
		return fmt.Errorf("%v is not within the picture, which is %v", g.Src, bounds)
	case g.Src.Dx() > largest || g.Src.Dy() > largest:
		return fmt.Errorf("it is %d×%d; neither side may be above %d", g.Src.Dx(), g.Src.Dy(), largest)
	case !inReach(g.Advance) || !inReach(g.Offset.X) || !inReach(g.Offset.Y):
		return fmt.Errorf("its offset is %v and its advance %d; they must be within ±%d", g.Offset, g.Advance, gfx.MaxSize)
	}
	return nil
}

type sheetFace struct {
	Sheet
	icon bool
}

func (f *sheetFace) find(r rune) (g SheetGlyph, ok bool) {
	if g, ok = f.Glyphs[r]; ok {
		return g, true
	}
	if r == ' ' {
		return SheetGlyph{Advance: (f.LineHeight + 3) / 4}, true
	}
	if g, ok = f.Glyphs['\ufffd']; !ok {
		g = f.Glyphs['?']
	}
	return g, false
}

func (f *sheetFace) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	g, ok := f.find(r)
	area := image.Rectangle{Max: g.Src.Size()}.Add(pixelOf(dot).Add(g.Offset).Sub(image.Pt(0, f.Baseline)))
	return area, g.Picture, g.Src.Min, fixed.I(g.Advance), ok
}

func (f *sheetFace) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	area, _, _, advance, ok := f.Glyph(fixed.Point26_6{}, r)
	return fixed.R(area.Min.X, area.Min.Y, area.Max.X, area.Max.Y), advance, ok
}

func (f *sheetFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	g, ok := f.find(r)
	return fixed.I(g.Advance), ok
}

func (f *sheetFace) Metrics() font.Metrics {
	return font.Metrics{Height: fixed.I(f.LineHeight), Ascent: fixed.I(f.Baseline), Descent: fixed.I(f.LineHeight - f.Baseline)}
}

func (f *sheetFace) Kern(left, right rune) fixed.Int26_6 {
	return fixed.I(f.Kerning[[2]rune{left, right}])
}
func (f *sheetFace) KeepsColors(rune) bool { return f.icon }
func (*sheetFace) Close() error            { return nil }
