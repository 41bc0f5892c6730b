package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Slid is the result of [Slide] or [Walk]: the shape's new position, and the sides on
// which it is pressed against tiles.
type Slid struct {
	Pos geom.Vec
	// Floor is set also when the shape only rests there, with no move downwards.
	Floor, Ceiling, Left, Right bool
	// Platform is true if the floor consists only of one-way tiles, so that the shape
	// could drop through it.
	Platform bool

	glancing bool     // Slide has turned the move along slant
	slant    geom.Vec // the normal of what it is pressed against, unless that is level or upright
}

// Normal returns the unit normal of the ground. It is (0, -1) on flat ground, and zero if
// Floor is false.
func (s Slid) Normal() geom.Vec {
	switch {
	case !s.Floor:
		return geom.Vec{}
	case s.slant.Y <= -level:
		return s.slant
	}
	return geom.V(0, -1)
}

func shutIn(pos geom.Vec) Slid {
	return Slid{Pos: pos, Floor: true, Ceiling: true, Left: true, Right: true}
}

// Clip returns velocity with the component that points into the touched tiles removed. Use
// the result as the velocity for the next step.
func (s Slid) Clip(velocity geom.Vec) geom.Vec {
	if s.glancing {
		return velocity.Sub(s.slant.Scale(min(s.slant.Dot(velocity), 0)))
	}
	if s.Left && velocity.X < 0 || s.Right && velocity.X > 0 {
		velocity.X = 0
	}
	if s.Ceiling && velocity.Y < 0 || s.Floor && velocity.Y > 0 {
		velocity.Y = 0
	}
	return velocity
}

// Slide moves a shape by delta. When it meets a tile, it stops flush against it on one
// axis and keeps moving on the other. It never tunnels, and never catches on the seam
// between two tiles. A circle glances off corners, and every shape glances off slanted
// parts. To treat slopes as floors, use [Walk].
//
// With drop, one-way tiles are ignored. One downward move with it is enough to fall
// through.
//
// A shape that starts in solid tiles is first moved out by the shortest way, as by
// [Eject], but never through a wall. If it has no way out, it does not move, and all four
// sides are reported as touching.
func Slide(grid Grid, shape Shape, pos, delta geom.Vec, drop bool) Slid {
	return slide(grid, shape, pos, delta, drop, false)
}

func slide(grid Grid, shape Shape, pos, delta geom.Vec, drop, walks bool) Slid {
	if !shape.angular() {
		if end, floor, ok := shortMove(grid, shape.half, pos, delta); ok {
			return Slid{Pos: end, Floor: floor}
		}
	}
	return slideAmongTiles(grid, shape, pos, delta, drop, walks)
}

func slideAmongTiles(grid Grid, shape Shape, pos, delta geom.Vec, drop, walks bool) Slid {
	p, cell := path{shape.upright(), pos, delta}, grid.TileSize()
	if !p.fits(cell) {
		return Slid{Pos: pos}
	}
	if shape.angular() {
		return slideAmongParts(grid, shape, &p, drop, walks)
	}
	f := newFitter(grid, cell, p.shape)
	pos, free := f.leave(pos)
	switch {
	case needsMover(grid, shape, f.shaped):
		return slideAmongParts(grid, shape, &p, drop, walks)
	case !free:
		return shutIn(pos)
	}
	s := slider{grid: grid, round: f.round, drop: drop}
	x, y := &s.axes[horizontal], &s.axes[vertical]
	x.pos, x.half, x.cell = pos.X, f.half.X, cell.X
	y.pos, y.half, y.cell = pos.Y, f.half.Y, cell.Y
	var wall, floor Tile
	// One axis and then the other would cut corners, so the legs are short.
	for leg, legs := 1.0, p.legs(cell.Scale(0.5)); leg <= legs; leg++ {
		goal := pos.Add(delta.Scale(leg / legs))
		if delta.X != 0 {
			wall = s.advance(horizontal, goal.X, sign(delta.X))
		}
		floor = s.advance(vertical, goal.Y, -sign(-delta.Y))
	}
	if needsMover(grid, shape, s.shaped) {
		return slideAmongParts(grid, shape, &p, drop, walks)
	}
	return Slid{
		Pos:  geom.V(x.pos, y.pos),
		Left: wall != Empty && delta.X < 0, Right: wall != Empty && delta.X > 0,
		Ceiling: floor != Empty && delta.Y < 0, Floor: floor != Empty && delta.Y >= 0,
		Platform: floor == OneWay,
	}
}

