package paths

import (
	"math"
	"math/bits"
)

// All is an amount of work, for [Finder.Step] or [Field.Step], that finishes any search.
const All = math.MaxInt

// labels holds what a search knows of each node: from the top, 16 bits that name the
// search, 45 of cost, and 3 for the direction of the move that led there. Searches
// count down, so an old label is dearer than any new one and needs no clearing.
type labels struct {
	of   []uint64
	base uint64 // the label of a source
}

const (
	directionBits = 3
	directionMask = 1<<directionBits - 1
	oneSearch     = 1 << 48

	// longestRun is how far a corridor is followed at one go.
	longestRun = 32
)

func newLabels(nodes int) labels {
	l := labels{of: make([]uint64, nodes)}
	l.reset()
	return l
}

func (l *labels) reset() {
	if l.base == 0 {
		for i := range l.of {
			l.of[i] = math.MaxUint64
		}
		l.base = math.MaxUint64 &^ (oneSearch - 1)
	}
	l.base -= oneSearch
}

func (l *labels) reached(n int32) bool { return l.of[n]-l.base < oneSearch }

func (l *labels) cost(n int32) uint64 { return (l.of[n] - l.base) >> directionBits }

// back returns the node from which n was reached. n is not a source.
func (l *labels) back(m *Map, n int32) int32 { return n - m.offsets[l.of[n]&directionMask] }

// length turns a cost into units of the world. A move pays for both of its nodes.
func (m *Map) length(cost uint64) float64 {
	return float64(cost) * max(m.cell.X, m.cell.Y) / (2 * unitLength)
}

// flood is A* towards a target, or Dijkstra's search if that is noNode.
type flood struct {
	labels
	open   queue
	target int32
	x, y   int    // of the target
	weight uint64 // of the estimate, which stays fixed while the map changes
}

func newFlood(m *Map) flood {
	if m == nil {
		panic("paths: the map is nil; make it with NewMap, and check its error")
	}
	return flood{labels: newLabels(len(m.costs)), open: newQueue(len(m.costs))}
}

func (f *flood) begin(m *Map, target int32) {
	f.reset()
	f.open.reset()
	f.target, f.weight = target, 2*uint64(m.lowest)
	f.x, f.y = m.place(target)
}

func (f *flood) addSource(m *Map, n int32) {
	f.of[n] = f.base
	f.push(m, n)
}

func (f *flood) push(m *Map, n int32) {
	const tieBits = 16
	var left uint64
	if f.target != noNode {
		x, y := m.place(n)
		dx, dy := uint64(max(x-f.x, f.x-x)), uint64(max(y-f.y, f.y-y))
		both := min(dx, dy)
		left = both*m.lengths[4] + (dx-both)*m.lengths[0] + (dy-both)*m.lengths[2]
	}
	// Of equal nodes the one nearest the target goes first, so open ground is crossed, not filled.
	f.open.set(n, (f.cost(n)+left*f.weight)<<tieBits|min(left/512, 1<<tieBits-1))
}

// spread searches until the work is spent or it is done, and returns the work that is left.
func (f *flood) spread(m *Map, work int) (left int, done bool) {
	for len(f.open.entries) > 0 && f.open.entries[0].node != f.target {
		if work <= 0 {
			return work, false
		}
		n := f.open.pop()
		work--
		label, cost := f.of[n]&^directionMask, uint64(m.costs[n])
		for links := m.links[n]; links != 0; links &= links - 1 {
			d := bits.TrailingZeros8(links) & directionMask
			next := n + m.offsets[d]
			if l := label + m.lengths[d]*(cost+uint64(m.costs[next]))<<directionBits; l|directionMask < f.of[next] {
				work -= f.enter(m, next, d, l)
			}
		}
	}
	return work, true
}

// enter gives n a better label, reached in direction d, and queues it. A node with
// only one way on needs no turn in the queue, so a corridor is followed at once, and
// a dead end is dropped. It returns how many nodes it passed in that way.
func (f *flood) enter(m *Map, n int32, d int, label uint64) (passed int) {
	of, links, costs := f.of, m.links, m.costs
	for ; ; passed++ {
		of[n] = label | uint64(d)
		on := links[n] &^ (1 << ((d ^ 1) & directionMask))
		if on&(on-1) != 0 || n == f.target || passed == longestRun {
			f.push(m, n)
			return passed
		}
		if on == 0 {
			return passed + 1
		}
		d = bits.TrailingZeros8(on) & directionMask
		next := n + m.offsets[d]
		label += m.lengths[d] * (uint64(costs[n]) + uint64(costs[next])) << directionBits
		if label|directionMask >= of[next] {
			return passed + 1
		}
		n = next
	}
}
