package text

import (
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// resizable is a face with outlines. It is an interface so that a game with only
// bitmap fonts links no reader of outlines.
type resizable interface {
	em() fixed.Int26_6
	resized(size float64) (font.Face, error)
}

// sharpGlyphs draws a face's outlines on the pixels of a scaled screen. The font
// lays the text out, as it does on any other.
type sharpGlyphs struct {
	original resizable
	face     font.Face // the original, at the size that was last rendered
	faceSize int
	atlas    atlas
	cells    map[sizedRune]cell // nil until the first text
	quads    []gfx.Quad

	// The text that is being drawn.
	pixels    gfx.Screen
	origin    geom.Vec // in pixels
	perUnit   float64  // pixels to one of the font's own
	size      int      // of its glyphs in the atlas, in 64ths of a pixel to the em
	stretch   float64  // from the atlas to the pixels
	prototype gfx.Quad
}

type sizedRune struct {
	r    rune
	size int
}

// begin starts a text, and reports whether it is to be drawn here.
func (s *sharpGlyphs) begin(screen gfx.Screen, pos geom.Vec, style *Style) bool {
	pixels, density := gfx.Pixels(screen)
	if s == nil || density == 1 {
		return false
	}
	if s.cells == nil {
		s.atlas, s.cells, s.quads = newAtlas(), map[sizedRune]cell{}, make([]gfx.Quad, 0, batchSize)
	}
	s.pixels, s.origin, s.perUnit = pixels, pos.Scale(density), float64(style.scale()*density)

	// A scale that is animated shares the glyphs of the next whole one.
	em, whole := float64(s.original.em()), math.Ceil(math.Abs(style.scale()))
	s.size = int(math.Round(min(em*density*whole, MaxLineHeight*64)))
	s.stretch = em * s.perUnit / float64(s.size)
	s.prototype = gfx.Quad{Tint: style.Tint, Blend: style.Blend, Filter: style.Filter}
	if math.Abs(s.stretch-1) < 1.0/128 {
		s.stretch = 1
	} else {
		s.prototype.Filter = gfx.FilterLinear
	}
	return s.size > 0
}

// queue adds a glyph whose pen is at some distance from the text's position, in
// the font's own pixels.
func (s *sharpGlyphs) queue(r rune, pen geom.Vec) {
	c := s.cell(r)
	if c.src.Empty() {
		return
	}
	at := s.origin.Add(pen.Scale(s.perUnit))
	if s.prototype.Filter == gfx.FilterNearest {
		at = at.Round()
	}
	q := s.prototype
	q.Src = c.src.Inset(-margin)
	at = at.Add(geom.V(float64(c.offset.X-margin), float64(c.offset.Y-margin)).Scale(s.stretch))
	q.X, q.Y = float32(at.X), float32(at.Y)
	q.UX, q.VY = float32(float64(q.Src.Dx())*s.stretch), float32(float64(q.Src.Dy())*s.stretch)
	if len(s.quads) == cap(s.quads) {
		s.flush()
	}
	s.quads = append(s.quads, q)
}

func (s *sharpGlyphs) cell(r rune) cell {
	key := sizedRune{r, s.size}
	c := s.cells[key]
	if c.edition == s.atlas.edition {
		return c
	}
	if s.faceSize != s.size {
		face, err := s.original.resized(float64(s.size) / 64)
		if err != nil {
			return cell{}
		}
		s.face, s.faceSize = face, s.size
	}
	s.flush() // the waiting quads need the atlas as it is now
	edition := s.atlas.edition
	if c = s.atlas.add(s.face, r); c.edition != edition || len(s.cells) == maxCached {
		clear(s.cells)
	}
	s.cells[key] = c
	return c
}

func (s *sharpGlyphs) flush() {
	if len(s.quads) > 0 {
		s.pixels.DrawBatch(s.atlas.texture, s.quads)
		s.quads = s.quads[:0]
	}
}

func (s *sharpGlyphs) end() {
	s.flush()
	s.pixels = nil
}
