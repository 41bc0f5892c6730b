package collision

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// space is all of a world that does not depend on the type of its values.
type space struct {
	colliders []collider // by slot, as far as slots have been used
	tenants   []Handle   // likewise, or zero
	polygons  polygonTable
	newest    Handle
	removals  uint64 `snapshot:"-"` // only ever compared within a loop

	derived `snapshot:"-"`
}

// derived is what a space works out from its colliders, and its scratch room.
// None of it shows in results.
type derived struct {
	index       index
	late        lateIndex
	filed       []filing // by slot
	touched     int      // the slots from here on are all inIndex
	changed     []int32  // the slots that are filed nowhere
	staleLayers Layers   // the layers that they are on now
	adrift      Layers   // on these, any body may have moved without being listed in changed
	scanned     int      // how many bodies outside the index queries have looked at
	stale       bool     // whether anything has changed since the index was built

	pairs   *pairFinder
	results []int32 // a stack, since loops over queries can nest
	nearby  []int32
}

// collider is a body without its value. A free slot holds the zero collider,
// which is on no layer and looks for none.
type collider struct {
	pos, half   geom.Vec
	move        geom.Vec // by which it came to pos
	layer, mask Layers
	kind        uint16 // bodies of one kind share a table in the index
	round       bool
	angular     bool // its shape is in the polygon table, and half is of the box around that
	fast        bool // the move outran its size
}

// filing says where a query finds a body.
type filing uint8

const (
	inIndex filing = iota
	inChanged
	inLate
	unsought // on no layer, or removed
)

// A kind is a lowest layer (or none), whether the body looks for its own
// layers, its size to within a factor of four, and whether it is wide, tall or fast.
const (
	lowestRank = -8              // smaller bodies share it
	sizeRanks  = 21 - lowestRank // 4^20 is above MaxCoordinate, the most that an extent can be
	kinds      = 33 * 2 * sizeRanks * 4
)

func newCollider(pos geom.Vec, s Shape, layer, mask Layers) collider {
	u := s.upright()
	c := collider{pos: pos, half: u.half, round: u.round, angular: s.angular(), layer: layer, mask: mask}
	c.classify()
	return c
}

func (c *collider) classify() {
	const slender = 8
	half := c.extent()
	kind := 2*bits.TrailingZeros32(uint32(c.layer)) + count(c.layer&c.mask != 0)
	kind = kind*sizeRanks + int(rankOf(max(half.X, half.Y)))
	c.kind = uint16(kind*4 + max(count(half.X > slender*half.Y)+2*count(half.Y > slender*half.X), 3*count(c.fast)))
}

// rankOf returns the rank, from 0, of the longer half of an extent.
func rankOf(half float64) uint16 {
	const lowest = 1022 + 2*lowestRank // as a biased exponent; that of math.Frexp is 1022 less
	return uint16(max(math.Float64bits(half)>>52&0x7ff, lowest)-lowest) >> 1
}

func (c *collider) shape() upright { return upright{c.half, c.round} }

// layers returns the layer and the mask as one number, which is quicker to compare.
func (c *collider) layers() uint64 { return uint64(c.layer) | uint64(c.mask)<<32 }

func (c *collider) inert() bool { return c.layer|c.mask == 0 }

// seeks reports whether either of c and d looks for the other.
func (c *collider) seeks(d *collider) bool { return c.mask&d.layer|d.mask&c.layer != 0 }

// meets reports whether c and d make a pair.
func (c *collider) meets(d *collider) bool {
	return c.seeks(d) && sum(c.shape(), d.shape()).holds(c.pos.Sub(d.pos))
}

// reserve makes room for n bodies. A loop over pairs or results may be under way,
// and goes on with what it had.
func (s *space) reserve(n int) {
	s.colliders, s.tenants = pool.Fit(s.colliders, n), pool.Fit(s.tenants, n)
	if n <= len(s.filed) {
		return
	}
	index := newIndex(make([]entry, n))
	s.derived = derived{
		index:   index,
		late:    newLateIndex(n, len(index.starts)),
		filed:   make([]filing, n),
		changed: make([]int32, 0, n),
		pairs:   newPairFinder(index.staged),
		results: pool.Fit(s.results, 4*n),
		nearby:  make([]int32, 0, n),
	}
	s.rebuild()
}

