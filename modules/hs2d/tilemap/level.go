package tilemap

import (
	"errors"
	"fmt"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

// AddTo makes a level draw the map, keep its camera within the map, and dispose of the map
// when it exits.
//
// The map is split at its layer at, which is not drawn itself: usually that is the object
// layer from which the actors are spawned. The map's layers behind it are drawn in the
// level's layer behind, and those in front of it in the level's layer inFront. If at is
// nil, the whole map is drawn behind.
//
// When the level exits, it undoes its changes to the map's cells, layers and objects,
// unless [Options.KeepChanges] is set. For that, AddTo keeps a copy of the cells.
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

// AddSortedTo is [Map.AddTo] for a top-down or isometric game, in which actors walk behind
// trees and walls. It sorts the level's layer among by y, and draws the tiles and tile
// objects of at, a layer or a group, among the sprites there. Put the floor in a layer
// behind at.
//
// A tile sorts by the bottom of its cell, and an object by its bottom edge. In a map that
// is not orthogonal, both sort by a point up to half a cell higher, in the middle of the
// cell. A number property "sortOffset" on a tile, object, layer or group is added to that
// y.
//
// In a group, a tile layer that is shifted up counts as an upper floor, and sorts as if it
// were not shifted. Image layers are drawn under everything that is sorted, and so are
// layers with a blend mode other than normal, add, multiply or screen.
func (m *Map) AddSortedTo(l *hs2d.LevelScene, at *tiled.Layer, behind, among, inFront sprite.Layer) {
	if _, ok := m.index[at]; !ok {
		l.Check(errors.New("tilemap: the layer to sort is nil or not of this map; check its name"))
	}
	if behind > among || among >= inFront {
		l.Check(fmt.Errorf("tilemap: AddSortedTo has the layers %d, %d and %d; they must go from back to front, as 0, 1 and 2 do", behind, among, inFront))
	}
	m.AddTo(l, at, behind, inFront)
	l.Sprites.SortByY(among, true)
	l.AddDrawable(among, m.Only(at).Sorted())
}
