package collision

import (
	"math"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// index is the broad phase: one table for each kind of body, built afresh by
// counting sort. Keeping sizes apart lets each table choose its own cells.
// Keeping layers apart makes a crowd that ignores itself cost nothing. Nothing
// about it shows in the order of results, so it is free to change.
type index struct {
	tables  []table
	tableOf [kinds]uint8 // counted from 1
	staged  []entry      // by table, then by slot
	entries []entry      // by table, then by bucket
	starts  []int32
}

// table is a grid with no edges, in which each body is filed by its centre. A
// cell is at least as large as any of the bodies. Cell (column, row) goes to
// bucket column + row*stride, wrapped, so the cells of a row lie side by side.
type table struct {
	layers, masks Layers
	half          geom.Vec  // the largest of any body, plus the margin
	margin        float64   // above the skin and any rounding
	centers       geom.Rect // edges included
	origin        geom.Vec  // of cell (0, 0)
	perUnit       geom.Vec  // cells
	stride, wrap  int64
	count         int
	model         int  // the slot of its first body
	first         int  // where its buckets begin, among those of all tables
	late          bool // whether bodies have been filed late
	fast, slow    bool // whether any such body is in it
	mixed         bool // whether it was built with fast bodies, or with any unlike its model
	staged        []entry
	entries       []entry
	starts        []int32 // of each bucket in entries, and of the end
}

type entry struct {
	pos    geom.Vec
	slot   int32
	bucket int32
}

const (
	minBuckets     = 16 // so that the buckets around a cell are all different
	minTables      = 16 // in a small world; further kinds share them
	maxTables      = 255
	bucketsPerBody = 3 // before rounding up to a power of two
)

// newIndex returns an index with room for as many bodies as staged. Only a build
// uses that, so indexes can share it.
func newIndex(staged []entry) index {
	capacity := len(staged)
	tables := min(capacity, max(capacity/8, minTables), maxTables)
	return index{
		tables:  make([]table, 0, tables),
		staged:  staged,
		entries: make([]entry, capacity),
		starts:  make([]int32, 2*bucketsPerBody*capacity+(minBuckets+1)*tables),
	}
}

func (x *index) build(colliders []collider) {
	x.tables = x.tables[:0]
	clear(x.tableOf[:])
	staged := x.staged[:0]
	for slot := 0; slot < len(colliders); {
		if c := &colliders[slot]; c.inert() {
			slot++
		} else {
			staged, slot = x.stage(staged, x.tableFor(c, slot), colliders, slot)
		}
	}
	first, starts := 0, x.starts
	for i := range x.tables {
		t := &x.tables[i]
		buckets := max(1<<bits.Len(uint(bucketsPerBody*t.count-1)), minBuckets)
		t.staged, t.entries, t.starts = x.staged[first:first+t.count], x.entries[first:first], starts[:buckets+1]
		t.first = len(x.starts) - len(starts)
		first, starts = first+t.count, starts[buckets+1:]
	}
	if len(x.tables) > 1 {
		for i := range staged {
			t := &x.tables[staged[i].bucket]
			t.entries = append(t.entries, staged[i])
		}
		copy(staged, x.entries)
	}
	for i := range x.tables {
		x.tables[i].fill()
	}
}

// fill chooses the cells and sorts the staged entries into them.
func (t *table) fill() {
	t.margin = slack(t.centers.Min) + slack(t.centers.Max) + slack(t.half)
	t.half = t.half.Add(geom.V(t.margin, t.margin))
	t.origin = t.centers.Min
	buckets := int64(len(t.starts) - 1)
	// The golden section spreads rows evenly. Nearer to half way round, two cells
	// would each be below the other, and find their pairs twice.
	t.wrap, t.stride = buckets-1, min(buckets*382/1000|1, buckets/2-3)

	// Cells that share the occupied area among the buckets suit rays and wide
	// queries. Where bodies gather, that is too coarse.
	smallest, area := t.half.Scale(2), t.centers.Size()
	side := max(math.Sqrt(area.X*area.Y/float64(buckets)), max(area.X, area.Y)/float64(buckets))
	for {
		t.perUnit = geom.V(1/max(side, smallest.X), 1/max(side, smallest.Y))
		if t.tally() <= int64(t.count) || side <= min(smallest.X, smallest.Y) {
			break
		}
		side /= 8
	}

	t.entries = t.entries[:t.count]
	starts, staged, entries := t.starts, t.staged, t.entries
	accumulate(starts)
	clear(entries) // which brings them into the cache faster than scattered writes would
	for i := range staged {
		e := &staged[i]
		at := starts[e.bucket] - 1
		starts[e.bucket], entries[at] = at, *e
	}
}

// accumulate replaces each count with the sum of it and those before it.
func accumulate(counts []int32) {
	total := int32(0)
	for ; len(counts) > 8; counts = counts[8:] {
		total = runOn(&counts[0], total)
		total = runOn(&counts[1], total)
		total = runOn(&counts[2], total)
		total = runOn(&counts[3], total)
		total = runOn(&counts[4], total)
		total = runOn(&counts[5], total)
		total = runOn(&counts[6], total)
		total = runOn(&counts[7], total)
	}
	for i := range counts {
		total = runOn(&counts[i], total)
	}
}

func runOn(count *int32, total int32) int32 {
	total += *count
	*count = total
	return total
}

// tally counts the entries of each bucket, and returns how many pairs share one.
func (t *table) tally() (crowding int64) {
	starts, staged := t.starts, t.staged
	clear(starts)
	for i := range staged {
		e := &staged[i]
		bucket := (t.column(e.pos.X) + t.row(e.pos.Y)*t.stride) & t.wrap
		e.bucket = int32(bucket)
		crowding += int64(starts[bucket])
		starts[bucket]++
	}
	return crowding
}

func (t *table) column(x float64) int64 { return int64((x - t.origin.X) * t.perUnit.X) }

func (t *table) row(y float64) int64 { return int64((y - t.origin.Y) * t.perUnit.Y) }

// run returns the entries of n buckets from the given one on. They are in two
// parts if the buckets wrap.
func (t *table) run(bucket, n int64) (head, tail []entry) {
	bucket &= t.wrap
	if end := bucket + n; end <= t.wrap+1 {
		return t.entries[t.starts[bucket]:t.starts[end]], nil
	}
	return t.entries[t.starts[bucket]:], t.entries[:t.starts[(bucket+n)&t.wrap]]
}

// start returns where in entries a bucket begins. Past the last bucket, it
// counts on into a second round of both.
func (t *table) start(bucket int64) int {
	if bucket > t.wrap {
		return int(t.starts[bucket&t.wrap]) + len(t.entries)
	}
	return int(t.starts[bucket])
}

// cost estimates the work, in entries looked at, of searching the cells that a
// rectangle of the given size spans.
func (t *table) cost(size geom.Vec) float64 {
	cells := size.Mul(t.perUnit)
	return (cells.Y + 1) * (2 + float64((cells.X+1)/bucketsPerBody))
}

// window returns where the centre of a body that reaches into r can be, if anywhere.
func (t *table) window(r geom.Rect) (geom.Rect, bool) {
	lo, hi := r.Min.Sub(t.half), r.Max.Add(t.half)
	if lo.X > t.centers.Max.X || lo.Y > t.centers.Max.Y || hi.X < t.centers.Min.X || hi.Y < t.centers.Min.Y {
		return geom.Rect{}, false
	}
	return geom.Rect{Min: t.centers.Clamp(lo), Max: t.centers.Clamp(hi)}, true
}

// near appends the slot of every entry that may reach into r, once.
func (t *table) near(slots []int32, r geom.Rect) []int32 {
	r, ok := t.window(r)
	if !ok {
		return slots
	}
	left := t.column(r.Min.X)
	columns := t.column(r.Max.X) - left + 1
	if columns > t.wrap || t.cost(r.Size()) > float64(t.count) {
		for i := range t.entries {
			if e := &t.entries[i]; within(e.pos, &r) {
				slots = append(slots, e.slot)
			}
		}
		return slots
	}
	for row, last := t.row(r.Min.Y), t.row(r.Max.Y); row <= last; row++ {
		for part, rest := t.run(left+row*t.stride, columns); len(part)+len(rest) > 0; part, rest = rest, nil {
			for i := range part {
				// Another row of r may share this bucket.
				if e := &part[i]; within(e.pos, &r) && t.row(e.pos.Y) == row {
					slots = append(slots, e.slot)
				}
			}
		}
	}
	return slots
}

func within(pos geom.Vec, r *geom.Rect) bool {
	return count(pos.X >= r.Min.X)&count(pos.X <= r.Max.X)&count(pos.Y >= r.Min.Y)&count(pos.Y <= r.Max.Y) != 0
}

// count turns a test into a number, which saves a branch that cannot be predicted.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
