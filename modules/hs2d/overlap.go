package hs2d

import (
	"fmt"
	"math/bits"
	"runtime"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/pairing"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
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
	call  func(pairs []sidePair, own int) // which of its two sides is of this group
}

// OnOverlap calls fn in every step, for each actor of the first group that overlaps an
// actor of the second. If both are the same group, it calls fn once for each overlapping
// pair. Both groups must have a Shape. Pairs come in the same order on every run, and an
// actor that is killed or becomes a ghost is left out of the remaining ones.
//
// An actor that moves further than its own size in a step also overlaps those that it
// passed through. Such pairs come first, in the order in which they met.
func OnOverlap[A, B any](first *Group[A], second *Group[B], fn func(a *Actor[A], b *Actor[B])) {
	if !first.needShape() || !second.needShape() {
		return
	}
	first.mask |= second.layer
	door, report := first.level.door(), first.level.reportPairs
	first.level.overlaps = func() { door.Walk(report) }
	solid := first.level.solidOn(first.layer)
	var firsts [pairing.Batch]*Actor[A]
	var seconds [pairing.Batch]*Actor[B]
	solid.rules = append(solid.rules, overlapRule{second.layer, func(pairs []sidePair, own int) {
		first.fetch(&firsts, pairs, own)
		second.fetch(&seconds, pairs, own^1)
		for i := range pairs {
			if a, b := firsts[i], seconds[i]; a.handle == pairs[i][own&1].Value && b.handle == pairs[i][^own&1].Value && a.solid() && b.solid() {
				first.level.unsettled = true
				fn(a, b)
				if a.Tiles != nil {
					a.pushedBy(b.Shape)
				}
				if b.Tiles != nil {
					b.pushedBy(a.Shape)
				}
			}
		}
	}})
}

// fetch finds the slots of the actors on one side of some pairs, and brings them into the cache
// in a loop so short that the misses overlap. For that reason it checks no handle.
func (g *Group[T]) fetch(found *[pairing.Batch]*Actor[T], pairs []sidePair, side int) {
	actors, slots := g.actors, g.slots
	for i := range pairs {
		if slot := pairs[i][side&1].Value.Index(); slot < slots {
			found[i] = actors.At(slot)
		} else { // the game has put a body of its own on the group's layer
			found[i] = &g.spare
		}
	}
	for _, a := range found[:len(pairs)] {
		runtime.KeepAlive(a.group)
		runtime.KeepAlive(a.onTiles) // which lies next to Data
	}
}

// needShape ends the game if g has no colliders, as a rule for it could never apply.
func (g *Group[T]) needShape() bool {
	if g.mustExist(); g.opts.Shape == (collision.Shape{}) {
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
	if l.overlaps != nil {
		l.overlaps()
	}
}

func (s *Simulation) door() pairing.Calls[pool.Handle] { return pairing.Of[pool.Handle](s.World) }

type sidePair = [2]pairing.Side[pool.Handle]

// reportPairs has the rules of each pair called, before those of the next. Where there is
// only one rule, it gets a whole run of like pairs at once.
func (l *LevelScene) reportPairs(pairs []sidePair) {
	for len(pairs) > 0 {
		n, a, b := 1, pairs[0][0].Layer, pairs[0][1].Layer
		for n < len(pairs) && pairs[n][0].Layer == a && pairs[n][1].Layer == b {
			n++
		}
		rules, size := 0, n
		if n > 1 {
			l.eachRule(a, b, func(*overlapRule, int) { rules++ })
		}
		if rules > 1 {
			size = 1
		}
		for ; n > 0; n, pairs = n-size, pairs[size:] {
			l.eachRule(a, b, func(rule *overlapRule, own int) { rule.call(pairs[:size], own) })
		}
	}
}

// eachRule visits the rules for two layers, and says which of those each names first.
func (l *LevelScene) eachRule(a, b uint32, visit func(rule *overlapRule, own int)) {
	for own := 0; own == 0 || own == 1 && a != b; own, a, b = own+1, b, a {
		if solid := l.solidOn(collision.Layers(a)); solid != nil {
			for i := range solid.rules {
				if rule := &solid.rules[i]; rule.other == collision.Layers(b) {
					visit(rule, own)
				}
			}
		}
	}
}

// OnHit makes a system's projectiles hit the group's actors. It calls fn for each hit,
// with the projectile at its point of contact. The group must have a Shape.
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
