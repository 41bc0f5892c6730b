package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Tile is how one cell of a grid collides.
type Tile uint8

const (
	// Empty stops nothing.
	Empty Tile = iota
	// Solid stops everything, from every side.
	Solid
	// OneWay stops only what comes down on to its top edge.
	OneWay
	// Shaped is partly filled, by the parts that a [ShapedGrid] has for it.
	Shaped Tile = math.MaxUint8
)

// Limits of Slide and SweepTiles, in tiles. Past them nothing moves and nothing
// is hit, except that SweepTiles follows a longer move as far as MaxTileSpan.
const (
	// MaxTileSpan is the longest move on either axis.
	MaxTileSpan = 1 << 16
	// MaxTileBody is the greatest width or height of the shape.
	MaxTileBody = 1 << 8
	// MaxTileIndex is the farthest column or row to start from.
	MaxTileIndex = 1 << 30
)

// Grid is a map of rectangular tiles. The top left corner of cell (0, 0) is at the origin.
// [Tiles] is a simple one, and package tilemap makes one from a Tiled map.
type Grid interface {
	// TileSize returns the width and height of every cell.
	TileSize() geom.Vec
	// TileAt returns how a cell collides. It must accept any column and row, including
	// negative ones and others outside the map.
	TileAt(column, row int) Tile
}

// Tiles is a [Grid] stored in a slice. Its methods have pointer receivers, so pass a
// *Tiles.
type Tiles struct {
	Size    geom.Vec // of one cell
	Columns int
	Cells   []Tile // row by row
	Outside Tile   // what lies beyond them
}

// TileSize returns t.Size.
func (t *Tiles) TileSize() geom.Vec {
	if t == nil { // every use of a grid begins here
		panic("collision: the Tiles are nil; make them before anything is given them")
	}
	return t.Size
}

// TileAt returns a cell, or t.Outside.
func (t *Tiles) TileAt(column, row int) Tile {
	if i := int64(row)*int64(t.Columns) + int64(column); column >= 0 && column < t.Columns && row >= 0 && i < int64(len(t.Cells)) {
		return t.Cells[i]
	}
	return t.Outside
}

// fits reports whether a path is within the limits on a grid of the given cells.
func (p *path) fits(cell geom.Vec) bool {
	return fitsAxis(p.from.X, p.delta.X, p.shape.half.X, cell.X) && fitsAxis(p.from.Y, p.delta.Y, p.shape.half.Y, cell.Y)
}

func fitsAxis(from, delta, half, cell float64) bool {
	from, delta = math.Abs(from), math.Abs(delta)
	return cell > 4*skin && cell <= MaxCoordinate && half >= 0 && half <= MaxCoordinate/2 && half <= MaxTileBody/2*cell &&
		from <= MaxCoordinate && from <= MaxTileIndex*cell && delta <= MaxCoordinate && delta <= MaxTileSpan*cell
}

// legs returns into how many parts to cut a path so that none is longer than a cell.
func (p *path) legs(cell geom.Vec) float64 {
	x, y := math.Abs(p.delta.X), math.Abs(p.delta.Y)
	if x <= cell.X && y <= cell.Y {
		return 1
	}
	return math.Ceil(max(x/cell.X, y/cell.Y))
}

func cellOf(x, size float64) int { return int(math.Floor(x / size)) }

// TileHit is the first tile that a ray or a moving shape meets, and the contact with it.
type TileHit struct {
	Column, Row int
	Contact
}

// SweepTiles returns the first tile that a shape would meet if it moved by
// delta, by the rules of [Sweep]. With the zero Shape it is a ray cast, and with
// no delta it finds a solid tile that the shape overlaps. Its cost is the number
// of tiles passed before the hit.
func SweepTiles(grid Grid, shape Shape, from, delta geom.Vec) (TileHit, bool) {
	p, cell := path{shape.upright(), from, delta}, grid.TileSize()
	if !(&path{shape: p.shape, from: from}).fits(cell) || !inRange(delta) {
		return TileHit{}, false
	}
	if shape.angular() {
		return sweepAmongParts(grid, shape, &p)
	}
	best, found := TileHit{}, false
	for leg, legs := 0.0, p.legs(cell); leg < min(legs, MaxTileSpan) && (!found || best.Time > leg/legs); leg++ {
		r := p.leg(leg/legs, (leg+1)/legs)
		left, right := cellOf(r.Min.X, cell.X), cellOf(r.Max.X, cell.X)
		for row, last := cellOf(r.Min.Y, cell.Y), cellOf(r.Max.Y, cell.Y); row <= last; row++ {
			for column := left; column <= right; column++ {
				tile := grid.TileAt(column, row)
				if tile == Empty {
					continue
				}
				if needsMover(grid, shape, tile == Shaped) {
					return sweepAmongParts(grid, shape, &p)
				}
				if c, ok := p.meetTile(grid, tile, column, row); ok && (!found || c.Time < best.Time) {
					best, found = TileHit{column, row, c}, true
				}
			}
		}
	}
	return best, found
}

func sweepAmongParts(grid Grid, shape Shape, p *path) (TileHit, bool) {
	var m mover
	m.init(grid, shape, false)
	return m.sweep(p)
}

func (p path) meetTile(grid Grid, tile Tile, column, row int) (Contact, bool) {
	cell := grid.TileSize()
	center := geom.V(float64(column)+0.5, float64(row)+0.5).Mul(cell)
	c, ok := sweep(p.shape, p.from, p.delta, upright{half: cell.Scale(0.5)}, center)
	if tile == OneWay {
		above := p.from.Y+p.shape.half.Y <= float64(float64(row)*cell.Y)+skin
		return c, ok && above && p.delta.Y > 0 && c.Normal.Y < 0
	}
	// A corner met dead on can name a face that the next tile hides.
	switch n := c.Normal; {
	case !ok || c.Time == 0:
	case n.Y == 0 && p.delta.Y != 0 && grid.TileAt(column+int(n.X), row) == Solid:
		c.Normal = geom.V(0, sign(-p.delta.Y))
	case n.X == 0 && p.delta.X != 0 && grid.TileAt(column, row+int(n.Y)) == Solid:
		c.Normal = geom.V(sign(-p.delta.X), 0)
	}
	return c, ok
}
