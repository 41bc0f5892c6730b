package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/float"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// level is how far up or down the normal of a floor or a ceiling points, at the least.
// That makes the steepest floor 60°, which rises by steepest for each unit across.
const level, steepest = 0.5, 1.7320508075688772

// mover is any shape on any grid, whose tiles it takes as parts. The quicker code for
// upright shapes among whole tiles hands over to it on meeting anything else.
type mover struct {
	grid   Grid
	shaped ShapedGrid // or nil
	cell   geom.Vec
	shape  Shape
	box    geom.Rect // of the shape at the origin, with a margin
	drop   bool
	oneWay bool // it has come near a one-way part
	sum    convex
}

// needsMover reports whether a result for whole tiles does not hold, given whether a
// Shaped cell was met on the way to it.
func needsMover(grid Grid, shape Shape, met bool) bool {
	if met {
		_, met = grid.(ShapedGrid)
	}
	return met || shape.angular()
}

func (m *mover) init(grid Grid, shape Shape, drop bool) {
	m.grid, m.cell, m.shape, m.drop = grid, grid.TileSize(), shape, drop
	m.shaped, _ = grid.(ShapedGrid)
	m.box = shape.Bounds(geom.Vec{}).Inset(-4 * skin)
}

// initSolid is init for a shape that is to stay out of things, as a point cannot.
func (m *mover) initSolid(grid Grid, shape Shape, drop bool) {
	if !shape.angular() {
		shape.half = geom.V(atLeast(shape.half.X, 2*skin), atLeast(shape.half.Y, 2*skin))
	}
	m.init(grid, shape, drop)
}

// near calls visit for each part that the shape may meet between two places, with the
// part in the grid's coordinates and m.sum set for it.
func (m *mover) near(from, to geom.Vec, visit func(p Part, column, row int)) {
	area := geom.Rect{
		Min: geom.V(float.Min(from.X, to.X), float.Min(from.Y, to.Y)).Add(m.box.Min),
		Max: geom.V(float.Max(from.X, to.X), float.Max(from.Y, to.Y)).Add(m.box.Max),
	}
	left, right := cellOf(area.Min.X, m.cell.X), cellOf(area.Max.X, m.cell.X)
	for row, last := cellOf(area.Min.Y, m.cell.Y), cellOf(area.Max.Y, m.cell.Y); row <= last; row++ {
		for column := left; column <= right; column++ {
			var parts []Part
			switch tile := m.grid.TileAt(column, row); {
			case tile == Solid || tile == OneWay:
				parts = []Part{wholeCell(m.cell, tile == OneWay)}
			case tile == Shaped && m.shaped != nil:
				parts = m.shaped.PartsAt(column, row)
			}
			for _, p := range parts {
				p.Pos = p.Pos.Add(geom.V(float64(column), float64(row)).Mul(m.cell))
				if (!p.OneWay || !m.drop) && p.touches(area) && p.Shape.valid() {
					m.oneWay = m.oneWay || p.OneWay
					m.sum.set(m.shape, p.Shape)
					visit(p, column, row)
				}
			}
		}
	}
}

// stops reports whether the part in m.sum stops a shape that has met it, from an offset.
func (m *mover) stops(p *Part, offset geom.Vec, met meeting) bool {
	if !p.OneWay {
		return true
	}
	depth, _ := m.sum.surface(offset)
	return met.normal.Y <= -level && depth <= skin
}

// stop is where a move ends, and on what.
type stop struct {
	meeting
	at     geom.Vec
	oneWay bool
}

func (s *stop) isFloor() bool { return s.normal.Y <= -level }

// cast returns where a short move ends, and whether something has cut it short.
func (m *mover) cast(from, delta geom.Vec) (first stop, hit bool) {
	first.at = from.Add(delta)
	m.near(from, first.at, func(p Part, _, _ int) {
		offset := from.Sub(p.Pos)
		if met, ok := m.sum.enter(offset, delta, skin/2); ok && (!hit || met.deep < first.deep) && m.stops(&p, offset, met) {
			first, hit = stop{met, m.flush(from.Add(delta.Scale(met.time)), met.normal, p.Pos), p.OneWay}, true
		}
	})
	return first, hit
}

