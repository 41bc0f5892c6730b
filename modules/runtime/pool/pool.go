// Package pool stores values at fixed addresses and refers to them by generational
// handles, which can tell when their value has been freed. It is the storage behind
// actors, sprites, tweens and timers, and a game can use it for its own objects.
//
// A [Pool] with a capacity allocates once, when it is made. When it is full it refuses
// new values, and counts the refusals. A pool with no capacity starts with room for 64
// values, and doubles its room whenever it is full, up to [Ceiling]. Within those
// limits, both kinds hand out the same slots in the same order.
//
// Adding, finding and freeing take constant time. A loop over a pool visits each value,
// plus one word for every 64 slots that were ever used. A slot takes 12 bytes besides
// its value.
//
// A game usually needs only [Pool] and [Handle]. [Gauge], [Life] and [Owner] are for
// building systems such as those of hs2d.
package pool

import (
	"iter"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Pool holds values of type T. A value never moves, so a pointer to it is good
// until it is freed.
type Pool[T any] struct {
	slots
	blocks []block[T]
}

// slots is all of a pool that does not depend on the type of its values. Its
// slices, like the blocks, are only as long as the slots ever used need, which is
// all that a snapshot copies.
type slots struct {
	handles []Handle // of each slot's value, or zero
	active  []uint64 // a bit for each value that has not been retired
	free    []uint32
	// The first block has the slots below 1<<shift, and each other as many as all
	// before it.
	shift uint8
	gauge Gauge
}

type block[T any] struct {
	values []T
	first  int // the slot of values[0]
}

// New returns an empty pool with a fixed capacity, up to [MaxCapacity], or for a
// capacity of 0, one that grows. The name appears in errors and in telemetry.
func New[T any](name string, capacity int) (*Pool[T], error) {
	gauge, err := NewGauge(name, capacity)
	if err != nil {
		return nil, err
	}
	p := &Pool[T]{slots: slots{gauge: gauge, shift: indexBits}}
	if gauge.grows {
		p.shift = firstRoomBits
	}
	p.blocks = []block[T]{{values: Fit([]T{}, gauge.room)}}
	p.makeRoom()
	return p, nil
}

// Reserve allocates room for n values now, if the pool has no fixed capacity.
func (p *Pool[T]) Reserve(n int) {
	p.gauge.Reserve(n)
	p.makeRoom()
}

func (p *Pool[T]) makeRoom() {
	room, last := p.gauge.room, p.blocks[len(p.blocks)-1]
	for made := last.first + cap(last.values); made < room; made *= 2 {
		p.blocks = append(p.blocks, block[T]{Fit([]T{}, made), made})
	}
	p.handles, p.active, p.free = Fit(p.handles, room), Fit(p.active, (room+63)/64), Fit(p.free, room)
}

// Fit returns s, or a copy of it, with a capacity of at least n. Use it to keep a slice
// that runs parallel to a pool as large as [Gauge.Room]. On Linux, a copy of several
// megabytes asks for transparent huge pages.
func Fit[E any](s []E, n int) []E {
	if cap(s) >= n {
		return s
	}
	roomy := make([]E, 0, n)
	preferHugePages(roomy)
	return append(roomy, s...)
}

// Add stores a value, and returns its handle and its address. If the pool is full it
// returns zero and nil.
func (p *Pool[T]) Add(value T) (Handle, *T) {
	if p.gauge.Admit(1) == 0 {
		return 0, nil
	}
	i := p.Len() - 1 // with no freed slot, the values are packed at the front
	if n := len(p.free); n > 0 {
		i, p.free = int(p.free[n-1]), p.free[:n-1]
	} else if i == len(p.handles) {
		p.open(i)
	}
	h, place := p.gauge.latest|Handle(i), p.At(i)
	*place, p.handles[i] = value, h
	p.active[i>>6] |= 1 << (i & 63)
	return h, place
}

// open takes a slot into use for the first time.
func (p *Pool[T]) open(i int) {
	n := p.blockOf(i)
	if n == len(p.blocks) {
		p.makeRoom()
	}
	b := &p.blocks[n]
	b.values, p.handles = b.values[:len(b.values)+1], append(p.handles, 0)
	if i>>6 == len(p.active) {
		p.active = append(p.active, 0)
	}
}

func (s *slots) blockOf(i int) int { return bits.Len(uint(i >> (s.shift & 31))) }

func (s *slots) holds(h Handle) bool {
	i := h.Index()
	return h != 0 && i < len(s.handles) && s.handles[i] == h
}

// Alive reports whether h still names a value.
func (p *Pool[T]) Alive(h Handle) bool { return p.holds(h) }

// Get returns the value that h refers to, or nil if the handle is stale or belongs to
// another pool. A dev build reports that as misuse, so use Find for a value that may be
// gone.
func (p *Pool[T]) Get(h Handle) *T {
	value := p.Find(h)
	if variant.Dev && value == nil {
		p.gauge.missed(h)
	}
	return value
}

// Find is like Get, but a stale handle is expected and is not reported.
func (p *Pool[T]) Find(h Handle) *T {
	if p.holds(h) {
		return p.At(h.Index())
	}
	return nil
}

// At returns the slot at an index from [Handle.Index], without checking that the handle
// is still valid. A free slot holds the zero T.
func (p *Pool[T]) At(index int) *T {
	b := &p.blocks[p.blockOf(index)]
	return &b.values[index-b.first]
}

// Retire marks a value as dead without freeing it: its [Life] is over and loops skip it,
// but its slot and handle stay valid until Free. A stale handle is ignored.
func (p *Pool[T]) Retire(h Handle) {
	if i := h.Index(); p.holds(h) {
		p.active[i>>6] &^= 1 << (i & 63)
	}
}

// Free removes the value that h names and zeroes its slot. If there is none it
// changes nothing and reports false; a dev build says so, as for Get.
func (p *Pool[T]) Free(h Handle) bool {
	value := p.Get(h)
	if value == nil {
		return false
	}
	i := h.Index()
	*value, p.handles[i] = *new(T), 0
	p.active[i>>6] &^= 1 << (i & 63)
	p.free = append(p.free, uint32(i))
	p.gauge.Release(1)
	return true
}

// Clear frees every value.
func (p *Pool[T]) Clear() {
	for _, h := range p.handles {
		p.Free(h)
	}
	p.free = p.free[:0]
}

// All yields every value in the order of the slots, which is the same on every
// run. The loop may add and free as it likes: a value freed before its turn is
// skipped, and one added during the loop waits for the next.
func (p *Pool[T]) All() iter.Seq2[Handle, *T] {
	return func(yield func(Handle, *T) bool) {
		start := p.gauge.latest
		for w := range len(p.active) {
			b := p.blocks[p.blockOf(w<<6)] // no word spans two
			for word := p.active[w]; word != 0; word &= (word - 1) & p.active[w] {
				i := w<<6 | bits.TrailingZeros64(word)
				// This is right even when generations wrap.
				isNew := p.gauge.latest != start && p.handles[i]-start-MaxCapacity < p.gauge.latest-start
				if !isNew && !yield(p.handles[i], &b.values[i-b.first]) {
					return
				}
			}
		}
	}
}

// Chunks is a faster form of All, for an inner loop that neither adds nor frees values.
// It yields up to 64 slots at a time, with a mask whose bit i is set if slot i holds a
// value that All would yield.
func (p *Pool[T]) Chunks() iter.Seq2[[]T, uint64] {
	return func(yield func([]T, uint64) bool) {
		for w, word := range p.active {
			if b := &p.blocks[p.blockOf(w<<6)]; word != 0 && !yield(b.values[w<<6-b.first:][:bits.Len64(word)], word) {
				return
			}
		}
	}
}

// Len returns the number of values in the pool, retired or not.
func (p *Pool[T]) Len() int { return p.gauge.stats.Len }

// Cap returns the most values that the pool can hold: its capacity or its ceiling.
func (p *Pool[T]) Cap() int { return p.gauge.stats.Cap }

// Gauge returns the pool's usage counts, such as how many values it has refused.
func (p *Pool[T]) Gauge() *Gauge { return &p.gauge }
