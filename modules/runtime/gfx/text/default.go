package text

import (
	_ "embed" // for the glyphs
	"image"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

//go:generate go run ./internal/fixedgen

// fixedGlyphs is runs of glyphs. A run starts with its first rune, in two bytes,
// and its length, in one. A glyph is a byte for each row.
//
//go:embed fixed.bin
var fixedGlyphs string

const fixedWidth, fixedHeight, fixedAscent = 7, 13, 11

// Default returns a new font that needs no file: Latin, Greek, Cyrillic,
// punctuation, arrows and a few symbols, in cells of 7×13 pixels. Make it once
// and keep it.
//
// The glyphs are those of X11's misc-fixed font, which is in the public domain.
func Default() *Font { return newFont(fixedFace{}) }

type fixedFace struct{}

// fixedRows returns the glyph of r, or nothing.
func fixedRows(r rune) string {
	for data := fixedGlyphs; data != ""; {
		i, count := int(r)-int(data[0])<<8-int(data[1]), int(data[2])
		if data = data[3:]; 0 <= i && i < count {
			return data[i*fixedHeight:][:fixedHeight]
		}
		data = data[count*fixedHeight:]
	}
	return ""
}

// GlyphAdvance is zero for an accent, which lies over the letter before it.
func (fixedFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	ok := fixedRows(r) != ""
	if ok && unicode.Is(unicode.Mn, r) {
		return 0, true
	}
	return fixed.I(fixedWidth), ok
}

func (f fixedFace) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	advance, ok := f.GlyphAdvance(r)
	return fixed.R(advance.Round()-fixedWidth, -fixedAscent, advance.Round(), fixedHeight-fixedAscent), advance, ok
}

func (f fixedFace) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	bounds, advance, ok := f.GlyphBounds(r)
	if !ok {
		r = unicode.ReplacementChar
	}
	mask, rows := image.NewAlpha(image.Rect(0, 0, fixedWidth, fixedHeight)), fixedRows(r)
	for i := range mask.Pix {
		mask.Pix[i] = rows[i/fixedWidth] << (i % fixedWidth) >> 7 * 0xff
	}
	return mask.Rect.Add(pixelOf(dot.Add(bounds.Min))), mask, image.Point{}, advance, ok
}

func (fixedFace) Metrics() font.Metrics {
	return font.Metrics{Height: fixed.I(fixedHeight), Ascent: fixed.I(fixedAscent), Descent: fixed.I(fixedHeight - fixedAscent)}
}

func (fixedFace) Kern(_, _ rune) fixed.Int26_6 { return 0 }
func (fixedFace) Unkerned()                    {}
func (fixedFace) Close() error                 { return nil }
