package gametest

import (
	"image"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/letterbox"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/touch/touchdraw"
)

// The fingers of TapAt and PressControl have these IDs. A button's has the
// button's number taken from controlFinger.
const (
	tapFinger     = -1
	controlFinger = -2
)

// Resize gives the virtual display another size, as when a window is dragged or a
// phone is turned. SetDisplay also takes a density and a safe area.
func (g *Game) Resize(width, height int) {
	g.SetDisplay(session.Display{Size: image.Pt(width, height)})
}

// Touch puts a finger down, or moves it, at a position in the display's pixels. It
// stays down until Lift. Number the fingers from 0.
func (g *Game) Touch(finger int, pos geom.Vec) {
	if i := slices.IndexFunc(g.touches, func(t input.Touch) bool { return t.ID == finger }); i >= 0 {
		g.touches[i].Pos = pos
	} else {
		g.touches = append(g.touches, input.Touch{ID: finger, Pos: pos})
	}
	g.SetTouches(g.touches)
}

// Lift takes a finger off the display.
func (g *Game) Lift(finger int) {
	g.touches = slices.DeleteFunc(g.touches, func(t input.Touch) bool { return t.ID == finger })
	g.SetTouches(g.touches)
}

// TapAt plays one frame with a finger on a point of the game, in the game's pixels.
func (g *Game) TapAt(pos geom.Vec) {
	g.t.Helper()
	g.Touch(tapFinger, g.Placement().ToDisplay(pos))
	g.Run(1)
	g.Lift(tapFinger)
}

// PressControl holds the on-screen touch controls for some buttons, from the next
// frame until ReleaseControl. Direction buttons tilt the stick. The controls appear
// only after the first touch, so call TapAt first.
func (g *Game) PressControl(buttons ...input.Button) {
	g.t.Helper()
	if !g.Runtime().Env().Window.TouchPanel().Shown() {
		g.t.Fatalf("gametest: no touch controls are shown; the game must set them, and the screen must have been touched")
	}
	for _, b := range buttons {
		if !slices.Contains(g.controls, b) {
			g.controls = append(g.controls, b)
		}
		g.moveThumb(b)
	}
}

// ReleaseControl undoes PressControl, from the next frame.
func (g *Game) ReleaseControl(buttons ...input.Button) {
	g.t.Helper()
	for _, b := range buttons {
		g.controls = slices.DeleteFunc(g.controls, func(held input.Button) bool { return held == b })
		g.moveThumb(b)
	}
}

// moveThumb puts the finger that works b amid all that it is to hold, or lifts it.
func (g *Game) moveThumb(b input.Button) {
	g.t.Helper()
	panel := g.Runtime().Env().Window.TouchPanel()
	fingerOf := func(b input.Button) int {
		if panel.OnStick(b) {
			return controlFinger
		}
		return controlFinger - int(b)
	}
	sum, count := geom.Vec{}, 0.0
	for _, held := range g.controls {
		if pos, ok := panel.Find(held); !ok {
			g.t.Fatalf("gametest: no touch control presses %v", held)
		} else if fingerOf(held) == fingerOf(b) {
			sum, count = sum.Add(pos), count+1
		}
	}
	if count == 0 {
		g.Lift(fingerOf(b))
	} else {
		g.Touch(fingerOf(b), sum.Scale(1/count))
	}
}

// Screenshot returns the whole display: the last frame in its place, the bars
// around it and the touch controls.
func (g *Game) Screenshot() (*image.RGBA, error) {
	screen, err := letterbox.Draw(g.Picture(), g.Display().Size, g.Placement().Rect)
	if err != nil {
		return nil, err
	}
	new(touchdraw.Painter).Draw(screen, g.Runtime().Env().Window.TouchPanel())
	return screen.RGBA(), nil
}
