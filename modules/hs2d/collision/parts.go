package collision

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// ShapedGrid is a [Grid] in which some cells are only partly filled, by slopes, low steps
// or tree trunks. Every function that takes a Grid collides with those parts.
type ShapedGrid interface {
	Grid
	// PartsAt returns the parts in a cell for which TileAt returns [Shaped]. A part may
	// extend beyond the cell, provided that every other cell that it covers lists it too.
	// Callers do not change the slice or keep it past the next call, so it may be reused.
	PartsAt(column, row int) []Part
}

// Part is an obstacle that fills some of a cell in a [ShapedGrid], such as a slope.
type Part struct {
	Shape Shape
	Pos   geom.Vec // from the top left of the cell
	// OneWay makes the part a one-way platform: it stops only shapes that land, from
	// outside, on a side that can be stood on.
	OneWay bool
}

// Overlay adds some parts, such as moving platforms, to another grid. A pointer to it is a
// [ShapedGrid]. It tests every one of its parts for each cell that it is asked about, so
// give it only the parts near the shape that you are moving.
type Overlay struct {
	Grid
	// Parts are positioned from the grid's origin, not from a cell. They may be changed at
	// any time.
	Parts []Part

	found []Part  `snapshot:"-"`
	room  [8]Part `snapshot:"-"` // where found begins
}

// TileAt returns the underlying grid's tile, or [Shaped] if that is not solid and one of
// the overlay's parts reaches into the cell.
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

// PartsAt returns the parts in a cell, including those of the underlying grid. It
// allocates only when a cell has more than eight parts, and more than any before it.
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
