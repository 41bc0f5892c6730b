package paths

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// CellGrid is a grid that stands for a map with cells of another shape, such as diamonds
// or hexagons. With such a grid, [Options.Bounds], [Options.Cost], [Map.Refresh] and
// [Finder.EveryCell] refer to the map's cells and not to the grid's rectangular tiles. The
// Solids of package tilemap implement it.
type CellGrid interface {
	collision.Grid
	// CellAt returns the cell that holds a point.
	CellAt(point geom.Vec) image.Point
	// Area returns the bounding rectangle, in world units, of a range of cells.
	Area(cells image.Rectangle) geom.Rect
}

// spots is a grid with each tile cut into detail×detail spots, which are open or not.
type spots struct {
	grid   collision.Grid
	cells  CellGrid // nil if the cells are the tiles
	detail int
	cell   geom.Vec // the size of a spot
}

func spotsOf(grid collision.Grid, o *Options) spots {
	tile := grid.TileSize()
	s := spots{grid: grid, detail: max(1, o.Detail)}
	if cells, ok := grid.(CellGrid); ok && cells.Area(image.Rect(0, 0, 1, 1)) != (geom.Rect{Max: tile}) {
		s.cells = cells
		for o.Detail == 0 && s.detail < 4 && o.Radius*float64(2*s.detail) <= maxAgent/2*min(tile.X, tile.Y) {
			s.detail *= 2
		}
	}
	s.cell = geom.V(tile.X/float64(s.detail), tile.Y/float64(s.detail))
	return s
}

// under returns the spots that some cells cover, in floating point since they may be far out.
func (s *spots) under(cells image.Rectangle) geom.Rect {
	if s.cells == nil {
		r := geom.FromImage(cells)
		return geom.Rect{Min: r.Min.Scale(float64(s.detail)), Max: r.Max.Scale(float64(s.detail))}
	}
	r := s.cells.Area(cells)
	return geom.Rect{
		Min: geom.V(math.Floor(r.Min.X/s.cell.X), math.Floor(r.Min.Y/s.cell.Y)),
		Max: geom.V(math.Ceil(r.Max.X/s.cell.X), math.Ceil(r.Max.Y/s.cell.Y)),
	}
}

func whole(r geom.Rect) image.Rectangle {
	return image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y))
}

// look returns the cell that a spot belongs to, and whether the spot is free of walls.
func (s *spots) look(column, row int) (cell image.Point, open bool) {
	if s.detail == 1 && s.cells == nil {
		return image.Pt(column, row), s.grid.TileAt(column, row) == collision.Empty
	}
	spot, n := geom.V(float64(column), float64(row)), float64(s.detail)
	tile := image.Pt(int(math.Floor(spot.X/n)), int(math.Floor(spot.Y/n)))
	middle := spot.Add(geom.V(0.5, 0.5))
	if cell = tile; s.cells != nil {
		cell = s.cells.CellAt(middle.Mul(s.cell))
	}
	kind := s.grid.TileAt(tile.X, tile.Y)
	shaped, ok := s.grid.(collision.ShapedGrid)
	if kind != collision.Shaped || !ok {
		return cell, kind == collision.Empty
	}
	inTile := middle.Sub(geom.V(float64(tile.X*s.detail), float64(tile.Y*s.detail))).Mul(s.cell)
	size := s.cell.Scale(1 - slack)
	for _, p := range shaped.PartsAt(tile.X, tile.Y) {
		if collision.Overlaps(p.Shape, p.Pos, collision.Box(size.X, size.Y), inTile) {
			return cell, false
		}
	}
	return cell, true
}

// middleOf returns the cell of a [CellGrid] that holds a point, and its middle.
func (s *spots) middleOf(p geom.Vec) (image.Point, geom.Vec) {
	cell := s.cells.CellAt(p)
	return cell, s.cells.Area(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))}).Center()
}

// addCell adds the middle of the cell that holds a point to a path that lists every cell
// of a [CellGrid]. It drops cells that the way has only brushed.
func (f *Finder) addCell(p geom.Vec) {
	cells := f.m.cells
	// Only the middles of spots are known to be open. A point between them may lie in the
	// tip of a cell that is a wall or out of bounds.
	cell, middle := f.m.middleOf(geom.V(math.Floor(p.X/f.m.cell.X)+0.5, math.Floor(p.Y/f.m.cell.Y)+0.5).Mul(f.m.cell))
	if n := len(f.points); n > 0 {
		last := f.points[n-1]
		if last == middle {
			return
		}
		// Between cells that meet at a corner, the way has gone round that on p's side.
		corner, across := last.Lerp(middle, 0.5), geom.V(last.Y-middle.Y, middle.X-last.X).Unit()
		if _, via := f.m.middleOf(corner.Add(across.Scale(p.Sub(corner).Dot(across)))); via != last && via != middle {
			if _, open := f.m.locate(via); open {
				f.points = append(f.points, via)
			}
		}
	}
	for n := len(f.points); n > 1; n-- {
		from := f.points[n-2]
		if from == middle {
			f.points = f.points[:n-1]
			return
		}
		a, _ := f.m.locate(from)
		b, _ := f.m.locate(middle)
		beside := cells.CellAt(from.Lerp(middle, 0.49)) == cells.CellAt(from) && cells.CellAt(from.Lerp(middle, 0.51)) == cell
		if !beside || !f.m.sweep(from, middle, max(f.m.costs[a], f.m.costs[b])) {
			break
		}
		f.points = f.points[:n-1]
	}
	f.points = append(f.points, middle)
}
