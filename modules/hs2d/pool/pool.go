// Package pool keeps values in storage of a fixed size, under handles that
// know when their value is gone.
//
// A [Pool] allocates once, when it is made. Adding, finding and freeing take
// constant time, and a loop over a pool costs one visit for each value plus one
// word for every 64 slots ever used. A full pool refuses and counts the
// refusal; it never grows and never overwrites.
package pool

import (
	"iter"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// MaxCapacity is the most values that a pool can hold.
const MaxCapacity = 1 << indexBits

const indexBits = 24

// Handle names one value of one pool. It goes stale when the value is freed,
// even if another takes its slot. The zero Handle names nothing.
type Handle uint64

// Index returns the handle's slot, below the pool's capacity, for keeping
// arrays beside a pool.
func (h Handle) Index() int { return int(h & (MaxCapacity - 1)) }

// Pool holds up to a fixed number of values of type T. A value never moves, so
// a pointer to it is good until it is freed.
type Pool[T any] struct {
	values  []T
	handles []Handle // of each slot's value, or zero
	used    []uint64 // a bit for each slot; as long as the slots ever used need
	free    []uint32
	latest  Handle // the generation, in the bits above the index, of the latest Add
	gauge   Gauge
}

// New returns an empty pool with room for 1 to [MaxCapacity] values. The name
// appears in errors and in telemetry.
func New[T any](name string, capacity int) (*Pool[T], error) {
	gauge, err := NewGauge(name, capacity)
	if err != nil {
		return nil, err
	}
	return &Pool[T]{
		values:  make([]T, capacity),
		handles: make([]Handle, capacity),
		used:    make([]uint64, 0, (capacity+63)/64),
		free:    make([]uint32, 0, capacity),
		gauge:   gauge,
	}, nil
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
	} else if i/64 == len(p.used) {
		p.used = append(p.used, 0)
	}
	p.latest = max(p.latest+MaxCapacity, MaxCapacity)
	p.values[i], p.handles[i] = value, p.latest|Handle(i)
	p.used[i>>6] |= 1 << (i & 63)
	return p.handles[i], &p.values[i]
}

// Alive reports whether h still names a value.
func (p *Pool[T]) Alive(h Handle) bool {
	i := h.Index()
	return h != 0 && i < len(p.handles) && p.handles[i] == h
}

// Get returns the value that h names, or nil if there is none. A dev build
// takes a stale handle for a mistake and says so: where a value may well be
// gone, ask Alive first.
func (p *Pool[T]) Get(h Handle) *T {
	if p.Alive(h) {
		return &p.values[h.Index()]
	}
	if variant.Dev && h != 0 && p.gauge.misuse != nil {
		p.gauge.misuse.tools.Misuse(p.gauge.misuse.stale)
	}
	return nil
}

// At returns the slot with the given [Handle.Index], with no check of what is
// in it. A free slot holds the zero T.
func (p *Pool[T]) At(index int) *T { return &p.values[index] }

// Free removes the value that h names and zeroes its slot. If there is none it
// changes nothing and reports false; a dev build says so, as for Get.
func (p *Pool[T]) Free(h Handle) bool {
	value := p.Get(h)
	if value == nil {
		return false
	}
	i := h.Index()
	*value, p.handles[i] = *new(T), 0
	p.used[i>>6] &^= 1 << (i & 63)
	p.free = append(p.free, uint32(i))
	p.gauge.Release(1)
	return true
}

// Clear frees every value.
func (p *Pool[T]) Clear() {
	for h := range p.All() {
		p.Free(h)
	}
	p.free = p.free[:0]
}

// All yields every value in the order of the slots, which is the same on every
// run. The loop may add and free as it likes: a value freed before its turn is
// skipped, and one added during the loop waits for the next.
func (p *Pool[T]) All() iter.Seq2[Handle, *T] {
	return func(yield func(Handle, *T) bool) {
		start := p.latest
		for w, word := range p.used {
			for ; word != 0; word &= word - 1 {
				i := w<<6 | bits.TrailingZeros64(word)
				h := p.handles[i]
				isNew := h-start-MaxCapacity < p.latest-start // right even when generations wrap
				if h != 0 && !isNew && !yield(h, &p.values[i]) {
					return
				}
			}
		}
	}
}

// Len returns the number of values in the pool.
func (p *Pool[T]) Len() int { return p.gauge.stats.Len }

// Cap returns the most values that the pool can hold.
func (p *Pool[T]) Cap() int { return len(p.values) }

// Gauge returns the pool's counts, refusals among them.
func (p *Pool[T]) Gauge() *Gauge { return &p.gauge }
