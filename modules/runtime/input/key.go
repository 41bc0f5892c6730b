package input

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Key is a physical key, named after its cap on a US keyboard: KeyW is above
// KeyS in any layout. Its number is the key's USB HID usage. The zero Key is none.
type Key uint8

// Letters, digits and the keys around them.
const (
	KeyA Key = iota + 0x04
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	Key0
	KeyEnter
	KeyEscape
	KeyBackspace
	KeyTab
	KeySpace
	KeyMinus
	KeyEqual
	KeyBracketLeft
	KeyBracketRight
	KeyBackslash
)

// Punctuation, function keys, navigation and the number pad.
const (
	KeySemicolon Key = iota + 0x33
	KeyQuote
	KeyBackquote
	KeyComma
	KeyPeriod
	KeySlash
	KeyCapsLock
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyPrintScreen
	KeyScrollLock
	KeyPause
	KeyInsert
	KeyHome
	KeyPageUp
	KeyDelete
	KeyEnd
	KeyPageDown
	KeyArrowRight
	KeyArrowLeft
	KeyArrowDown
	KeyArrowUp
	KeyNumLock
	KeyNumpadDivide
	KeyNumpadMultiply
	KeyNumpadSubtract
	KeyNumpadAdd
	KeyNumpadEnter
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyNumpad0
	KeyNumpadDecimal
	KeyIntlBackslash
	KeyContextMenu
)

// Modifiers.
const (
	KeyControlLeft Key = iota + 0xe0
	KeyShiftLeft
	KeyAltLeft
	KeyMetaLeft
	KeyControlRight
	KeyShiftRight
	KeyAltRight
	KeyMetaRight
)

// keyNames is indexed by Key, and never written.
var keyNames = [256]string{
	KeyA: "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R", "S",
	"T", "U", "V", "W", "X", "Y", "Z", "1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "Enter",
	"Escape", "Backspace", "Tab", "Space", "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash",
	KeySemicolon: "Semicolon", "Quote", "Backquote", "Comma", "Period", "Slash", "CapsLock", "F1", "F2",
	"F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "PrintScreen", "ScrollLock", "Pause",
	"Insert", "Home", "PageUp", "Delete", "End", "PageDown", "ArrowRight", "ArrowLeft", "ArrowDown",
	"ArrowUp", "NumLock", "NumpadDivide", "NumpadMultiply", "NumpadSubtract", "NumpadAdd",
	"NumpadEnter", "Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7",
	"Numpad8", "Numpad9", "Numpad0", "NumpadDecimal", "IntlBackslash", "ContextMenu",
	KeyControlLeft: "ControlLeft", "ShiftLeft", "AltLeft", "MetaLeft", "ControlRight", "ShiftRight",
	"AltRight", "MetaRight",
}

// String returns the key's name without the Key prefix, such as "ArrowUp".
func (k Key) String() string {
	if keyNames[k] == "" {
		return "Key(" + strconv.Itoa(int(k)) + ")"
	}
	return keyNames[k]
}

// Label returns the key's name for a player to read, such as "Arrow Up".
func (k Key) Label() string { return label(k) }

func (k Key) slot() int {
	if keyNames[k] == "" {
		return noSlot
	}
	return int(k)
}

// edits reports whether the key types or erases a character.
func (k Key) edits() bool {
	switch k {
	case KeyEnter, KeyNumpadEnter, KeyEscape, KeyTab:
		return false
	}
	return k >= KeyA && k <= KeySlash || k == KeyDelete || k >= KeyNumpadDivide && k <= KeyIntlBackslash
}

// ParseKey returns the key that String gives this name to, in any letter case.
func ParseKey(name string) (Key, error) {
	i := slices.IndexFunc(keyNames[:], func(known string) bool { return known != "" && strings.EqualFold(known, name) })
	if i < 0 {
		return 0, fmt.Errorf("input: no key is named %q; names look like A, 7, F1, Space and ArrowUp", name)
	}
	return Key(i), nil
}