// shortMove returns where an upright shape ends that moves a little way with nothing
// near it, or nothing but a solid floor that it rests on. Most moves are such.
func shortMove(grid Grid, half, pos, delta geom.Vec) (end geom.Vec, floor, ok bool) {
	const margin = 4 * skin
	cell, dx, dy := grid.TileSize(), math.Abs(delta.X), math.Abs(delta.Y)
	if !(dx <= cell.X && dy <= cell.Y && fitsAxis(pos.X, 0, half.X, cell.X) && fitsAxis(pos.Y, 0, half.Y, cell.Y)) {
		return pos, false, false
	}
	half, end = geom.V(atLeast(half.X, 2*skin), atLeast(half.Y, 2*skin)), geom.V(pos.X, pos.Y+delta.Y)
	if delta.X != 0 {
		end.X += delta.X
	}
	bottom := cellOf(pos.Y+half.Y+dy+margin, cell.Y)
	rest := float64(float64(bottom)*cell.Y) - half.Y
	// A longer move has several legs, which round differently.
	floor = math.Abs(rest-pos.Y) <= skin/2 && delta.Y >= 0 && dx+dx <= cell.X && dy+dy <= cell.Y &&
		grid.TileAt(cellOf(end.X, cell.X), bottom) == Solid
	above := pos.Y - half.Y - dy - margin
	if floor {
		end.Y, bottom, above = rest, bottom-1, pos.Y-half.Y+skin
	}
	left, right, top := cellOf(pos.X-half.X-dx-margin, cell.X), cellOf(pos.X+half.X+dx+margin, cell.X), cellOf(above, cell.Y)
	for row := bottom; row >= top; row-- {
		for column := left; column <= right; column++ {
			if grid.TileAt(column, row) != Empty {
				return pos, false, false
			}
		}
	}
	return end, floor, true
}

const horizontal, vertical = 0, 1

// slider is a shape on a grid.
type slider struct {
	grid        Grid
	round, drop bool
	shaped      bool // it has met such a cell, and taken it for empty
	axes        [2]slideAxis
}

type slideAxis struct {
	pos, half, cell float64
	lost            float64 // how much of the move the tiles have taken so far
}

// advance goes towards goal, less what has been lost, and returns the tile that
// is in the way. A circle that meets a corner goes on along its tangent there.
func (s *slider) advance(axis int, goal, direction float64) Tile {
	a, across := &s.axes[axis], &s.axes[1-axis]
	goal -= a.lost
	tile, corner := s.move(axis, goal, direction)
	if rest := float64(direction * (goal - a.pos)); corner != 0 && rest > 0 {
		sine, target := math.Abs(corner)/a.half, goal
		aside, past := float64(rest*sine*math.Sqrt(1-float64(sine*sine))), a.half-math.Abs(corner)
		if aside < past {
			target = a.pos + float64(direction*rest*sine*sine)
		}
		before, away := across.pos, sign(-corner)
		s.move(1-axis, before+float64(away*min(aside, past)), away)
		across.lost += before - across.pos
		if next, _ := s.move(axis, target, direction); aside >= past || next != Empty || sine > math.Sqrt2/2 {
			tile = next // or else the corner is more ahead than aside, and counts
		}
	}
	a.lost += goal - a.pos
	return tile
}

// move goes to goal or as far as the first tile, the firmer of two met at once.
// If a circle meets its corner, that lies so far to the side of the centre.
func (s *slider) move(axis int, goal, direction float64) (tile Tile, corner float64) {
	a, across := &s.axes[axis], &s.axes[1-axis]
	// Places and boundaries are numbered in the direction of travel.
	start, end, behind := float64(direction*a.pos), float64(direction*goal), count(direction < 0)
	last := cellOf(across.pos+across.half-skin, across.cell)
	for lane := cellOf(across.pos-across.half+skin, across.cell); lane <= last; lane++ {
		// The shape reaches so far ahead in this lane, with its skin and without.
		reach, inner, side := a.half, a.half-skin, 0.0
		if s.round {
			side = min(max(across.pos, float64(float64(lane)*across.cell)), float64(float64(lane+1)*across.cell)) - across.pos
			reach, inner = halfChord(reach, side), halfChord(inner, side)
		}
		ahead := math.Ceil((start + inner) / a.cell)
		first := ahead
		if s.round { // grazes can leave it a little more than its skin into a solid tile, which must still hold it
			first = math.Ceil(start / a.cell)
		}
		for boundary := first; float64(boundary*a.cell) <= end+reach+skin; boundary++ {
			t, stop := s.tileAt(axis, int(direction*boundary)-behind, lane, direction), float64(boundary*a.cell)-reach
			if t == Empty || t == OneWay && boundary < ahead {
				continue
			}
			if side != 0 { // backing out of a graze could go a long way, and into another tile
				stop = max(stop, start)
			}
			if tile == Empty || stop < end {
				tile, corner, end = t, side, stop
			} else if stop == end {
				tile, corner = min(tile, t), corner*float64(count(side != 0))
			}
			break
		}
	}
	a.pos = float64(direction * end)
	return tile, corner
}

// halfChord is how far a circle extends along a line that misses its centre by side.
func halfChord(radius, side float64) float64 {
	if side == 0 {
		return radius
	}
	return math.Sqrt(max(float64(radius*radius)-float64(side*side), 0))
}

// tileAt returns a tile as something that moves into it finds it.
func (s *slider) tileAt(axis, along, lane int, direction float64) Tile {
	if axis == vertical {
		along, lane = lane, along
	}
	t := s.grid.TileAt(along, lane)
	s.shaped = s.shaped || t == Shaped
	if t == Solid || t == OneWay && axis == vertical && direction > 0 && !s.drop {
		return t
	}
	return Empty
}
