package input

import "fmt"

// Binding is the button that a key stands for, and whose it is.
type Binding struct {
	Button Button
	Player uint8
}

// Bindings maps keys to buttons. The zero value binds nothing. A change takes
// effect at a key's next press: a key that is down releases what it pressed.
type Bindings struct{ byKey [256]Binding }

// Reset restores the default keys, which the [Button] constants list.
func (b *Bindings) Reset() {
	b.byKey = [256]Binding{
		KeyArrowUp: {Button: Up}, KeyW: {Button: Up},
		KeyArrowDown: {Button: Down}, KeyS: {Button: Down},
		KeyArrowLeft: {Button: Left}, KeyA: {Button: Left},
		KeyArrowRight: {Button: Right}, KeyD: {Button: Right},
		KeyEnter: {Button: OK}, KeyNumpadEnter: {Button: OK}, KeySpace: {Button: OK}, KeyZ: {Button: OK},
		KeyEscape: {Button: Back}, KeyBackspace: {Button: Back},
		KeyF1: {Button: Options}, KeyP: {Button: Pause},
		KeyX: {Button: Action}, KeyC: {Button: Special},
		KeyQ: {Button: LeftBumper}, KeyE: {Button: RightBumper},
	}
}

// Bind makes key stand for a button, in place of whatever it stood for. A
// button may have any number of keys.
func (b *Bindings) Bind(key Key, to Binding) error {
	switch {
	case keyNames[key] == "":
		return fmt.Errorf("input: key is %v; it must be one of the Key constants", key)
	case !to.Button.valid():
		return fmt.Errorf("input: Binding.Button is %v; it must be from %v to %v", to.Button, Up, buttonCount-1)
	case to.Player >= MaxPlayers:
		return fmt.Errorf("input: Binding.Player is %d; it must be from 0 to %d", to.Player, MaxPlayers-1)
	}
	b.byKey[key] = to
	return nil
}

// Unbind makes key stand for no button. It still gives key events.
func (b *Bindings) Unbind(key Key) { b.byKey[key] = Binding{} }

// Lookup returns what key stands for; the Button is zero if it is unbound.
func (b *Bindings) Lookup(key Key) Binding { return b.byKey[key] }

// AppendKeys appends the keys that stand for a binding, in the order of their
// numbers, to keys.
func (b *Bindings) AppendKeys(keys []Key, of Binding) []Key {
	for key, binding := range &b.byKey {
		if binding == of && of.Button != 0 {
			keys = append(keys, Key(key))
		}
	}
	return keys
}
