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

	glancing bool     // Slide has turned the move along slant
	slant    geom.Vec // the normal of what it is pressed against, unless that is level or upright
}

// Normal returns the normal of the ground: (0, -1) on the level, and zero without a Floor.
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

// Clip returns a velocity without the part that the tiles have stopped.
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

// Slide moves a shape by delta, stopping flush against tiles on one axis while
// it goes on along the other. It passes through nothing at any speed, and never
// catches on the seam between two tiles. A circle glances off corners, and
// any shape off a slanted part, whichever way that faces; [Walk] has slopes for floors.
//
// With drop, one-way tiles stop nothing; one step downwards with it is enough
// to fall through.
//
// A shape that starts in solid tiles is first moved out by the shortest way, as
// by [Eject], though never through a wall. With no way out it stays, pressed
// against all four sides.
func Slide(grid Grid, shape Shape, pos, delta geom.Vec, drop bool) Slid {
	return slide(grid, shape, pos, delta, drop, false)
}

func slide(grid Grid, shape Shape, pos, delta geom.Vec, drop, walks bool) Slid {
	p, cell := path{shape.upright(), pos, delta}, grid.TileSize()
	if !p.fits(cell) {
		return Slid{Pos: pos}
	}
	f := newFitter(grid, cell, p.shape)
	if shape.form == nil {
		if end, ok := f.onAFloor(pos, delta); ok {
			return Slid{Pos: end, Floor: true}
		}
	}
	if f.inTheOpen(pos, delta) {
		if delta.X != 0 {
			pos.X += delta.X
		}
		return Slid{Pos: geom.V(pos.X, pos.Y+delta.Y)}
	}
	if shape.angular() {
		return slideAmongParts(grid, shape, &p, drop, walks)
	}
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

// onAFloor returns where a box ends that makes a short move along a solid floor, with
// nothing in its way. That is the whole life of most things that walk.
func (f *fitter) onAFloor(pos, delta geom.Vec) (end geom.Vec, ok bool) {
	floor := cellOf(pos.Y+f.half.Y+skin, f.cell.Y)
	end = geom.V(pos.X, float64(float64(floor)*f.cell.Y)-f.half.Y)
	if math.Abs(end.Y-pos.Y) > skin/2 || delta.Y < 0 || delta.Y+delta.Y > f.cell.Y || math.Abs(delta.X+delta.X) > f.cell.X {
		return end, false
	}
	from, to := pos.X, pos.X
	if delta.X < 0 {
		end.X += delta.X
		from = end.X
	} else if delta.X > 0 {
		end.X += delta.X
		to = end.X
	}
	if f.grid.TileAt(cellOf(end.X, f.cell.X), floor) != Solid {
		return end, false
	}
	left, right := cellOf(from-f.half.X-2*skin, f.cell.X), cellOf(to+f.half.X+2*skin, f.cell.X)
	for row := cellOf(pos.Y-f.half.Y+skin, f.cell.Y); row < floor; row++ {
		for column := left; column <= right; column++ {
			if f.grid.TileAt(column, row) != Empty {
				return end, false
			}
		}
	}
	return end, true
}

// inTheOpen reports whether a short move comes near no tile at all, as most do.
func (f *fitter) inTheOpen(pos, delta geom.Vec) bool {
	const margin = 4 * skin
	dx, dy := math.Abs(delta.X), math.Abs(delta.Y)
	if dx > f.cell.X || dy > f.cell.Y {
		return false
	}
	x, y := f.half.X+dx+margin, f.half.Y+dy+margin
	left, row := cellOf(pos.X-x, f.cell.X), cellOf(pos.Y+y, f.cell.Y)
	if f.grid.TileAt(left, row) != Empty { // a floor, most likely
		return false
	}
	right, top := cellOf(pos.X+x, f.cell.X), cellOf(pos.Y-y, f.cell.Y)
	for column := left + 1; row >= top; column, row = left, row-1 {
		for ; column <= right; column++ {
			if f.grid.TileAt(column, row) != Empty {
				return false
			}
		}
	}
	return true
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
