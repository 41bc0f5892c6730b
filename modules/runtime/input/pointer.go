package input

import (
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Touch is one sample of a finger on the screen.
type Touch struct {
	ID  int      // the same for as long as the finger stays down
	Pos geom.Vec // in the game's pixels
}

type pointerSlot struct {
	Pointer
	touchID int
}

// SetMousePos reports where the mouse is, in the game's pixels.
func (m *Manager) SetMousePos(pos geom.Vec) { m.movePointer(MousePointer, pos, false) }

// PlaceMouse is [Manager.SetMousePos] for a mouse that the player has not moved, as when
// the window opens under it. Menus then keep their focus.
func (m *Manager) PlaceMouse(pos geom.Vec) { m.movePointer(MousePointer, pos, true) }

// SetMouseButton reports that a mouse button is down or up.
func (m *Manager) SetMouseButton(b MouseButton, down bool) {
	if b < mouseButtonCount {
		m.pressPointer(MousePointer, b, down)
	}
}

// Scroll reports a turn of the wheel, in notches.
func (m *Manager) Scroll(by geom.Vec) {
	if by != (geom.Vec{}) {
		m.queue = append(m.queue, Event{Kind: KindWheel, Value: by})
	}
}

// SetTouches reports every finger that is down now. Each keeps its
// Event.Pointer until it is no longer listed.
func (m *Manager) SetTouches(touches []Touch) {
	for i := uint8(1); i < MaxPointers; i++ {
		if !slices.ContainsFunc(touches, m.pointers[i].holds) {
			m.pressPointer(i, MouseLeft, false)
		}
	}
	fingers := m.pointers[1:]
	for _, touch := range touches {
		if i := slices.IndexFunc(fingers, func(s pointerSlot) bool { return s.holds(touch) }); i >= 0 {
			m.movePointer(uint8(i+1), touch.Pos, false)
		} else if i := slices.IndexFunc(fingers, func(s pointerSlot) bool { return !s.Buttons[MouseLeft] }); i >= 0 {
			fingers[i].touchID, fingers[i].Pos = touch.ID, touch.Pos
			m.pressPointer(uint8(i+1), MouseLeft, true)
		}
	}
}

func (s *pointerSlot) holds(touch Touch) bool { return s.Buttons[MouseLeft] && s.touchID == touch.ID }

func (m *Manager) movePointer(i uint8, pos geom.Vec, resting bool) {
	if slot := &m.pointers[i]; slot.Pos != pos {
		slot.Pos = pos
		m.queue = append(m.queue, Event{Kind: KindPointerMove, Pointer: i, Pos: pos, Held: resting})
	}
}

func (m *Manager) pressPointer(i uint8, b MouseButton, down bool) {
	if slot := &m.pointers[i]; slot.Buttons[b] != down {
		slot.Buttons[b] = down
		m.queue = append(m.queue, Event{Kind: KindPointerButton, Pointer: i, Mouse: b, Pos: slot.Pos, Release: !down})
		if i == MousePointer {
			m.press(&m.desk[b.slot()], m.bindings.meaning(b, 0), down)
		}
	}
}

func (m *Manager) releasePointers() {
	for i := range uint8(MaxPointers) {
		for b := range mouseButtonCount {
			m.pressPointer(i, b, false)
		}
	}
}
