package tilemap

import "github.com/hosanna-go/hosanna/modules/hs2d/tiled"

// layerState is what a game may change in a layer.
type layerState struct {
	style   tiled.Style
	cells   *tiled.Grid
	edition uint64
	objects []objectState
}

type objectState struct {
	object  *tiled.Object
	visible bool
	opacity float64
}

func (m *Map) remember() []layerState {
	states := make([]layerState, len(m.layers))
	for i, l := range m.layers {
		s := &states[i]
		s.style = tiled.Style{Visible: l.Visible, Offset: l.Offset, Parallax: l.Parallax, Opacity: l.Opacity, Tint: l.Tint}
		if l.Cells != nil {
			s.cells, s.edition = l.Cells.Clone(), l.grid.edition
		}
		for _, o := range l.Objects {
			s.objects = append(s.objects, objectState{o, o.Visible, o.Opacity})
		}
	}
	return states
}

func (m *Map) revert(states []layerState) {
	for i, s := range states {
		l := m.layers[i]
		putBack(&l.Visible, s.style.Visible)
		putBack(&l.Offset, s.style.Offset)
		putBack(&l.Parallax, s.style.Parallax)
		putBack(&l.Opacity, s.style.Opacity)
		putBack(&l.Tint, s.style.Tint)
		if s.cells != nil && s.edition != l.grid.edition {
			l.Cells.CopyFrom(s.cells)
			l.grid.edition, l.grid.shown = s.edition, s.edition
		}
		for _, o := range s.objects {
			putBack(&o.object.Visible, o.visible)
			putBack(&o.object.Opacity, o.opacity)
		}
	}
}

// putBack writes only what has changed, as levels on other goroutines may be reading the map.
func putBack[T comparable](field *T, value T) {
	if *field != value {
		*field = value
	}
}
