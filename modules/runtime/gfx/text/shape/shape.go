// Package shape makes fonts for the world's scripts. They join letters, place
// marks, form ligatures, run from right to left where the text does, break lines
// by the whole of Unicode's rules, and show colour emoji. They are ordinary
// [text.Font] values, and so is a chain of fallbacks that holds one.
//
// The work is done by github.com/go-text/typesetting, which only programs that
// import this package link.
//
// A paragraph is shaped when it is first seen, which allocates, and is then
// remembered. The digits 0 to 9 are set one by one, so a number that changes does
// not make a new paragraph unless its length does.
package shape

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	ot "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/fontfile"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/typeset"
)

// Parse is [text.Parse] for a font that shapes. It also reads WOFF files, and
// fonts in colour that hold PNG pictures (CBDT, sbix) or flat layers (COLR version 0).
func Parse(data []byte, size float64) (*text.Font, error) {
	if !(size >= 1 && size <= text.MaxLineHeight) {
		return nil, fmt.Errorf("shape: size is %v; it must be from 1 to %d", size, text.MaxLineHeight)
	}
	f, err := parse(data, fixed.Int26_6(math.Round(size*64)))
	if err != nil {
		return nil, fmt.Errorf("shape: not a usable TrueType or OpenType font: %w", err)
	}
	return text.NewFont(f)
}

func parse(data []byte, size fixed.Int26_6) (*face, error) {
	if err := fontfile.Foreign(data); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("ttcf")) { // so that only its first font is parsed
		file, err := fontfile.Read(data, 0)
		if err != nil {
			return nil, err
		}
		data = file.Bytes()
	}
	file, err := ot.ParseTTF(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	f := &face{file: file, size: size, shaper: harfbuzz.NewFont(file)}
	f.shaper.XScale, f.shaper.YScale = int32(size), int32(size)
	for _, r := range "😀A" {
		if area, _, _, _, has := f.Resized(fixed.I(16)).Glyph(fixed.Point26_6{}, r); has && area.Empty() {
			return nil, errors.New("its glyphs are of a kind that cannot be drawn, such as SVG or COLR version 1; use an edition with bitmaps")
		}
	}
	return f, nil
}

// Layout returns f with right-to-left text and the whole of Unicode's rules for
// breaking lines, but no shaping. It serves a bitmap font with Hebrew, for instance.
func Layout(f *text.Font) *text.Font {
	carrier, _ := text.NewFont(&emptyFace{basicfont.Face{Height: 1, Ascent: 1}}) // its height is valid
	return f.WithFallback(carrier)
}

// emptyFace brings a typesetter and no glyphs.
type emptyFace struct{ basicfont.Face }

func (*emptyFace) NewTypesetter(faces []font.Face) typeset.Typesetter { return newTypesetter(faces) }
