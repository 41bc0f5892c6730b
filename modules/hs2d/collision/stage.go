package collision

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// tableFor returns the number of the table for c, and makes it if c is the first.
func (x *index) tableFor(c *collider, slot int) int32 {
	switch {
	case x.tableOf[c.kind] != 0:
	case len(x.tables) == cap(x.tables):
		x.tableOf[c.kind] = uint8(c.kind%uint16(cap(x.tables))) + 1
	default:
		x.tables = append(x.tables, table{centers: geom.Rect{Min: c.place(), Max: c.place()}, model: slot})
		x.tables[len(x.tables)-1].admit(c, c.extent())
		x.tableOf[c.kind] = uint8(len(x.tables))
	}
	return int32(x.tableOf[c.kind] - 1)
}

// stage takes the colliders from a slot on into a table, for as long as they are of
// one kind, and returns the slot after them. Each entry has the table for its bucket.
func (x *index) stage(staged []entry, table int32, colliders []collider, slot int) (_ []entry, next int) {
	t, kind, first := &x.tables[table], colliders[slot].kind, len(staged)
	for model := &colliders[t.model]; slot < len(colliders); slot++ {
		if !model.fast {
			n := t.stageAlike(staged[len(staged):cap(staged)], table, colliders, slot)
			if staged, slot = staged[:len(staged)+n], slot+n; slot == len(colliders) {
				break
			}
		}
		c := &colliders[slot]
		if c.kind != kind || c.inert() {
			break
		}
		t.mixed = true
		t.admit(c, c.extent())
		t.cover(c.place())
		staged = append(staged, entry{c.place(), int32(slot), table})
	}
	t.count += len(staged) - first
	return staged, slot
}

// stageAlike is stage for as long as colliders are just like the table's model, which is
// not fast. It returns how many were.
func (t *table) stageAlike(staged []entry, table int32, colliders []collider, slot int) int {
	m := &colliders[t.model]
	width, height, layers, round := math.Float64bits(m.half.X), math.Float64bits(m.half.Y), m.layers(), m.round
	lo, hi := t.centers.Min, t.centers.Max
	colliders = colliders[slot:]
	staged = staged[:min(len(staged), len(colliders))]
	colliders = colliders[:len(staged)]
	for n := range colliders {
		c, e := &colliders[n], &staged[n]
		if c.layers() != layers || c.round != round || c.fast || math.Float64bits(c.half.X) != width || math.Float64bits(c.half.Y) != height {
			return n
		}
		pos := c.pos
		if e.pos, e.slot, e.bucket = pos, int32(slot+n), table; pos.X < lo.X || pos.Y < lo.Y || pos.X > hi.X || pos.Y > hi.Y {
			t.cover(pos)
			lo, hi = t.centers.Min, t.centers.Max
		}
	}
	return len(colliders)
}

// admit notes the layers, the speed and the extent of a body of t.
func (t *table) admit(c *collider, half geom.Vec) {
	t.layers, t.masks = t.layers|c.layer, t.masks|c.mask
	raise(&t.half, half)
	if c.fast {
		t.fast = true
	} else {
		t.slow = true
	}
}

func (t *table) allFast() bool { return t.fast && !t.slow }

// cover widens the centres of t to hold pos.
func (t *table) cover(pos geom.Vec) {
	raise(&t.centers.Max, pos)
	if pos.X < t.centers.Min.X {
		t.centers.Min.X = pos.X
	}
	if pos.Y < t.centers.Min.Y {
		t.centers.Min.Y = pos.Y
	}
}

// raise is max on each axis, without the cost of caring for NaN.
func raise(v *geom.Vec, to geom.Vec) {
	if to.X > v.X {
		v.X = to.X
	}
	if to.Y > v.Y {
		v.Y = to.Y
	}
}
