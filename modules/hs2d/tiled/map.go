package tiled

import (
	"image"
	"iter"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Map is a map with everything that it refers to.
type Map struct {
	Class      string
	Properties Properties

	// TileSize is the size of one cell, in pixels.
	TileSize image.Point

	Orientation Orientation
	Stagger     Stagger // of a staggered or hexagonal map
	HexSide     int     // the length of a hexagon's two sides that are not slanted
	rows        int     // the stated height, which fixes the origin of an isometric map

	// Cells is the map's extent, in cells. For an infinite map it covers the
	// 16×16 blocks that held tiles when it was loaded, and may start below zero.
	Cells    image.Rectangle
	Infinite bool

	RenderOrder    RenderOrder
	Background     gfx.Color // transparent if the map has none
	ParallaxOrigin geom.Vec

	// Tilesets is in rising order of FirstGID.
	Tilesets []TilesetRef

	// Layers holds every layer from back to front, each group just before its
	// contents.
	Layers []*Layer

	// Warnings lists up to a hundred problems that did not stop the map from loading, but
	// may change how it looks: a tileset whose image has changed its width, a layer of an
	// unknown type or blend mode, or a tile that its tileset no longer has. A cell with
	// such a tile keeps its id and shows nothing, and an object with one has a nil Tile.
	Warnings []error
}

// RenderOrder is the order in which the cells of a layer are drawn, always row
// by row. It matters where tiles overlap, and only in an orthogonal map.
type RenderOrder uint8

// The render orders, named by the direction along a row and then across rows.
const (
	RightDown RenderOrder = iota
	RightUp
	LeftDown
	LeftUp
)

// TilesetRef is a tileset together with the global id that its first tile has in one map.
type TilesetRef struct {
	FirstGID GID
	*Tileset
}

// CellSize returns TileSize as a vector.
func (m *Map) CellSize() geom.Vec { return vec(m.TileSize) }

// Tile returns the tile that gid stands for, whatever its flips. It is nil for
// zero, and for an id that no tileset has.
func (m *Map) Tile(gid GID) *Tile { return findTile(m.Tilesets, gid) }

func findTile(refs []TilesetRef, gid GID) *Tile {
	id := gid.ID()
	low, high := 0, len(refs)
	for low < high {
		if mid := (low + high) / 2; refs[mid].FirstGID <= id {
			low = mid + 1
		} else {
			high = mid
		}
	}
	if low == 0 {
		return nil
	}
	return refs[low-1].Tile(int(id - refs[low-1].FirstGID))
}

// Layer returns the layer with that name, even inside a group, or nil if there is none. Of
// several with one name, it returns the one farthest back.
func (m *Map) Layer(name string) *Layer {
	for _, l := range m.Layers {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// Objects yields the objects of all layers, hidden or not, in the file's order.
func (m *Map) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for _, l := range m.Layers {
			for _, o := range l.Objects {
				if !yield(o) {
					return
				}
			}
		}
	}
}

// Object returns the object with that id, or nil. It searches the whole map.
func (m *Map) Object(id ObjectID) *Object {
	for o := range m.Objects() {
		if o.ID == id && id != 0 {
			return o
		}
	}
	return nil
}
