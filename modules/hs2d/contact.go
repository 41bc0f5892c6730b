package hs2d

import (
	"math/bits"
	"slices"
)

// OnContact calls begin when an actor of the first group starts to overlap an actor of
// the second, and end when they part. The groups may be the same, and must have a Shape.
// Either function may be nil.
//
// Each begin is followed by one end, unless the level exits first. A contact also ends
// in the step in which either actor becomes a ghost or is killed, while its fields can
// still be read. If a fast actor passes through another, their contact lasts one step.
// Under [Carry], a rider is in contact with the platform that it stands on.
//
// The calls come after those of [OnOverlap]. All ends come first, oldest contact first,
// so an actor leaves one zone before it enters the next. A rule allocates only when it
// has more contacts than ever before.
func OnContact[A, B any](first *Group[A], second *Group[B], begin, end func(a *Actor[A], b *Actor[B])) {
	if !first.needShape() || !second.needShape() {
		return
	}
	room := max(first.Gauge().Room(), second.Gauge().Room())
	c := &contacts[A, B]{first: first, second: second, begin: begin, end: end, list: make([]contact[A, B], 0, room), changed: true}
	c.reindex()
	OnOverlap(first, second, c.note)
	first.level.contacts = append(first.level.contacts, c)
}

// contactRule is a [contacts] of any types.
type contactRule interface {
	// endContacts ends those with an actor that is dead or a ghost and, if the step's overlaps
	// have just been noted, those that were not among them. It reports whether any ended.
	endContacts(noted bool) bool
	beginContacts()
	noteRides(events []rideEvent)
	reindex()
}

type contacts[A, B any] struct {
	first      *Group[A] `snapshot:"shallow"`
	second     *Group[B] `snapshot:"shallow"`
	begin, end func(a *Actor[A], b *Actor[B])
	list       []contact[A, B] // oldest first
	// table finds a pair in the list, by open addressing. Places are counted from 1.
	table   []int32 `snapshot:"-"`
	changed bool    `snapshot:"-"` // the list, since the table was built
}

type contact[A, B any] struct {
	a            *Actor[A] `snapshot:"shallow"`
	b            *Actor[B] `snapshot:"shallow"`
	begun, noted bool
}

// Restored has the table built again, which a snapshot leaves out.
func (c *contacts[A, B]) Restored() { c.changed = true }

func (c *contacts[A, B]) reindex() {
	if !c.changed {
		return
	}
	c.changed = false
	if most := 1 << bits.Len(uint(2*cap(c.list))); most > cap(c.table) {
		c.table = make([]int32, most)
	}
	c.table = c.table[:1<<bits.Len(uint(2*len(c.list)))]
	clear(c.table)
	for i, pair := range c.list {
		*c.find(pair.a, pair.b) = int32(i + 1)
	}
}

// find returns the table's entry for a pair, or the empty one where it would be.
func (c *contacts[A, B]) find(a *Actor[A], b *Actor[B]) *int32 {
	const golden = 0x9e3779b97f4a7c15
	for i := (uint64(a.handle.Index())*golden + uint64(b.handle.Index())) * golden >> 32; ; i++ {
		entry := &c.table[i&uint64(len(c.table)-1)]
		if *entry == 0 || c.list[*entry-1].a == a && c.list[*entry-1].b == b {
			return entry
		}
	}
}

// note is the overlap rule. No pair comes twice in a step, so a new one need not be in the table.
func (c *contacts[A, B]) note(a *Actor[A], b *Actor[B]) {
	if place := *c.find(a, b); place != 0 {
		c.list[place-1].noted = true
	} else {
		c.list, c.changed = append(c.list, contact[A, B]{a: a, b: b, noted: true}), true
	}
}

// noteRides notes the riders that stand on platforms, which only touch them.
func (c *contacts[A, B]) noteRides(events []rideEvent) {
	c.reindex() // for those that overlap as well
	for _, e := range events {
		a, b := c.first.Get(e.platform), c.second.Get(e.rider)
		if a == nil || b == nil {
			a, b = c.first.Get(e.rider), c.second.Get(e.platform)
		}
		if a != nil && b != nil && !e.squeezed {
			c.note(a, b)
		}
	}
}

func (c *contacts[A, B]) endContacts(noted bool) (ended bool) {
	c.list = slices.DeleteFunc(c.list, func(pair contact[A, B]) bool {
		if (pair.noted || !noted) && pair.a.solid() && pair.b.solid() {
			return false
		}
		if pair.begun && c.end != nil {
			c.end(pair.a, pair.b)
		}
		ended, c.changed = true, true
		return true
	})
	return ended
}

func (c *contacts[A, B]) beginContacts() {
	for i := range c.list {
		pair := &c.list[i]
		if pair.noted = false; !pair.begun && pair.a.solid() && pair.b.solid() {
			if pair.begun = true; c.begin != nil {
				c.begin(pair.a, pair.b)
			}
		}
	}
}

// reportContacts follows the step's overlaps.
func (s *Simulation) reportContacts() {
	for _, c := range s.contacts {
		if s.carrying != nil {
			s.carrying.noteRides(c)
		}
		s.unsettled = c.endContacts(true) || s.unsettled
	}
	for _, c := range s.contacts {
		c.beginContacts()
	}
}

// endBrokenContacts ends those of actors that the rest of the step has killed or made ghosts,
// and of any that those calls do.
func (s *Simulation) endBrokenContacts() {
	for again := true; again; {
		again = false
		for _, c := range s.contacts {
			again = c.endContacts(false) || again
		}
		if again {
			s.settle(true)
		}
	}
}
