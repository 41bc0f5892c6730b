package window

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
)

// watchGestures hears every event that a browser may count as the visitor's
// consent to sound or to full screen. A key that repeats is among them.
func (p *webPage) watchGestures() {
	p.intercept(func(js.Value) { p.useGesture() }, "keydown", "keyup", "mousedown", "mouseup", "touchend")
	// A page hears nothing else of a pad's first press.
	listen(p.window, func(js.Value) { p.useGesture() }, "gamepadconnected")
}

// useGesture does what has been waiting for a gesture, if one counts just now.
func (p *webPage) useGesture() {
	if p.activation.Truthy() && !p.activation.Get("isActive").Bool() {
		return
	}
	if p.atGesture != nil {
		p.atGesture()
	}
	if p.wantFullscreen {
		p.wantFullscreen = false
		// Ebitengine would take only the canvas, and leave out the page's margins
		// and the element through which text is typed.
		p.document.Get("documentElement").Call("requestFullscreen")
	}
}

// setFullscreen goes full screen at once if a gesture has just been made, and
// otherwise at the next. An iPhone and some frames never allow it.
func setFullscreen(on bool) {
	p := thePage()
	p.wantFullscreen = on && !ebiten.IsFullscreen() && p.document.Get("fullscreenEnabled").Truthy()
	if !on {
		ebiten.SetFullscreen(false)
	} else if p.activation.Truthy() {
		p.useGesture()
	}
}
