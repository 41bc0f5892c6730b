// Package pool keeps values in storage that never moves, under handles that
// know their pool and when their value is gone.
//
// A [Pool] with a capacity allocates once, when it is made. When it is full it
// refuses, and counts the refusal. A pool with none starts with room for 64 values
// and adds a block that doubles its room whenever it is full, up to [Ceiling].
// Short of those limits, both give out the same slots in the same order.
//
// Adding, finding and freeing take constant time, and a loop over a pool costs
// one visit for each value plus one word for every 64 slots ever used. A slot
// takes 12 bytes besides its value.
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
	p.blocks = []block[T]{{values: make([]T, 0, gauge.room)}}
	p.makeRoom()
	return p, nil
}

// Reserve has a pool that grows allocate now what it needs to hold n values.
func (p *Pool[T]) Reserve(n int) {
	p.gauge.Reserve(n)
	p.makeRoom()
}

func (p *Pool[T]) makeRoom() {
	room, last := p.gauge.room, p.blocks[len(p.blocks)-1]
	for made := last.first + cap(last.values); made < room; made *= 2 {
		p.blocks = append(p.blocks, block[T]{make([]T, 0, made), made})
	}
	p.handles, p.active, p.free = Fit(p.handles, room), Fit(p.active, (room+63)/64), Fit(p.free, room)
}

// Fit returns s with a capacity of n or more. It is for an array beside a pool,
// which must keep up with [Gauge.Room].
func Fit[E any](s []E, n int) []E {
	if cap(s) >= n {
		return s
	}
	return append(make([]E, 0, n), s...)
}

// Add stores a value and returns its handle and its place. A full pool returns
// zero and nil.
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

// Get returns the value that h names, or nil if there is none. A dev build
// takes such a handle for a mistake and says so: where a value may well be
// gone, use Find.
func (p *Pool[T]) Get(h Handle) *T {
	value := p.Find(h)
	if variant.Dev && value == nil {
		p.gauge.missed(h)
	}
	return value
}

// Find returns the value that h names, or nil if there is none.
func (p *Pool[T]) Find(h Handle) *T {
	if p.holds(h) {
		return p.At(h.Index())
	}
	return nil
}

// At returns the slot with the [Handle.Index] of one of the pool's handles, with
// no check of what is in it. A free slot holds the zero T.
func (p *Pool[T]) At(index int) *T {
	b := &p.blocks[p.blockOf(index)]
	return &b.values[index-b.first]
}

// Retire ends a value's [Life] and leaves it out of loops, while it keeps its slot
// and its handle until it is freed. A stale handle changes nothing.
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

// Chunks is All for a system's innermost loop, which adds and frees nothing. It yields up to
// 64 slots at a time, and a bit for each of them that All would yield.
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

// Gauge returns the pool's counts, refusals among them.
func (p *Pool[T]) Gauge() *Gauge { return &p.gauge }
