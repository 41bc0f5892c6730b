package text

import (
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// batch is an atlas, and the quads that wait to be drawn from it.
type batch struct {
	atlas  atlas
	cells  map[rendering]cell
	quads  []gfx.Quad
	screen gfx.Screen // while a text is being drawn
}

// rendering is a glyph at another size than its own, or outlined, or both.
type rendering struct {
	glyph   *glyph
	size    fixed.Int26_6
	outline int
}

func newBatch() batch {
	return batch{atlas: newAtlas(), cells: map[rendering]cell{}, quads: make([]gfx.Quad, 0, batchSize)}
}

// known returns the cell of a rendering, if that is in the atlas.
func (b *batch) known(key rendering) (cell, bool) {
	c := b.cells[key]
	return c, c.edition == b.atlas.edition
}

// cell returns the cell of a rendering, which face makes if need be.
func (b *batch) cell(key rendering, face font.Face) cell {
	c, ok := b.known(key)
	if !ok {
		edition := b.atlas.edition
		if c = b.add(face, key.glyph.r, key.outline); c.edition != edition || len(b.cells) == maxCached {
			clear(b.cells)
		}
		b.cells[key] = c
	}
	return c
}

func (b *batch) add(face font.Face, r rune, outline int) cell {
	b.flush() // the waiting quads need the atlas as it is now
	return b.atlas.add(face, r, outline)
}

// next returns a quad to fill in. Its UY and VX are zero.
func (b *batch) next() *gfx.Quad {
	if len(b.quads) == cap(b.quads) {
		b.flush()
	}
	b.quads = b.quads[:len(b.quads)+1]
	return &b.quads[len(b.quads)-1]
}

func (b *batch) flush() {
	if len(b.quads) > 0 {
		b.screen.DrawBatch(b.atlas.texture, b.quads)
		b.quads = b.quads[:0]
	}
}
