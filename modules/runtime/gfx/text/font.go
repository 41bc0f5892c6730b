// Package text draws strings and numbers on any [gfx.Screen], in the built-in
// font, a TrueType or OpenType file, a picture of glyphs, or any [font.Face].
//
// A glyph is rendered into its font's atlas once, and costs one quad from then
// on. Printable ASCII is rendered when the font is made, and other runes when
// first drawn. Only the first use of a rune, of a pair of runes or of an outline
// may allocate, and a text that is longer than any before it. The atlas grows to
// 2048×2048 pixels (16 MiB) at most, and starts afresh when that is full.
//
// On a [gfx.Scaled] screen, a font from [Parse] renders its glyphs again at the
// size of the screen's own pixels, into a second atlas. Text measures and wraps
// the same on every screen.
//
// Runes are set left to right with kerning. Package shape makes fonts that also
// join letters, run from right to left and show colour emoji.
package text

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/typeset"
)

// MaxLineHeight is the height in pixels of the tallest face that makes a font.
// [Style.Scale] draws larger.
const MaxLineHeight = 512

const (
	firstASCII = ' '
	asciiCount = '~' - firstASCII + 1
	maxCached  = 1 << 15 // runes, and pairs of runes, beyond ASCII
	batchSize  = 128     // quads
	usualText  = 1024    // bytes, or characters
	usualLines = 64
)

// Font draws and measures text. Both update its caches, so a font is for one
// goroutine at a time. It may draw on any number of screens.
type Font struct {
	_ struct{} `snapshot:"-"`

	faces              []typeface // in the order that they are asked for a rune
	lineHeight, ascent int
	names              map[string]mark
	shaping            *shaping // nil unless a face brings a typesetter

	ascii      [asciiCount]glyph
	others     map[glyphKey]*glyph
	asciiKerns [asciiCount][asciiCount]kerning
	otherKerns map[[2]rune]fixed.Int26_6

	layout       layout // of the latest text
	plain, sharp batch
	formatted    []byte // by the latest Drawf
}

// typeface is a face as one font uses it.
type typeface struct {
	font.Face
	kerns bool
	sharp sharpFace
}

// glyphKey names a glyph of a face, or with anyFace that of the first face to have it.
type glyphKey struct {
	face int32
	r    rune
}

const anyFace = -1

type glyph struct {
	face        *typeface
	r           rune
	advance     fixed.Int26_6
	keepsColors bool
	invisible   bool
	cell        cell // in the plain atlas
}

type kerning struct {
	amount fixed.Int26_6
	known  bool
}

// NewFont returns a font that draws with face. It keeps the face for runes it
// has not met yet, so do not close the face or use it on another goroutine.
// For a TrueType or OpenType file, [Parse] kerns better and draws the same on
// every platform.
func NewFont(face font.Face) (*Font, error) {
	if face == nil {
		return nil, errors.New("text: the face is nil")
	}
	if height := lineHeight(face.Metrics()); height < 1 || height > MaxLineHeight {
		return nil, fmt.Errorf("text: the face's line height is %d pixels; it must be from 1 to %d", height, MaxLineHeight)
	}
	return newFont(face), nil
}

// WithFallback returns a new font that takes each rune from the first of f and
// the others to have it. They stand on one baseline, and its lines are tall
// enough for all of them. It starts with their named colours and icons, and
// shares their faces, so all belong to one goroutine.
func (f *Font) WithFallback(others ...*Font) *Font {
	var faces []font.Face
	names := map[string]mark{}
	for _, member := range slices.Backward(append([]*Font{f}, others...)) {
		member.mustExist()
		for _, t := range slices.Backward(member.faces) {
			faces = append(faces, t.Face)
		}
		maps.Copy(names, member.names)
	}
	slices.Reverse(faces)
	joined := newFont(faces...)
	for name, m := range names {
		if m.icon != nil {
			m.icon = new(newGlyph(m.icon.face, typeset.Icon)) // without the other atlas's cell
		}
		joined.names[name] = m
	}
	return joined
}

