//go:build !linux

package window

import "github.com/hajimehoshi/ebiten/v2"

// isJoystick is always true, since these systems list only game controllers.
func (ebitenPads) isJoystick(ebiten.GamepadID) bool { return true }
