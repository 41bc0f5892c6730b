package tween

import (
	"cmp"
	"slices"
	"time"
	"unsafe"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// claim is the part of a target that a tween is about to begin moving. Addresses
// only bring together the claims to one part, so no result depends on them.
type claim struct {
	address uintptr
	handle  pool.Handle
	elapsed time.Duration
	part    int
}

// mover is the address of a tween's target. It outlives the tween.
type mover struct {
	address uintptr
	handle  pool.Handle
}

const coordinateSize = 8

// sieve is a Bloom filter of the claimed addresses, which spares most tweens a search.
type sieve [256]uint64

func sieveBits(address uintptr) (word uint8, bits uint64) {
	hash := uint64(address) * 0x9e3779b97f4a7c15
	return uint8(hash >> 56), 1<<(hash>>50&63) | 1<<(hash>>32&63)
}

// add also marks the address before, where a point with this for its Y would be.
func (s *sieve) add(address uintptr) {
	for _, address := range [...]uintptr{address, address - coordinateSize} {
		word, bits := sieveBits(address)
		s[word] |= bits
	}
}

// mayHold is true for every target that has a claimed part, and for few others.
func (s *sieve) mayHold(address uintptr) bool {
	word, bits := sieveBits(address)
	return s[word]&bits == bits
}

// span returns where a tween's target is, and how many parts it has that another
// tween could move alone.
func span(target any) (address uintptr, parts uint8) {
	switch target := target.(type) {
	case *float64:
		return uintptr(unsafe.Pointer(target)), 1
	case *geom.Vec:
		return uintptr(unsafe.Pointer(target)), 2
	case *gfx.Color:
		return uintptr(unsafe.Pointer(target)), 1
	case *gfx.Tint:
		return uintptr(unsafe.Pointer(target)), 1
	}
	return 0, 0
}

// claimFor sets s.claims to the parts that some tweens are about to move, in the
// order of their addresses. Among those tweens, each goes to the last to begin.
func (s *Set) claimFor(handles []pool.Handle) {
	claims := s.claims[:0]
	for _, h := range handles {
		if t := s.tweens.Find(h); t != nil && !t.started && !t.orphaned() {
			for part := range int(t.parts) {
				claims = append(claims, claim{t.address + uintptr(part)*coordinateSize, h, t.elapsed, part})
			}
		}
	}
	if s.claims = claims; len(claims) == 0 {
		return
	}
	s.claimed = sieve{}
	for i := range claims {
		s.claimed.add(claims[i].address)
	}
	if len(claims) < 2 {
		return
	}
	slices.SortFunc(claims, func(a, b claim) int {
		if a.address != b.address {
			return cmp.Compare(a.address, b.address)
		}
		return cmp.Or(cmp.Compare(b.elapsed, a.elapsed), cmp.Compare(int64(a.handle-b.handle), 0))
	})
	for i, next := range claims[1:] {
		if c := claims[i]; c.address == next.address {
			s.yield(c, c.elapsed-next.elapsed)
		}
	}
	// Not in the order of the claims, as the order of freeing decides later tweens' slots.
	for _, h := range handles {
		if t := s.tweens.Find(h); t != nil && t.beaten {
			s.tweens.Free(h)
		}
	}
}

// displaced takes the claimed parts from a tween that has begun, and reports whether
// it is left with none.
func (s *Set) displaced(t *tween) (all bool) {
	for part := range int(t.parts) {
		_, claimed := slices.BinarySearchFunc(s.claims, t.address+uintptr(part)*coordinateSize,
			func(c claim, address uintptr) int { return cmp.Compare(c.address, address) })
		all = claimed && t.lose(part) || all
	}
	return all
}

// yield takes a part from a tween that begins in the same step as another, but
// some time before it. If that was time enough, it still gets to its end.
func (s *Set) yield(c claim, lead time.Duration) {
	t := s.tweens.Get(c.handle)
	_, ended := t.position(lead)
	if ended {
		only := *t
		only.lost = [2]bool{c.part != 0, c.part != 1}
		only.begin()
		only.apply(t.end())
	}
	t.beaten = t.lose(c.part) && !ended
}

// lose reports whether t is left with nothing to move.
func (t *tween) lose(part int) bool {
	t.lost[part] = true
	return t.lost[0] && t.lost[t.parts-1]
}
