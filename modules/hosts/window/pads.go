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

// pads joins the gamepads to a manager.
type pads struct {
	driver  padDriver
	ids     []ebiten.GamepadID
	samples []input.Pad
}

func (p *pads) poll(m *input.Manager) {
	p.ids = p.driver.appendIDs(p.ids[:0])
	if len(p.ids) == 0 && len(p.samples) == 0 {
		return
	}
	p.samples = p.samples[:0]
	for _, id := range p.ids {
		// Linux also lists mice, keyboards and whatever else has an axis.
		if p.driver.standard(id) {
			p.samples = append(p.samples, p.sample(id))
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
