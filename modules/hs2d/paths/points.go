package paths

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// local returns p in the space where node (x, y) is the unit square at (x, y).
func (m *Map) local(p geom.Vec) geom.Vec {
	return geom.V(p.X/m.cell.X, p.Y/m.cell.Y).Sub(m.origin)
}

func (m *Map) center(n int32) geom.Vec {
	x, y := m.place(n)
	return geom.V(float64(x)+0.5, float64(y)+0.5).Add(m.origin).Mul(m.cell)
}

// inside reports whether a local point is within the border. NaN is not.
func (m *Map) inside(p geom.Vec) bool {
	return p.X >= 1 && p.Y >= 1 && p.X < float64(m.size.X-1) && p.Y < float64(m.size.Y-1)
}

// clamp returns the local point within the border that is nearest to p.
func (m *Map) clamp(p geom.Vec) geom.Vec {
	p = m.local(p)
	return geom.V(geom.Clamp(p.X, 1, float64(m.size.X-1)-slack), geom.Clamp(p.Y, 1, float64(m.size.Y-1)-slack))
}

// gap returns the squared distance, in the world, from a local point to a node's centre.
func (m *Map) gap(p geom.Vec, x, y int) float64 {
	d := geom.V(float64(x)+0.5, float64(y)+0.5).Sub(p).Mul(m.cell)
	return d.Dot(d)
}

func isNaN(p geom.Vec) bool { return math.IsNaN(p.X) || math.IsNaN(p.Y) }

// locate returns the open node that p is in, or else false and the nearest one
// within maxReach, which may be noNode.
func (m *Map) locate(p geom.Vec) (n int32, within bool) {
	if at := m.local(p); m.inside(at) {
		if n = m.node(int(at.X), int(at.Y)); m.costs[n] > 0 {
			return n, true
		}
	}
	if isNaN(p) {
		return noNode, false
	}
	at, best := m.clamp(p), math.Inf(1)
	column, row := int(at.X), int(at.Y)
	n = noNode
	for ring := 0; ring <= maxReach*m.detail; ring++ {
		if least := (float64(ring) - 0.5) * min(m.cell.X, m.cell.Y); float64(least*least) > best {
			break
		}
		for y := max(row-ring, 1); y <= min(row+ring, m.size.Y-2); y++ {
			stride := 2 * ring
			if y == row-ring || y == row+ring {
				stride = 1
			}
			for x := column - ring; x <= column+ring; x += stride {
				if x > 0 && x < m.size.X && m.costs[m.node(x, y)] > 0 && m.gap(at, x, y) < best {
					n, best = m.node(x, y), m.gap(at, x, y)
				}
			}
		}
	}
	return n, false
}

// Clear reports whether the agent can walk in a straight line between two points, whatever
// the ground costs. Given the same point twice, it reports whether the agent fits there.
func (m *Map) Clear(from, to geom.Vec) bool { return m.sweep(from, to, maxCost) }

// sweep reports whether a straight walk meets only open nodes that cost at most limit.
func (m *Map) sweep(from, to geom.Vec, limit uint8) bool {
	a, b := m.local(from), m.local(to)
	if !m.inside(a) || !m.inside(b) {
		return false
	}
	if a.Y > b.Y {
		a, b = b, a
	}
	for y := int(a.Y - m.margin.Y); y <= int(b.Y+m.margin.Y); y++ {
		// The part of the walk during which the agent overlaps this row.
		enter, leave := a.X, b.X
		if top := float64(y) - m.margin.Y; top > a.Y && b.Y > a.Y {
			enter = geom.Lerp(a.X, b.X, min(1, (top-a.Y)/(b.Y-a.Y)))
		}
		if bottom := float64(y+1) + m.margin.Y; bottom < b.Y && b.Y > a.Y {
			leave = geom.Lerp(a.X, b.X, max(0, (bottom-a.Y)/(b.Y-a.Y)))
		}
		left, right := int(min(enter, leave)-m.margin.X), int(max(enter, leave)+m.margin.X)
		for _, cost := range m.costs[m.node(left, y) : m.node(right, y)+1] {
			if cost == 0 || cost > limit {
				return false
			}
		}
	}
	return true
}
