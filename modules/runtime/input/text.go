package input

import (
	"unicode"
	"unicode/utf8"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

type textEntry struct {
	on          bool
	place       geom.Rect
	composition string
	caret       int
}

// StartText turns text entry on, or moves its caret, for a game's Env.StartText.
// Keys that type or erase then press no buttons.
func (m *Manager) StartText(caret geom.Rect) { m.text.on, m.text.place = true, caret }

// StopText turns text entry off, and drops any composition.
func (m *Manager) StopText() {
	m.Compose("", 0)
	m.text = textEntry{}
}

// TextEntry reports whether the game wants text, and where its caret is in the
// game's pixels. While it does, a host runs the input method beside that place
// and shows a phone's keyboard.
func (m *Manager) TextEntry() (caret geom.Rect, on bool) { return m.text.place, m.text.on }

// Type reports a typed character, whether or not text entry is on. Control
// characters are dropped: Enter, Tab and Backspace are keys.
func (m *Manager) Type(r rune) {
	if utf8.ValidRune(r) && !unicode.IsControl(r) {
		m.queue = append(m.queue, Event{Kind: KindText, Rune: r})
	}
}

// Compose reports the unfinished text of an input method, and the position of its caret
// in that text, in bytes. It is ignored while text entry is off.
func (m *Manager) Compose(text string, caret int) {
	caret = min(max(caret, 0), len(text))
	for caret > 0 && caret < len(text) && !utf8.RuneStart(text[caret]) {
		caret--
	}
	if t := &m.text; t.on && (t.composition != text || t.caret != caret) {
		t.composition, t.caret = text, caret
		m.queue = append(m.queue, Event{Kind: KindCompose, Text: text, Caret: caret})
	}
}

// EndText reports that the player has closed the on-screen keyboard.
func (m *Manager) EndText() {
	if m.text.on {
		m.StopText()
		m.queue = append(m.queue, Event{Kind: KindTextEnd})
	}
}
