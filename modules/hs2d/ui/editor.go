package ui

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// editor is the state of the one text field that is being edited.
type editor struct {
	on            bool
	caret, anchor int // offsets in bytes; the selection lies between them
	composed      int // the length of the input method's text, which is shown at the caret
	composedCaret int
	scroll        float64
	since         time.Duration // the caret last moved
	echo          bool          // the key that began the editing has yet to type its character
	entered       bool
	modifiers     uint8
}

const shiftKeys, controlKeys = 0b11, 0b111100

func (ed *editor) noteModifier(e *input.Event) {
	for bit, key := range [...]input.Key{
		input.KeyShiftLeft, input.KeyShiftRight, input.KeyControlLeft, input.KeyControlRight, input.KeyMetaLeft, input.KeyMetaRight,
	} {
		if e.Key == key {
			if ed.modifiers |= 1 << bit; e.Release {
				ed.modifiers &^= 1 << bit
			}
		}
	}
}

func (ed *editor) shift() bool   { return ed.modifiers&shiftKeys != 0 }
func (ed *editor) control() bool { return ed.modifiers&controlKeys != 0 }

func (ed *editor) selection() (from, to int) {
	return min(ed.caret, ed.anchor), max(ed.caret, ed.anchor)
}

func (ed *editor) apply(e *input.Event, s *string, limit int) {
	back, forward := previous, next
	if ed.control() {
		back, forward = previousWord, nextWord
	}
	from, to := ed.selection()
	collapses := from < to && !ed.shift()
	switch {
	case e.Kind == input.KindButton:
		ed.on, ed.entered = false, e.Button == input.OK
	case e.Kind == input.KindText && ed.echo:
		ed.echo = false
	case e.Kind == input.KindText:
		ed.replace(s, string(e.Rune), limit)
	case e.Key == input.KeyBackspace, e.Key == input.KeyDelete:
		if from == to && e.Key == input.KeyBackspace {
			ed.anchor = back(*s, from)
		} else if from == to {
			ed.anchor = forward(*s, from)
		}
		ed.replace(s, "", limit)
	case e.Key == input.KeyA && ed.control():
		ed.anchor, ed.caret = 0, len(*s)
	case e.Key == input.KeyArrowLeft && collapses:
		ed.moveTo(from)
	case e.Key == input.KeyArrowRight && collapses:
		ed.moveTo(to)
	case e.Key == input.KeyArrowLeft:
		ed.moveTo(back(*s, ed.caret))
	case e.Key == input.KeyArrowRight:
		ed.moveTo(forward(*s, ed.caret))
	case e.Key == input.KeyHome:
		ed.moveTo(0)
	case e.Key == input.KeyEnd:
		ed.moveTo(len(*s))
	}
}

func (ed *editor) moveTo(offset int) {
	if ed.caret = offset; !ed.shift() {
		ed.anchor = offset
	}
}

// replace puts a text in place of the selection, unless that makes too long a line.
func (ed *editor) replace(s *string, with string, limit int) {
	from, to := ed.selection()
	if with == "" || utf8.RuneCountInString(*s)-utf8.RuneCountInString((*s)[from:to]) < limit {
		*s = strings.Join([]string{(*s)[:from], with, (*s)[to:]}, "")
		ed.caret, ed.anchor = from+len(with), from+len(with)
	}
}

const joiner = '\u200d'

// splits reports whether the caret may stand at an offset: not within a rune, before
// an accent or a skin tone, or beside a joiner.
func splits(s string, at int) bool {
	if at <= 0 || at >= len(s) {
		return true
	}
	after, _ := utf8.DecodeRuneInString(s[at:])
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	skinTone := after >= 0x1f3fb && after <= 0x1f3ff
	return utf8.RuneStart(s[at]) && !unicode.Is(unicode.M, after) && !skinTone && after != joiner && before != joiner
}

// boundary returns the last place for the caret that is not after an offset.
func boundary(s string, at int) int {
	for at = max(0, min(at, len(s))); !splits(s, at); {
		at--
	}
	return at
}

func previous(s string, at int) int { return boundary(s, at-1) }

func next(s string, at int) int {
	for at++; !splits(s, at); {
		at++
	}
	return min(at, len(s))
}

func previousWord(s string, at int) int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(s[:at], unicode.IsSpace), isWord))
}

func nextWord(s string, at int) int {
	return len(s) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(s[at:], unicode.IsSpace), isWord))
}

func isWord(r rune) bool { return !unicode.IsSpace(r) }
