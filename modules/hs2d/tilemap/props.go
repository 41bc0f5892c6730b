package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// maxPropCells is the most cells that the bounds of all props' parts may cover together.
const maxPropCells = 1 << 22

const farthestProp = 2 * tiled.MaxCoordinate

// props holds the solid things that do not keep to one cell: objects, and tiles whose
// shapes jut out. It is a hash table from a cell to the parts in it, and never changes.
type props struct {
	cell     geom.Vec
	list     []prop
	ofObject map[*tiled.Object]int
	parts    []collision.Part // in the map's coordinates
	entries  []propEntry      // by bucket
	starts   []int32          // of each bucket, and of the end
	wrap     int
	covered  int64
}

// prop is an object or, with a layer, the tile in a cell for as long as it is there.
type prop struct {
	layer *tiled.Layer
	at    image.Point
	gid   tiled.GID
}

type propEntry struct {
	column, row, prop, part int32
	kind                    collision.Tile
}

func (ps *props) addObjects(l *tiled.Layer, rule Rule) error {
	for _, o := range l.Objects {
		parts, err := objectParts(o, rule)
		if err == nil && len(parts) > 0 {
			ps.ofObject[o] = len(ps.list)
			err = ps.add(prop{}, parts, l.Offset)
		}
		if err != nil {
			return fmt.Errorf("object %d: %w", o.ID, err)
		}
	}
	return nil
}

func (ps *props) addJutting(source *tiled.Map, l *solidLayer) error {
	for at, gid := range l.Cells.All() {
		if shapes := l.shapes[source.Tile(gid)]; shapes != nil && shapes[gid>>flipShift].juts {
			if err := ps.add(prop{l.Layer, at, gid}, shapes[gid>>flipShift].parts, vec(at.Add(l.shift)).Mul(ps.cell)); err != nil {
				return fmt.Errorf("cell %v: %w", at, err)
			}
		}
	}
	return nil
}

func (ps *props) add(p prop, parts []collision.Part, offset geom.Vec) error {
	for _, part := range parts {
		part.Pos = part.Pos.Add(offset)
		cells := cellsUnder(part, ps.cell)
		if !cells.In(image.Rect(-farthestProp, -farthestProp, farthestProp, farthestProp).Inset(1)) {
			return fmt.Errorf("it reaches %d cells or more from the origin", farthestProp)
		}
		if ps.covered += int64(cells.Dx()) * int64(cells.Dy()); ps.covered > maxPropCells {
			return fmt.Errorf("with it, objects and large tiles cover more than %d cells", maxPropCells)
		}
		for row := cells.Min.Y; row < cells.Max.Y; row++ {
			for column := cells.Min.X; column < cells.Max.X; column++ {
				if kind := filling(part, geom.Rect{Max: ps.cell}.Add(vec(image.Pt(column, row)).Mul(ps.cell))); kind != collision.Empty {
					ps.entries = append(ps.entries, propEntry{int32(column), int32(row), int32(len(ps.list)), int32(len(ps.parts)), kind})
				}
			}
		}
		ps.parts = append(ps.parts, part)
	}
	ps.list = append(ps.list, p)
	return nil
}

// cellsUnder returns the cells that a part's bounds reach into, as far out as a prop may be.
func cellsUnder(p collision.Part, cell geom.Vec) image.Rectangle {
	r := p.Shape.Bounds(p.Pos)
	first := func(x float64) int { return int(geom.Clamp(math.Floor(x), -farthestProp, farthestProp-1)) }
	return image.Rect(first(r.Min.X/cell.X), first(r.Min.Y/cell.Y), -first(-r.Max.X/cell.X), -first(-r.Max.Y/cell.Y))
}

// filling returns what a part makes of a cell.
func filling(p collision.Part, cell geom.Rect) collision.Tile {
	const hair = 1e-7 // less than collision takes for touching
	cell = cell.Inset(hair)
	if size := cell.Size(); !collision.Overlaps(p.Shape, p.Pos, collision.Box(size.X, size.Y), cell.Center()) {
		return collision.Empty
	}
	for _, corner := range cornersOf(cell) {
		if p.OneWay || !collision.Overlaps(p.Shape, p.Pos, collision.Shape{}, corner) {
			return collision.Shaped
		}
	}
	return collision.Solid
}

// index sorts the entries into buckets, and returns the size of the fullest.
func (ps *props) index() (most int) {
	ps.wrap = 1<<bits.Len(uint(4*len(ps.entries))) - 1
	bucketOf := func(e propEntry) int { return ps.hash(int(e.column), int(e.row)) }
	slices.SortStableFunc(ps.entries, func(a, b propEntry) int { return cmp.Compare(bucketOf(a), bucketOf(b)) })
	ps.starts = make([]int32, ps.wrap+2)
	for _, e := range ps.entries {
		ps.starts[bucketOf(e)+1]++
	}
	for i := range ps.wrap + 1 {
		most = max(most, int(ps.starts[i+1]))
		ps.starts[i+1] += ps.starts[i]
	}
	return most
}

// hash keeps the cells of a row side by side.
func (ps *props) hash(column, row int) int {
	return (column + int(uint32(row)*0x9e3779b1>>7)) & ps.wrap
}

// bucket returns the entries for a cell, among others.
func (ps *props) bucket(column, row int) []propEntry {
	i := ps.hash(column, row)
	return ps.entries[ps.starts[i]:ps.starts[i+1]]
}
