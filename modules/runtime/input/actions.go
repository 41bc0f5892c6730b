package input

import (
	"fmt"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Define gives a name and default controls to a button, usually one of the game's
// actions from [Custom] on. Keys and mouse buttons are bound for the keyboard's player,
// and pad buttons for every pad. The controls keep their other bindings, so Space can be
// Jump in play and still OK in a menu.
//
// Saved bindings refer to the button by this name. It must be unique, and one line of
// text without # or ;.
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

// AppendControls appends the controls that are bound to a player's button: first keys,
// in numeric order, then mouse buttons, and then pad buttons.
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

// Conflict is a control that is bound to two buttons at once.
type Conflict struct {
	Control       Control
	First, Second Binding
}

// AppendConflicts appends a Conflict for each pair of buttons that share a control. It
// considers only the buttons in among, or all of them if among is empty. Pass the
// actions that are used at the same time, since it does no harm for Jump to share a key
// with the menus' OK.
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
