package hs2d

import (
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// grazing is the depth that package collision takes for touching.
const grazing = 1.0 / (1 << 20)

// deck is a platform at the end of its move.
type deck struct {
	collision.Part
	from   geom.Vec
	link   link
	handle pool.Handle
}

// rider is an actor of any type that platforms can move.
type rider struct {
	group       group
	handle      pool.Handle
	tiles       collision.Grid
	shape       collision.Shape
	pos         geom.Vec
	drop, walks bool
}

// ride has the platforms move a rider, and then makes its own move among them.
func (c *carrying) ride(r *rider, delta geom.Vec, passes bool) collision.Slid {
	if r.tiles == nil {
		size := r.shape.Size()
		side := max(size.X, size.Y, 1.0/1024)
		c.nothing.Size, r.tiles = geom.V(side, side), &c.nothing
	}
	if passes || !c.lookAround(r, delta) {
		return r.move(r.tiles, delta)
	}
	start := r.pos
	if r.follow(c.near); r.pos != start {
		start = r.pos
		c.lookAround(r, delta)
	}
	if r.giveWay(c.near); r.pos != start {
		c.lookAround(r, delta)
	}
	c.overlay.Grid, c.overlay.Parts = r.tiles, c.overlay.Parts[:0]
	for i := range c.near {
		d := &c.near[i]
		if _, in := r.wayOut(d, r.pos); in {
			d.link.note(rideEvent{d.handle, r.handle, true})
		} else {
			c.overlay.Parts = append(c.overlay.Parts, d.Part)
		}
	}
	return r.move(&c.overlay, delta)
}

// lookAround lists the platforms that a rider may meet, and reports whether there are any.
func (c *carrying) lookAround(r *rider, delta geom.Vec) bool {
	// On a slope, a move across also goes up or down, by under twice as much and a step.
	area := r.shape.Bounds(r.pos).Inset(-math.Abs(delta.Y) - float64(2*math.Abs(delta.X)) - float64(r.tiles.TileSize().Y/4))
	c.near = c.near[:0]
	for _, k := range c.links {
		if _, riders := k.groups(); riders == r.group {
			c.near = k.appendNear(c.near, area)
		}
	}
	return len(c.near) > 0
}

func (r *rider) move(grid collision.Grid, delta geom.Vec) collision.Slid {
	if r.walks {
		return collision.Walk(grid, r.shape, r.pos, delta, r.drop)
	}
	return collision.Slide(grid, r.shape, r.pos, delta, r.drop)
}

// follow takes r along with the platform that it stands on, of several the one that ends
// highest, and out of the way of those that run into it.
func (r *rider) follow(decks []deck) {
	start := r.pos
	var under *deck
	for i := 0; i < len(decks) && r.walks; i++ {
		d := &decks[i]
		if c, ok := r.meets(d, start, geom.V(0, 4*grazing)); ok && isFloor(c) && (under == nil || d.Pos.Y-d.from.Y < under.Pos.Y-under.from.Y) {
			under = d
		}
	}
	if under != nil {
		under.link.note(rideEvent{under.handle, r.handle, false})
		r.pos = r.move(r.tiles, under.Pos.Sub(under.from)).Pos
	}
	for i := range decks {
		d := &decks[i]
		relative := r.pos.Sub(start).Sub(d.Pos.Sub(d.from))
		c, ok := r.meets(d, start, relative)
		depth := float64(relative.Dot(c.Normal) * (c.Time - 1))
		switch {
		case !ok || depth <= grazing/2:
		case r.walks && isFloor(c):
			r.pos = r.move(r.tiles, geom.V(0, depth/c.Normal.Y)).Pos
		default:
			r.pos = r.move(r.tiles, c.Normal.Scale(depth)).Pos
		}
	}
}

// isFloor reports whether a surface is one that [collision.Walk] stands on.
func isFloor(c collision.Contact) bool { return c.Normal.Y <= -0.5 }

// meets returns how r runs into a platform that stays where it began the step.
func (r *rider) meets(d *deck, from, delta geom.Vec) (collision.Contact, bool) {
	if out, _ := collision.Separate(r.shape, from, d.Shape, d.from); out.Len() > grazing {
		return collision.Contact{}, false
	}
	c, ok := collision.Sweep(r.shape, from, delta, d.Shape, d.from)
	return c, ok && (!d.OneWay || isFloor(c) && !r.drop)
}

// giveWay takes r out of a platform by the shortest way, if that leaves it in none.
func (r *rider) giveWay(decks []deck) {
	for i := range decks {
		out, in := r.wayOut(&decks[i], r.pos)
		if !in {
			continue
		}
		to := r.move(r.tiles, out).Pos
		if !slices.ContainsFunc(decks, func(d deck) bool { _, in := r.wayOut(&d, to); return in }) {
			r.pos = to
		}
	}
}

func (r *rider) wayOut(d *deck, pos geom.Vec) (out geom.Vec, in bool) {
	out, _ = collision.Separate(r.shape, pos, d.Shape, d.Pos)
	return out, !d.OneWay && out.Len() > grazing
}