func lineHeight(m font.Metrics) int { return max(m.Height, m.Ascent+m.Descent).Ceil() }

func pixelOf(p fixed.Point26_6) image.Point { return image.Pt(p.X.Round(), p.Y.Round()) }

func newFont(faces ...font.Face) *Font {
	f := &Font{
		names:      map[string]mark{},
		others:     map[glyphKey]*glyph{},
		otherKerns: map[[2]rune]fixed.Int26_6{},
		layout:     layout{chars: make([]char, 0, usualText), lines: make([]line, 0, usualLines)},
		plain:      newBatch(),
		formatted:  make([]byte, 0, usualText),
	}
	for _, face := range faces {
		_, unkerned := face.(typeset.Unkerned)
		t := typeface{Face: face, kerns: !unkerned}
		t.sharp.original, _ = face.(typeset.Resizable)
		f.faces = append(f.faces, t)
		if shaper, ok := face.(typeset.Shaper); ok && f.shaping == nil {
			f.shaping = &shaping{typesetter: shaper.NewTypesetter(faces)}
		}
		metrics := face.Metrics()
		ascent, height := metrics.Ascent.Ceil(), lineHeight(metrics)
		if f.lineHeight > 0 {
			descent := max(height-ascent, f.lineHeight-f.ascent)
			ascent = max(ascent, f.ascent)
			height = ascent + descent
		}
		f.ascent, f.lineHeight = ascent, height
	}
	for i := range f.ascii {
		g := &f.ascii[i]
		*g = f.find(firstASCII + rune(i))
		g.cell = f.plain.atlas.add(g.face.Face, g.r, 0)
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

// Has reports whether the font or one of its fallbacks has a glyph for r.
func (f *Font) Has(r rune) bool {
	f.mustExist()
	g := f.glyph(r)
	_, ok := g.face.GlyphAdvance(g.r)
	return ok
}

func isASCII(r rune) bool { return uint32(r-firstASCII) < asciiCount }

// find looks through the faces. If none has r, a space of any kind becomes the
// ordinary one, and anything else the first face's stand-in.
func (f *Font) find(r rune) glyph {
	for i := range f.faces {
		if _, ok := f.faces[i].GlyphAdvance(r); ok {
			return newGlyph(&f.faces[i], r)
		}
	}
	if r != ' ' && unicode.Is(unicode.Zs, r) {
		return f.find(' ')
	}
	return newGlyph(&f.faces[0], r)
}

func newGlyph(face *typeface, r rune) glyph {
	advance, _ := face.GlyphAdvance(r)
	colored, ok := face.Face.(typeset.Colored)
	return glyph{face: face, r: r, advance: advance, keepsColors: ok && colored.KeepsColors(r), invisible: isInvisible(r)}
}

func (f *Font) glyph(r rune) *glyph {
	if isASCII(r) {
		return &f.ascii[r-firstASCII]
	}
	return f.cached(glyphKey{anyFace, r})
}

func (f *Font) cached(key glyphKey) *glyph {
	g := f.others[key]
	if g == nil {
		if len(f.others) == maxCached {
			clear(f.others)
		}
		if key.face == anyFace {
			g = new(f.find(key.r))
		} else {
			g = new(newGlyph(&f.faces[key.face], key.r))
		}
		f.others[key] = g
	}
	return g
}

func (f *Font) kern(left, right *glyph) fixed.Int26_6 {
	if left.face != right.face {
		return 0
	}
	if isASCII(left.r) && isASCII(right.r) {
		k := &f.asciiKerns[left.r-firstASCII][right.r-firstASCII]
		if !k.known {
			*k = kerning{left.face.Kern(left.r, right.r), true}
		}
		return k.amount
	}
	pair := [2]rune{left.r, right.r}
	amount, known := f.otherKerns[pair]
	if !known {
		if len(f.otherKerns) == maxCached {
			clear(f.otherKerns)
		}
		amount = left.face.Kern(left.r, right.r)
		f.otherKerns[pair] = amount
	}
	return amount
}
