package collision

import (
	"iter"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/pairing"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Pairs yields each pair of overlapping bodies in which the mask of one has a layer of the
// other. The body with that mask comes first. If both masks match, the body with the lower
// [pool.Handle.Index] comes first.
//
// It first yields the pairs in which a fast body has passed through the other (see
// [World.Travel]), in the order in which they met. The rest are sorted by their lower
// index and then by their higher one.
//
// The pairs are found when the loop begins, so the loop may query, add, move and remove
// bodies. A pair is skipped if either body has been removed by its turn, so a bullet that
// is removed at its first hit has no second. A loop over Pairs inside another allocates,
// once.
func (w *World[T]) Pairs() iter.Seq2[Found[T], Found[T]] {
	return func(yield func(a, b Found[T]) bool) {
		began := w.moment()
		w.eachBatch(func(pairs []pair) bool {
			var a, b Found[T]
			for _, p := range pairs {
				if !w.bothSurvive(p, began) {
					continue
				}
				p = w.seekerFirst(p)
				w.describe(&b, p.b)
				if w.describe(&a, p.a); !yield(a, b) {
					return false
				}
			}
			return true
		})
	}
}

// walk is [pairing.Calls.Walk].
func (w *World[T]) walk(visit func([][2]pairing.Side[T])) {
	began := w.moment()
	w.eachBatch(func(pairs []pair) bool {
		if len(pairs) > len(w.values)/16 {
			warm(w.values)
		}
		for some := range slices.Chunk(pairs, len(w.sides)) {
			if w.removals != began.removals {
				some = slices.DeleteFunc(some, func(p pair) bool { return !w.bothSurvive(p, began) })
			}
			visit(sidesOf(w.sides[:len(some)], w.values, some))
		}
		return true
	})
}

// warm reads through the values, which costs less than missing the cache for those of many pairs.
//
//go:noinline
func warm[T any](values []pairing.Side[T]) (layers uint32) {
	const perLine = 4 // of the cache, for a level's values
	for i := 0; i < len(values); i += perLine {
		layers |= values[i].Layer
	}
	return layers
}

// sidesOf is apart from walk so that its loop is short, and its cache misses overlap.
//
//go:noinline
func sidesOf[T any](sides [][2]pairing.Side[T], values []pairing.Side[T], pairs []pair) [][2]pairing.Side[T] {
	for i, p := range pairs[:len(sides)] {
		sides[i][0] = values[p.a]
		sides[i][1] = values[p.b]
	}
	return sides
}

func (s *space) seekerFirst(p pair) pair {
	if s.colliders[p.a].mask&s.colliders[p.b].layer == 0 {
		return pair{p.b, p.a}
	}
	return p
}

// moment is a point in the history of who is in a space.
type moment struct {
	newest   Handle
	removals uint64
}

func (s *space) moment() moment { return moment{s.newest, s.removals} }

func (s *space) bothSurvive(p pair, since moment) bool {
	return s.removals == since.removals || s.survives(p.a, since.newest) && s.survives(p.b, since.newest)
}

// pair is two slots, the lower first.
type pair struct{ a, b int32 }

func pairOf(a, b int32) pair {
	swap := (a ^ b) & ((b - a) >> 31) // min and max may branch
	return pair{a ^ swap, b ^ swap}
}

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
	polygons    polygonTable // a copy, as the loop may change the world's
	batch       coupleBatch
	close       [len(coupleBatch{})]pair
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

// eachBatch yields the pairs of this moment, in order and some at a time.
func (s *space) eachBatch(yield func([]pair) bool) {
	f := s.pairs
	for ; f.running; f = f.inner {
		if f.inner == nil {
			f.inner = newPairFinder(s.index.staged)
		}
	}
	f.running = true
	defer func() { f.running = false }()
	s.reindex()
	f.polygons = append(f.polygons[:0], s.polygons...)
	listed := f.collect(&s.index, s.colliders)
	f.sortPassages()
	if listed {
		f.sort(len(s.colliders))
	} else {
		f.frozen = append(f.frozen[:0], s.colliders...)
	}
	for some := range slices.Chunk(f.passages, batchSize) {
		for i := range some {
			f.close[i] = some[i].pair
		}
		if !yield(f.close[:len(some)]) {
			return
		}
	}
	if listed {
		yield(f.list)
	} else {
		f.stream(yield)
	}
}

// collect lists every passage and every pair, and reports whether there was room
// for the pairs.
func (f *pairFinder) collect(x *index, colliders []collider) bool {
	f.list, f.passages, f.overflowed = f.list[:0], f.passages[:0], false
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
		for j := range x.tables {
			if t.fast && (j != i || t.slow) { // inside has found the others
				f.passagesBetween(t, &x.tables[j], colliders)
			}
		}
	}
	return !f.overflowed
}

