package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Walk is [Slide] for a game seen from the side, where gravity points towards +Y. The two
// differ only on the parts of a [ShapedGrid].
//
// A slope of up to 60° is a floor. The shape can stand still on it, keeps its horizontal
// speed going up or down, and stays on the ground unless delta points upwards. It also
// steps over edges up to an eighth of a tile high. A steeper slope is a wall, which the
// shape slides down.
func Walk(grid Grid, shape Shape, pos, delta geom.Vec, drop bool) Slid {
	return slide(grid, shape, pos, delta, drop, true)
}

// walker is a mover on its way, and what it has met in the latest leg.
type walker struct {
	mover
	Slid
}

// slideAmongParts is Slide or Walk by a mover.
func slideAmongParts(grid Grid, shape Shape, p *path, drop, walks bool) Slid {
	var w walker
	w.initSolid(grid, shape, drop)
	pos, free := w.leave(p.from, true)
	if !free {
		return shutIn(pos)
	}
	w.Pos = pos
	legs := p.legs(w.cell.Scale(0.5))
	for leg, move := 0.0, geom.V(p.delta.X/legs, p.delta.Y/legs); leg < legs; leg++ {
		if w.Slid = (Slid{Pos: w.Pos}); walks {
			w.walk(move)
		} else {
			w.glide(move)
		}
	}
	if w.Floor && w.oneWay && !drop {
		w.drop = true
		_, firm := w.ground(w.Pos)
		w.Platform = w.Platform && !firm
	}
	return w.Slid
}

// advance moves as far as it can.
func (w *walker) advance(delta geom.Vec) (s stop, hit bool) {
	if delta != (geom.Vec{}) {
		s, hit = w.cast(w.Pos, delta)
		w.Pos = s.at
	}
	return s, hit
}

func (w *walker) land(s stop) {
	if w.Floor, w.Platform = true, s.oneWay; s.normal.X != 0 && !w.glancing {
		w.slant = s.normal
	}
}

// along returns the part of a move that runs along a surface.
func along(move, normal geom.Vec) geom.Vec { return move.Sub(normal.Scale(normal.Dot(move))) }

// glide is a leg of Slide, which treats all directions alike.
func (w *walker) glide(move geom.Vec) {
	const turns = 4
	var last geom.Vec
	for i, rest, next := 0, move, move; i < turns; i++ {
		s, hit := w.advance(next)
		if !hit {
			break
		}
		n := s.normal
		rest = rest.Scale(1 - s.time)
		if next = along(rest, n); n.Dot(move) >= 0 || along(move, n).Dot(last) < -skin/64 { // into a corner
			w.Slid = Slid{Pos: w.Pos, Left: move.X < 0, Right: move.X > 0, Ceiling: move.Y < 0, Floor: move.Y > 0, Platform: w.Platform || s.oneWay}
			break
		}
		w.Slid = Slid{Pos: w.Pos, Ceiling: n.Y >= level, Left: n.X > 0 && math.Abs(n.Y) < level, Right: n.X < 0 && math.Abs(n.Y) < level}
		if s.isFloor() {
			w.land(s)
		}
		if last = n; n.X != 0 && n.Y != 0 {
			w.slant, w.glancing = n, true
		}
	}
	if !w.Floor && move.Y >= 0 {
		if s, ok := w.ground(w.Pos); ok {
			w.land(s)
			w.glancing = w.glancing || s.normal.X != 0 && !w.Left && !w.Right
		}
	}
}

// walk is a leg of Walk.
func (w *walker) walk(move geom.Vec) {
	if move.Y < 0 { // first, or running up a slope would add to a jump
		w.fall(move.Y)
		w.stride(move.X, false)
		return
	}
	start, run := w.Pos, math.Abs(move.X)
	if w.stride(move.X, true); w.oneWay && run > 0 {
		w.mount(start, run)
	}
	if w.fall(move.Y); !w.Floor {
		w.stick(start, run)
	}
}

// step is the highest edge that a walker takes in its stride. Shapes that are drawn by
// hand seldom meet exactly.
func (w *walker) step() float64 { return float64(w.cell.Y / 8) }

