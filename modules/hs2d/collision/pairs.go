package collision

import (
	"iter"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Pairs yields, once each, the bodies that overlap and of which at least one
// has a layer of the other in its mask. That one comes first; if both do, the
// one with the lower [pool.Handle.Index]. Pairs are in order of their lower
// index, then their higher. Before them, in the order of meeting, come those
// that have passed through each other in a fast [World.Travel].
//
// The pairs are those of the moment when the loop begins. The loop may query,
// add, move and remove: a pair is skipped if either body is gone by its turn,
// so a bullet that is removed at its first hit has no second. A loop over Pairs
// inside another allocates room for itself, once.
func (w *World[T]) Pairs() iter.Seq2[Found[T], Found[T]] {
	return func(yield func(a, b Found[T]) bool) {
		w.eachPair(func(a, b int32) bool { return yield(w.found(int(a)), w.found(int(b))) })
	}
}

// pair is two slots, the lower first.
type pair [2]int32

// pairFinder has room for two pairs a body. In a crowd that makes more, it
// works from a copy of the world instead, one body at a time.
type pairFinder struct {
	running     bool
	inner       *pairFinder // for a loop inside this one
	overflowed  bool
	list        []pair
	passages    []passage // grows when there are more than ever
	nearby      []int32
	frozen      []collider
	frozenIndex index
}

func newPairFinder(staged []entry) *pairFinder {
	capacity := len(staged)
	return &pairFinder{
		list:        make([]pair, 0, 2*capacity),
		passages:    make([]passage, 0, capacity),
		nearby:      make([]int32, 0, capacity),
		frozen:      make([]collider, 0, capacity),
		frozenIndex: newIndex(staged),
	}
}

func (s *space) eachPair(yield func(a, b int32) bool) {
	f := s.pairs
	for ; f.running; f = f.inner {
		if f.inner == nil {
			f.inner = newPairFinder(s.index.staged)
		}
	}
	f.running = true
	defer func() { f.running = false }()
	newest := s.newest
	offer := func(a, b int32) bool {
		if !s.survives(a, newest) || !s.survives(b, newest) {
			return true
		}
		if s.colliders[a].mask&s.colliders[b].layer == 0 {
			a, b = b, a
		}
		return yield(a, b)
	}
	s.reindex()
	f.findPassages(&s.index, s.colliders)
	listed := f.collect(&s.index, s.colliders)
	if listed {
		f.sort(len(s.colliders))
	} else {
		f.frozen = append(f.frozen[:0], s.colliders...)
	}
	for _, p := range f.passages {
		if !offer(p.pair[0], p.pair[1]) {
			return
		}
	}
	if !listed {
		f.stream(offer)
		return
	}
	for _, p := range f.list {
		if !offer(p[0], p[1]) {
			return
		}
	}
}

// collect lists every pair, and reports whether there was room.
func (f *pairFinder) collect(x *index, colliders []collider) bool {
	f.list, f.overflowed = f.list[:0], false
	for i := range x.tables {
		t := &x.tables[i]
		if t.masks&t.layers != 0 {
			f.inside(t, colliders)
		}
		for j := range i {
			if u := &x.tables[j]; t.masks&u.layers|u.masks&t.layers != 0 {
				f.between(t, u, colliders)
			}
		}
	}
	return !f.overflowed
}

func (f *pairFinder) consider(colliders []collider, a, b int32) {
	switch {
	case !colliders[a].meets(&colliders[b]):
	case len(f.list) == cap(f.list):
		f.overflowed = true
	default:
		f.list = append(f.list, pair{min(a, b), max(a, b)})
	}
}

// inside finds the pairs within a table. Each body looks at the rest of its own
// cell, the cell to its right and the three below; the others look at it. Most
// of those are empty, and no branch predicts which, so they share one loop that
// only notes who is near.
func (f *pairFinder) inside(t *table, colliders []collider) {
	var near [256]pair
	span, entries, n := t.half.Scale(2), t.entries, 0
	for i := 0; i < len(entries) && !f.overflowed; i++ {
		e, bucket := entries[i], int64(entries[i].bucket)
		under := (bucket + t.stride - 1) & t.wrap
		beside := t.start(bucket+2) - (i + 1)
		skip := int(t.starts[under]) - (i + 1) - beside
		for k := range beside + t.start(under+3) - int(t.starts[under]) {
			j := i + 1 + k + skip*count(k >= beside)
			if j >= len(entries) {
				j -= len(entries)
			}
			o := &entries[j]
			near[uint8(n)] = pair{e.slot, o.slot}
			if n += count(math.Abs(o.pos.X-e.pos.X) <= span.X) & count(math.Abs(o.pos.Y-e.pos.Y) <= span.Y); n == len(near) {
				f.considerAll(colliders, near[:])
				n = 0
			}
		}
	}
	f.considerAll(colliders, near[:n])
}

func (f *pairFinder) considerAll(colliders []collider, pairs []pair) {
	for _, p := range pairs {
		f.consider(colliders, p[0], p[1])
	}
}

// between finds the pairs across two tables, searching the one that costs less.
func (f *pairFinder) between(t, u *table, colliders []collider) {
	size := t.half.Add(u.half).Scale(2)
	if float64(t.count)*min(u.cost(size), float64(u.count)) > float64(u.count)*min(t.cost(size), float64(t.count)) {
		t, u = u, t
	}
	for i := 0; i < len(t.entries) && !f.overflowed; i++ {
		slot := t.entries[i].slot
		if c := &colliders[slot]; c.minds(u) {
			for _, other := range u.near(f.nearby, c.bounds()) {
				f.consider(colliders, slot, other)
			}
		}
	}
}

// minds reports whether c could make a pair with a body in t.
func (c *collider) minds(t *table) bool { return c.mask&t.layers|t.masks&c.layer != 0 }

func (c *collider) bounds() geom.Rect { return reach(c.shape(), c.pos) }

// sort orders the list by counting: by the higher slot, then stably by the lower.
func (f *pairFinder) sort(slots int) {
	if len(f.list) < 2 {
		return
	}
	// The frozen index is idle while the pairs fit the list, and has room for both of these.
	counts, byHigher := f.frozenIndex.starts[:slots+1], f.frozenIndex.starts[slots+1:][:2*len(f.list)]
	f.countBy(1, counts)
	for _, p := range f.list {
		i := 2 * counts[p[1]]
		byHigher[i], byHigher[i+1] = p[0], p[1]
		counts[p[1]]++
	}
	f.countBy(0, counts)
	for i := 0; i < len(byHigher); i += 2 {
		lower := byHigher[i]
		f.list[counts[lower]] = pair{lower, byHigher[i+1]}
		counts[lower]++
	}
}

// countBy gives each slot the number of pairs that have a lower one on the given side.
func (f *pairFinder) countBy(side int, counts []int32) {
	clear(counts)
	for i := range f.list {
		counts[f.list[i][side]+1]++
	}
	total := int32(0)
	for i, n := range counts {
		total += n
		counts[i] = total
	}
}

// stream offers the same pairs in the same order as collect and sort would,
// from the frozen copy, with no need to hold them all.
func (f *pairFinder) stream(offer func(a, b int32) bool) {
	f.frozenIndex.build(f.frozen)
	for a := range int32(len(f.frozen)) {
		c, others := &f.frozen[a], f.nearby
		bounds := c.bounds()
		for i := range f.frozenIndex.tables {
			if t := &f.frozenIndex.tables[i]; c.minds(t) {
				others = t.near(others, bounds)
			}
		}
		others = slices.DeleteFunc(others, func(b int32) bool { return b <= a || !c.meets(&f.frozen[b]) })
		slices.Sort(others)
		for _, b := range others {
			if !offer(a, b) {
				return
			}
		}
	}
}
