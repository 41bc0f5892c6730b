package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// maxEject is how far a shape is moved to take it out of solid tiles, in tiles
// on either axis.
const maxEject = 64

// Eject returns the nearest position to pos at which a shape overlaps no solid tile. That
// is pos itself if the shape is already free. Use it to place something that is about to
// spawn.
//
// Distance is measured round walls, and a position that can be reached only through a wall
// is chosen last. If there is no room within 64 tiles on either axis, Eject returns pos
// and false. For a polygon, or among the parts of a [ShapedGrid], it tries only the
// direction straight out of the obstacle and the eight compass directions.
func Eject(grid Grid, shape Shape, pos geom.Vec) (geom.Vec, bool) {
	if !(&path{shape: shape.upright(), from: pos}).fits(grid.TileSize()) {
		return pos, false
	}
	return makeRoom(grid, shape, pos, true)
}

// makeRoom is Eject, with its last resort or without.
func makeRoom(grid Grid, shape Shape, pos geom.Vec, lastResort bool) (to geom.Vec, ok bool) {
	f := newFitter(grid, grid.TileSize(), shape.upright())
	if !shape.angular() {
		if to, ok = f.leave(pos); !ok && lastResort {
			to, ok = f.search(pos, false)
		}
	}
	if needsMover(grid, shape, f.shaped) {
		return makeRoomAmongParts(grid, shape, pos, lastResort)
	}
	return to, ok
}

func makeRoomAmongParts(grid Grid, shape Shape, pos geom.Vec, lastResort bool) (geom.Vec, bool) {
	var m mover
	m.initSolid(grid, shape, true)
	if to, ok := m.leave(pos, true); ok || !lastResort {
		return to, ok
	}
	return m.leave(pos, false)
}

// Push checks a change of position against the tiles, and returns where the shape ends up.
// The result is exactly to if the shape can get there in a straight line or with one turn,
// such as up and on to a ledge. Otherwise it is where [Slide] stops the shape. With drop,
// one-way tiles are ignored.
//
// If the shape is stuck in solid tiles at from and has no way out, Push returns from and
// false.
func Push(grid Grid, shape Shape, from, to geom.Vec, drop bool) (geom.Vec, bool) {
	if (&path{shape: shape.upright(), from: from}).fits(grid.TileSize()) {
		free, ok := makeRoom(grid, shape, from, false)
		if to == from || !ok {
			return free, ok
		}
		from = free
	}
	try := func(from, to geom.Vec) (end geom.Vec, arrived bool) {
		end = Slide(grid, shape, from, to.Sub(from), drop).Pos
		return end, math.Abs(end.X-to.X)+math.Abs(end.Y-to.Y) <= skin/2
	}
	end, arrived := try(from, to)
	for _, turn := range [...]geom.Vec{geom.V(from.X, to.Y), geom.V(to.X, from.Y)} {
		if arrived || turn == from || turn == to {
			break
		}
		if _, ok := try(from, turn); ok {
			_, arrived = try(turn, to)
		}
	}
	if arrived {
		return to, true
	}
	return end, true
}

// fitter finds room for a shape among solid tiles.
type fitter struct {
	grid       Grid
	cell, half geom.Vec
	round      bool
	shaped     bool // it has met such a cell, and taken it for empty
}

// newFitter gives even a point a little width, so that it stops short of a tile.
func newFitter(grid Grid, cell geom.Vec, s upright) fitter {
	return fitter{grid, cell, geom.V(atLeast(s.half.X, 2*skin), atLeast(s.half.Y, 2*skin)), s.round, false}
}

// atLeast is max for numbers that are not NaN, at a fraction of its cost.
func atLeast(x, least float64) float64 {
	if x < least {
		return least
	}
	return x
}

