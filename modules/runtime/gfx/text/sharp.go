package text

import (
	"math"

	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/typeset"
)

// sharpFace draws a face's outlines on the pixels of a scaled screen. The font
// lays the text out as it does on any other, and enlarges its other faces.
type sharpFace struct {
	original typeset.Resizable // nil unless the face has outlines

	// For the text that is being drawn.
	size    fixed.Int26_6 // of its glyphs in the atlas
	stretch float64       // from the atlas to the pixels
}

// beginSharp starts a text. It returns the screen's density, or zero if no glyph
// is to be drawn on its pixels.
func (f *Font) beginSharp(screen gfx.Screen, scale float64) float64 {
	pixels, density := gfx.Pixels(screen)
	if density == 1 {
		return 0
	}
	for i := range f.faces {
		s := &f.faces[i].sharp
		if s.original == nil {
			continue
		}
		if f.sharp.cells == nil {
			f.sharp = newBatch()
		}
		// A scale that is animated shares the glyphs of the next whole one.
		em, whole := float64(s.original.Em()), math.Ceil(math.Abs(scale))
		s.size = fixed.Int26_6(math.Round(min(em*density*whole, MaxLineHeight*64)))
		if s.stretch = em * float64(scale*density) / float64(s.size); math.Abs(s.stretch-1) < 1.0/128 {
			s.stretch = 1
		}
	}
	f.sharp.screen = pixels
	return density
}

// putSharp adds a glyph whose pen is at some distance from the text's position,
// in the font's own pixels.
func (f *Font) putSharp(p *pass, g *glyph, tint gfx.Tint, pen geom.Vec) {
	s := &g.face.sharp
	key := rendering{glyph: g, size: s.size}
	if p.outline > 0 {
		key.outline = max(1, int(math.Round(float64(p.outline)*float64(s.size)/float64(s.original.Em()))))
	}
	c, ok := f.sharp.known(key)
	if !ok {
		c = f.sharp.cell(key, s.original.Resized(s.size))
	}
	if c.src.Empty() {
		return
	}
	at, filter := p.pos.Scale(p.density).Add(pen.Scale(p.scale*p.density)), p.style.Filter
	if s.stretch != 1 {
		filter = gfx.FilterLinear
	} else if filter == gfx.FilterNearest {
		at = at.Round()
	}
	at = at.Add(geom.V(float64(c.offset.X-margin), float64(c.offset.Y-margin)).Scale(s.stretch))
	q := f.sharp.next()
	q.Src = c.src.Inset(-margin)
	q.X, q.Y = float32(at.X), float32(at.Y)
	q.UX, q.VY = float32(float64(q.Src.Dx())*s.stretch), float32(float64(q.Src.Dy())*s.stretch)
	q.Tint, q.Blend, q.Filter = tint, p.blend, filter
}
