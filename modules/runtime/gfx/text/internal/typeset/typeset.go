// Package typeset is what package text asks of a face beyond [font.Face]. Each
// ability is an interface, so a game links only those that its fonts have.
package typeset

import (
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// Resizable is a face that can be rendered at any size.
type Resizable interface {
	// Em returns the face's size.
	Em() fixed.Int26_6
	// Resized returns the face at another size, for rendering only.
	Resized(em fixed.Int26_6) font.Face
}

// Colored is a face whose masks are pictures in colour.
type Colored interface {
	// KeepsColors reports whether a tint leaves a glyph's colours alone, and
	// only fades it.
	KeepsColors(r rune) bool
}

// Unkerned is a face whose Kern is always zero, and so need not be asked.
type Unkerned interface {
	Unkerned()
}

// Shaper is a face that brings a [Typesetter] to any font that it is part of.
type Shaper interface {
	// NewTypesetter returns a typesetter that takes each character from the
	// first of faces that has it.
	NewTypesetter(faces []font.Face) Typesetter
}

// Typesetter shapes paragraphs.
type Typesetter interface {
	// Typeset returns a Char for each rune, to be read only. It may change
	// paragraph, and does not keep it.
	Typeset(paragraph []rune) []Char
}

const (
	// Icon stands for an icon in a paragraph.
	Icon = '\ufffc'
	// FirstGlyph plus a glyph's number in its font file is the rune by which
	// a face renders that glyph. It lies beyond Unicode.
	FirstGlyph = 0x110000
)

// Char is what becomes of one rune.
type Char struct {
	// Glyphs are those of the cluster that starts here, from left to right.
	Glyphs []Glyph
	// Mirror, unless zero, is the rune to show for one that is not shaped.
	Mirror rune
	// Level is the bidirectional level. Odd ones run from right to left.
	Level uint8
	// Shaped is false for a rune that the font is to set by itself.
	Shaped bool
	// Joined says that the rune is in one cluster with the rune before it.
	Joined bool
	// Break says that a line may start here.
	Break bool
}

// Glyph is a shaped glyph.
type Glyph struct {
	Face    int // an index into the typesetter's faces
	Rune    rune
	Advance fixed.Int26_6
	Offset  fixed.Point26_6 // from the pen; Y grows downwards
}
