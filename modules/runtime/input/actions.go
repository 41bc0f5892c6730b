package input

import (
	"fmt"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Define names a button, usually an action from [Custom] on, and adds its
// default controls for the keyboard's player and for every pad. The controls
// keep their other buttons, so menus still work. Saved bindings go by the name.
func (b *Bindings) Define(button Button, name string, controls ...Control) error {
	if err := check(KeyA, Binding{Button: button}); err != nil {
		return err
	}
	for _, c := range controls {
		if err := check(c, Binding{Button: button}); err != nil {
			return err
		}
	}
	if strings.TrimSpace(name) == "" || strings.ContainsAny(name, commentSigns) || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("input: the name is %q; it must be one line of text, with no # or ; in it", name)
	}
	if other := b.named(name); other != 0 && other != button {
		return fmt.Errorf("input: the name %q is taken by %v; each button must have its own", name, other)
	}
	b.names[button] = name
	defaults := b.defaultLayout()
	for _, c := range controls {
		b.addDefault(c.slot(), button)
		defaults.addDefault(c.slot(), button)
	}
	b.defaults = &defaults
	return nil
}

func (l *layout) addDefault(slot int, button Button) {
	for column, own := range l.ownPad {
		if column == 0 || own && slot >= firstPadSlot {
			l.table[slot][column] |= 1 << button
		}
	}
}

// Name returns the name that Define gave a button, or else its String.
func (b *Bindings) Name(button Button) string {
	if name := element(b.names[:], int(button)); name != "" {
		return name
	}
	return button.String()
}

// named returns the button of a name, or zero.
func (b *Bindings) named(name string) Button {
	for button := Up; button <= LastButton; button++ {
		if sameName(b.Name(button), name) {
			return button
		}
	}
	return 0
}

// AppendControls appends the controls that stand for a binding: the keys in the
// order of their numbers, then the mouse's buttons and the pad's.
func (b *Bindings) AppendControls(controls []Control, of Binding) []Control {
	for slot := range slotCount {
		if b.buttons(slot, of.Player).Has(of.Button) {
			controls = append(controls, controlAt(slot))
		}
	}
	return controls
}

// Describe returns the labels of a binding's controls, as in "Z, Space, Pad
// South", or "" if it has none. It allocates, so call it after a change.
func (b *Bindings) Describe(of Binding) string {
	var labels []string
	for _, c := range b.AppendControls(nil, of) {
		labels = append(labels, c.Label())
	}
	return strings.Join(labels, ", ")
}

// Conflict is a control that stands for two bindings at once.
type Conflict struct {
	Control       Control
	First, Second Binding
}

// AppendConflicts appends each pair of bindings that one press would set off,
// among the given buttons or, if none is given, among all. A game passes the
// actions that are in use together, since its Jump may well share a key with OK.
func (b *Bindings) AppendConflicts(conflicts []Conflict, among ...Button) []Conflict {
	wanted := ^Buttons(0)
	if len(among) > 0 {
		wanted = 0
	}
	for _, button := range among {
		wanted = wanted.With(button, true)
	}
	for slot := range slotCount {
		for holder := range uint8(MaxPlayers) {
			if holder == 0 || slot >= firstPadSlot && b.ownPad[holder] {
				conflicts = appendPairs(conflicts, controlAt(slot), b.meaning(controlAt(slot), holder), wanted)
			}
		}
	}
	return conflicts
}

func appendPairs(conflicts []Conflict, c Control, means perPlayer, wanted Buttons) []Conflict {
	for player := range means {
		for means[player] &= wanted; means[player] != 0; {
			first := Binding{Button: Button(bits.TrailingZeros64(uint64(means[player]))), Player: uint8(player)}
			means[player] = means[player].With(first.Button, false)
			for other, rest := range means {
				for second := range (rest & wanted).All() {
					conflicts = append(conflicts, Conflict{Control: c, First: first, Second: Binding{Button: second, Player: uint8(other)}})
				}
			}
		}
	}
	return conflicts
}
