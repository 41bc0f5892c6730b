package hs2d

import (
	"fmt"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/pairing"
	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
)

const (
	// OwnLayers are the collision layers that a game may give to bodies that it
	// adds to a level's World itself. Groups take the others, one each.
	OwnLayers = firstGroupLayer - 1

	firstGroupBit                    = 8
	firstGroupLayer collision.Layers = 1 << firstGroupBit
	maxSolidGroups                   = 32 - firstGroupBit
)

// group is a [Group] of any type.
type group interface {
	move(seconds float64)
	fetch(sides []side) (solid int)
	settle(thorough bool)
	buryKilled()
	hashState(h *Hasher)
	outline(o *outliner)
}

// solidGroup is a group with a collision layer, and the rules that name it first.
type solidGroup struct {
	group
	rules []overlapRule
}

type overlapRule struct {
	other collision.Layers
	call  func(own, other pool.Handle)
}

// OnOverlap has fn called in every step for each actor of one group that
// overlaps an actor of another, or for each overlapping pair if both are the same
// group. Pairs come in the same order on every run, and an actor that is killed
// or becomes a ghost is in no more of them. Both groups must have a Shape.
//
// An actor that outruns its own size in a step also meets those that it has
// passed through. Such pairs come first, in the order of meeting.
func OnOverlap[A, B any](first *Group[A], second *Group[B], fn func(a *Actor[A], b *Actor[B])) {
	if !first.needShape() || !second.needShape() {
		return
	}
	first.mask |= second.layer
	first.level.overlaps = overlapWalk{first.level.expectOverlaps, first.level.reportOverlap}
	solid := first.level.solidOn(first.layer)
	solid.rules = append(solid.rules, overlapRule{second.layer, func(own, other pool.Handle) {
		if a, b := first.actors.Find(own), second.actors.Find(other); a.solid() && b.solid() {
			first.level.unsettled = true
			fn(a, b)
			if a.Tiles != nil {
				a.pushedBy(b.Shape)
			}
			if b.Tiles != nil {
				b.pushedBy(a.Shape)
			}
		}
	}})
}

// needShape ends the game if g has no colliders, as a rule for it could never apply.
func (g *Group[T]) needShape() bool {
	if g.opts.Shape == (collision.Shape{}) {
		g.level.Check(fmt.Errorf("hs2d: the group %q has no Shape, so nothing can touch it", g.opts.Name))
	}
	return g.layer != 0
}

// solidOn returns the group on a layer, or nil if the layer is the game's own.
func (l *LevelScene) solidOn(layer collision.Layers) *solidGroup {
	if i := bits.TrailingZeros32(uint32(layer)) - firstGroupBit; i >= 0 && i < len(l.solids) {
		return &l.solids[i]
	}
	return nil
}

func (l *LevelScene) reportOverlaps() {
	for _, c := range l.contacts {
		c.reindex()
	}
	if l.overlaps.visit != nil {
		pairing.Of[pool.Handle](l.World)(l.overlaps.expect, l.overlaps.visit)
	}
}

type side = pairing.Side[pool.Handle]

// overlapWalk is the arguments of a [pairing.Walk], made ahead, as that allocates.
type overlapWalk struct {
	expect func(sides []side, layers uint32)
	visit  func(a, b side)
}

func (l *LevelScene) expectOverlaps(sides []side, layers uint32) {
	for ; layers != 0; layers &= layers - 1 {
		if solid := l.solidOn(collision.Layers(layers)); solid != nil {
			solid.fetch(sides)
		}
	}
}

// fetch brings the group's actors among some sides into the cache, in a loop so short
// that the misses overlap. Its result only keeps the compiler from dropping the loads.
func (g *Group[T]) fetch(sides []side) (solid int) {
	for _, s := range sides {
		if g.actors.Find(s.Value).solid() {
			solid++
		}
	}
	return solid
}

func (l *LevelScene) reportOverlap(a, b side) {
	for turn := 0; turn == 0 || turn == 1 && a.Layer != b.Layer; turn, a, b = turn+1, b, a {
		if solid := l.solidOn(collision.Layers(a.Layer)); solid != nil {
			for _, rule := range solid.rules {
				if rule.other == collision.Layers(b.Layer) {
					rule.call(a.Value, b.Value)
				}
			}
		}
	}
}

// OnHit makes shots hit the group's actors, and has fn called for each hit with
// the projectile at its point of contact. The group must have a Shape.
func (g *Group[T]) OnHit(shots *Projectiles, fn func(a *Actor[T], p *projectile.Projectile)) {
	if !g.needShape() {
		return
	}
	shots.OnHit(g.layer, func(p *projectile.Projectile, hit collision.Hit[pool.Handle]) {
		if a := g.Get(hit.Value); a != nil && !a.Ghost {
			if fn(a, p); a.Alive() && a.Ghost { // the step's other shots must now pass through
				g.withdraw(hit.Found)
			}
		}
	})
}

// Layer returns the collision layer of the group's bodies in the level's World,
// or none if it has no Shape. The value of each body is its actor's handle.
func (g *Group[T]) Layer() collision.Layers { return g.layer }
