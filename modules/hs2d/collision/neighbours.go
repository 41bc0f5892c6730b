package collision

import "github.com/hosanna-go/hosanna/modules/runtime/geom"

// couple is two entries of one table, by their places in it, 32 bits each.
type couple uint64

const (
	batchSize = 256 // couples, which are sifted together
	shortRun  = 4   // entries, which are noted at one go
)

// inside finds the pairs within a table. Each body looks at the rest of its own
// cell, the cell to its right and the three below; the others look at it. No
// branch predicts how many are there, or which of them are near, so the work
// is done in stages that have no such branch.
func (f *pairFinder) inside(t *table, colliders []collider) {
	n := 0
	for i := 0; i < len(t.entries) && (!f.overflowed || t.allFast()); {
		if i, n = t.couples(&f.batch, i, n); n < batchSize && i < len(t.entries) {
			n = f.around(t, colliders, i, n)
			i++
		}
		if n >= batchSize {
			f.sift(t, colliders, f.batch[:n])
			n = 0
		}
	}
	f.sift(t, colliders, f.batch[:n])
}

// coupleBatch has room for one entry's short runs past batchSize.
type coupleBatch [batchSize + 2*shortRun]couple

// couples adds to n couples whom the entries from i on look at, until the batch is full or
// an entry has runs that are long or wrap. It returns that entry and the count.
func (t *table) couples(batch *coupleBatch, i, n int) (next, total int) {
	entries, starts := t.entries, t.starts
	for uint(i) < uint(len(entries)) && uint(n) < batchSize {
		bucket, own := uint(uint32(entries[i].bucket)), couple(i)<<32
		batch.note(n, own|couple(i+1))
		under := uint(uint32((int64(bucket) + t.stride - 1) & t.wrap))
		if bucket+2 >= uint(len(starts)) || under+3 >= uint(len(starts)) {
			break
		}
		first := uint32(starts[under])
		below := uint32(starts[under+3]) - first
		beside := uint32(starts[bucket+2]) - uint32(i+1)
		if beside > shortRun || below > shortRun {
			break
		}
		n += int(beside)
		batch.note(n, own|couple(first))
		n += int(below)
		i++
	}
	return i, n
}

// note writes a short run from n on: a couple, and those with the entries that follow its
// second. Those past the true end of a run are written over by the next.
func (b *coupleBatch) note(n int, first couple) {
	run := (*[shortRun]couple)(b[n:])
	run[0], run[1], run[2], run[3] = first, first+1, first+2, first+3
}

// around is couples for any one entry. It sifts the batch whenever that is full.
func (f *pairFinder) around(t *table, colliders []collider, i, n int) (total int) {
	bucket := int64(t.entries[i].bucket)
	under := (bucket + t.stride - 1) & t.wrap
	n = f.noteRun(t, colliders, i, i+1, t.start(bucket+2), n)
	return f.noteRun(t, colliders, i, t.start(under), t.start(under+3), n)
}

// noteRun couples an entry with those from first to end, which may count on into a second round.
func (f *pairFinder) noteRun(t *table, colliders []collider, entry, first, end, n int) (total int) {
	for all := len(t.entries); first < end; {
		if first >= all {
			first, end = first-all, end-all
		}
		if n >= batchSize {
			f.sift(t, colliders, f.batch[:n])
			n = 0
		}
		f.batch.note(n, couple(entry)<<32|couple(first))
		size := min(shortRun, end-first, all-first)
		n, first = n+size, first+size
	}
	return n
}

// sift considers the couples that are near enough to meet. It writes over them.
func (f *pairFinder) sift(t *table, colliders []collider, batch []couple) {
	entries := t.entries
	if c := &colliders[t.model]; !t.mixed { // one body stands for them all
		batch = overlapping(entries, batch, sum(c.shape(), c.shape()))
		f.keep(f.polygons.refine(colliders, f.slotsOf(entries, batch)))
		return
	}
	pairs := f.slotsOf(entries, overlapping(entries, batch, hull{core: t.half.Scale(2)}))
	if t.allFast() {
		pairs = crossers(colliders, pairs, 2*t.margin)
		for _, p := range pairs {
			f.considerPassage(colliders, p.a, p.b)
		}
	}
	f.consider(colliders, pairs)
}

// overlapping keeps the couples whose offsets are in the hull of two boxes or two circles.
func overlapping(entries []entry, batch []couple, h hull) []couple {
	n := 0
	if h.radius == 0 {
		for _, c := range batch {
			batch[n] = c
			n += inBox(c.offset(entries), h.core)
		}
	} else {
		squared := float64(h.radius * h.radius)
		for _, c := range batch {
			batch[n] = c
			offset := c.offset(entries)
			n += count(offset.Dot(offset) < squared)
		}
	}
	return batch[:n]
}

func (c couple) offset(entries []entry) geom.Vec {
	return entries[c>>32].pos.Sub(entries[uint32(c)].pos)
}

func (f *pairFinder) slotsOf(entries []entry, batch []couple) []pair {
	pairs := f.close[:len(batch)]
	for i, c := range batch {
		pairs[i] = pairOf(entries[c>>32].slot, entries[uint32(c)].slot)
	}
	return pairs
}
