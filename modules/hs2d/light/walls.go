package light

import (
	"image"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// walls says which cells stop light. A cell is one tile, or a square of them when
// tiles are smaller than a texel, for which the middle one speaks.
type walls struct {
	grid   collision.Grid       // nil if there are none
	shaped collision.ShapedGrid // the same, if it is one
	stride int                  // tiles along a cell
	cell   geom.Vec

	known     image.Rectangle // the cells that have been read
	tiles     []collision.Tile
	anyShaped bool // among them

	lights uint64 // counts those that have cast shadows
	met    [256]metPart
}

// use forgets all that has been read.
func (w *walls) use(grid collision.Grid, stride int) {
	w.grid, w.stride, w.cell, w.known = nil, stride, geom.V(1, 1), image.Rectangle{}
	if w.shaped, _ = grid.(collision.ShapedGrid); grid == nil {
		return
	}
	if tile := grid.TileSize(); min(tile.X, tile.Y) > 0 && max(tile.X, tile.Y) <= collision.MaxCoordinate {
		w.grid, w.cell = grid, tile.Scale(float64(stride))
	}
}

// read asks the grid about some cells, once for all the lights.
func (w *walls) read(cells image.Rectangle) {
	w.tiles = pool.Fit(w.tiles[:0], cells.Dx()*cells.Dy())
	for row := cells.Min.Y; row < cells.Max.Y; row++ {
		for column := cells.Min.X; column < cells.Max.X; column++ {
			w.tiles = append(w.tiles, w.ask(column, row))
		}
	}
	w.known, w.anyShaped = cells, slices.Contains(w.tiles, collision.Shaped)
}

// ask returns Shaped only for a cell whose parts can be read.
func (w *walls) ask(column, row int) collision.Tile {
	column, row = column*w.stride+w.stride/2, row*w.stride+w.stride/2
	tile := w.grid.TileAt(column, row)
	if tile != collision.Shaped || w.shaped != nil && w.stride == 1 {
		return tile
	}
	if w.shaped != nil {
		for _, p := range w.shaped.PartsAt(column, row) {
			if holds(&p, w.grid.TileSize().Scale(0.5)) {
				return collision.Solid
			}
		}
	}
	return collision.Empty
}

func (w *walls) solid(c image.Point) bool { return w.tile(c) == collision.Solid }

func (w *walls) tile(c image.Point) collision.Tile {
	if x, y, width := c.X-w.known.Min.X, c.Y-w.known.Min.Y, w.known.Dx(); uint(x) < uint(width) && uint(y) < uint(w.known.Dy()) {
		return w.tiles[y*width+x]
	}
	return w.ask(c.X, c.Y)
}

func (w *walls) cellAt(p geom.Vec) image.Point {
	index := func(x float64) int {
		return int(geom.Clamp(math.Floor(x), -collision.MaxTileIndex, collision.MaxTileIndex))
	}
	return image.Pt(index(p.X/w.cell.X), index(p.Y/w.cell.Y))
}

func (w *walls) cornerOf(c image.Point) geom.Vec {
	return geom.V(float64(c.X), float64(c.Y)).Mul(w.cell)
}

// clearOf returns the nearest point to p that is well inside an open cell, its own or
// one beside it. Of two that are as near it takes the lower, since that is the side of
// a wall that a tilted view shows.
func (w *walls) clearOf(p geom.Vec) (nearest geom.Vec, ok bool) {
	home, least := w.cellAt(p), math.Inf(1)
	margin := float64(min(w.cell.X, w.cell.Y) / 1024)
	for i, side := range [...]image.Point{{}, {Y: 1}, {Y: -1}, {X: 1}, {X: -1}} {
		c := home.Add(side)
		if w.solid(c) {
			continue
		}
		q := geom.Rect{Min: w.cornerOf(c), Max: w.cornerOf(c).Add(w.cell)}.Inset(margin).Clamp(p)
		if i == 0 {
			return q, true
		}
		if distance := q.Sub(p).Len(); distance < least-margin {
			nearest, least, ok = q, distance, true
		}
	}
	return nearest, ok
}
