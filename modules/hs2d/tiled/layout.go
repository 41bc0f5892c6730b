package tiled

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Layout is the geometry of a map's cells, for code that draws or walks over a map of any
// orientation. To convert between points and cells, [Map.CellAt] and [Map.CellBounds] are
// simpler.
//
// It places the cells on a rectangular grid of slots, and the top left of a cell's
// bounding box is at Origin + slot×Pitch. In an orthogonal map, each cell's slot is its
// own column and row. In the others, only every second slot holds a cell, like the black
// squares of a chessboard, and the rows of slots run from back to front.
type Layout struct {
	Origin, Pitch geom.Vec
	Size          geom.Vec // of a cell's box

	orientation Orientation
	columns     bool
	even        int
}

// Layout returns the arrangement of m's cells.
func (m *Map) Layout() Layout {
	l := Layout{Pitch: m.CellSize(), Size: m.CellSize(), orientation: m.Orientation}
	switch m.Orientation {
	case Orthogonal:
	case Isometric:
		l.Pitch = l.Size.Scale(0.5)
		l.Origin.X = float64(m.rows*m.TileSize.X/2) - l.Pitch.X
	case Staggered, Hexagonal:
		var side image.Point
		if l.columns = m.Stagger.Columns; l.columns {
			side.X = m.HexSide
		} else {
			side.Y = m.HexSide
		}
		if m.Stagger.Even {
			l.even = 1
		}
		// Tiled rounds the slanted part down to whole pixels, which may shrink the cell.
		slant := m.TileSize.Sub(side).Div(2)
		l.Pitch = geom.V(float64(max(1, slant.X+side.X)), float64(max(1, slant.Y+side.Y)))
		l.Size = l.Pitch.Add(vec(slant))
	}
	return l
}

// slot returns the slot of a cell.
func (l *Layout) slot(cell image.Point) image.Point {
	switch {
	case l.orientation == Orthogonal:
		return cell
	case l.orientation == Isometric:
		return image.Pt(cell.X-cell.Y, cell.X+cell.Y)
	case l.columns:
		return image.Pt(cell.X, 2*cell.Y+(cell.X+l.even)&1)
	}
	return image.Pt(2*cell.X+(cell.Y+l.even)&1, cell.Y)
}

// Cell returns the cell in a slot. For an empty slot it returns false, and the cell
// to the left or, where columns are staggered, above.
func (l *Layout) Cell(slot image.Point) (cell image.Point, ok bool) {
	gap := (slot.X + slot.Y + l.even) & 1
	switch {
	case l.orientation == Orthogonal:
		return slot, true
	case l.orientation == Isometric:
		cell = image.Pt((slot.Y+slot.X-gap)>>1, (slot.Y-slot.X+gap)>>1)
	case l.columns:
		cell = image.Pt(slot.X, (slot.Y-gap)>>1)
	default:
		cell = image.Pt((slot.X-gap)>>1, slot.Y)
	}
	return cell, gap == 0
}

// Slots returns the bounding rectangle of the slots of a range of cells.
func (l *Layout) Slots(cells image.Rectangle) (slots image.Rectangle) {
	if l.orientation == Orthogonal {
		return cells
	}
	// The outermost slots are those of the corners or, if shifted, of their neighbours.
	for _, y := range [...]int{cells.Min.Y, cells.Min.Y + 1, cells.Max.Y - 1} {
		for _, x := range [...]int{cells.Min.X, cells.Min.X + 1, cells.Max.X - 1} {
			if cell := image.Pt(x, y); cell.In(cells) {
				slots = slots.Union(image.Rect(0, 0, 1, 1).Add(l.slot(cell)))
			}
		}
	}
	return slots
}

func (l *Layout) box(slot image.Point) geom.Rect {
	return geom.Rect{Max: l.Size}.Add(l.Origin.Add(vec(slot).Mul(l.Pitch)))
}

// Bounds returns the map's extent in pixels.
func (m *Map) Bounds() geom.Rect {
	l := m.Layout()
	return l.Area(m.Cells)
}

// Area returns the bounding rectangle, in pixels, of a range of cells.
func (l *Layout) Area(cells image.Rectangle) geom.Rect {
	slots := l.Slots(cells)
	return geom.Rect{Min: l.box(slots.Min).Min, Max: l.box(slots.Max.Sub(image.Pt(1, 1))).Max}
}

// CellBounds returns the box around a cell, in pixels and without any layer's
// offset. The cell need not be within the map.
func (m *Map) CellBounds(cell image.Point) geom.Rect {
	l := m.Layout()
	return l.box(l.slot(cell))
}

// CellAt returns the cell whose rectangle, diamond or hexagon holds a point. It may
// lie outside [Map.Cells]. For a layer with an offset, subtract that first.
func (m *Map) CellAt(point geom.Vec) image.Point {
	l := m.Layout()
	point = point.Sub(l.Origin)
	slot := image.Pt(floor(point.X/l.Pitch.X), floor(point.Y/l.Pitch.Y))
	cell, _ := l.Cell(slot)
	if m.Orientation == Orthogonal {
		return cell
	}
	// The point is in that cell's box, but may be in a corner, beyond the pointed end.
	box, slant := l.box(l.slot(cell)).Add(l.Origin.Scale(-1)), l.Size.Sub(l.Pitch)
	depth, aside := point.Sub(box.Min), point.Sub(box.Center())
	if l.columns && depth.X*l.Pitch.Y < math.Abs(aside.Y)*slant.X {
		cell, _ = l.Cell(slot.Sub(image.Pt(1, 0)))
	} else if !l.columns && depth.Y*l.Pitch.X < math.Abs(aside.X)*slant.Y {
		cell, _ = l.Cell(slot.Sub(image.Pt(0, 1)))
	}
	return cell
}

// Base returns the point where an object stands, with its layer's offset. For a tile
// object that is half a cell above the middle of its bottom edge, or its centre if it is
// lower than a cell, so one that is snapped to the grid stands on the centre of its cell,
// however tall it is. For any other object it is the centre of [Object.Bounds]. The point
// turns with the object. Pass it to [Map.CellAt] for the object's cell.
func (m *Map) Base(o *Object) geom.Vec {
	box, origin := o.Bounds(), o.Pos
	base := box.Center()
	if o.Tile != nil {
		base.Y = max(base.Y, box.Max.Y-float64(m.Layout().Size.Y/2))
	}
	if o.Layer != nil {
		origin = origin.Add(o.Layer.Offset)
	}
	return base.Sub(origin).Rotate(o.Rotation).Add(origin)
}

// floor gives the same on every platform, however large x is.
func floor(x float64) int {
	const far = 1 << 29
	if x > -far {
		return int(min(math.Floor(x), far))
	}
	return -far
}

func vec(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }
