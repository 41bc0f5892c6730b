package hs2d

import (
	"iter"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Nearest returns the actor whose Pos is nearest to pos, or nil if there is none. It
// ignores ghosts, and takes time in proportion to the size of the group.
func (g *Group[T]) Nearest(pos geom.Vec) (nearest *Actor[T]) {
	least, ghostsToo := math.Inf(1), g.level.Env.ReplaysVersion1() // in which they were found
	for a := range g.All() {
		if d := a.Pos.Sub(pos); (!a.Ghost || ghostsToo) && d.Dot(d) < least {
			nearest, least = a, d.Dot(d)
		}
	}
	return nearest
}

// Overlapping yields the actors whose colliders overlap a shape at pos, except ghosts.
//
// Like Raycast and Sweep, it uses the positions from the level's latest move, or from a
// later Spawn or Teleport. The results therefore do not depend on the order in which a
// step updates the actors. In a group with no Shape, these queries instead test every
// actor that has a Shape of its own, at its current position.
func (g *Group[T]) Overlapping(shape collision.Shape, pos geom.Vec) iter.Seq[*Actor[T]] {
	return func(yield func(*Actor[T]) bool) { g.eachOverlap(shape, pos, yield) }
}

func (g *Group[T]) eachOverlap(shape collision.Shape, pos geom.Vec, yield func(*Actor[T]) bool) {
	if g.layer == 0 {
		for a := range g.All() {
			if a.shaped() && collision.Overlaps(shape, pos, a.Shape, a.center()) && !yield(a) {
				return
			}
		}
		return
	}
	for body := range g.level.World.Overlapping(shape, pos, g.layer) {
		if a := g.Get(body.Value); a != nil && !a.Ghost && !yield(a) {
			return
		}
	}
}

// shaped reports whether a query can find a in a group with no colliders.
func (a *Actor[T]) shaped() bool { return !a.Ghost && a.Shape != collision.Shape{} }

// Raycast returns the first actor between from and from + delta, or nil.
func (g *Group[T]) Raycast(from, delta geom.Vec) (*Actor[T], collision.Contact) {
	return g.Sweep(collision.Shape{}, from, delta)
}

// Sweep returns the first actor that a shape would hit if it moved by delta, and the
// contact, or nil. Pass the contact's Normal to [geom.Vec.Bounce] to bounce a ball.
func (g *Group[T]) Sweep(shape collision.Shape, from, delta geom.Vec) (first *Actor[T], at collision.Contact) {
	if g.layer == 0 {
		for a := range g.All() {
			if contact, ok := collision.Sweep(shape, from, delta, a.Shape, a.center()); ok && a.shaped() && (first == nil || contact.Time < at.Time) {
				first, at = a, contact
			}
		}
		return first, at
	}
	for {
		hit, _ := g.level.World.Sweep(shape, from, delta, g.layer)
		a := g.Get(hit.Value)
		if a == nil || !a.Ghost {
			return a, hit.Contact
		}
		g.withdraw(hit.Found)
	}
}

// withdraw tells the world of an actor that has become a ghost since it last
// moved, so that the search that found it can go past it.
func (g *Group[T]) withdraw(found collision.Found[pool.Handle]) {
	_ = g.level.World.Reshape(found.Handle, found.Shape, 0, 0) // the world has just given out both
}
