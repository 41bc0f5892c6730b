package collision

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// ShapedGrid is a [Grid] with cells that are only partly filled: slopes, low steps,
// tree trunks. Every function that takes a Grid follows its parts.
type ShapedGrid interface {
	Grid
	// PartsAt returns what reaches into a cell for which TileAt returns [Shaped]. A
	// part may extend beyond the cell if each of the others that it covers has it too.
	// The caller leaves the slice alone, and has done with it before its next call.
	PartsAt(column, row int) []Part
}

// Part is an obstacle in a [ShapedGrid].
type Part struct {
	Shape Shape
	Pos   geom.Vec // from the top left of the cell
	// OneWay has it stop only what comes from outside on to a side that can be stood on.
	OneWay bool
}

// Overlay is a grid with some more parts laid over it, such as moving platforms. It
// looks at all of them for every cell, so keep to those nearby. Pass a pointer to it.
type Overlay struct {
	Grid
	// Parts are placed in the grid's own coordinates, and can change at any time.
	Parts []Part

	found []Part  `snapshot:"-"`
	room  [8]Part `snapshot:"-"` // where found begins
}

// TileAt returns [Shaped] for a cell that a part reaches into, unless that is solid.
func (o *Overlay) TileAt(column, row int) Tile {
	tile := o.Grid.TileAt(column, row)
	if tile == Solid || tile == Shaped {
		return tile
	}
	box := cellBox(column, row, o.TileSize())
	for i := range o.Parts {
		if o.Parts[i].touches(box) {
			return Shaped
		}
	}
	return tile
}

// PartsAt returns the parts in a cell, the grid's own among them. It allocates only
// when there are more than eight, and than ever before.
func (o *Overlay) PartsAt(column, row int) []Part {
	cell := o.TileSize()
	if o.found = o.found[:0]; o.found == nil {
		o.found = o.room[:0]
	}
	switch o.Grid.TileAt(column, row) {
	case OneWay:
		o.found = append(o.found, wholeCell(cell, true))
	case Shaped:
		if shaped, ok := o.Grid.(ShapedGrid); ok {
			o.found = append(o.found, shaped.PartsAt(column, row)...)
		}
	}
	box := cellBox(column, row, cell)
	for _, p := range o.Parts {
		if p.touches(box) {
			p.Pos = p.Pos.Sub(box.Min)
			o.found = append(o.found, p)
		}
	}
	return o.found
}

func wholeCell(cell geom.Vec, oneWay bool) Part {
	return Part{Box(cell.X, cell.Y), cell.Scale(0.5), oneWay}
}

func cellBox(column, row int, cell geom.Vec) geom.Rect {
	return geom.Rect{Max: cell}.Add(geom.V(float64(column), float64(row)).Mul(cell))
}

// touches reports whether the bounds of p meet a rectangle, edges included.
func (p *Part) touches(r geom.Rect) bool {
	b := p.Shape.Bounds(p.Pos)
	return b.Min.X <= r.Max.X && b.Max.X >= r.Min.X && b.Min.Y <= r.Max.Y && b.Max.Y >= r.Min.Y
}
