package tiled

import (
	"fmt"
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Orientation is the shape and arrangement of a map's cells.
type Orientation uint8

// The orientations.
const (
	Orthogonal Orientation = iota // rectangles
	Isometric                     // diamonds; x runs down to the right, and y down to the left
	Staggered                     // diamonds, with every other row or column shifted
	Hexagonal                     // hexagons, shifted likewise
)

var orientations = [...]string{"orthogonal", "isometric", "staggered", "hexagonal"}

// String returns Tiled's name for o.
func (o Orientation) String() string {
	if int(o) >= len(orientations) {
		return "unknown"
	}
	return orientations[o]
}

// Stagger says which cells of a staggered or hexagonal map are shifted by half.
type Stagger struct {
	Columns bool // columns are shifted down, and not rows to the right
	Even    bool // the even ones are, and not the odd
}

// Layout places the cells of a map, of any orientation, on a rectangular lattice
// of slots. The box around a cell is at Origin plus its slot times Pitch. In an
// orthogonal map a cell's slot is the cell. In the others every second slot holds a
// cell, like the black squares of a chessboard, and rows of slots go from back to front.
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

// Slot returns the slot of a cell.
func (l *Layout) Slot(cell image.Point) image.Point {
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

// Slots returns the smallest rectangle that holds the slots of some cells.
func (l *Layout) Slots(cells image.Rectangle) (slots image.Rectangle) {
	if l.orientation == Orthogonal {
		return cells
	}
	// The outermost slots are those of the corners or, if shifted, of their neighbours.
	for _, y := range [...]int{cells.Min.Y, cells.Min.Y + 1, cells.Max.Y - 1} {
		for _, x := range [...]int{cells.Min.X, cells.Min.X + 1, cells.Max.X - 1} {
			if cell := image.Pt(x, y); cell.In(cells) {
				slots = slots.Union(image.Rect(0, 0, 1, 1).Add(l.Slot(cell)))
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

// Area returns the smallest rectangle of pixels that holds some cells.
func (l *Layout) Area(cells image.Rectangle) geom.Rect {
	slots := l.Slots(cells)
	return geom.Rect{Min: l.box(slots.Min).Min, Max: l.box(slots.Max.Sub(image.Pt(1, 1))).Max}
}

// CellBounds returns the box around a cell, in pixels and without any layer's
// offset. The cell need not be within the map.
func (m *Map) CellBounds(cell image.Point) geom.Rect {
	l := m.Layout()
	return l.box(l.Slot(cell))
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
	box, slant := l.box(l.Slot(cell)).Add(l.Origin.Scale(-1)), l.Size.Sub(l.Pitch)
	depth, aside := point.Sub(box.Min), point.Sub(box.Center())
	if l.columns && depth.X*l.Pitch.Y < math.Abs(aside.Y)*slant.X {
		cell, _ = l.Cell(slot.Sub(image.Pt(1, 0)))
	} else if !l.columns && depth.Y*l.Pitch.X < math.Abs(aside.X)*slant.Y {
		cell, _ = l.Cell(slot.Sub(image.Pt(0, 1)))
	}
	return cell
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

// readLayout takes the attributes that only some orientations have.
func (m *Map) readLayout(f *fields) {
	switch m.Orientation {
	case Orthogonal:
	case Isometric:
		m.rows = f.int("height", 0, 0, min(MaxCoordinate, math.MaxInt/m.TileSize.X))
	case Hexagonal:
		m.HexSide = f.int("hexsidelength", 0, 0, gfx.MaxSize)
		fallthrough
	case Staggered:
		m.Stagger = Stagger{Columns: f.choice("staggeraxis", "y", "x") == 1, Even: f.choice("staggerindex", "odd", "even") == 1}
	}
}

// unslant brings an object of an isometric map into the map's pixels. The file
// measures along the two slanted axes, on each of which a cell is as long as it is high.
func (d document) unslant(m *Map, o *Object) error {
	l := m.Layout()
	slant := func(p geom.Vec) geom.Vec {
		return geom.V(float64((p.X-p.Y)*l.Pitch.X)/l.Size.Y, float64((p.X+p.Y)/2))
	}
	o.Pos = slant(o.Pos).Add(geom.V(l.Origin.X+l.Pitch.X, 0))
	points := o.Points // which a template may share
	if points == nil && o.Tile == nil && o.Text == nil && o.Shape != Point {
		points = []geom.Vec{{}, {X: o.Size.X}, o.Size, {Y: o.Size.Y}}
	} else if err := d.elements.spend(int64(len(points))); err != nil {
		return err
	}
	o.Points = nil
	for _, p := range points {
		o.Points = append(o.Points, slant(p))
	}
	return nil
}

// unslantShapes does the same for the collision shapes of a tile, if its tileset has an
// isometric grid. Tiled measures them in one cell of that grid, at the picture's bottom left.
func (d document) unslantShapes(t *Tile, shapes []*Object, grid *node) error {
	f := fields{node: grid}
	if len(shapes) == 0 || f.get("orientation") != Isometric.String() {
		return nil
	}
	cell := &Map{Orientation: Isometric, TileSize: f.point("width", "height", image.Point{}, 1, gfx.MaxSize), rows: 1}
	if f.err != nil {
		return fmt.Errorf("grid: %w", f.err)
	}
	for _, o := range shapes {
		if err := d.unslant(cell, o); err != nil {
			return err
		}
		o.Pos.Y += float64(t.Src.Dy() - cell.TileSize.Y)
	}
	return nil
}
