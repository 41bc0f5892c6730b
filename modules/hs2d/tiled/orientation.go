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

// Stagger says which rows or columns of a staggered or hexagonal map are shifted by half a
// cell.
type Stagger struct {
	// Columns is true if columns are shifted down, and false if rows are shifted right.
	Columns bool
	// Even is true if the even ones are shifted, and false if the odd ones are.
	Even bool
}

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
