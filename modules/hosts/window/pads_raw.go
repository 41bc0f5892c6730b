package window

import (
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// rawPad is a device of no known layout, such as an arcade stick or an adapter for
// old pads, on which a button has been pressed. Until then it takes no player's slot.
type rawPad struct {
	id     ebiten.GamepadID
	model  string
	joined bool // it is for playing with, and not a mouse or the like
}

// rawButtons is the order in which such devices usually count their buttons, and
// then the cross as a browser counts it. It is never written.
var rawButtons = [...]input.Button{
	input.OK, input.Back, input.Action, input.Special,
	input.LeftBumper, input.RightBumper, input.LeftTrigger, input.RightTrigger,
	input.Options, input.Pause, input.LeftThumb, input.RightThumb,
	input.Up, input.Down, input.Left, input.Right,
}

// rawButton guesses the place of one of a device's buttons, or returns zero. On a
// desktop Ebitengine counts a hat as four more buttons at the end, and does not say
// whether there is one.
func rawButton(i, count int, goos string) input.Button {
	const hatSize, fewestWithAHat = 4, 14
	switch hat := i - (count - hatSize); {
	case goos != "js" && count >= fewestWithAHat && hat >= 0:
		return [hatSize]input.Button{input.Up, input.Right, input.Down, input.Left}[hat]
	case i < len(rawButtons):
		return rawButtons[i]
	}
	return 0
}

// sampleRaw reads a device by its numbers, and reports whether it counts as a pad.
// Only the first two axes are read: others may be triggers, which rest at one end.
func (p *pads) sampleRaw(id ebiten.GamepadID) (pad input.Pad, ok bool) {
	pad = input.Pad{ID: int(id), Model: p.driver.name(id)}
	count := p.driver.rawCount(id)
	for i := range count {
		if b := rawButton(i, count, runtime.GOOS); b != 0 && p.driver.rawPressed(id, i) {
			pad.Buttons = pad.Buttons.With(b, true)
		}
	}
	pad.Sticks[input.LeftStick] = geom.V(p.driver.rawAxis(id, 0), p.driver.rawAxis(id, 1))

	if i := slices.IndexFunc(p.raw, func(known rawPad) bool { return known.id == id }); i >= 0 {
		return pad, p.raw[i].joined
	}
	if pad.Buttons != 0 {
		ok = p.driver.isJoystick(id)
		p.raw = append(p.raw, rawPad{id: id, model: pad.Model, joined: ok})
	}
	return pad, ok
}

// forgetRaw drops the devices that have gone, whose IDs others may take.
func (p *pads) forgetRaw() {
	p.raw = slices.DeleteFunc(p.raw, func(known rawPad) bool {
		return !slices.Contains(p.ids, known.id) || p.driver.name(known.id) != known.model
	})
}
