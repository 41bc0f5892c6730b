package ui

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// Dialogue shows a character's speech in a box at the bottom of the screen, typing it
// out a page at a time. OK or a tap completes the page, and then turns it. After the
// last page, the player picks one of the choices, if there are any.
//
// It returns done once, when the player has finished, with the index of the choice. A
// different text starts again from the beginning. Use Icon for a portrait, and At or
// Place to move the box. Tests find it by its whole text.
func (u *UI) Dialogue(speaker, says string, choices ...string) (choice int, done bool) {
	portrait := u.next.icon
	if u.next.anchor == 0 {
		u.At(Bottom).Wide()
	}
	n := u.add(kindColumn, "")
	said, hash := u.say(says, n.markup)
	_, who := u.say(speaker, false)
	u.stateOf(hash*hashPrime + who + n.key)
	slot := n.state
	s := u.states[slot]
	fresh := !s.begun
	if fresh {
		s.begun, s.since = true, u.now
	}
	u.within(func() {
		if s.asking {
			u.Align(text.Right).Panel("", func() {
				for i, answer := range choices {
					if u.Button(answer) {
						choice, done = i, true
					}
					if i == 0 && !s.offered {
						u.Focus()
					}
				}
			})
			s.offered = true
		}
		u.next.firm = true
		u.Panel("", func() {
			u.Row(func() {
				if portrait != nil {
					u.Image(portrait)
				}
				u.Column(func() {
					if speaker != "" {
						u.Color(u.Theme.Accent).Label(speaker)
					}
					n := u.add(kindSpeech, "")
					n.label, n.value, n.state, s.node = said, said, slot, u.latest
					n.focusable = n.focusable && !s.asking
					if fresh {
						u.Focus()
					}
					done = u.speak(n, &s, says, len(choices) > 0) || done
				})
			})
		})
	})
	if done {
		s = state{key: s.key, node: s.node}
	}
	u.states[slot] = s
	return choice, done
}

// speak types a speech's page, and reports whether the player has passed the last.
func (u *UI) speak(n *node, s *state, says string, hasChoices bool) (done bool) {
	typed := math.MaxInt32
	if speed := u.Theme.TypingSpeed; speed > 0 && !s.skipped {
		typed = int(min((u.now-s.since).Seconds()*speed, math.MaxInt32))
	}
	known, last := s.next > s.page || says == "", s.next >= len(says)
	whole := known && typed >= u.countOf(says[s.page:max(s.page, s.next)], n)
	switch pressed := u.take().chosen(); {
	case pressed && !whole:
		s.skipped = true
	case pressed && !last:
		s.page, s.since, s.skipped, typed, whole = s.next, u.now, false, 0, false
	case whole && last && hasChoices:
		s.asking, u.stale = true, u.stale || !s.asking
	case pressed:
		done = u.cue(true, CueAccept)
	}
	u.stale = u.stale || !known
	n.value.from += int32(s.page)
	n.count, n.amount = typed, one(whole && !s.asking)
	return done
}

func (u *UI) countOf(s string, n *node) int {
	return u.Theme.Font.Count(s, text.Style{Markup: n.label.markup})
}

// findPage counts the lines before a speech's page, and the bytes that are on it.
func (u *UI) findPage(n *node) {
	style, unread := text.Style{Wrap: u.speechWidth(n), Markup: n.label.markup}, len(u.read(n.value))
	rest, more := u.read(n.label), true
	n.selected = 0
	for lines := max(1, u.Theme.DialogueLines); lines > 0 && more; {
		if _, rest, more = u.Theme.Font.CutLine(rest, style); more && len(rest) >= unread {
			n.selected++
		} else {
			lines--
		}
	}
	n.first = unread - len(rest)
}

// speechWidth leaves room for the arrow that asks for a press.
func (u *UI) speechWidth(n *node) float64 { return max(1, n.size[across]-u.Theme.knob()) }
