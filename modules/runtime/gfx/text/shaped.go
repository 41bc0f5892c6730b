package text

import (
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/typeset"
)

// shaping is a font's typesetter, and room to work with it.
type shaping struct {
	typesetter typeset.Typesetter
	runes      []rune
	order      []int // of the first chars of a line's clusters, from left to right
}

// shape gives the chars of a paragraph what the typesetter makes of them.
func (f *Font) shape(chars []char) {
	s := f.shaping
	s.runes = s.runes[:0]
	for i := range chars {
		s.runes = append(s.runes, chars[i].r)
	}
	set := s.typesetter.Typeset(s.runes)
	for i := range chars {
		c := &chars[i]
		c.set = &set[i]
		if i > 0 && (c.set.Shaped || set[i-1].Shaped || c.set.Level%2 == 1 || c.set.Level != set[i-1].Level) {
			c.kern = 0 // it is between the glyphs of runes that are set from left to right
		}
		if c.set.Shaped {
			c.glyph, c.advance = nil, 0
			for _, g := range c.set.Glyphs {
				c.advance += g.Advance
			}
		} else if c.set.Mirror != 0 {
			c.glyph = f.glyph(c.set.Mirror)
			c.advance = c.glyph.advance
		}
	}
}

// paintShaped adds the glyphs of a line's chars, up to a limit.
func (f *Font) paintShaped(p *pass, l line, limit int) {
	chars := f.layout.chars
	var x int64
	for _, first := range f.shaping.reorder(chars, l) {
		for i := first; i == first || i < l.to && chars[i].set.Joined; i++ {
			c := &chars[i]
			if x += int64(c.kern); i < limit {
				if c.glyph != nil {
					f.put(p, c.glyph, c.color, x, 0)
				}
				pen := x
				for _, g := range c.set.Glyphs {
					f.put(p, f.cached(glyphKey{int32(g.Face), g.Rune}), c.color, pen+int64(g.Offset.X), int64(g.Offset.Y))
					pen += int64(g.Advance)
				}
			}
			x += int64(c.advance)
		}
	}
}

// reorder follows rule L2 of Unicode's bidirectional algorithm: for each level
// from the highest down to 1, it reverses every stretch at that level or above.
func (s *shaping) reorder(chars []char, l line) []int {
	order, highest := s.order[:0], uint8(0)
	for i := l.from; i < l.to; i++ {
		if set := chars[i].set; i == l.from || !set.Joined {
			order, highest = append(order, i), max(highest, set.Level)
		}
	}
	for level := highest; level > 0; level-- {
		start := 0
		for i := range len(order) + 1 {
			if i == len(order) || chars[order[i]].set.Level < level {
				slices.Reverse(order[start:i])
				start = i + 1
			}
		}
	}
	s.order = order
	return order
}
