package sprite

import (
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// widestDigit is in bits. Its counts fit the nearest cache.
const widestDigit = 11

// ranking is a stable radix sort. It keeps nothing from one frame to the next, so
// the order depends on the keys alone, and its time does not depend on their order.
type ranking struct {
	ranks, spare []uint64 // a key in the upper half, and in the lower its number
}

func (r *ranking) reset(room int) { r.ranks = pool.Fit(r.ranks[:0], room) }

func (r *ranking) add(key uint32) { r.ranks = append(r.ranks, uint64(key)<<32|uint64(len(r.ranks))) }

// sort returns the ranks in rising order.
func (r *ranking) sort() []uint64 {
	r.spare = pool.Fit(r.spare, cap(r.ranks))
	from, to := r.ranks, r.spare[:len(r.ranks)]
	if len(from) == 0 {
		return from
	}
	lowest, highest, differ := from[0], from[0], uint64(0)
	for _, rank := range from {
		lowest, highest, differ = min(lowest, rank), max(highest, rank), differ|(rank^from[0])
	}
	// Only the bits in which keys differ are sorted: two digits, for the height of a screen.
	lowest &^= 1<<32 - 1
	shift, end := 32+bits.TrailingZeros32(uint32(differ>>32)), bits.Len64(highest-lowest)
	for passes := (end - shift + widestDigit - 1) / widestDigit; passes > 0; passes-- {
		width := (end - shift + passes - 1) / passes
		distribute(to, from, lowest, shift, width)
		from, to, shift = to, from, shift+width
	}
	return from
}

// distribute copies ranks in the order of one digit of their distance from lowest.
func distribute(to, from []uint64, lowest uint64, shift, width int) {
	var starts [1 << widestDigit]uint32
	mask := (uint64(1)<<width - 1) % uint64(len(starts))
	for _, rank := range from {
		starts[(rank-lowest)>>(shift&63)&mask]++
	}
	var total uint32
	for digit, count := range starts[:mask+1] {
		starts[digit], total = total, total+count
	}
	for _, rank := range from {
		start := &starts[(rank-lowest)>>(shift&63)&mask]
		to[*start] = rank
		*start++
	}
}
