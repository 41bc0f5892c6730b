package text

import (
	"strings"

	"golang.org/x/image/math/fixed"
)

const (
	tabSpaces = 4

	softHyphen     = '\u00ad'
	zeroWidthSpace = '\u200b'
)

// CutLine splits off the first line that [Font.Draw] makes of s, and reports
// whether another follows. It serves to fill a box page by page. A colour that
// markup has begun in the line does not carry over to the rest.
func (f *Font) CutLine(s string, style Style) (line, rest string, more bool) {
	f.set(s, &style, true)
	chars, first := f.layout.chars, f.layout.lines[0]
	if line = s[:chars[first.to].start]; first.next < len(chars) {
		return line, s[chars[first.next].start:], true
	}
	end := chars[len(chars)-1]
	if end.r == 0 {
		return line, "", false
	}
	_, rest, _ = strings.Cut(s[end.start:], string(end.r))
	return line, rest, true
}

// cut returns the line that starts at one char, in a paragraph that ends at another.
func (f *Font) cut(from, end int, style *Style) line {
	chars, wraps := f.layout.chars, style.Wrap > 0
	l := line{from: from, to: end, next: end + 1}
	chars[from].kern = 0
	var x int64
	for i := from; i < end; i++ {
		c := &chars[i]
		if c.r == '\t' {
			stop := max(1, tabSpaces*int64(f.glyph(' ').advance))
			c.advance = fixed.Int26_6((x/stop+1)*stop - x)
		}
		before := x
		if x += int64(c.kern + c.advance); wraps && style.overflows(x) && i > from && c.canOverflow() {
			l.next = f.lastBreak(from, i, before, style)
			l.to = l.next
			x = before - widthOf(chars[l.to:i])
			break
		}
	}
	for ; wraps && l.to > from && isSpace(chars[l.to-1].r); l.to-- {
		x -= widthOf(chars[l.to-1 : l.to])
	}
	if l.to > from && chars[l.to-1].r == softHyphen {
		c := &chars[l.to-1]
		c.glyph = f.glyph('-')
		c.advance = c.glyph.advance
		x += int64(c.advance)
	}
	l.width = pixel(x)
	return l
}

func (s *Style) overflows(x int64) bool { return float64(pixel(x))*s.scale() > s.Wrap }

// canOverflow reports whether a char that passes the end of a line goes to the next.
func (c *char) canOverflow() bool {
	return c.kern+c.advance > 0 && !isSpace(c.r) && (c.set == nil || !c.set.Joined)
}

func widthOf(chars []char) (x int64) {
	for i := range chars {
		x += int64(chars[i].kern + chars[i].advance)
	}
	return x
}

// lastBreak returns the char that starts the next line, given the first that does
// not fit on this one and the width of those before it.
func (f *Font) lastBreak(from, overflow int, x int64, style *Style) int {
	chars := f.layout.chars
	for from < overflow && isSpace(chars[from].r) {
		from++ // an indent is no line
	}
	for i := overflow; i > from; i-- {
		if chars[i-1].r != softHyphen || !style.overflows(x+int64(f.glyph('-').advance)) {
			if c := &chars[i]; !isSpace(c.r) && (c.set != nil && c.set.Break || c.set == nil && breaksBefore(chars[from:i+1])) {
				return i
			}
		}
		x -= widthOf(chars[i-1 : i])
	}
	for overflow > from+1 && chars[overflow-1].r == softHyphen {
		overflow-- // its hyphen has no room
	}
	return overflow
}

func isSpace(r rune) bool {
	const ideographic = '\u3000'
	return r == ' ' || r == '\t' || r == '\r' || r == zeroWidthSpace || r == ideographic
}
