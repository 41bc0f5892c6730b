package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Slid is where Slide has left a shape, and what it is pressed against there.
type Slid struct {
	Pos geom.Vec
	// Floor is set also when the shape only rests there, with no move downwards.
	Floor, Ceiling, Left, Right bool
	// Platform says that the floor is all one-way tiles, to drop through.
	Platform bool
}

// Clip returns a velocity without the part that the tiles have stopped.
func (s Slid) Clip(velocity geom.Vec) geom.Vec {
	if s.Left && velocity.X < 0 || s.Right && velocity.X > 0 {
		velocity.X = 0
	}
	if s.Ceiling && velocity.Y < 0 || s.Floor && velocity.Y > 0 {
		velocity.Y = 0
	}
	return velocity
}

// Slide moves a shape by delta, stopping flush against tiles on one axis while
// it goes on along the other. It passes through nothing at any speed, and never
// catches on the seam between two tiles. A circle moves as its bounding box.
//
// With drop, one-way tiles stop nothing; one step downwards with it is enough
// to fall through. Tiles that the shape already overlaps do not hold it, so it
// can walk out of a wall.
func Slide(grid Grid, shape Shape, pos, delta geom.Vec, drop bool) Slid {
	p, cell := path{shape, pos, delta}, grid.TileSize()
	if !p.fits(cell) {
		return Slid{Pos: pos}
	}
	x := slideAxis{pos: pos.X, half: shape.half.X, cell: cell.X}
	y := slideAxis{pos: pos.Y, half: shape.half.Y, cell: cell.Y}
	var wall, floor Tile
	// One axis and then the other would cut corners, so the legs are short.
	for leg, legs := 1.0, float64(p.legs(cell.Scale(0.5))); leg <= legs; leg++ {
		goal := pos.Add(delta.Scale(leg / legs))
		if delta.X != 0 {
			wall = x.move(goal.X, delta.X > 0, &y, func(column, row int) Tile { return solidOnly(grid.TileAt(column, row)) })
		}
		floor = y.move(goal.Y, delta.Y >= 0, &x, func(row, column int) Tile {
			if drop || delta.Y < 0 {
				return solidOnly(grid.TileAt(column, row))
			}
			return grid.TileAt(column, row)
		})
	}
	return Slid{
		Pos:  geom.V(x.pos, y.pos),
		Left: wall != Empty && delta.X < 0, Right: wall != Empty && delta.X > 0,
		Ceiling: floor != Empty && delta.Y < 0, Floor: floor != Empty && delta.Y >= 0,
		Platform: floor == OneWay,
	}
}

func solidOnly(t Tile) Tile {
	if t == Solid {
		return Solid
	}
	return Empty
}

// slideAxis is a box on a grid, seen along one axis.
type slideAxis struct {
	pos, half, cell float64
	lost            float64 // how much of the move the tiles have taken so far
}

// span returns the cells that the box reaches into by more than its skin. Even
// a point has a little width here, so that it stops short of a tile.
func (a *slideAxis) span() (first, last int) {
	half := max(a.half, 2*skin)
	return cellOf(a.pos-half+skin, a.cell), cellOf(a.pos+half-skin, a.cell)
}

// move goes to goal, less what has been lost, or as far as the first line of
// cells that holds a tile. It returns the firmest tile of that line.
func (a *slideAxis) move(goal float64, forward bool, across *slideAxis, tileAt func(along, across int) Tile) Tile {
	goal -= a.lost
	half, direction, behind := max(a.half, 2*skin), 1.0, 0
	if !forward {
		direction, behind = -1, 1
	}
	first, last := across.span()
	// Boundaries are numbered in the direction of travel.
	from, to := float64(direction*a.pos)+half-skin, float64(direction*goal)+half+skin
	for boundary := math.Ceil(from / a.cell); float64(boundary*a.cell) <= to; boundary++ {
		firmest := Empty
		for i := first; i <= last && firmest != Solid; i++ {
			if t := tileAt(int(direction*boundary)-behind, i); t != Empty {
				firmest = t
			}
		}
		if firmest != Empty {
			a.pos = float64(direction * (float64(boundary*a.cell) - half))
			a.lost += goal - a.pos
			return firmest
		}
	}
	a.pos = goal
	return Empty
}
