package text

import (
	"cmp"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Draw draws s at pos. A newline starts a line, and a tab moves on to the next
// multiple of four spaces; other control and format characters take no room.
// A rune that the font lacks, or invalid UTF-8, shows its stand-in glyph.
func (f *Font) Draw(screen gfx.Screen, s string, pos geom.Vec, style Style) {
	if f.mustExist(); f.needsLayout(s, &style) {
		f.set(s, &style, false)
		s = ""
	} else {
		f.layout.lines = append(f.layout.lines[:0], line{})
	}
	p := pass{style: &style, pos: pos, scale: style.scale(), outline: style.outline()}
	f.plain.screen = screen
	p.density = f.beginSharp(screen, p.scale)
	if style.Shadow != gfx.Transparent {
		shadow := p
		shadow.pos = pos.Add(cmp.Or(style.ShadowOffset, geom.V(p.scale, p.scale)))
		shadow.tint = style.faded(style.Shadow)
		f.paint(&shadow, s)
	}
	if p.outline > 0 {
		p.tint = style.faded(style.Outline)
		f.paint(&p, s)
	}
	p.outline, p.tint, p.blend, p.top = 0, style.Tint, style.Blend, true
	f.paint(&p, s)
	f.plain.screen, f.sharp.screen = nil, nil
}

// needsLayout reports false for the commonest text, one line of ASCII from the left,
// whose glyphs can be put as they are read.
func (f *Font) needsLayout(s string, style *Style) bool {
	if f.shaping != nil || style.Align != Left || style.Wrap > 0 || style.Markup || style.Limit != 0 {
		return true
	}
	for i := range len(s) {
		if !isASCII(rune(s[i])) {
			return true
		}
	}
	return false
}

// DrawBytes is [Font.Draw] for UTF-8 in a slice. It does not keep the slice, so
// a buffer on the caller's stack stays there.
func (f *Font) DrawBytes(screen gfx.Screen, b []byte, pos geom.Vec, style Style) {
	f.Draw(screen, view(b), pos, style)
}

// faded returns the tint of a colour that fades with the text.
func (s *Style) faded(c gfx.Color) gfx.Tint {
	return c.Fade(float64(s.Tint.Color().NRGBA().A) / 0xff).Tint()
}

// pass is one layer of a text: its shadow, its outline or the glyphs themselves.
type pass struct {
	style   *Style
	pos     geom.Vec
	scale   float64
	density float64 // of the screen if glyphs are to be sharp, or else zero
	outline int
	tint    gfx.Tint
	blend   gfx.Blend
	top     bool // the glyphs themselves, which markup colours

	left, baseline int // of the line, from pos and before scaling
}

// paint draws one layer of a text that needs no layout, or else of the one that is laid out.
func (f *Font) paint(p *pass, ascii string) {
	if p.style.Filter == gfx.FilterNearest {
		p.pos = p.pos.Round()
	}
	p.baseline = f.ascent
	switch p.style.VAlign {
	case Middle:
		p.baseline -= f.height(p.style) / 2
	case Bottom:
		p.baseline -= f.height(p.style)
	case Baseline:
		p.baseline = 0
	}
	limit := cmp.Or(p.style.Limit, math.MaxInt)
	for _, l := range f.layout.lines {
		switch p.style.Align {
		case Center:
			p.left = -l.width / 2
		case Right:
			p.left = -l.width
		}
		switch {
		case ascii != "":
			f.paintASCII(p, ascii)
		case f.shaping != nil:
			f.paintShaped(p, l, limit)
		default:
			var x int64
			chars := f.layout.chars[l.from:max(l.from, min(l.to, limit))]
			for i := range chars {
				c := &chars[i]
				if x += int64(c.kern); c.glyph != nil {
					f.put(p, c.glyph, c.color, x, 0)
				}
				x += int64(c.advance)
			}
		}
		p.baseline += f.lineHeight + p.style.LineGap
	}
	f.plain.flush()
	f.sharp.flush()
}

func (f *Font) paintASCII(p *pass, s string) {
	var (
		x        int64
		previous *glyph
	)
	for i := range len(s) {
		g := &f.ascii[s[i]-firstASCII]
		if previous != nil && previous.face.kerns {
			x += int64(f.kern(previous, g))
		}
		f.put(p, g, optionalColor{}, x, 0)
		x, previous = x+int64(g.advance), g
	}
}

// put adds the quad of a glyph whose pen is at (x, y) from the start of its
// baseline, in 64ths of a pixel before scaling.
func (f *Font) put(p *pass, g *glyph, color optionalColor, x, y int64) {
	tint := p.tint
	if p.top && g.keepsColors {
		tint = p.style.faded(gfx.White)
	} else if p.top && color.given {
		tint = p.style.faded(color.color)
	}
	if p.density != 0 && g.face.sharp.size > 0 {
		f.putSharp(p, g, tint, geom.V(float64(64*int64(p.left)+x), float64(64*int64(p.baseline)+y)).Scale(1.0/64))
		return
	}
	c := &g.cell
	if p.outline > 0 {
		outlined := f.plain.cell(rendering{glyph: g, outline: p.outline}, g.face.Face)
		c = &outlined
	} else if c.edition != f.plain.atlas.edition {
		*c = f.plain.add(g.face.Face, g.r, 0)
	}
	width, height, pad := c.src.Dx(), c.src.Dy(), 0
	if width == 0 {
		return
	}
	if p.style.Filter == gfx.FilterLinear {
		pad = margin
	}
	q := f.plain.next()
	q.Src.Min.X, q.Src.Min.Y, q.Src.Max.X, q.Src.Max.Y = c.src.Min.X-pad, c.src.Min.Y-pad, c.src.Max.X+pad, c.src.Max.Y+pad
	q.X = float32(p.pos.X + float64(float64(p.left+pixel(x)+c.offset.X-pad)*p.scale))
	q.Y = float32(p.pos.Y + float64(float64(p.baseline+pixel(y)+c.offset.Y-pad)*p.scale))
	q.UX, q.VY = float32(float64(width+2*pad)*p.scale), float32(float64(height+2*pad)*p.scale)
	q.Tint, q.Blend, q.Filter = tint, p.blend, p.style.Filter
}
