package crowd

import (
	"cmp"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/float"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Lengths, as parts of half the width of a body, or of the smaller of two.
const (
	give        = 0.4  // the overlap at which one stops walking into the other
	skin        = 0.05 // the same for one that is immovable
	clearance   = 0.04 // the gap up to which they push apart, so that they end up clear
	friction    = 1.0 / 256
	boxRounding = 0.5
)

const (
	// stiffness is the part of an overlap that each of two equals takes back in a step. With
	// any more, a body between six others would overshoot, and the heap would shiver.
	stiffness  = 0.15
	steepest   = 0.7 // the least Y of the direction to a body that another can stand on
	neighbours = 6
	maxLimits  = 32
	batchSize  = 64
)

// turn works out the move of one body, from where the others were when the step began. That
// move is a walk, which is the nearest to its wish that no neighbour forbids, plus a push out
// of what it overlaps.
type turn struct {
	*member
	speed float64 // the length of its move
	sight float64 // the widest gap that matters

	push geom.Vec
	load float64 // how many push it, weighted by their mass

	floor *member // that it stands on, if any

	nNear, nLimits, nShoves int

	near   [batchSize]int32 // of the current table's members
	limits [maxLimits]limit // the last is scratch
	shoves [maxLimits]shove
}

// limit forbids a move to go over some distance, which is never negative, towards a neighbour.
type limit struct {
	towards geom.Vec
	most    float64
}

// shove is a limit set by a heavier body. It holds against pushes too, and is negative if
// that body is coming on. Firmness, up to 1, is the part of any excess that it takes back.
type shove struct {
	limit
	firmness float64
}

func (t *turn) begin(m *member) {
	t.member, t.speed = m, m.move.Len()
	t.sight = larger(2*t.speed-float64(give*m.size), float64(clearance*m.size))
	t.push, t.load, t.floor, t.nLimits, t.nShoves = geom.Vec{}, 0, nil, 0, 0
}

// met reports whether any neighbour has a say in the move.
func (t *turn) met() bool { return t.nLimits+t.nShoves > 0 || t.load > 0 }

// meet takes account of the bodies of a table that have been found near. No branch could predict
// which of them touch it or are in its way, so neither has one.
func (t *turn) meet(members []member) {
	m, push, load, n := t.member, t.push, t.load, t.nLimits
	for _, i := range t.near[:t.nNear] {
		o := &members[i]
		if m.ignore&o.layer|o.ignore&m.layer != 0 {
			continue
		}
		offset, radius := o.pos.Sub(m.pos), m.radius+o.radius
		distance := offset.Len()
		towards, width := offset.Scale(1/distance), float64(radius*t.speed)
		if m.boxy || o.boxy || distance == 0 {
			towards, distance = m.wayTo(o)
			width += m.core.Add(o.core).Dot(geom.V(math.Abs(m.move.Y), math.Abs(m.move.X)))
		}
		gap, size := distance-radius, float.Min(m.size, o.size)
		depth := float.Max(float64(clearance*size)-gap, 0)
		weight := float64(count(depth > 0))
		inWay := count(depth > 0) | count(math.Abs(m.move.Cross(offset)) <= width)
		most := float64((gap + float64(give*size)) / 2) // half of the room, as the other may be coming too
		if m.lightness != o.lightness || m.falls || o.falls {
			yield := m.yieldTo(o, towards)
			if weight = float64(weight * (1 + yield)); yield == -1 {
				continue
			} else if yield < 0 {
				most -= float64(yield * t.speed)
			} else if yield > 0 {
				if room, ok := t.noteShove(o, limit{towards, gap + float64(skin*size)}, yield); ok && yield == 1 {
					most = room
					t.noteFloor(o, towards, depth > 0 || room < m.move.Dot(towards))
				}
			}
		}
		push, load = push.Sub(towards.Scale(depth*weight)), load+weight
		t.limits[n%maxLimits] = limit{towards, float.Max(most, 0)}
		n += inWay & count(most < t.speed) & count(n < maxLimits-1)
	}
	t.push, t.load, t.nLimits, t.nNear = push, load, n, 0
}

// yieldTo returns how far m gives way to a body in some direction: 1 if that is immovable or
// under it, 0 to an equal, and -1 to one that stands on it.
func (m *member) yieldTo(o *member, towards geom.Vec) float64 {
	switch {
	case m.falls && towards.Y > steepest:
		return 1
	case o.falls && towards.Y < -steepest && o.lightness != 0:
		return -1
	}
	return (m.lightness - o.lightness) / (m.lightness + o.lightness)
}

// noteFloor keeps the body that is most squarely under one that falls, of those that stop it.
func (t *turn) noteFloor(o *member, towards geom.Vec, stops bool) {
	if stops && t.falls && t.move.Y >= 0 && towards.Y > steepest && (t.floor == nil || math.Abs(o.pos.X-t.pos.X) < math.Abs(t.floor.pos.X-t.pos.X)) {
		t.floor = o
	}
}

// noteShove adds the move of a heavier body to the limit that it sets, and returns that if
// the two may meet.
func (t *turn) noteShove(o *member, l limit, firmness float64) (most float64, ok bool) {
	way, offset := t.move.Sub(o.move), o.pos.Sub(t.pos)
	length := way.Len()
	width := float64((t.radius+o.radius)*length) + t.core.Add(o.core).Dot(geom.V(math.Abs(way.Y), math.Abs(way.X)))
	if l.most > length+t.size || math.Abs(way.Cross(offset)) > width && l.most > float64(give*t.size) {
		return 0, false
	}
	if retreat := o.move.Dot(l.towards); o.lightness == 0 || retreat < 0 { // any other may be held up
		l.most += retreat
	}
	if t.nShoves < maxLimits {
		t.shoves[t.nShoves] = shove{l, firmness}
		t.nShoves++
	}
	return l.most, true
}

// wayTo returns the direction of another body's core, and the distance to it, which is below
// zero if they overlap. Bodies on one spot each scatter a way of their own.
func (m *member) wayTo(o *member) (towards geom.Vec, distance float64) {
	offset, core := o.pos.Sub(m.pos), m.core.Add(o.core)
	x, y := math.Abs(offset.X)-core.X, math.Abs(offset.Y)-core.Y
	out := geom.V(math.Copysign(float.Max(x, 0), offset.X), math.Copysign(float.Max(y, 0), offset.Y))
	if distance = out.Len(); distance > 0 {
		return out.Scale(1 / distance), distance
	}
	apart := scatter(o.index).Sub(scatter(m.index))
	switch {
	case o.lightness != 0 || core == geom.Vec{}: // by the shortest way, a pile of boxes would end up in one line
		return cmp.Or(offset.Mul(geom.V(core.Y, core.X)).Unit(), apart.Unit()), float.Max(x, y)
	case x > y:
		return geom.V(math.Copysign(1, cmp.Or(offset.X, apart.X)), 0), x
	}
	return geom.V(0, math.Copysign(1, cmp.Or(offset.Y, apart.Y))), y
}

// scatter returns a different point of a square for each index, spread evenly: the
// multipliers are 2³² over the plastic number, and over its square.
func scatter(index int32) geom.Vec {
	return geom.V(float64(uint32(index)*3242174889), float64(uint32(index)*2447445413))
}

// end returns the body's move.
func (t *turn) end() geom.Vec {
	move := t.walk().Add(t.push.Scale(stiffness * neighbours / float.Max(t.load, neighbours)))
	if t.nShoves > 0 {
		move = t.shoved(move)
	}
	if least := float64(friction * t.size); move != t.move && move.Dot(move) < float64(least*least) {
		return geom.Vec{}
	}
	return move
}

// shoved takes a move out of the way of heavier bodies. Caught between several, it goes by
// their average, and no farther than any one of them would send it.
func (t *turn) shoved(move geom.Vec) geom.Vec {
	var back geom.Vec
	var total, largest float64
	for _, s := range t.shoves[:t.nShoves] {
		excess := float64(float.Max(move.Dot(s.towards)-s.most, 0) * s.firmness)
		back, total, largest = back.Add(s.towards.Scale(excess)), total+excess, float.Max(largest, excess)
	}
	if total == 0 {
		return move
	}
	return move.Sub(back.Scale(largest / total))
}

// walk returns the move that is nearest to the body's wish within all of the limits. When a
// further limit forbids the best so far, the new best is on its edge.
func (t *turn) walk() geom.Vec {
	best := t.move
	for i, l := range t.limits[:t.nLimits] {
		if best.Dot(l.towards) <= l.most {
			continue
		}
		foot, edge := l.towards.Scale(l.most), geom.V(-l.towards.Y, l.towards.X)
		along := t.move.Dot(edge)
		for _, earlier := range t.limits[:i] {
			const parallel = 1e-9
			rate, room := edge.Dot(earlier.towards), earlier.most-foot.Dot(earlier.towards)
			if float64(along*rate) > room && math.Abs(rate) > parallel {
				along = room / rate
			}
		}
		if best = foot.Add(edge.Scale(along)); best == (geom.Vec{}) { // which no limit forbids
			break
		}
	}
	return best
}

// count turns a test into a number, which saves a branch that cannot be predicted.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
