package input

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Control is something on a device that can be bound to a [Button]: a [Key], a
// [MouseButton] or a [PadButton]. Controls compare with ==, and putting one in
// this interface allocates nothing.
type Control interface {
	// String returns the name that saved bindings use, such as "ArrowUp".
	String() string
	// Label returns a name in English for a player to read. It allocates.
	Label() string

	slot() int
}

// Every control has a slot in one table: the keys, the mouse and then the pad.
const (
	noSlot         = 0
	firstMouseSlot = 256
	firstPadSlot   = firstMouseSlot + int(mouseButtonCount)
	slotCount      = firstPadSlot + int(padButtonCount)
)

func controlAt(slot int) Control {
	switch {
	case slot >= firstPadSlot:
		return PadButton(slot - firstPadSlot)
	case slot >= firstMouseSlot:
		return MouseButton(slot - firstMouseSlot)
	}
	return Key(slot)
}

// slotOf returns noSlot for nil and for a number that is no control.
func slotOf(c Control) int {
	if c == nil {
		return noSlot
	}
	return c.slot()
}

// parseControl returns the control that String or Label gives this name to, in any letter case.
func parseControl(name string) (Control, error) {
	for slot := range slotCount {
		if c := controlAt(slot); c.slot() != noSlot && (strings.EqualFold(c.String(), name) || strings.Contains(name, " ") && strings.EqualFold(c.Label(), name)) {
			return c, nil
		}
	}
	return nil, fmt.Errorf("no control is named %.60q; names look like A, F1, Space, ArrowUp, MouseLeft and PadSouth", name)
}

// label puts a space before each word of a control's name but the first.
func label(c Control) string {
	var words strings.Builder
	inWord := false
	for _, r := range c.String() {
		if inWord && !unicode.IsLower(r) {
			words.WriteByte(' ')
		}
		words.WriteRune(r)
		inWord = unicode.IsLower(r)
	}
	return words.String()
}

// MouseButton is one of a mouse's buttons.
type MouseButton uint8

// The mouse buttons.
const (
	MouseLeft MouseButton = iota
	MouseRight
	MouseMiddle
	mouseButtonCount
)

// String returns the button's name in this package.
func (b MouseButton) String() string {
	if b.slot() == noSlot {
		return "MouseButton(" + strconv.Itoa(int(b)) + ")"
	}
	return [mouseButtonCount]string{"MouseLeft", "MouseRight", "MouseMiddle"}[b]
}

// Label returns the button's name for a player to read, such as "Mouse Left".
func (b MouseButton) Label() string { return label(b) }

func (b MouseButton) slot() int {
	if b >= mouseButtonCount {
		return noSlot
	}
	return firstMouseSlot + int(b)
}

// PadButton is a position on a pad with the standard layout, whatever is printed on it.
// Each direction of a stick also counts as a button. Zero means no button.
type PadButton uint8

// The buttons of a pad. The first sixteen have the numbers of the standard
// Buttons that they are bound to by default.
const (
	PadUp PadButton = iota + 1 // the d-pad
	PadDown
	PadLeft
	PadRight
	PadSouth // the bottom face button
	PadEast
	PadSelect
	PadStart
	PadWest
	PadNorth
	PadLeftBumper
	PadRightBumper
	PadLeftTrigger
	PadRightTrigger
	PadLeftThumb // the left stick pushed in
	PadRightThumb
	PadLeftStickUp
	PadLeftStickDown
	PadLeftStickLeft
	PadLeftStickRight
	PadRightStickUp
	PadRightStickDown
	PadRightStickLeft
	PadRightStickRight
	padButtonCount
)

// padButtonNames is indexed by PadButton, and never written.
var padButtonNames = [padButtonCount]string{
	PadUp: "PadUp", "PadDown", "PadLeft", "PadRight", "PadSouth", "PadEast", "PadSelect", "PadStart", "PadWest", "PadNorth",
	"PadLeftBumper", "PadRightBumper", "PadLeftTrigger", "PadRightTrigger", "PadLeftThumb", "PadRightThumb",
	"PadLeftStickUp", "PadLeftStickDown", "PadLeftStickLeft", "PadLeftStickRight",
	"PadRightStickUp", "PadRightStickDown", "PadRightStickLeft", "PadRightStickRight",
}

// String returns the button's name in this package.
func (b PadButton) String() string {
	if b.slot() == noSlot {
		return "PadButton(" + strconv.Itoa(int(b)) + ")"
	}
	return padButtonNames[b]
}

// Label returns the button's name for a player to read, such as "Pad South".
func (b PadButton) Label() string { return label(b) }

func (b PadButton) slot() int {
	if b == 0 || b >= padButtonCount {
		return noSlot
	}
	return firstPadSlot + int(b)
}

// Device is the keyboard together with the mouse, or one pad. See [Bindings.Assign].
type Device uint8

// Keyboard is the keyboard and the mouse together.
const Keyboard Device = 0

const deviceCount = 1 + MaxPlayers

// PadDevice returns the pad in slot i, from 0 to MaxPlayers-1. The first pad
// that is plugged in has slot 0. Any other i gives a device that
// [Bindings.Assign] refuses.
func PadDevice(i int) Device {
	if i < 0 || i >= MaxPlayers {
		return deviceCount
	}
	return Device(1 + i)
}