// stride moves across, following floors and ceilings that slope into the way.
func (w *walker) stride(across float64, mayStep bool) {
	const turns = 8
	from, followed := w.Pos, 0.0
	for i, next := 0, geom.V(across, 0); i < turns; i++ {
		s, hit := w.advance(next)
		if !hit {
			return
		}
		n, left := s.normal, across < 0
		across = float64(across * (1 - s.time))
		if math.Abs(n.Y) < level || followed*n.Y < 0 {
			if !mayStep || !w.stepUp(from, across) {
				w.Left, w.Right = left, !left
			}
			return
		}
		followed, next = n.Y, geom.V(across, -across*n.X/n.Y)
	}
}

// stepUp takes a stride that began on the ground over a low edge, and reports whether
// that got it anywhere.
func (w *walker) stepUp(from geom.Vec, across float64) bool {
	before := w.Slid
	if _, grounded := w.ground(from); grounded {
		w.advance(geom.V(0, -w.step()))
		raised := before.Pos.Y - w.Pos.Y
		if w.stride(across, false); math.Abs(w.Pos.X-before.Pos.X) > 2*skin {
			if s, hit := w.advance(geom.V(0, raised)); !hit || s.isFloor() {
				return true
			}
		}
	}
	w.Slid = before
	return false
}

// mount is stepUp for the one-way parts that a stride from start has gone into.
func (w *walker) mount(start geom.Vec, run float64) {
	lift, most := 0.0, w.step()+float64(run*steepest)
	w.near(w.Pos, w.Pos, func(p Part, _, _ int) {
		before, _ := w.sum.surface(start.Sub(p.Pos))
		if now, _ := w.sum.surface(w.Pos.Sub(p.Pos)); p.OneWay && before <= skin && now > skin {
			if up := w.sum.exit(w.Pos.Sub(p.Pos), geom.V(0, -1)); up <= most {
				lift = max(lift, up)
			}
		}
	})
	if lift > 0 {
		if _, grounded := w.ground(start); grounded {
			w.advance(geom.V(0, -lift))
		}
	}
}

// fall moves down or up, and along what is too steep to stop it.
func (w *walker) fall(down float64) {
	const turns = 4
	side, rising := 0.0, down < 0
	for i, next := 0, geom.V(0, down); i < turns; i++ {
		s, hit := w.advance(next)
		if !hit {
			return
		}
		switch n := s.normal; {
		case !rising && s.isFloor():
			w.land(s)
			return
		case rising && n.Y >= level || side*n.X < 0: // the second is a wedge
			w.Ceiling, w.Floor = rising, !rising
			return
		}
		down, side = float64(down*(1-s.time)), s.normal.X
		next = along(geom.V(0, down), s.normal)
	}
}

// stick keeps a walker that was on the ground at start on it, unless it has gone over a ledge.
func (w *walker) stick(start geom.Vec, run float64) {
	lowest := start.Y + w.step() + float64(run*steepest)
	s, hit := w.cast(w.Pos, geom.V(0, max(lowest-w.Pos.Y, 4*skin)))
	if !hit || !s.isFloor() {
		return
	}
	if s.at.Y-w.Pos.Y > skin {
		was, grounded := w.ground(start)
		if !grounded {
			return
		}
		slope := max(math.Abs(was.normal.X/was.normal.Y), math.Abs(s.normal.X/s.normal.Y))
		if s.at.Y > start.Y+w.step()+float64(run*slope) && w.ledgeBetween(start, s.at.X) {
			return
		}
	}
	w.Pos = s.at
	w.land(s)
}

// ledgeBetween tells a ledge from a slope that is shorter than a stride, by feeling the
// ground from a place on it as far as some x.
func (w *walker) ledgeBetween(from geom.Vec, x float64) bool {
	probes := math.Ceil(min(2*steepest*math.Abs(x-from.X)/w.step(), 64))
	for i, across := 0.0, (x-from.X)/probes; i < probes; i++ {
		s, hit := w.cast(geom.V(from.X+across, from.Y), geom.V(0, w.step()+float64(math.Abs(across)*steepest)))
		if !hit {
			return true
		}
		from = s.at
	}
	return false
}
