package tilemap

import (
	"fmt"
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// A collision grid is rectangular. For a map that is not, it is the lattice of the map's
// slots, and each diamond or hexagon is a part that lies across several of its tiles.

// maxFootprint is the most tiles of the lattice that the shapes of one layer's tiles may span.
const maxFootprint = 1 << 10

// footprint is some parts, dealt out to the tiles of the lattice that they reach into.
type footprint struct {
	tiles image.Rectangle // from the slot
	parts [][]collision.Part
}

func newFootprint(parts []collision.Part, pitch geom.Vec) (f footprint, err error) {
	for _, p := range parts {
		f.tiles = f.tiles.Union(cellsUnder(p, pitch))
	}
	if err := checkReach(f.tiles); err != nil {
		return f, err
	}
	f.parts = make([][]collision.Part, f.tiles.Dx()*f.tiles.Dy())
	for i := range f.parts {
		corner := vec(f.tiles.Min.Add(image.Pt(i%f.tiles.Dx(), i/f.tiles.Dx()))).Mul(pitch)
		for _, p := range parts {
			if p.Pos = p.Pos.Sub(corner); filling(p, geom.Rect{Max: pitch}) != collision.Empty {
				f.parts[i] = append(f.parts[i], p)
			}
		}
	}
	return f, nil
}

func checkReach(tiles image.Rectangle) error {
	if int64(tiles.Dx())*int64(tiles.Dy()) > maxFootprint {
		return fmt.Errorf("collision shapes span %d×%d half cells; the most is %d in all", tiles.Dx(), tiles.Dy(), maxFootprint)
	}
	return nil
}

func (f *footprint) at(tile image.Point) []collision.Part {
	if !tile.In(f.tiles) {
		return nil
	}
	return f.parts[(tile.Y-f.tiles.Min.Y)*f.tiles.Dx()+tile.X-f.tiles.Min.X]
}

// outlineOfCell returns the corners of a cell's hexagon. Two pairs of them meet in a diamond.
func outlineOfCell(m *tiled.Map) []geom.Vec {
	layout := m.Layout()
	size, pitch := layout.Size, layout.Pitch
	slant := size.Sub(pitch)
	if m.Stagger.Columns {
		return []geom.Vec{{Y: pitch.Y}, {X: slant.X}, {X: pitch.X}, {X: size.X, Y: pitch.Y}, {X: pitch.X, Y: size.Y}, {X: slant.X, Y: size.Y}}
	}
	return []geom.Vec{{X: pitch.X}, {X: size.X, Y: slant.Y}, {X: size.X, Y: pitch.Y}, {X: pitch.X, Y: size.Y}, {Y: pitch.Y}, {Y: slant.Y}}
}

// layOut places a layer with some offset on the lattice, and returns the box of a cell,
// from the corner of its slot.
func (s *Solids) layOut(l *solidLayer, offset geom.Vec) (geom.Rect, error) {
	pitch, corner := s.layout.Pitch, s.layout.Origin.Add(offset)
	shift := geom.V(math.Floor(corner.X/pitch.X), math.Floor(corner.Y/pitch.Y))
	if !(max(math.Abs(shift.X), math.Abs(shift.Y)) <= 2*tiled.MaxCoordinate) {
		return geom.Rect{}, fmt.Errorf("its offset %v is too large to collide", offset)
	}
	l.shift, corner = image.Pt(int(shift.X), int(shift.Y)), corner.Sub(shift.Mul(pitch))
	shapes, err := collision.Split(outlineOfCell(s.source)...)
	if err != nil {
		return geom.Rect{}, err
	}
	var parts []collision.Part
	for _, shape := range shapes {
		parts = append(parts, collision.Part{Shape: shape, Pos: corner})
	}
	whole, err := newFootprint(parts, pitch)
	l.whole, l.reach = &whole, whole.tiles
	return geom.Rect{Max: s.layout.Size}.Add(corner), err
}

// onLattice returns how one tile of the lattice collides by its layers and by what is
// beyond the map, and appends its parts unless parts is nil.
func (s *Solids) onLattice(tile image.Point, parts *[]collision.Part) collision.Tile {
	found := collision.Empty
	for i := range s.layers {
		found = firmer(found, s.slotsAround(&s.layers[i], tile, parts))
	}
	if s.Sides != collision.Empty || s.Above != collision.Empty || s.Below != collision.Empty {
		found = firmer(found, s.slotsAround(s.outside, tile, parts))
	}
	return found
}

// slotsAround is onLattice for one layer. A tile is solid if all the cells that share it are.
func (s *Solids) slotsAround(l *solidLayer, tile image.Point, parts *[]collision.Part) collision.Tile {
	found, covered := collision.Empty, true
	tile = tile.Sub(l.shift)
	for y := l.reach.Min.Y; y < l.reach.Max.Y; y++ {
		for x := l.reach.Min.X; x < l.reach.Max.X; x++ {
			away := image.Pt(x, y)
			cell, ok := s.layout.Cell(tile.Sub(away))
			if !ok {
				continue
			}
			kind, here := s.cellOf(l, cell)
			covered = covered && (kind == collision.Solid || l.whole.at(away) == nil)
			if kind == collision.Empty {
				continue
			}
			for _, p := range here.at(away) {
				if found = collision.Shaped; parts != nil {
					p.OneWay = p.OneWay || kind == collision.OneWay
					*parts = append(*parts, p)
				}
			}
		}
	}
	if covered && found != collision.Empty {
		return collision.Solid
	}
	return found
}

// cellOf returns how a cell of the map collides, and where.
func (s *Solids) cellOf(l *solidLayer, cell image.Point) (collision.Tile, *footprint) {
	if l.Layer == nil {
		return s.beyond(cell.X, cell.Y), l.whole
	}
	gid := l.Cells.At(cell.X, cell.Y)
	if gid.ID() == 0 {
		return collision.Empty, nil
	}
	known := s.tile(l, gid)
	if known.kind == collision.Shaped {
		return known.kind, known.shapes[gid>>flipShift].footprint
	}
	return known.kind, l.whole
}

// CellAt is [tiled.Map.CellAt]. Together with [Solids.Area], it lets package paths work in
// the map's own cells.
func (s *Solids) CellAt(point geom.Vec) image.Point { return s.source.CellAt(point) }

// Area returns the bounding rectangle, in pixels, of a range of the map's cells.
func (s *Solids) Area(cells image.Rectangle) geom.Rect { return s.layout.Area(cells) }
