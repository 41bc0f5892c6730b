package web

import "github.com/hosanna-go/hosanna/modules/runtime/input"

// Keystroke is a key going down. Key is zero for one that games do not know,
// such as a media key.
type Keystroke struct {
	Key                input.Key
	Control, Alt, Meta bool
}

// ForBrowser reports whether the browser should act on the keystroke, as it
// would on any other page. It does on F5, F11, F12 and on every shortcut, unless
// the game has bound that function key or the shortcut's modifier.
func (k Keystroke) ForBrowser(b *input.Bindings) bool {
	free := func(key input.Key) bool { return b.Lookup(key).Button == 0 }
	switch k.Key {
	case 0:
		return true
	case input.KeyF5, input.KeyF11, input.KeyF12:
		return free(k.Key)
	case input.KeyAltLeft, input.KeyAltRight: // alone, it would take the focus to a menu
		return false
	}
	return k.Control && free(input.KeyControlLeft) && free(input.KeyControlRight) ||
		k.Alt && free(input.KeyAltLeft) && free(input.KeyAltRight) ||
		k.Meta && free(input.KeyMetaLeft) && free(input.KeyMetaRight)
}
