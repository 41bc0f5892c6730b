package input

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// SetView reports the size of the view, in the game's pixels.
func (m *Manager) SetView(size image.Point) {
	if m.view != size {
		m.view = size
		m.queue = append(m.queue, Event{Kind: KindView, Value: geom.V(float64(size.X), float64(size.Y))})
	}
}

// SetFullscreen reports that the player has entered full screen, or left it.
func (m *Manager) SetFullscreen(on bool) {
	m.queue = append(m.queue, Event{Kind: KindFullscreen, Release: !on})
}
