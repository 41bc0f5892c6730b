package window

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// keyTable holds our key for each of Ebitengine's, or zero where we have none.
type keyTable [ebiten.KeyMax + 1]input.Key

// newKeyTable pairs keys by name: both sides use those of the W3C's key codes.
func newKeyTable() (table keyTable) {
	for key := range ebiten.KeyMax + 1 {
		if ours, err := input.ParseKey(strings.TrimPrefix(key.String(), "Digit")); err == nil {
			table[key] = ours
		}
	}
	return table
}

// padButtons is indexed by ebiten.StandardGamepadButton, and never written.
var padButtons = [...]input.Button{
	ebiten.StandardGamepadButtonLeftTop:          input.Up,
	ebiten.StandardGamepadButtonLeftBottom:       input.Down,
	ebiten.StandardGamepadButtonLeftLeft:         input.Left,
	ebiten.StandardGamepadButtonLeftRight:        input.Right,
	ebiten.StandardGamepadButtonRightBottom:      input.OK,
	ebiten.StandardGamepadButtonRightRight:       input.Back,
	ebiten.StandardGamepadButtonRightLeft:        input.Action,
	ebiten.StandardGamepadButtonRightTop:         input.Special,
	ebiten.StandardGamepadButtonCenterLeft:       input.Options,
	ebiten.StandardGamepadButtonCenterRight:      input.Pause,
	ebiten.StandardGamepadButtonFrontTopLeft:     input.LeftBumper,
	ebiten.StandardGamepadButtonFrontTopRight:    input.RightBumper,
	ebiten.StandardGamepadButtonFrontBottomLeft:  input.LeftTrigger,
	ebiten.StandardGamepadButtonFrontBottomRight: input.RightTrigger,
	ebiten.StandardGamepadButtonLeftStick:        input.LeftThumb,
	ebiten.StandardGamepadButtonRightStick:       input.RightThumb,
}

// mouseButtons is indexed by input.MouseButton, and never written.
var mouseButtons = [...]ebiten.MouseButton{
	input.MouseLeft:   ebiten.MouseButtonLeft,
	input.MouseRight:  ebiten.MouseButtonRight,
	input.MouseMiddle: ebiten.MouseButtonMiddle,
}