// flush takes the rounding out of a place against a level or upright side of m.sum.
func (m *mover) flush(at, normal, part geom.Vec) geom.Vec {
	for i := 0; i < m.sum.n && (normal.X == 0 || normal.Y == 0); i++ {
		if m.sum.sides[i].normal != normal {
			continue
		}
		exact := part.Add(normal.Scale(m.sum.offsets[i] + m.sum.radius))
		switch {
		case math.Abs(exact.Sub(at).Dot(normal)) > skin/64:
		case normal.X == 0:
			at.Y = exact.Y
		default:
			at.X = exact.X
		}
		break
	}
	return at
}

// ground returns the floor that the shape rests on at pos.
func (m *mover) ground(pos geom.Vec) (stop, bool) {
	s, hit := m.cast(pos, geom.V(0, 4*skin))
	return s, hit && s.isFloor()
}

// sweep is [SweepTiles].
func (m *mover) sweep(p *path) (best TileHit, found bool) {
	deep := math.Inf(1)
	for leg, legs := 0.0, p.legs(m.cell); leg < min(legs, MaxTileSpan) && deep > leg/legs; leg++ {
		m.near(p.from.Add(p.delta.Scale(leg/legs)), p.from.Add(p.delta.Scale((leg+1)/legs)), func(part Part, column, row int) {
			offset := p.from.Sub(part.Pos)
			met, ok := m.sum.sweep(offset, p.delta, m.shape == Shape{})
			if ok && met.deep < deep && (!part.OneWay || met.deep >= 0) && m.stops(&part, offset, met) {
				at := m.flush(p.from.Add(p.delta.Scale(met.time)), met.normal, part.Pos)
				best, found, deep = TileHit{column, row, Contact{met.time, met.normal, at}}, true, met.deep
			}
		})
	}
	return best, found
}

// wayOut returns the move that takes the shape out of the solid part that it is deepest in.
func (m *mover) wayOut(pos geom.Vec) (move geom.Vec, stuck bool) {
	deepest := skin
	m.near(pos, pos, func(p Part, _, _ int) {
		if depth, normal := m.sum.surface(pos.Sub(p.Pos)); depth > deepest && !p.OneWay {
			deepest, move, stuck = depth, normal.Scale(depth), true
		}
	})
	return move, stuck
}

// leave returns the nearest room that it finds: straight away from what the shape is in,
// or in one of eight directions. With walls, it takes the shape's middle through none.
func (m *mover) leave(pos geom.Vec, walls bool) (best geom.Vec, found bool) {
	move, stuck := m.wayOut(pos)
	if !stuck {
		return pos, true
	}
	var eye mover
	eye.init(m.grid, Shape{}, true)
	middle := pos.Add(m.box.Center())
	if _, buried := eye.sweep(&path{from: middle}); buried {
		walls = false
	}
	best, least := pos, float64(maxEject*min(m.cell.X, m.cell.Y))
	offer := func(to geom.Vec) {
		if way := to.Sub(pos); way.Len() < least {
			if _, blocked := eye.sweep(&path{from: middle, delta: way}); !walls || !blocked {
				best, least, found = to, way.Len(), true
			}
		}
	}
	const rounds, diagonal = 16, math.Sqrt2 / 2
	for to, i := pos, 0; stuck && i < rounds; i++ {
		to = to.Add(move)
		if move, stuck = m.wayOut(to); !stuck {
			offer(to)
		}
	}
	for _, direction := range [...]geom.Vec{
		{Y: -1}, {X: -1}, {X: 1}, {Y: 1},
		{X: -diagonal, Y: -diagonal}, {X: diagonal, Y: -diagonal}, {X: -diagonal, Y: diagonal}, {X: diagonal, Y: diagonal},
	} {
		if to, ok := m.along(pos, direction, least); ok {
			offer(to)
		}
	}
	return best, found
}

// along returns the first room in a direction from pos, within a distance.
func (m *mover) along(pos, direction geom.Vec, distance float64) (geom.Vec, bool) {
	for gone := 0.0; gone < distance; {
		far := 0.0
		m.near(pos, pos, func(p Part, _, _ int) {
			if depth, _ := m.sum.surface(pos.Sub(p.Pos)); depth > skin && !p.OneWay {
				far = max(far, m.sum.exit(pos.Sub(p.Pos), direction))
			}
		})
		next := pos.Add(direction.Scale(far))
		if next == pos {
			return pos, true
		}
		pos, gone = next, gone+far
	}
	return pos, false
}
