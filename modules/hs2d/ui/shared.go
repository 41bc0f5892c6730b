package ui

import (
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// sharing is the state of a UI that shares the input with play.
type sharing struct {
	on      bool
	hovered bool // the mouse is the pointer that moved last
	clicked bool // the latest event that is no button was a click that the widgets took
}

// OpenShared is Open for widgets that share the input with play, as a HUD does. In each
// frame, call HandleInputs with nil and then Offer with each event. hs2d.SetWidgets does
// all that for a level.
func (u *UI) OpenShared(env *runtime.Env) {
	u.sharing = sharing{on: true}
	u.open(env)
}

// Offer gives the widgets an event, and reports whether they took it, so that play
// should ignore it. They take a click or a turn of the wheel that is on a widget or a
// panel, and every press while a modal is open or a text field is being edited. At other
// times keys and pads reach only [UI.Pressed]. A release is never taken.
func (u *UI) Offer(e input.Event) (taken bool) {
	s, keyed := &u.sharing, u.keyed()
	switch e.Kind {
	case input.KindButton:
		taken = keyed || s.clicked
	case input.KindKey, input.KindText:
		taken = keyed
	case input.KindPointerButton:
		taken = u.hides(e.Pos)
	case input.KindWheel:
		taken = u.hides(u.env.Input.Pointer(input.MousePointer).Pos)
	case input.KindPointerMove:
		s.hovered = e.Pointer == input.MousePointer
	}
	if taken = taken && !e.Release; e.Kind != input.KindButton {
		s.clicked = taken && e.Kind == input.KindPointerButton
	}
	switch {
	case u.stopped:
	case e.Kind == input.KindButton && !keyed:
		if !taken && e.Pressed(e.Button) {
			u.run(action{verb: press, event: e})
		}
	case taken || e.Release || e.Kind != input.KindKey && e.Kind != input.KindWheel:
		u.handle(&e)
	}
	u.refresh()
	u.syncTextEntry()
	return taken
}

// keyed reports whether keys and pads work the widgets.
func (u *UI) keyed() bool { return !u.sharing.on || u.layers > 0 || u.editor.on }

// showsFocus reports whether node i is drawn as having the focus.
func (u *UI) showsFocus(i int) bool {
	return i == u.focus.node && (u.keyed() || u.grip.onWidget || u.sharing.hovered && u.widgetAt(u.mouse()) == i)
}

// mouse returns where the mouse is, in the widgets' pixels.
func (u *UI) mouse() geom.Vec { return u.fromScreen(u.env.Input.Pointer(input.MousePointer).Pos) }

// hides reports whether a click at a point of the screen is meant for the widgets. A
// click on a disabled one is too.
func (u *UI) hides(point geom.Vec) bool {
	pos := u.fromScreen(point)
	for i := range u.nodes {
		n := &u.nodes[i]
		if (n.kind >= kindButton || n.kind == kindPanel || n.kind == kindList) && n.shown(n.rect()).Contains(pos) {
			return true
		}
	}
	return u.layers > 0
}
