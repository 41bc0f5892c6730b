package ui

import (
	"cmp"
	"math"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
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

func (u *UI) stopEditing() { u.stale, u.editor.on = u.stale || u.editor.on, false }

// TextField edits *s, one line of text, and reports whether the player changed it.
// OK or a tap begins the editing; Enter, Back or moving the focus ends it. A pad
// gets a keyboard on the screen, and a phone shows its own.
func (u *UI) TextField(label string, s *string) (changed bool) {
	n := u.add(kindField, label)
	ed, at, before := &u.editor, u.latest, *s
	a, limit := u.take(), cmp.Or(max(n.limit, 0), 256)
	n.control, ed.entered = u.Theme.ControlWidth, false
	keyboard := u.stateOf(n.key).keyboard
	editing := ed.on && at == u.focus.node && n.key == u.focus.key
	if editing { // the game may have changed the text
		ed.caret, ed.anchor = boundary(*s, ed.caret), boundary(*s, ed.anchor)
	}
	switch a.verb {
	case accept:
		if keyboard = u.cause.Kind == input.KindPadButton; !keyboard {
			ed.on, ed.scroll, ed.anchor, ed.caret = true, 0, len(*s), len(*s)
			ed.echo = u.cause.Kind == input.KindKey && u.cause.Key != input.KeyEnter && u.cause.Key != input.KeyNumpadEnter
		}
	case tap, grab, drag:
		if !editing {
			ed.scroll = 0
		}
		if ed.caret = u.offsetAt(*s, a.at.X-u.Theme.inset()+ed.scroll); !editing || a.verb != drag && !ed.shift() {
			ed.anchor = ed.caret
		}
		ed.on = true
	case edit:
		ed.apply(&a.event, s, limit)
	}
	if a.verb != nothing {
		ed.since, editing = u.now, ed.on
	}
	shown := append(u.scratch.formatted[:0], *s...)
	if composed, caret := u.env.Input.Composition(); editing {
		shown = append(append(shown[:ed.caret], composed...), (*s)[ed.caret:]...)
		ed.composed, ed.composedCaret = len(composed), caret
	}
	u.scratch.formatted = shown
	n.value, _ = u.say(view(shown))
	state := n.state
	u.padKeyboard(label, &keyboard, s, limit)
	u.states[state].keyboard, u.latest = keyboard, at
	return u.cue(*s != before, CueChange)
}

// Entered reports whether the player has just ended the editing of the latest text
// field by Enter, or by the last key of a pad's keyboard.
func (u *UI) Entered() bool { return u.editor.entered }

// padKeyboard lets a pad add to the end of *s.
func (u *UI) padKeyboard(title string, open *bool, s *string, limit int) {
	t, end := u.Theme, editor{caret: len(*s), anchor: len(*s)}
	u.Modal(title, open, func() {
		u.Color(t.Accent).Labelf("%s_", *s)
		u.Grid(10, func() {
			for keys := t.Keyboard; keys != ""; {
				_, size := utf8.DecodeRuneInString(keys)
				if u.Button(keys[:size]) {
					end.replace(s, keys[:size], limit)
				}
				keys = keys[size:]
			}
		})
		u.Grid(3, func() {
			if u.Button(t.KeyNames[0]) {
				end.replace(s, " ", limit)
			}
			if u.Button(t.KeyNames[1]) || u.Pressed(input.Action) {
				end.anchor = previous(*s, end.caret)
				end.replace(s, "", limit)
			}
			if u.Button(t.KeyNames[2]) || u.Pressed(input.Pause) {
				*open, u.editor.entered = false, true
			}
		})
	})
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
	for at = max(0, min(at, len(s))); !splits(s, at); at-- {
	}
	return at
}

func previous(s string, at int) int { return boundary(s, at-1) }

func next(s string, at int) int {
	for at++; !splits(s, at); at++ {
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

func (u *UI) widthOfText(s string) float64 { return u.Theme.Font.Measure(s, text.Style{}).X }

// offsetAt returns the place for the caret that is nearest to x.
func (u *UI) offsetAt(s string, x float64) (at int) {
	for left := 0.0; at < len(s); at = next(s, at) {
		right := u.widthOfText(s[:next(s, at)])
		if x < (left+right)/2 {
			break
		}
		left = right
	}
	return at
}

// caretOf returns where the caret of the field that is being edited is.
func (u *UI) caretOf(n *node) geom.Rect {
	box, line := u.controlOf(n), u.Theme.Font.LineHeight()
	x := u.xOf(n, u.editor.caret+u.editor.composedCaret)
	return geom.XYWH(x, box.Center().Round().Y-math.Floor(line/2), max(1, math.Floor(line/13)), line)
}

// xOf returns where an offset of that field's text is.
func (u *UI) xOf(n *node, offset int) float64 {
	s := u.read(n.value)
	return u.controlOf(n).Min.X + u.Theme.inset() - u.editor.scroll + u.widthOfText(s[:min(offset, len(s))])
}

// placeCaret scrolls the text that is being edited, to keep its caret in view.
func (u *UI) placeCaret() {
	if ed, n := &u.editor, u.focused(); ed.on {
		box := u.controlOf(n).Inset(u.Theme.inset())
		x := u.caretOf(n).Min.X
		ed.scroll = geom.Clamp(ed.scroll+x-geom.Clamp(x, box.Min.X, box.Max.X), 0, max(0, n.value.size.X-box.Size().X))
	}
}

// syncTextEntry tells the host, at the end of a frame's events, whether text is being edited.
func (u *UI) syncTextEntry() {
	if u.editor.echo = false; u.editor.on {
		u.env.StartText(u.toScreen(u.caretOf(u.focused())))
	} else if u.scratch.typing {
		u.env.StopText()
	}
	u.scratch.typing = u.editor.on
}
