//go:build hosanna_dev

package debug

import (
	"fmt"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Keys names the keys of the dev shortcuts. A zero field leaves its shortcut
// without a key. The game gets no key events from these keys. The overlay is
// not here, because it is on a button: rebind input.Options.
type Keys struct {
	Graph      input.Key // F2 at first
	Pause      input.Key // F6
	Step       input.Key // F7; it repeats while held
	SlowMotion input.Key // F8
	// Rewind is F4. On a host that cannot rewind, the game gets this key as usual.
	Rewind input.Key
}

// Keys returns the keys in use.
//
//hosanna:release
func (t *Tools) Keys() Keys {
	if t == nil || t.keys == nil {
		return Keys{Graph: input.KeyF2, Pause: input.KeyF6, Step: input.KeyF7, SlowMotion: input.KeyF8, Rewind: input.KeyF4}
	}
	return *t.keys
}

// SetKeys moves the shortcuts, for a game that wants the function keys itself.
//
//hosanna:release
func (t *Tools) SetKeys(keys Keys) error {
	all := []input.Key{keys.Graph, keys.Pause, keys.Step, keys.SlowMotion, keys.Rewind}
	for i, key := range all {
		if key != 0 && slices.Contains(all[:i], key) {
			return fmt.Errorf("debug: Keys has %v twice; each shortcut must have its own key, or none", key)
		}
	}
	if t != nil {
		t.keys = &keys
	}
	return nil
}

// shortcut acts on e and reports whether it came from a shortcut's key.
func (t *Tools) shortcut(e *input.Event) bool {
	if e.Kind != input.KindKey || e.Key == 0 {
		return false
	}
	pressed := e.KeyPressed(e.Key)
	switch keys := t.Keys(); e.Key {
	case keys.Graph:
		t.graph = t.graph != pressed
		return variant.Telemetry
	case keys.Pause:
		if pressed {
			t.clock.paused, t.clock.step = !t.clock.paused, false
		}
	case keys.Step:
		t.clock.stepHeld = !e.Release
		if pressed {
			t.clock.paused, t.clock.step, t.clock.repeatIn = true, true, repeatDelay
		}
	case keys.SlowMotion:
		if pressed {
			t.clock.slower()
		}
	case keys.Rewind:
		if t.scrubber.Timeline == nil {
			return false
		}
		t.clock.backHeld = !e.Release
		if pressed {
			t.clock.back, t.clock.repeatIn = true, repeatDelay
		}
	default:
		return false
	}
	return true
}
