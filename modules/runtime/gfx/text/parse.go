package text

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/fill"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/fontfile"
)

// Parse returns the font in a TrueType or OpenType file, or the first in a
// collection, at a size in pixels to the em. Its lines must be no taller than
// [MaxLineHeight]. It keeps data, which must not change.
//
// The glyphs are the same bytes on every platform. A font of colour emoji is
// refused; package shape draws those.
func Parse(data []byte, size float64) (*Font, error) {
	if !(size >= 1 && size <= MaxLineHeight) {
		return nil, fmt.Errorf("text: size is %v; it must be from 1 to %d", size, MaxLineHeight)
	}
	outlines, err := parseOutlines(data)
	if err != nil {
		return nil, fmt.Errorf("text: not a usable TrueType or OpenType font: %w", err)
	}
	return NewFont(&outlineFace{outlines: outlines, size: fixed.Int26_6(math.Round(size * 64))})
}

// FromCollection returns a copy of one of the fonts in a .ttc or .otc file, for
// [Parse] or shape.Parse to read. The first has index 0.
func FromCollection(data []byte, index int) ([]byte, error) {
	file, err := fontfile.Read(data, index)
	if err != nil {
		return nil, fmt.Errorf("text: not a usable font collection: %w", err)
	}
	return file.Bytes(), nil
}

func parseOutlines(data []byte) (*sfnt.Font, error) {
	const dfont = "\x00\x00\x01\x00" // a Macintosh resource file, with a directory of its own
	file, err := fontfile.Read(data, 0)
	switch {
	case bytes.HasPrefix(data, []byte(dfont)):
	case err != nil:
		return nil, err
	case !file.Has("glyf", "CFF "):
		return nil, errNoOutlines()
	case !file.Tidy:
		data = file.Bytes()
	}
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	outlines, err := collection.Font(0)
	if err != nil || !file.Has("COLR", "CBDT", "sbix", "SVG ") {
		return outlines, err
	}
	// Some fonts in colour have plain glyphs too, and others leave them empty.
	face := outlineFace{outlines: outlines, size: fixed.I(64)}
	for _, r := range "😀A" {
		if face.index(r) != 0 && fill.Bounds(face.outline(r)).Empty() {
			return nil, errNoOutlines()
		}
	}
	return outlines, nil
}

func errNoOutlines() error {
	return errors.New("it has no plain outlines; shape.Parse reads fonts in colour, such as emoji")
}

// outlineFace differs from the face of package opentype in two ways: it kerns in
// proportion to its size, and its pixels do not depend on the platform. What it
// cannot read of a font counts as zero.
type outlineFace struct {
	outlines *sfnt.Font
	size     fixed.Int26_6
	buf      sfnt.Buffer
}

func (f *outlineFace) Em() fixed.Int26_6 { return f.size }
func (*outlineFace) Close() error        { return nil }

func (f *outlineFace) Resized(em fixed.Int26_6) font.Face {
	return &outlineFace{outlines: f.outlines, size: em}
}

func (f *outlineFace) index(r rune) sfnt.GlyphIndex {
	index, _ := f.outlines.GlyphIndex(&f.buf, r)
	return index
}

func (f *outlineFace) outline(r rune) sfnt.Segments {
	segments, _ := f.outlines.LoadGlyph(&f.buf, f.index(r), f.size, nil)
	return segments
}

func (f *outlineFace) Metrics() font.Metrics {
	metrics, _ := f.outlines.Metrics(&f.buf, f.size, font.HintingNone)
	return metrics
}

func (f *outlineFace) Kern(left, right rune) fixed.Int26_6 {
	amount, _ := f.outlines.Kern(&f.buf, f.index(left), f.index(right), f.size, font.HintingNone)
	return amount
}

func (f *outlineFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	index := f.index(r)
	advance, err := f.outlines.GlyphAdvance(&f.buf, index, f.size, font.HintingNone)
	return advance, err == nil && index != 0
}

func (f *outlineFace) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	advance, ok := f.GlyphAdvance(r)
	return f.outline(r).Bounds(), advance, ok
}

func (f *outlineFace) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	advance, ok := f.GlyphAdvance(r)
	mask := fill.Mask(f.outline(r))
	return mask.Rect.Add(pixelOf(dot)), mask, mask.Rect.Min, advance, ok
}
