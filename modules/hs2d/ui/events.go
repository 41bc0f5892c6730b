package ui

import "github.com/hosanna-go/hosanna/modules/runtime/input"

func (u *UI) handle(e *input.Event) {
	if e.Kind != input.KindButton {
		u.cause = *e
	}
	switch e.Kind {
	case input.KindKey:
		u.handleKey(e)
	case input.KindButton:
		// A click may be bound to a button as well, and must not count twice.
		if !e.Release && (!u.cause.Clicked() || u.cause.Pointer != input.MousePointer || u.env.ReplaysVersion1()) {
			u.handleButton(e)
		}
	case input.KindText:
		if u.editor.on {
			u.run(action{verb: edit, target: u.focus.node, event: *e})
		}
	case input.KindTextEnd:
		u.stopEditing()
	case input.KindWheel:
		u.turnWheel(e.Value.Y)
	case input.KindPointerMove:
		if e.Moved() {
			u.movePointer(e.Pointer, u.fromScreen(e.Pos))
		}
	case input.KindPointerButton:
		if e.Clicked() {
			u.pressPointer(e.Pointer, u.fromScreen(e.Pos))
		} else if e.Mouse == input.MouseLeft && u.grip.on && u.grip.pointer == e.Pointer {
			u.liftPointer(u.fromScreen(e.Pos))
		}
	}
}

func (u *UI) handleKey(e *input.Event) {
	u.editor.noteModifier(e)
	n := u.focused()
	switch {
	case n == nil || e.Release:
	case e.Key == input.KeyTab && !u.env.ReplaysVersion1(): // whose menus had no Tab
		u.cue(u.setFocus(u.following(1-2*int(one(u.editor.shift()))), true), CueMove)
	case u.editor.on:
		u.run(action{verb: edit, target: u.focus.node, event: *e})
	case n.kind == kindList:
		page, by := max(1, int(n.size[down]/n.amount)), 0
		switch e.Key {
		case input.KeyPageUp:
			by = -page
		case input.KeyPageDown:
			by = page
		case input.KeyHome:
			by = -n.selected
		case input.KeyEnd:
			by = n.count - 1 - n.selected
		default:
			return
		}
		u.run(action{verb: step, target: u.focus.node, by: by})
	}
}

func (u *UI) handleButton(e *input.Event) {
	n, b := u.focused(), e.Button
	switch {
	case u.editor.on && b != input.Up && b != input.Down:
		if !e.Held && (b == input.OK || b == input.Back) {
			u.run(action{verb: edit, target: u.focus.node, event: *e})
		}
	case n != nil && b >= input.Up && b <= input.Right:
		u.stopEditing()
		u.steer(b)
	case e.Held:
	case n != nil && b == input.OK && n.kind != kindScroll:
		u.reveal = true
		u.run(action{verb: accept, target: u.focus.node})
	default:
		u.run(action{verb: press, target: u.layers, event: *e})
	}
}
