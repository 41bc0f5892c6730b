// Package text draws strings and numbers on any [gfx.Screen], in the built-in
// font, a TrueType or OpenType file, a picture of glyphs, or any [font.Face].
//
// A glyph is rendered into its font's atlas once, and costs one quad from then
// on. Printable ASCII is rendered when the font is made, and other runes when
// first drawn. Only the first use of a rune or a pair of runes may allocate.
// The atlas grows to 2048×2048 pixels (16 MiB) at most, and starts afresh when
// that is full.
//
// On a [gfx.Scaled] screen, a font from [Parse] renders its glyphs again at the
// size of the screen's own pixels, into a second atlas. Text measures and wraps
// the same on every screen.
//
// Runes are set left to right with kerning, but without shaping or ligatures.
package text

import (
	"errors"
	"fmt"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// MaxLineHeight is the height in pixels of the tallest face that makes a font.
// [Style.Scale] draws larger.
const MaxLineHeight = 512

const (
	firstASCII = ' '
	asciiCount = '~' - firstASCII + 1
	maxCached  = 1 << 15 // runes, and pairs of runes, beyond ASCII
	batchSize  = 128     // quads
	usualText  = 1024    // bytes
)

// Font draws and measures text. Both update its caches, so a font is for one
// goroutine at a time. It may draw on any number of screens.
type Font struct {
	_ struct{} `snapshot:"-"`

	face               font.Face
	lineHeight, ascent int
	atlas              atlas
	sharp              *sharpGlyphs // nil unless the face has outlines

	ascii      [asciiCount]glyph
	others     map[rune]*glyph
	asciiKerns [asciiCount][asciiCount]kerning
	otherKerns map[[2]rune]fixed.Int26_6

	quads     []gfx.Quad // waiting to be drawn
	formatted []byte     // by the latest Drawf
}

type glyph struct {
	advance fixed.Int26_6
	cell    cell
}

type kerning struct {
	amount fixed.Int26_6
	known  bool
}

// Default returns a new font that needs no file: printable ASCII in cells of
// 7×13 pixels. Make it once and keep it.
func Default() *Font { return newFont(basicfont.Face7x13) }

// NewFont returns a font that draws with face. It keeps the face for runes it
// has not met yet, so do not close the face or use it on another goroutine.
// For a TrueType or OpenType file, [Parse] kerns better.
func NewFont(face font.Face) (*Font, error) {
	if face == nil {
		return nil, errors.New("text: the face is nil")
	}
	if height := lineHeight(face.Metrics()); height < 1 || height > MaxLineHeight {
		return nil, fmt.Errorf("text: the face's line height is %d pixels; it must be from 1 to %d", height, MaxLineHeight)
	}
	return newFont(face), nil
}

func lineHeight(m font.Metrics) int { return max(m.Height, m.Ascent+m.Descent).Ceil() }

func newFont(face font.Face) *Font {
	metrics := face.Metrics()
	f := &Font{
		face:       face,
		lineHeight: lineHeight(metrics),
		ascent:     metrics.Ascent.Ceil(),
		atlas:      newAtlas(),
		others:     map[rune]*glyph{},
		otherKerns: map[[2]rune]fixed.Int26_6{},
		quads:      make([]gfx.Quad, 0, batchSize),
		formatted:  make([]byte, 0, usualText),
	}
	if outlined, ok := face.(resizable); ok {
		f.sharp = &sharpGlyphs{original: outlined}
	}
	for i := range f.ascii {
		r := firstASCII + rune(i)
		f.ascii[i].advance, _ = face.GlyphAdvance(r)
		f.ascii[i].cell = f.atlas.add(face, r)
	}
	return f
}

func (f *Font) mustExist() {
	if f == nil {
		panic("text: the font is nil; make one with text.Default or text.Parse, and keep it")
	}
}

// LineHeight returns the distance between two baselines, in pixels at scale 1.
func (f *Font) LineHeight() float64 { return float64(f.lineHeight) }

func isASCII(r rune) bool { return uint32(r-firstASCII) < asciiCount }

func (f *Font) glyph(r rune) *glyph {
	if isASCII(r) {
		return &f.ascii[r-firstASCII]
	}
	g := f.others[r]
	if g == nil {
		if len(f.others) == maxCached {
			clear(f.others)
		}
		g = new(glyph)
		g.advance, _ = f.face.GlyphAdvance(r) // for a rune it lacks, a face gives its stand-in
		f.others[r] = g
	}
	return g
}

func (f *Font) kern(left, right rune) fixed.Int26_6 {
	if isASCII(left) && isASCII(right) {
		k := &f.asciiKerns[left-firstASCII][right-firstASCII]
		if !k.known {
			*k = kerning{f.face.Kern(left, right), true}
		}
		return k.amount
	}
	pair := [2]rune{left, right}
	amount, known := f.otherKerns[pair]
	if !known {
		if len(f.otherKerns) == maxCached {
			clear(f.otherKerns)
		}
		amount = f.face.Kern(left, right)
		f.otherKerns[pair] = amount
	}
	return amount
}