func (s *space) admit(h Handle) {
	if h.Index() == len(s.colliders) {
		s.colliders, s.tenants = append(s.colliders, collider{}), append(s.tenants, 0)
	}
	s.tenants[h.Index()], s.newest = h, h
}

func (s *space) holds(h Handle) bool {
	return h != 0 && h.Index() < len(s.tenants) && s.tenants[h.Index()] == h
}

// survives reports whether a slot still holds the body that it held when some
// handle was the newest.
func (s *space) survives(slot int32, newest Handle) bool {
	h := s.tenants[slot]
	return h != 0 && int64(h-newest) <= 0
}

func (s *space) put(slot int, c collider) {
	s.colliders[slot] = c
	s.touch(slot, c.layer)
}

// touch takes a body that has changed out of the index. Once too many have changed to be
// filed late, it sets the body's whole layer adrift instead.
func (s *space) touch(slot int, layer Layers) {
	if s.fewChanged() {
		s.unfile(slot)
	} else {
		s.adrift |= layer
	}
}

func (s *space) unfile(slot int) {
	if s.filed[slot] == inLate {
		s.late.remove(int32(slot))
	}
	if s.staleLayers |= s.colliders[slot].layer; s.filed[slot] != inChanged {
		s.touched = max(s.touched, slot+1)
		s.filed[slot], s.changed, s.stale = inChanged, append(s.changed, int32(slot)), true
	}
}

// reindex brings the index up to date.
func (s *space) reindex() {
	if s.stale {
		s.rebuild()
	}
}

func (s *space) rebuild() {
	s.late.clear(s.index.tables)
	clear(s.filed[:s.touched])
	s.touched = 0
	s.changed, s.staleLayers, s.adrift, s.scanned, s.stale = s.changed[:0], 0, 0, 0, false
	s.index.build(s.colliders)
}

// unindexed prepares for a query, and returns the slots that it must look at
// one by one. A few changed bodies are filed late instead. Once looking outside
// the index has cost as much as building it would, it is built.
func (s *space) unindexed(mask Layers) []int32 {
	const looksPerIndexing = 4
	if s.adrift&mask != 0 {
		s.rebuild()
	}
	if s.staleLayers&mask != 0 && s.fewChanged() {
		s.fileLate()
	}
	var slots []int32
	if s.staleLayers&mask != 0 {
		slots = s.changed
	}
	if s.scanned += len(slots); s.scanned > looksPerIndexing*len(s.colliders) {
		s.reindex()
		return nil
	}
	return slots
}

func (s *space) fewChanged() bool { return len(s.changed) <= len(s.colliders)>>3 }

// fileLate leaves only the changed bodies whose kind has no table yet.
func (s *space) fileLate() {
	left := s.changed[:0]
	s.staleLayers = 0
	for _, slot := range s.changed {
		switch c := &s.colliders[slot]; {
		case c.layer == 0:
			s.filed[slot] = unsought
		case s.index.tableOf[c.kind] != 0:
			s.filed[slot] = inLate
			s.late.add(&s.index.tables[s.index.tableOf[c.kind]-1], c, slot)
		default:
			left, s.staleLayers = append(left, slot), s.staleLayers|c.layer
		}
	}
	s.changed = left
}

// near returns the bodies filed in a table that may reach into r, until the
// next call.
func (s *space) near(t *table, r geom.Rect) []int32 {
	slots := t.near(s.nearby, r)
	if !s.stale {
		return slots
	}
	slots = slices.DeleteFunc(slots, func(slot int32) bool { return s.filed[slot] != inIndex })
	if centers, ok := t.window(r); ok && t.late {
		var looks int
		slots, looks = s.late.near(slots, t, centers, s.colliders)
		s.scanned += looks
	}
	return slots
}
