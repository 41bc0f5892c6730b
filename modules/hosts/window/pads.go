package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// padDriver is Ebitengine's functions for gamepads, for which tests have a stand-in.
type padDriver interface {
	appendIDs(ids []ebiten.GamepadID) []ebiten.GamepadID
	standard(id ebiten.GamepadID) bool
	name(id ebiten.GamepadID) string
	pressed(id ebiten.GamepadID, button ebiten.StandardGamepadButton) bool
	axis(id ebiten.GamepadID, axis ebiten.StandardGamepadAxis) float64
	vibrate(id ebiten.GamepadID, options ebiten.VibrateGamepadOptions)

	// These are for a device that has no standard layout.
	isJoystick(id ebiten.GamepadID) bool
	rawCount(id ebiten.GamepadID) int
	rawPressed(id ebiten.GamepadID, button int) bool
	rawAxis(id ebiten.GamepadID, axis int) float64
}

type ebitenPads struct{}

func (ebitenPads) appendIDs(ids []ebiten.GamepadID) []ebiten.GamepadID {
	return ebiten.AppendGamepadIDs(ids)
}

func (ebitenPads) standard(id ebiten.GamepadID) bool {
	return ebiten.IsStandardGamepadLayoutAvailable(id)
}

func (ebitenPads) name(id ebiten.GamepadID) string { return ebiten.GamepadName(id) }

func (ebitenPads) pressed(id ebiten.GamepadID, button ebiten.StandardGamepadButton) bool {
	return ebiten.IsStandardGamepadButtonPressed(id, button)
}

func (ebitenPads) axis(id ebiten.GamepadID, axis ebiten.StandardGamepadAxis) float64 {
	return ebiten.StandardGamepadAxisValue(id, axis)
}

func (ebitenPads) vibrate(id ebiten.GamepadID, options ebiten.VibrateGamepadOptions) {
	ebiten.VibrateGamepad(id, &options)
}

func (ebitenPads) rawCount(id ebiten.GamepadID) int { return ebiten.GamepadButtonCount(id) }

func (ebitenPads) rawPressed(id ebiten.GamepadID, button int) bool {
	return ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(button))
}

func (ebitenPads) rawAxis(id ebiten.GamepadID, axis int) float64 {
	return ebiten.GamepadAxisValue(id, axis)
}

// pads joins the gamepads to a manager.
type pads struct {
	driver  padDriver
	ids     []ebiten.GamepadID
	samples []input.Pad
	raw     []rawPad
}

func (p *pads) poll(m *input.Manager) {
	p.ids = p.driver.appendIDs(p.ids[:0])
	p.forgetRaw()
	if len(p.ids) == 0 && len(p.samples) == 0 {
		return
	}
	p.samples = p.samples[:0]
	for _, id := range p.ids {
		if p.driver.standard(id) {
			p.samples = append(p.samples, p.sample(id))
		} else if pad, ok := p.sampleRaw(id); ok {
			p.samples = append(p.samples, pad)
		}
	}
	// An ID may have passed to another pad, so the manager hears of that first.
	m.SetPads(p.samples)
	for _, r := range m.DrainRumbles() {
		p.driver.vibrate(ebiten.GamepadID(r.ID), ebiten.VibrateGamepadOptions{Duration: r.Duration, StrongMagnitude: r.Strong, WeakMagnitude: r.Weak})
	}
}

func (p *pads) sample(id ebiten.GamepadID) input.Pad {
	pad := input.Pad{ID: int(id), Model: p.driver.name(id)}
	for button, ours := range padButtons {
		pad.Buttons = pad.Buttons.With(ours, p.driver.pressed(id, ebiten.StandardGamepadButton(button)))
	}
	stick := func(across, down ebiten.StandardGamepadAxis) geom.Vec {
		return geom.V(p.driver.axis(id, across), p.driver.axis(id, down))
	}
	pad.Sticks[input.LeftStick] = stick(ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical)
	pad.Sticks[input.RightStick] = stick(ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical)
	return pad
}
