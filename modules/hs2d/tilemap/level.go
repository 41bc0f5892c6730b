package tilemap

import (
	"errors"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

// AddTo has a level draw the map, keep its camera within it and dispose of it.
// What is [Map.Behind] one of the map's layers goes in the level's layer behind,
// and what is [Map.InFront] in inFront. With a nil layer, everything is behind.
//
// When the level exits, the map's cells and the looks of its layers and objects go back
// to what they are now, unless [Options.KeepChanges] is set. That takes a copy of the cells.
func (m *Map) AddTo(l *hs2d.LevelScene, at *tiled.Layer, behind, inFront sprite.Layer) {
	l.Defer(m.Dispose)
	if !m.keepChanges {
		before := m.remember()
		l.Defer(func() {
			if !l.Env.ReplaysVersion1() { // in which the changes stayed
				m.revert(before)
			}
		})
	}
	l.AddDrawable(behind, m.Behind(at))
	l.AddDrawable(inFront, m.InFront(at))
	l.Camera.Bounds = m.source.Bounds()
}

// AddSortedTo is [Map.AddTo] for a top-down or isometric game. It also has the level
// sort its layer among by y, and puts the tiles and tile objects of at, a layer or a
// group, between the sprites there. The floor belongs in a layer behind at.
//
// A tile stands on the bottom of its cell, and an object on its own bottom edge. In a
// map that is not orthogonal they stand up to half a cell higher, in the middle of the
// cell. A number property named "sortOffset", of a tile, an object, a layer or a group,
// is added to that y. In a group, a tile layer that is shifted up is an upper floor,
// and stands where it would without the shift. Image layers go under all that is sorted,
// as do layers with a blend mode other than normal, add, multiply or screen.
func (m *Map) AddSortedTo(l *hs2d.LevelScene, at *tiled.Layer, behind, among, inFront sprite.Layer) {
	if _, ok := m.index[at]; !ok {
		l.Check(errors.New("tilemap: the layer to sort is nil or not of this map; check its name"))
	}
	m.AddTo(l, at, behind, inFront)
	l.Sprites.SortByY(among, true)
	l.AddDrawable(among, m.Only(at))
}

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
			*l.Cells = *s.cells.Clone() // a rewind may have the level exit again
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
