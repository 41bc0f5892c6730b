package text

import (
	"errors"
	"fmt"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Parse returns the font in a TrueType or OpenType file, or the first in a
// collection, at a size in pixels to the em. Its lines must be no taller than
// [MaxLineHeight]. It keeps data, which must not change.
func Parse(data []byte, size float64) (*Font, error) {
	if !(size >= 1 && size <= MaxLineHeight) {
		return nil, fmt.Errorf("text: size is %v; it must be from 1 to %d", size, MaxLineHeight)
	}
	face, err := parseFace(data, size)
	if err != nil {
		return nil, fmt.Errorf("text: not a usable TrueType or OpenType font: %w", err)
	}
	return NewFont(face)
}

func parseFace(data []byte, size float64) (*kernedFace, error) {
	if len(data) == 0 { // on which ParseCollection can panic
		return nil, errors.New("the data is empty")
	}
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	outlines, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	return newKernedFace(outlines, size)
}

func newKernedFace(outlines *sfnt.Font, size float64) (*kernedFace, error) {
	const pointsPerInch = 72
	face, err := opentype.NewFace(outlines, &opentype.FaceOptions{Size: size, DPI: pointsPerInch})
	if err != nil {
		return nil, err
	}
	return &kernedFace{Face: face, outlines: outlines, size: fixed.Int26_6(math.Round(size * 64))}, nil
}

// kernedFace kerns in proportion to its size. An [opentype.Face] kerns by the
// same number of pixels at every size.
type kernedFace struct {
	font.Face
	outlines *sfnt.Font
	size     fixed.Int26_6
	buf      sfnt.Buffer
}

func (f *kernedFace) em() fixed.Int26_6 { return f.size }

func (f *kernedFace) resized(size float64) (font.Face, error) { return newKernedFace(f.outlines, size) }

// Kern is zero for a pair that the font does not list or cannot read.
func (f *kernedFace) Kern(left, right rune) fixed.Int26_6 {
	a, _ := f.outlines.GlyphIndex(&f.buf, left)
	b, _ := f.outlines.GlyphIndex(&f.buf, right)
	amount, _ := f.outlines.Kern(&f.buf, a, b, f.size, font.HintingNone)
	return amount
}
