package tilemap

import (
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// sortOffset returns the property that moves the feet of a tile, an object or a layer. Of
// several spellings, the greatest value counts, whatever order they come in.
func sortOffset(properties tiled.Properties) (offset float64) {
	found := false
	for name := range properties {
		if spells(name, "sort", "offset") && (!found || properties.Float(name, 0) > offset) {
			offset, found = properties.Float(name, 0), true
		}
	}
	return offset
}

// SortedPart is a [Part] whose tiles and tile objects go among the sprites of a layer that
// is sorted by y. [Map.AddSortedTo] describes the order.
type SortedPart struct{ Part }

// Sorted returns the part as one that is sorted with sprites. A plain Part is always drawn
// under the sprites of its layer, as a floor must be.
func (p Part) Sorted() SortedPart { return SortedPart{p} }

// DrawSorted implements [sprite.Sortable].
func (p SortedPart) DrawSorted(screen gfx.Screen, view camera.View, sorter *sprite.Sorter) {
	painter := &p.m.painter
	for i := range p.layers {
		l := &p.layers[i]
		blend, mode := blending(l.Blend)
		if l.Image != nil || mode != gfx.ModeNormal {
			p.m.draw(screen, view, p.layers[i:i+1])
			continue
		}
		style := l.Style()
		v, ok := p.m.layerView(view, style)
		if !ok {
			continue
		}
		painter.blend, painter.sorter, painter.ground = blend, sorter, style.Offset.Y
		if l.Cells != nil { // a layer that is raised above its group is an upper floor
			painter.ground = max(painter.ground, p.layers[0].Style().Offset.Y)
		}
		painter.ground += groundOf(l.Layer)
		painter.begin(screen, v, painter.filter)
		stack(p.layers[i : i+1]).paint(painter)
		painter.sorter = nil
	}
}

// groundOf returns the sum of the sort offsets of a layer and its groups.
func groundOf(l *tiled.Layer) (offset float64) {
	for ; l != nil; l = l.Group {
		offset += sortOffset(l.Properties)
	}
	return offset
}

// footing returns how far above its bottom edge a tile of some width stands. On a
// slanted grid that is the middle of the diamond or hexagon that it covers.
func footing(m *tiled.Map, width float64) float64 {
	if m.Orientation == tiled.Orthogonal {
		return 0
	}
	cell := m.Layout().Size
	return float64(min(width/cell.X, 1)*cell.Y) / 2
}
