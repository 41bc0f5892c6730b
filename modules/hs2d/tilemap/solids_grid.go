package tilemap

import (
	"image"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// TileSize returns the size of the grid's tiles, which in an orthogonal map are its cells.
func (s *Solids) TileSize() geom.Vec {
	if s == nil { // every use of a grid begins here
		panic("tilemap: the Solids are nil; make them with NewSolids before anything is given them")
	}
	return s.layout.Pitch
}

// lookUp works out what TileAt returns.
func (s *Solids) lookUp(column, row int) collision.Tile {
	if s.outside != nil {
		return s.withProps(s.onLattice(image.Pt(column, row), nil), column, row)
	}
	found := collision.Empty
	for i := range s.layers {
		l := &s.layers[i]
		if !l.reach.Empty() && !l.Cells.Filled().Empty() {
			s.jutting(l, column, row, func(collision.Part) { found = collision.Shaped })
		}
		gid := l.Cells.At(column-l.shift.X, row-l.shift.Y)
		if gid.ID() == 0 {
			continue
		}
		known := &l.known[uint8(gid)]
		if known.id != gid.ID() { // which saves a call
			s.tile(l, gid)
		}
		kind := known.kind
		if kind == collision.Shaped {
			kind = known.shapes[gid>>flipShift].kind
		}
		if kind == collision.Solid {
			return collision.Solid
		}
		found = max(found, kind)
	}
	if s.props != nil { // which saves a call
		found = s.withProps(found, column, row)
	}
	if beyond := s.beyond(column, row); found == collision.Empty || found == collision.Shaped && beyond == collision.Solid {
		return beyond
	}
	return found
}

func (s *Solids) withProps(found collision.Tile, column, row int) collision.Tile {
	if s.props != nil {
		for _, e := range s.props.bucket(column, row) {
			if s.holds(e, column, row) {
				found = firmer(found, e.kind)
			}
		}
	}
	return found
}

// beyond returns what a cell is by lying outside the map.
func (s *Solids) beyond(column, row int) collision.Tile {
	switch cells := &s.source.Cells; {
	case column < cells.Min.X || column >= cells.Max.X:
		return s.Sides
	case row < cells.Min.Y:
		return s.Above
	case row >= cells.Max.Y:
		return s.Below
	}
	return collision.Empty
}

// tile returns how a tile collides, and remembers that in place of another.
func (s *Solids) tile(l *solidLayer, gid tiled.GID) *knownTile {
	known := &l.known[uint8(gid)]
	if known.id != gid.ID() {
		*known = knownTile{id: gid.ID()}
		if t := s.source.Tile(gid); t != nil {
			known.kind, known.shapes = s.rule(l.Layer, t), l.shapes[t]
		}
		if known.kind == collision.Shaped && known.shapes == nil {
			known.kind = collision.Solid
		}
	}
	return known
}

// jutting visits what reaches into a cell from tiles that the game has set around it.
// Those that the map began with are among the props.
func (s *Solids) jutting(l *solidLayer, column, row int, visit func(collision.Part)) {
	own, cell := image.Pt(column, row).Sub(l.shift), s.TileSize()
	around := image.Rectangle{Min: own.Sub(l.reach.Max), Max: own.Sub(l.reach.Min)}.Add(image.Pt(1, 1)).Intersect(l.Cells.Filled())
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			gid, away := l.Cells.At(x, y), image.Pt(x, y).Sub(own)
			if gid.ID() == 0 || away == (image.Point{}) {
				continue
			}
			if shapes := s.tile(l, gid).shapes; shapes != nil {
				for _, p := range shapes[gid>>flipShift].parts {
					if p.Pos = p.Pos.Add(vec(away).Mul(cell)); (image.Point{}).In(cellsUnder(p, cell)) {
						visit(p)
					}
				}
			}
		}
	}
}

// holds reports whether an entry is for a cell, and its prop still there.
func (s *Solids) holds(e propEntry, column, row int) bool {
	if int(e.column) != column || int(e.row) != row || s.removed[e.prop] {
		return false
	}
	p := &s.props.list[e.prop]
	return p.layer == nil || p.layer.Cells.At(p.at.X, p.at.Y) == p.gid
}

// PartsAt returns the shapes that reach into a tile of the grid. The next call overwrites
// the slice.
func (s *Solids) PartsAt(column, row int) []collision.Part {
	parts, cell := s.found[:0], s.TileSize()
	oneWay := false
	if s.outside != nil {
		s.onLattice(image.Pt(column, row), &parts)
	}
	for i := 0; s.outside == nil && i < len(s.layers); i++ {
		l := &s.layers[i]
		gid := l.Cells.At(column-l.shift.X, row-l.shift.Y)
		known := s.tile(l, gid)
		if oneWay = oneWay || known.kind == collision.OneWay; known.kind == collision.Shaped {
			parts = append(parts, known.shapes[gid>>flipShift].parts...)
		}
		s.jutting(l, column, row, func(p collision.Part) { parts = append(parts, p) })
	}
	if oneWay {
		parts = append(parts, collision.Part{Shape: collision.Box(cell.X, cell.Y), Pos: cell.Scale(0.5), OneWay: true})
	}
	if s.props != nil {
		for _, e := range s.props.bucket(column, row) {
			if s.holds(e, column, row) {
				p := s.props.parts[e.part]
				p.Pos = p.Pos.Sub(vec(image.Pt(column, row)).Mul(cell))
				parts = append(parts, p)
			}
		}
	}
	return parts
}
