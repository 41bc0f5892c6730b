package runtime

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// bindingsName is the name in [Env.Store] under which bindings are saved.
const bindingsName = "bindings"

// What a host's input may be able to do, as an *input.Manager is.
type (
	inputConfigurer interface{ Configure(input.Config) error }
	rumbler         interface{ Rumble(int, input.Rumble) }
	textEnterer     interface {
		StartText(geom.Rect)
		StopText()
		TextEntry() (caret geom.Rect, on bool)
	}
)

// devices is the host's input, by what it can do. Any field may be nil.
type devices struct {
	configurer inputConfigurer
	rumbler    rumbler
	text       textEnterer
}

func (e *Env) connectInput(in InputManager) {
	e.devices.configurer, _ = in.(inputConfigurer)
	e.devices.rumbler, _ = in.(rumbler)
	e.devices.text, _ = in.(textEnterer)
	if bound, ok := in.(interface{ Bindings() *input.Bindings }); ok {
		e.Bindings = bound.Bindings()
	} else {
		e.Bindings = new(input.Bindings)
		e.Bindings.Reset()
	}
}

// ConfigureInput sets the sticks' dead zone and the times of repeats, as
// [input.Manager.Configure] does. It fails on a host whose input has no such method.
func (e *Env) ConfigureInput(c input.Config) error {
	if e.devices.configurer == nil {
		return fmt.Errorf("runtime: Options.Input is %T, which has no Configure method", e.runtime.input)
	}
	return e.devices.configurer.Configure(c)
}

// StartText turns text entry on. caret is the rectangle of the text cursor, in the
// game's pixels; call StartText again when it moves. While entry is on, a phone shows
// its keyboard, an input method opens beside the caret, and keys that type or erase do
// not press their buttons: W types a letter and is not Up, but Enter is still OK.
//
// In an hs2d.Game, text entry belongs to the scene that started it. It is off while that
// scene is covered, and ends when the scene exits.
func (e *Env) StartText(caret geom.Rect) {
	if e.devices.text != nil && !e.Silent() {
		e.devices.text.StartText(caret)
	}
}

// StopText turns text entry off, and drops what an input method was composing.
func (e *Env) StopText() {
	if e.devices.text != nil && !e.Silent() {
		e.devices.text.StopText()
	}
}

// TextEntry reports whether text entry is on, and the caret that StartText was given.
// The answer is not recorded, so gameplay should keep its own flag.
func (e *Env) TextEntry() (caret geom.Rect, on bool) {
	if e.devices.text == nil {
		return geom.Rect{}, false
	}
	return e.devices.text.TextEntry()
}

// Rumble vibrates the pads of a player, or of every player for [input.AnyPlayer]. It
// replaces any rumble in progress. It does nothing for a pad without motors, or in a
// replay. The error says which value is out of range.
func (e *Env) Rumble(player int, r input.Rumble) error {
	err := r.Check(player)
	if err == nil && e.devices.rumbler != nil && e.runtime.saves.live() && !e.Silent() {
		e.devices.rumbler.Rumble(player, r)
	}
	return err
}

// SaveBindings saves Bindings in Store under the name "bindings", as the text of
// [input.Bindings.MarshalText].
func (e *Env) SaveBindings() error {
	text, err := e.Bindings.MarshalText()
	if err != nil {
		return err
	}
	return e.Store.Save(bindingsName, text)
}

// LoadBindings loads what SaveBindings saved, and does nothing if there is no such save.
// Call it after the game has defined its actions. The bindings are usable even after an
// error, so report it and carry on; see [input.Bindings.UnmarshalText].
func (e *Env) LoadBindings() error {
	text, err := e.Store.Load(bindingsName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return e.Bindings.UnmarshalText(text)
}