// obstacle returns a solid tile that the shape overlaps at pos, from the
// column farthest in a direction, which is 1 or -1.
func (f *fitter) obstacle(pos geom.Vec, direction int) (tile geom.Rect, found bool) {
	left, right := cellOf(pos.X-f.half.X+skin, f.cell.X), cellOf(pos.X+f.half.X-skin, f.cell.X)
	top, bottom := cellOf(pos.Y-f.half.Y+skin, f.cell.Y), cellOf(pos.Y+f.half.Y-skin, f.cell.Y)
	column := left
	if direction > 0 {
		column = right
	}
	for ; column >= left && column <= right; column -= direction {
		for row := top; row <= bottom; row++ {
			if t := f.grid.TileAt(column, row); t != Solid {
				f.shaped = f.shaped || t == Shaped
				continue
			}
			corner := geom.V(float64(column), float64(row))
			tile = geom.Rect{Min: corner.Mul(f.cell), Max: corner.Add(geom.V(1, 1)).Mul(f.cell)}
			if !f.round || tile.Clamp(pos).Sub(pos).Len() <= max(f.half.X-2*skin, 0) {
				return tile, true
			}
		}
	}
	return geom.Rect{}, false
}

// leave is Eject without its last resort: it crosses no wall.
func (f *fitter) leave(pos geom.Vec) (geom.Vec, bool) {
	if _, stuck := f.obstacle(pos, 1); !stuck {
		return pos, true
	}
	return f.search(pos, f.grid.TileAt(cellOf(pos.X, f.cell.X), cellOf(pos.Y, f.cell.Y)) != Solid)
}

// search looks for the nearest room in ever wider squares. That room is level
// with pos or flush with the top or bottom of a row, unless the shape is a circle
// on a corner. Of equally near places it takes the highest, and then the left one.
func (f *fitter) search(pos geom.Vec, walls bool) (best geom.Vec, found bool) {
	var ways maze
	best, least := pos, math.Inf(1)
	offer := func(to geom.Vec) {
		length := to.Sub(pos).Len()
		if walls {
			length += ways.detour(f, to)
		}
		if length < least {
			best, least = to, length
		}
	}
	for reach := 1; reach <= maxEject; reach *= 2 {
		if walls {
			ways.explore(f, pos, reach)
		}
		level := func(y float64) {
			if math.Abs(y-pos.Y) >= least {
				return
			}
			for _, direction := range [...]int{-1, 1} {
				if to, ok := f.along(geom.V(pos.X, y), direction, float64(reach)*f.cell.X); ok {
					offer(to)
				}
			}
		}
		below, above := cellOf(pos.Y+f.half.Y, f.cell.Y), cellOf(pos.Y-f.half.Y, f.cell.Y)+1
		for i := range reach {
			level(float64(float64(below-i)*f.cell.Y) - f.half.Y)
		}
		level(pos.Y)
		for i := range reach {
			level(float64(float64(above+i)*f.cell.Y) + f.half.Y)
		}
		if to, ok := f.roll(pos); ok {
			offer(to)
		}
		if least <= float64(reach)*min(f.cell.X, f.cell.Y) {
			break
		}
	}
	return best, !math.IsInf(least, 1)
}

// along returns the first room to the left or right of pos, within a distance.
func (f *fitter) along(pos geom.Vec, direction int, distance float64) (geom.Vec, bool) {
	for start := pos.X; math.Abs(pos.X-start) <= distance; {
		tile, stuck := f.obstacle(pos, direction)
		if !stuck {
			return pos, true
		}
		width := f.half.X
		if f.round {
			width = halfChord(width, tile.Clamp(pos).Y-pos.Y)
		}
		next := tile.Min.X - width
		if direction > 0 {
			next = tile.Max.X + width
		}
		if next == pos.X { // so far out that the skin is lost in rounding
			return pos, true
		}
		pos.X = next
	}
	return pos, false
}

// roll takes a circle straight away from the corners and edges that it overlaps.
func (f *fitter) roll(pos geom.Vec) (geom.Vec, bool) {
	const rounds = 32
	for i := 0; f.round && i < rounds; i++ {
		tile, stuck := f.obstacle(pos, 1)
		if !stuck {
			return pos, true
		}
		nearest := tile.Clamp(pos)
		if nearest == pos {
			break
		}
		pos = nearest.Add(pos.Sub(nearest).Unit().Scale(f.half.X))
	}
	return pos, false
}