// consider lists those of some pairs that meet. It writes over them.
func (f *pairFinder) consider(colliders []collider, pairs []pair) {
	n := 0
	for _, p := range pairs {
		c, d := &colliders[p.a], &colliders[p.b]
		pairs[n] = p
		n += count(c.meets(d))
	}
	f.keep(f.polygons.refine(colliders, pairs[:n]))
}

func (f *pairFinder) keep(pairs []pair) {
	if f.overflowed = f.overflowed || len(pairs) > cap(f.list)-len(f.list); !f.overflowed {
		f.list = append(f.list, pairs...)
	}
}

// between finds the pairs across two tables, searching the one that costs less.
func (f *pairFinder) between(t, u *table, colliders []collider) {
	size := t.half.Add(u.half).Scale(2)
	if float64(t.count)*min(u.cost(size), float64(u.count)) > float64(u.count)*min(t.cost(size), float64(t.count)) {
		t, u = u, t
	}
	batch := f.close[:0]
	for i := 0; i < len(t.entries) && !f.overflowed; i++ {
		slot := t.entries[i].slot
		if c := &colliders[slot]; c.minds(u) {
			for _, other := range u.near(f.nearby, c.bounds()) {
				if batch = append(batch, pairOf(slot, other)); len(batch) == batchSize {
					f.consider(colliders, batch)
					batch = batch[:0]
				}
			}
		}
	}
	f.consider(colliders, batch)
}

// minds reports whether c could make a pair with a body in t.
func (c *collider) minds(t *table) bool { return c.mask&t.layers|t.masks&c.layer != 0 }

func (c *collider) bounds() geom.Rect { return reach(c.shape(), c.pos) }

// sort orders the list by counting: by the higher slot, then stably by the lower.
func (f *pairFinder) sort(slots int) {
	if len(f.list) < 2 {
		return
	}
	// The frozen index is idle while the pairs fit the list, and has room for all of these.
	room, list := f.frozenIndex.starts, f.list
	lowers, highers, byHigher := room[:slots], room[slots:2*slots], room[2*slots:][:2*len(list)]
	clear(room[:2*slots])
	for _, p := range list {
		lowers[p.a]++
		highers[p.b]++
	}
	accumulate(lowers)
	accumulate(highers)
	for _, p := range list {
		i := 2 * (highers[p.b] - 1)
		byHigher[i], byHigher[i+1], highers[p.b] = p.a, p.b, i>>1
	}
	for i := len(byHigher) - 1; i > 0; i -= 2 {
		p := pair{byHigher[i-1], byHigher[i]}
		at := lowers[p.a] - 1
		list[at], lowers[p.a] = p, at
	}
}

// stream yields the same pairs in the same order as collect and sort would,
// from the frozen copy, with no need to hold them all.
func (f *pairFinder) stream(yield func([]pair) bool) {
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
		f.list = f.list[:0]
		for _, b := range others {
			f.list = append(f.list, pair{a, b})
		}
		if f.list = f.polygons.refine(f.frozen, f.list); len(f.list) > 0 && !yield(f.list) {
			return
		}
	}
}
