package tween

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// claim is the part of a target that a tween is about to begin moving. Addresses
// only bring together the claims to one part, so no result depends on them.
type claim struct {
	address uintptr
	handle  pool.Handle
	elapsed time.Duration
	part    int
}

// parts returns how many values a tween moves that another could move alone.
func (t *tween) parts() int {
	switch t.target.(type) {
	case func(float64):
		return 0
	case *geom.Vec:
		return 2
	}
	return 1
}

func (t *tween) address(part int) uintptr {
	const coordinateSize = 8
	return reflect.ValueOf(t.target).Pointer() + uintptr(part)*coordinateSize
}

func (s *Set) claim(h pool.Handle, t *tween) {
	for part := range t.parts() {
		if !t.orphaned() {
			s.claims = append(s.claims, claim{t.address(part), h, t.elapsed, part})
		}
	}
}

// takeOver gives each claimed part to the tween that begins last.
func (s *Set) takeOver() {
	claims := s.claims
	if s.claims = claims[:0]; len(claims) == 0 {
		return
	}
	slices.SortFunc(claims, func(a, b claim) int {
		return cmp.Or(cmp.Compare(a.address, b.address), cmp.Compare(b.elapsed, a.elapsed), cmp.Compare(int64(a.handle-b.handle), 0))
	})
	for i, next := range claims[1:] {
		if c := claims[i]; c.address == next.address {
			s.yield(c, c.elapsed-next.elapsed)
		}
	}
	for h, t := range s.tweens.All() {
		for part := 0; t.started && part < t.parts(); part++ {
			if claimed(claims, t.address(part)) && !t.orphaned() && t.lose(part) {
				s.tweens.Free(h)
			}
		}
	}
}

// yield takes a part from a tween that begins in the same step as another, but
// some time before it. If that was time enough, it still gets to its end.
func (s *Set) yield(c claim, lead time.Duration) {
	t := s.tweens.Get(c.handle)
	fraction, ended := t.progress(lead)
	if ended {
		only := *t
		only.lost = [2]bool{c.part != 0, c.part != 1}
		only.begin()
		only.apply(fraction)
	}
	if t.lose(c.part) && !ended {
		s.tweens.Free(c.handle)
	}
}

// lose reports whether t is left with nothing to move.
func (t *tween) lose(part int) bool {
	t.lost[part] = true
	return t.lost[0] && t.lost[t.parts()-1]
}

func claimed(claims []claim, address uintptr) bool {
	if address < claims[0].address || address > claims[len(claims)-1].address {
		return false
	}
	_, found := slices.BinarySearchFunc(claims, address, func(c claim, address uintptr) int { return cmp.Compare(c.address, address) })
	return found
}
