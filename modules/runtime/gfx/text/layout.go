package text

import (
	"math"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/typeset"
)

// Measure returns the size of the box that [Font.Draw] sets s in: as wide as its
// longest line and as tall as its lines. An empty string is one line high.
func (f *Font) Measure(s string, style Style) geom.Vec {
	f.set(s, &style, false)
	width := 0
	for _, l := range f.layout.lines {
		width = max(width, l.width)
	}
	return geom.V(float64(width), float64(f.height(&style))).Scale(style.scale())
}

// MeasureBytes is [Font.Measure] for UTF-8 in a slice, which it does not keep.
func (f *Font) MeasureBytes(b []byte, style Style) geom.Vec { return f.Measure(view(b), style) }

// Count returns the smallest [Style.Limit] that draws all of s. Each rune and icon
// counts as one, and other markup as nothing.
func (f *Font) Count(s string, style Style) int {
	f.set(s, &style, false)
	return len(f.layout.chars) - 1
}

// view lends b as a string, to a callee that does not keep it.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// layout is a text that has been cut into lines. It refers to the text only by
// offsets, so a caller's buffer can stay on its stack.
type layout struct {
	chars  []char // in reading order; each paragraph's are followed by one for its end
	lines  []line
	colors colorStack
}

// char is a rune or an icon.
type char struct {
	glyph         *glyph        // nil if it is shaped, or has none
	set           *typeset.Char // nil without a typesetter
	start         int           // in the text, with the marks before it
	r             rune
	kern, advance fixed.Int26_6 // the pen's moves before and after it
	color         optionalColor
}

// line is the chars from one index up to another.
type line struct {
	from, to int
	next     int // where the line after it starts
	width    int // in pixels
}

// pixel rounds a distance in 64ths of a pixel. Fractions add up along a line,
// but every glyph is set on a whole pixel.
func pixel(x int64) int { return int((x + 32) >> 6) }

func (f *Font) height(style *Style) int {
	return len(f.layout.lines)*(f.lineHeight+style.LineGap) - style.LineGap
}

// set lays s out, or only as much of it as decides its first line.
func (f *Font) set(s string, style *Style, firstLine bool) {
	f.mustExist()
	l := &f.layout
	l.chars, l.lines, l.colors.depth = l.chars[:0], l.lines[:0], 0
	enough := int64(math.MaxInt64)
	if room := style.Wrap / style.scale(); firstLine && f.shaping == nil && style.Wrap > 0 && room > 0 && room < gfx.MaxSize {
		enough = 64 * (int64(room) + 2)
	}
	for at, more := 0, true; more; {
		from := len(l.chars)
		at, more = f.scan(s, at, style.Markup, enough)
		end := len(l.chars) - 1
		if f.shaping != nil {
			f.shape(l.chars[from:end])
		}
		for from <= end {
			line := f.cut(from, end, style)
			if l.lines, from = append(l.lines, line), line.next; firstLine {
				return
			}
		}
	}
}

// scan adds the chars of the paragraph that starts at an offset, and returns that
// of the next one, if there is one. It stops early once they are wide enough.
func (f *Font) scan(s string, at int, markup bool, enough int64) (next int, more bool) {
	var (
		chars    = f.layout.chars
		previous *glyph
		color    = f.layout.colors.top()
		width    int64
	)
	start, end := at, rune(0)
	for at < len(s) && !more {
		var g *glyph
		r, size := rune(s[at]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[at:])
		} else if r == '[' && markup {
			r, g, size = f.readMark(s[at:])
			if color = f.layout.colors.top(); r == 0 {
				at += size
				continue
			}
		}
		at += size
		switch {
		case isASCII(r):
			g = &f.ascii[r-firstASCII]
		case r == '\n' || r == '\u2028' || r == '\u2029':
			end, more = r, true
			continue
		case r == '\t':
			previous = nil
		case g == nil:
			if g = f.glyph(r); g.invisible {
				g = nil
			}
		}
		chars = append(chars, char{})
		c := &chars[len(chars)-1]
		c.start, c.r, c.color, start = start, r, color, at
		if g == nil {
			continue
		}
		if previous != nil && previous.face.kerns {
			c.kern = f.kern(previous, g)
		}
		c.glyph, c.advance, previous = g, g.advance, g
		if width += int64(c.kern + c.advance); width > enough && len(chars) > 1 && c.canOverflow() {
			break
		}
	}
	chars = append(chars, char{start: start, r: end})
	f.layout.chars = chars
	return at, more
}

func isInvisible(r rune) bool {
	const firstFormat = softHyphen
	return unicode.IsControl(r) || r >= firstFormat && unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}
