package crowd

import (
	"math"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const (
	longJump       = 4  // in lengths of a body
	maxTables      = 32 // further kinds share the last
	minBuckets     = 16
	bucketsPerBody = 2 // before rounding up to a power of two
	// looksPerCell is more than a cell holds of a settled heap. Of more, a body looks at
	// a sample, which is what keeps the cost linear.
	looksPerCell = 10
	smallestCell = 1e-3 // so that columns and rows fit an int64
)

// grid is the broad phase, built afresh in each step by counting sort.
type grid struct {
	tables   []table
	members  []member // by table, then by bucket
	staged   []member // in the order of the bodies
	starts   []int32
	footings []footing // by body
}

// member is a body as the solver sees it: a box with round corners.
type member struct {
	pos           geom.Vec
	row           int32 // in its table, wrapped
	index         int32 // of its body
	bucket        int32
	table         uint8
	boxy          bool // it is no circle
	falls         bool
	jumps         bool // pos is where it lands, and move is zero
	layer, ignore collision.Layers
	core          geom.Vec // half of the box, without the rounding
	radius        float64  // of the corners
	size          float64  // half of the shorter side
	lightness     float64  // one over the mass
	move          geom.Vec
}

// kind is what the bodies of a table have in common. Keeping kinds apart lets each size
// have its own cells, and stops a sample of a horde from missing the one hero in it.
type kind struct {
	layer, ignore collision.Layers
	rank          uint16 // the exponent of its size
	immovable     bool
}

// table is a grid with no edges. Cell (column, row) goes to bucket column + row*stride,
// wrapped, so the cells of a row lie side by side.
type table struct {
	kind
	count        int
	boxy         bool // whether any body is no circle
	centers      geom.Rect
	half         float64 // the largest of any body
	lead         float64 // the longest move of an immovable body
	perUnit      float64 // cells
	stride, wrap int64
	members      []member
	starts       []int32 // of each bucket in members, and of the end
}

func (g *grid) reserve(n int) {
	if n > cap(g.members) {
		g.tables, g.members, g.staged = make([]table, 0, maxTables), make([]member, 0, n), make([]member, 0, n)
		g.footings = make([]footing, n)
		g.starts = make([]int32, 2*bucketsPerBody*n+(minBuckets+1)*min(n, maxTables))
	}
}

func inRange(v geom.Vec) bool {
	return math.Abs(v.X) <= collision.MaxCoordinate && math.Abs(v.Y) <= collision.MaxCoordinate
}

func (g *grid) build(bodies []Body) {
	if len(bodies) > cap(g.members) {
		g.reserve(max(len(bodies), 2*cap(g.members)))
	}
	g.stage(bodies)
	first, starts := 0, g.starts
	for i := range g.tables {
		t := &g.tables[i]
		buckets := max(1<<bits.Len(uint(bucketsPerBody*t.count-1)), minBuckets)
		t.members, t.starts = g.members[first:first+t.count], starts[:buckets+1]
		first, starts = first+t.count, starts[buckets+1:]
		t.chooseCells()
	}
	g.members = g.members[:first]
	for i := range g.staged {
		m := &g.staged[i]
		t := &g.tables[m.table]
		row := t.row(m.pos.Y)
		m.row, m.bucket = int32(row), int32((t.column(m.pos.X)+row*t.stride)&t.wrap)
		t.starts[m.bucket]++
	}
	for i := range g.tables {
		total, starts := int32(0), g.tables[i].starts
		for bucket, n := range starts {
			total += n
			starts[bucket] = total
		}
	}
	for i := range g.staged {
		m := &g.staged[i]
		t := &g.tables[m.table]
		t.starts[m.bucket]--
		t.members[t.starts[m.bucket]] = *m
	}
}

// stage makes a member of each body that is in range, and gives each table its extent.
func (g *grid) stage(bodies []Body) {
	g.tables = g.tables[:0]
	staged, n, latest := g.staged[:len(bodies)], 0, 0
	var shape collision.Shape // the latest, and the box around it
	var box geom.Rect
	for i := range bodies {
		b, m := &bodies[i], &staged[n]
		if b.Stands = false; b.Shape != shape {
			shape, box = b.Shape, b.Shape.Bounds(geom.Vec{})
		}
		half := box.Size().Scale(0.5)
		if !inRange(b.Pos) || !inRange(b.Move) || !inRange(half) || half.X < 0 || half.Y < 0 {
			continue
		}
		longer := larger(half.X, half.Y)
		m.set(b, box.Min.Add(half), half, 2*longJump*longer)
		k := kind{b.Layer, b.Ignore, uint16(math.Float64bits(longer) >> 52), m.lightness == 0}
		if len(g.tables) == 0 || g.tables[latest].kind != k {
			latest = g.tableFor(k, m.pos)
		}
		t := &g.tables[latest]
		t.count++
		t.boxy, t.half = t.boxy || m.boxy, larger(t.half, longer)
		t.centers.Min = geom.V(smaller(t.centers.Min.X, m.pos.X), smaller(t.centers.Min.Y, m.pos.Y))
		t.centers.Max = geom.V(larger(t.centers.Max.X, m.pos.X), larger(t.centers.Max.Y, m.pos.Y))
		if k.immovable {
			t.lead = max(t.lead, m.move.Len())
		}
		m.index, m.table = int32(i), uint8(latest)
		n++
	}
	g.staged = staged[:n]
}

func (g *grid) tableFor(k kind, pos geom.Vec) int {
	for i := range g.tables {
		if g.tables[i].kind == k {
			return i
		}
	}
	if len(g.tables) < maxTables {
		g.tables = append(g.tables, table{kind: k, centers: geom.Rect{Min: pos, Max: pos}})
	} else {
		g.tables[maxTables-1].kind = kind{} // which everyone searches
	}
	return len(g.tables) - 1
}

func (t *table) chooseCells() {
	clear(t.starts)
	buckets := int64(len(t.starts) - 1)
	t.perUnit, t.wrap = 1/max(2*t.half, smallestCell), buckets-1
	if t.stride = t.column(t.centers.Max.X) + 1; t.stride > buckets/8 {
		t.stride = buckets*382/1000 | 1 // the golden section spreads rows evenly
	}
}

func (t *table) column(x float64) int64 { return int64((x - t.centers.Min.X) * t.perUnit) }

func (t *table) row(y float64) int64 { return int64((y - t.centers.Min.Y) * t.perUnit) }

// set describes a body by the middle and the half size of its box, and its longest move that is no jump.
func (m *member) set(b *Body, middle, half geom.Vec, far float64) {
	m.pos, m.move, m.layer, m.ignore, m.lightness = b.Pos.Add(middle), b.Move, b.Layer, b.Ignore, 1
	if m.jumps = math.Abs(b.Move.X) > far || math.Abs(b.Move.Y) > far; m.jumps {
		m.pos, m.move = m.pos.Add(b.Move), geom.Vec{}
	}
	if m.falls = b.Falls; b.Mass >= Immovable {
		m.lightness = 0
	} else if b.Mass > 0 {
		m.lightness = 1 / larger(b.Mass, 1e-300) // so that two of them have a finite sum
	}
	m.size, m.radius = smaller(half.X, half.Y), b.Shape.Radius()
	if m.boxy = m.radius == 0; m.boxy && m.lightness != 0 { // so that the way out turns smoothly, and boxes slip past each other
		m.radius = float64(m.size * boxRounding)
	}
	m.core = half.Sub(geom.V(m.radius, m.radius))
}

// search has u meet the bodies of t that are near it.
func (t *table) search(u *turn) {
	m := u.member
	if m.ignore&t.layer|t.ignore&m.layer != 0 {
		return
	}
	reach, r := m.radius+t.half+t.lead+u.sight, &t.centers
	if t.immovable || m.falls {
		reach += u.speed
	}
	x, y := m.core.X+reach, m.core.Y+reach
	left, right := larger(m.pos.X-x, r.Min.X), smaller(m.pos.X+x, r.Max.X)
	top, bottom := larger(m.pos.Y-y, r.Min.Y), smaller(m.pos.Y+y, r.Max.Y)
	if left > right || top > bottom {
		return
	}
	square := float64(x * x)
	if m.boxy || t.boxy {
		square += float64(y * y)
	}
	column, row, last := t.column(left), t.row(top), t.row(bottom)
	columns := t.column(right) - column + 1
	most := columns * looksPerCell
	if cells := float64(columns) * float64(last-row+1); cells > float64(t.wrap) {
		t.look(u, run{0, t.count, int(min(cells*looksPerCell, float64(t.count))), 0, 0}, square)
		row = last + 1
	}
	for ; row <= last; row++ {
		from := (column + row*t.stride) & t.wrap
		to := from + columns
		if to > t.wrap+1 {
			t.look(u, run{0, int(t.starts[to&t.wrap]), int(most), int32(row), -1}, square)
			to = t.wrap + 1
		}
		t.look(u, run{int(t.starts[from]), int(t.starts[to]), int(most), int32(row), -1}, square)
	}
	if u.nNear > 0 {
		u.meet(t.members)
	}
}

// run is some members that lie side by side, of which at most so many are to be looked at,
// and only those whose row matches under a mask: another may share their buckets.
type run struct {
	from, to, most int
	row, mask      int32
}

// look notes those of a run whose centres are within the root of square.
func (t *table) look(u *turn, r run, square float64) {
	members, pos, index, n := t.members[:r.to], u.pos, u.index, u.nNear
	i, stride := r.from, 1
	if r.to-i > r.most {
		stride = (r.to-i)/r.most + 1
		i += int(index) % stride
	}
	for ; i < len(members); i += stride {
		o := &members[i]
		d := o.pos.Sub(pos)
		u.near[uint(n)%batchSize] = int32(i)
		if n += count(d.Dot(d) <= square) & count((o.row^r.row)&r.mask == 0) & count(o.index != index); n == batchSize {
			u.nNear, n = n, 0
			u.meet(members)
		}
	}
	u.nNear = n
}

// larger and smaller are max and min without the cost of caring for NaN.
func larger(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

func smaller(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}
