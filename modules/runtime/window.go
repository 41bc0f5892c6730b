package runtime

import (
	"fmt"
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
)

// Window holds a game's requests to the window or web page that shows it. The host
// applies them after the tick. The getters return what was requested, so they give the
// same answers headless and in a replay.
type Window struct {
	_ struct{} `snapshot:"-"`

	fullscreen bool
	cursor     Cursor
	panel      touch.Panel
	shut       bool // within Env.Silently

	view      geom.Vec    // the input state's, when the screen last followed it
	firstView image.Point // which a zero view stands for
}

// Cursor is how the mouse's cursor looks over the window.
type Cursor uint8

// The cursors.
const (
	CursorArrow Cursor = iota
	CursorHand
	CursorText
	CursorCrosshair
	CursorMove
	CursorNotAllowed
	// CursorHidden is for a game that draws its own.
	CursorHidden
	// CursorCaptured is hidden and held in the window. Its position then has no
	// bounds, so use how far it has moved.
	CursorCaptured
	cursorCount
)

// SetFullscreen fills the display, or goes back to a window. A browser waits for
// the player's next click, touch or key.
func (w *Window) SetFullscreen(on bool) {
	if !w.shut {
		w.fullscreen = on
	}
}

// Fullscreen reports whether full screen was last turned on, by the game or by the
// player. A change by the player also arrives as an input.KindFullscreen event, so it is
// recorded.
func (w *Window) Fullscreen() bool { return w.fullscreen }

// SetCursor changes the cursor.
func (w *Window) SetCursor(c Cursor) error {
	if c >= cursorCount {
		return fmt.Errorf("runtime: the cursor is %d; it must be one of the Cursor constants", c)
	}
	if !w.shut {
		w.cursor = c
	}
	return nil
}

// Cursor returns the cursor, at first [CursorArrow].
func (w *Window) Cursor() Cursor { return w.cursor }

// SetTouchControls gives the game a stick and buttons on a touch screen, in place
// of any that it had; see package touch. With no arguments it removes them.
func (w *Window) SetTouchControls(controls ...touch.Control) error {
	if w.shut {
		return new(touch.Panel).Set(controls...)
	}
	return w.panel.Set(controls...)
}

// TouchPanel returns the touch controls, for a host to operate and draw. The panel's
// state depends on the display and is not recorded, so keep it out of gameplay.
func (w *Window) TouchPanel() *touch.Panel { return &w.panel }
