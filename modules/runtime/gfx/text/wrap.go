package text

import (
	"strings"
	"unicode"
)

// CutLine splits off the first line that [Font.Draw] makes of s, and reports
// whether another follows. It serves to fill a box page by page, or to reveal a
// text letter by letter without words jumping to the next line.
func (f *Font) CutLine(s string, style Style) (line, rest string, more bool) {
	if !(style.Wrap > 0) {
		return strings.Cut(s, "\n")
	}
	var (
		p         pen
		previous  rune
		inked     int // where the latest rune that is not a space ends
		end, next int // of this line and the next, at the latest place to break
	)
	for i, r := range s {
		if i > 0 && !isSpace(previous) {
			inked = i
		}
		if r == '\n' {
			return s[:inked], s[i+1:], true
		}
		before := p.x
		p.advance(f, r)
		if i > 0 && !isSpace(r) && p.x > before {
			if inked > 0 && breaksBetween(previous, r) {
				end, next = inked, i
			}
			if float64(p.pixel())*style.scale() > style.Wrap {
				if end == 0 {
					end, next = inked, i
				}
				return s[:end], s[next:], true
			}
		}
		previous = r
	}
	return strings.TrimRightFunc(s, isSpace), "", false
}

func isSpace(r rune) bool {
	const zeroWidth, ideographic = '\u200b', '\u3000'
	return r == ' ' || r == '\t' || r == '\r' || r == zeroWidth || r == ideographic
}

// breaksBetween reports whether a line may end between two runes. Chinese and
// Japanese have no spaces, and their punctuation stays with the letter before it.
func breaksBetween(left, right rune) bool {
	return isSpace(left) || left == '-' && unicode.IsLetter(right) ||
		!isASCII(right) && unicode.In(right, unicode.Han, unicode.Hiragana, unicode.Katakana) && !unicode.Is(unicode.Ps, left)
}
