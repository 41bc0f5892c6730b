package collision

import (
	"math"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// space is all of a world that does not depend on the type of its values.
type space struct {
	colliders []collider // by slot, as far as slots have been used
	tenants   []tenant
	births    uint64

	index       index
	changed     []int32 // the slots for which the index is out of date
	staleLayers Layers  // the layers that they are on now
	scanned     int     // how many of them queries have had to look at

	pairs   pairFinder
	results []int32 // a stack, since loops over queries can nest
	nearby  []int32
}

// collider is a body without its value. A free slot holds the zero collider,
// which is on no layer and looks for none.
type collider struct {
	pos, half   geom.Vec
	layer, mask Layers
	kind        uint16 // bodies of one kind share a table in the index
	round       bool
	changed     bool
}

type tenant struct {
	handle Handle
	birth  uint64
}

// A kind is a lowest layer (or none) and a size, to within a factor of four.
const (
	sizeRanks = 21 // 4^20 is above MaxCoordinate
	kinds     = 33 * sizeRanks
)

func newCollider(pos geom.Vec, s Shape, layer, mask Layers) collider {
	_, exponent := math.Frexp(max(s.half.X, s.half.Y))
	kind := bits.TrailingZeros32(uint32(layer))*sizeRanks + max(exponent, 0)/2
	return collider{pos: pos, half: s.half, round: s.round, layer: layer, mask: mask, kind: uint16(kind)}
}

func (c *collider) shape() Shape { return Shape{c.half, c.round} }

func (c *collider) inert() bool { return c.layer|c.mask == 0 }

// meets reports whether c and d make a pair.
func (c *collider) meets(d *collider) bool {
	return c.mask&d.layer|d.mask&c.layer != 0 && sum(c.shape(), d.shape()).holds(c.pos.Sub(d.pos))
}

func newSpace(capacity int) space {
	return space{
		colliders: make([]collider, 0, capacity),
		tenants:   make([]tenant, capacity),
		index:     newIndex(capacity),
		changed:   make([]int32, 0, capacity),
		pairs:     newPairFinder(capacity),
		results:   make([]int32, 0, 4*capacity),
		nearby:    make([]int32, 0, capacity),
	}
}

func (s *space) admit(h Handle) {
	s.births++
	s.tenants[h.Index()] = tenant{h, s.births}
	s.colliders = s.colliders[:max(len(s.colliders), h.Index()+1)]
}

// survives reports whether a slot still holds the body that it held when there
// had been so many births.
func (s *space) survives(slot int32, births uint64) bool {
	t := s.tenants[slot]
	return t.handle != 0 && t.birth <= births
}

func (s *space) put(slot int, c collider) {
	c.changed = s.colliders[slot].changed
	s.colliders[slot] = c
	s.touch(slot)
}

func (s *space) touch(slot int) {
	c := &s.colliders[slot]
	s.staleLayers |= c.layer
	if !c.changed {
		c.changed = true
		s.changed = append(s.changed, int32(slot))
	}
}

// reindex brings the index up to date.
func (s *space) reindex() {
	if len(s.changed) == 0 {
		return
	}
	for _, slot := range s.changed {
		s.colliders[slot].changed = false
	}
	s.changed, s.staleLayers, s.scanned = s.changed[:0], 0, 0
	s.index.build(s.colliders)
}

// unindexed returns the changed slots that a query must look at one by one.
// Once that has cost as much as indexing them would, it does so instead.
func (s *space) unindexed(mask Layers) []int32 {
	const looksPerIndexing = 4
	if s.staleLayers&mask == 0 {
		return nil
	}
	if s.scanned += len(s.changed); s.scanned > looksPerIndexing*len(s.colliders) {
		s.reindex()
	}
	return s.changed
}
