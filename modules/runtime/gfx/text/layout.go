package text

import (
	"cmp"
	"unicode"
	"unsafe"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const tabSpaces = 4

// Draw draws s at pos. A newline starts a line, and a tab moves on to the next
// multiple of four spaces; other control and format characters take no room.
// A rune that the face lacks, or invalid UTF-8, shows the face's stand-in glyph.
func (f *Font) Draw(screen gfx.Screen, s string, pos geom.Vec, style Style) {
	f.mustExist()
	if style.Shadow != gfx.Transparent {
		under, opacity := style, float64(style.Tint.Color().NRGBA().A)/0xff
		under.Tint, under.Blend = style.Shadow.Fade(opacity).Tint(), gfx.BlendAlpha
		f.draw(screen, s, pos.Add(cmp.Or(style.ShadowOffset, geom.V(style.scale(), style.scale()))), under)
	}
	f.draw(screen, s, pos, style)
}

func (f *Font) draw(screen gfx.Screen, s string, pos geom.Vec, style Style) {
	if style.Filter == gfx.FilterNearest {
		pos = pos.Round()
	}
	sharp := f.sharp.begin(screen, pos, &style)
	baseline := f.ascent
	switch style.VAlign {
	case Middle:
		baseline -= f.height(s, &style) / 2
	case Bottom:
		baseline -= f.height(s, &style)
	case Baseline:
		baseline = 0
	}
	// Unlike an iterator, CutLine leaves a caller's buffer on its stack.
	for line, more := "", true; more; {
		line, s, more = f.CutLine(s, style)
		left := 0
		switch style.Align {
		case Center:
			left = -f.width(line) / 2
		case Right:
			left = -f.width(line)
		}
		var p pen
		for _, r := range line {
			if g, x := p.advance(f, r); g != nil && sharp {
				f.sharp.queue(r, geom.V(float64(left)+float64(p.x-int64(g.advance))/64, float64(baseline)))
			} else if g != nil {
				f.queue(screen, r, g, left+x, baseline, pos, &style)
			}
		}
		baseline += f.lineHeight + style.LineGap
	}
	if f.flush(screen); sharp {
		f.sharp.end()
	}
}

// DrawBytes is [Font.Draw] for UTF-8 in a slice. It does not keep the slice, so
// a buffer on the caller's stack stays there.
func (f *Font) DrawBytes(screen gfx.Screen, b []byte, pos geom.Vec, style Style) {
	f.Draw(screen, view(b), pos, style)
}

// Measure returns the size of the box that [Font.Draw] sets s in: as wide as its
// longest line and as tall as its lines. An empty string is one line high.
func (f *Font) Measure(s string, style Style) geom.Vec {
	f.mustExist()
	width, height := 0, f.height(s, &style)
	for line, more := "", true; more; {
		line, s, more = f.CutLine(s, style)
		width = max(width, f.width(line))
	}
	return geom.V(float64(width), float64(height)).Scale(style.scale())
}

// MeasureBytes is [Font.Measure] for UTF-8 in a slice, which it does not keep.
func (f *Font) MeasureBytes(b []byte, style Style) geom.Vec { return f.Measure(view(b), style) }

// view lends b as a string, to a callee that does not keep it.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func (f *Font) height(s string, style *Style) int {
	height := -style.LineGap
	for more := true; more; height += f.lineHeight + style.LineGap {
		_, s, more = f.CutLine(s, *style)
	}
	return height
}

func (f *Font) width(line string) int {
	var p pen
	for _, r := range line {
		p.advance(f, r)
	}
	return p.pixel()
}

// pen walks along a line. It keeps fractions of a pixel so that they add up,
// but sets every glyph on a whole one.
type pen struct {
	x        int64 // in 64ths of a pixel
	previous rune  // zero if there is nothing to kern with
}

func (p *pen) pixel() int { return int((p.x + 32) >> 6) }

// advance moves past r, and returns its glyph, if any, and where that starts.
func (p *pen) advance(f *Font, r rune) (g *glyph, x int) {
	if r == '\t' {
		stop := max(1, tabSpaces*int64(f.glyph(' ').advance))
		*p = pen{x: (p.x/stop + 1) * stop}
	}
	if !isASCII(r) && (unicode.IsControl(r) || unicode.Is(unicode.Cf, r)) {
		return nil, 0
	}
	if p.previous != 0 {
		p.x += int64(f.kern(p.previous, r))
	}
	g, x = f.glyph(r), p.pixel()
	p.x, p.previous = p.x+int64(g.advance), r
	return g, x
}

// queue adds the quad of a glyph whose pen is at (x, y) from pos, before scaling.
func (f *Font) queue(screen gfx.Screen, r rune, g *glyph, x, y int, pos geom.Vec, style *Style) {
	if g.cell.edition != f.atlas.edition {
		f.flush(screen) // the waiting quads need the atlas as it is now
		g.cell = f.atlas.add(f.face, r)
	}
	src := g.cell.src
	if src.Empty() {
		return
	}
	x, y = x+g.cell.offset.X, y+g.cell.offset.Y
	if style.Filter == gfx.FilterLinear {
		src, x, y = src.Inset(-margin), x-margin, y-margin
	}
	if len(f.quads) == cap(f.quads) {
		f.flush(screen)
	}
	scale := style.scale()
	f.quads = f.quads[:len(f.quads)+1]
	q := &f.quads[len(f.quads)-1]
	q.Src = src
	q.X, q.Y = float32(pos.X+float64(float64(x)*scale)), float32(pos.Y+float64(float64(y)*scale))
	q.UX, q.VY = float32(float64(src.Dx())*scale), float32(float64(src.Dy())*scale)
	q.Tint, q.Blend, q.Filter = style.Tint, style.Blend, style.Filter
}

func (f *Font) flush(screen gfx.Screen) {
	if len(f.quads) > 0 {
		screen.DrawBatch(f.atlas.texture, f.quads)
		f.quads = f.quads[:0]
	}
}
