package ui

import (
	"cmp"
	"math"
	"unicode"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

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
		if keyboard.open = u.cause.Kind == input.KindPadButton; !keyboard.open {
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
	shown := u.scratch.formatted[:0]
	shown = append(shown, *s...)
	if composed, caret := u.env.Input.Composition(); editing {
		shown = append(append(shown[:ed.caret], composed...), (*s)[ed.caret:]...)
		ed.composed, ed.composedCaret = len(composed), caret
	}
	u.scratch.formatted = shown
	n.value, _ = u.say(view(shown), false)
	state := n.state
	u.padKeyboard(label, &keyboard, s, limit)
	u.states[state].keyboard, u.latest = keyboard, at
	return u.cue(*s != before, CueChange)
}

// Entered reports whether the player has just confirmed the most recently declared text
// field, with Enter or the on-screen keyboard's Done key.
func (u *UI) Entered() bool { return u.editor.entered }

// padKeyboard lets a pad add to the end of *s.
func (u *UI) padKeyboard(title string, k *keyboard, s *string, limit int) {
	t, end := u.Theme, editor{caret: len(*s), anchor: len(*s)}
	u.Modal(title, &k.open, func() {
		u.Color(t.Accent).Labelf("%s_", *s)
		u.Grid(10, func() {
			for i, r := range t.Keyboard {
				if k.lower {
					r = unicode.ToLower(r)
				}
				if u.ID(i).Button(string(r)) {
					end.replace(s, string(r), limit)
				}
			}
		})
		u.Row(func() {
			if t.KeyNames.Case != "" && (u.Button(t.KeyNames.Case) || u.Pressed(input.Special)) {
				k.lower = !k.lower
			}
			if u.Button(t.KeyNames.Space) {
				end.replace(s, " ", limit)
			}
			if u.Button(t.KeyNames.Erase) || u.Pressed(input.Action) {
				end.anchor = previous(*s, end.caret)
				end.replace(s, "", limit)
			}
			if u.Button(t.KeyNames.Done) || u.Pressed(input.Pause) {
				k.open, u.editor.entered = false, true
			}
		})
	})
}

// keyboard is the state of a text field's keyboard for pads.
type keyboard struct{ open, lower bool }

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
