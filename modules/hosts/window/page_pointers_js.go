package window

import (
	"syscall/js"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/web"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func (p *webPage) watchPointers() {
	p.intercept(p.placeMouse, "mousedown", "mouseup", "mousemove")
	p.intercept(p.turnWheel, "wheel")
	listen(p.canvas, p.touch, "touchstart", "touchmove", "touchend", "touchcancel")
}

func (p *webPage) onCanvas(event js.Value) bool { return event.Get("target").Equal(p.canvas) }

// corner returns where the canvas is. Ebitengine takes it to be at (0, 0), but a
// page moves it clear of a phone's notch.
func (p *webPage) corner() geom.Vec {
	box := p.canvas.Call("getBoundingClientRect")
	return geom.V(box.Get("left").Float(), box.Get("top").Float())
}

func clientPos(pointer js.Value) geom.Vec {
	return geom.V(pointer.Get("clientX").Float(), pointer.Get("clientY").Float())
}

func (p *webPage) placeMouse(event js.Value) {
	if corner := p.corner(); corner != (geom.Vec{}) && p.onCanvas(event) {
		pos := clientPos(event).Sub(corner)
		p.override(event, "clientX", pos.X)
		p.override(event, "clientY", pos.Y)
	}
}

// override changes what later listeners read in a property of an event.
func (p *webPage) override(event js.Value, property string, value any) {
	p.window.Get("Object").Call("defineProperty", event, property, map[string]any{"value": value})
}

func (p *webPage) turnWheel(event js.Value) {
	if p.onCanvas(event) {
		// Firefox counts in lines only for a page that reads the mode first.
		mode := event.Get("deltaMode").Int()
		p.turning = p.turning.Sub(geom.V(web.Notches(event.Get("deltaX").Float(), mode), web.Notches(event.Get("deltaY").Float(), mode)))
	}
}

// wheel returns the notches of this tick, where Ebitengine would give pixels.
func (p *webPage) wheel() geom.Vec { return p.turned }

func (p *webPage) touch(event js.Value) {
	if p.sending {
		return
	}
	list, corner := event.Get("targetTouches"), p.corner()
	down := make([]input.Touch, list.Length())
	for i := range down {
		down[i] = input.Touch{ID: list.Index(i).Get("identifier").Int(), Pos: clientPos(list.Index(i)).Sub(corner)}
	}
	p.fingers.Report(down)
	p.sendTouches()
}

// sendTouches tells Ebitengine which fingers its next frame is to see. It keeps
// only the list of the last touch event, and does not listen for touchcancel.
func (p *webPage) sendTouches() {
	list := p.window.Get("Array").New()
	list.Set("item", list.Get("at"))
	for _, t := range p.fingers.Next() {
		list.Call("push", map[string]any{"identifier": t.ID, "clientX": t.Pos.X, "clientY": t.Pos.Y})
	}
	event := p.window.Get("Event").New("touchmove")
	event.Set("targetTouches", list)
	p.sending = true
	p.canvas.Call("dispatchEvent", event)
	p.sending = false
}
