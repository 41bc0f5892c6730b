package hs2d

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"reflect"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/nilgrid"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// GroupOptions describes the actors of one group.
type GroupOptions struct {
	// Name appears in errors and in telemetry. By default it is that of the
	// actors' data type.
	Name string
	// Capacity is the most actors at a time. At zero the group grows as needed.
	Capacity int
	// Layer is where they are drawn.
	Layer sprite.Layer
	// Bounds, unless empty, kills any actor whose Pos is outside it after a move.
	Bounds geom.Rect

	// These are the initial values of each actor's fields of the same names. A group
	// with no Shape has no colliders. A level can have 24 groups that do have a Shape.
	Sprite  sprite.Sprite
	Shape   collision.Shape
	Offset  geom.Vec
	Gravity geom.Vec
	Tiles   collision.Grid
	Mass    float64
}

// Group is a pool of actors of one kind, such as the players, the enemies or the coins.
// Collision rules are set between groups. The level moves and draws the actors, and
// keeps their colliders in its World.
type Group[T any] struct {
	level       *LevelScene `snapshot:"shallow"`
	opts        GroupOptions
	actors      *pool.Pool[Actor[T]]
	killed      []*Actor[T] `snapshot:"shallow"` // in this step
	slots       int         // how many the pool has ever used
	layer, mask collision.Layers
	tiled       bool            // some actor has Tiles, or is new and may have been given them
	plan        *hashPlan       `snapshot:"shallow"`
	kill        func(*Actor[T]) // made once, as that allocates

	ride func(a *Actor[T], delta geom.Vec) collision.Slid // nil unless platforms carry its actors

	// What a refused spawn returns, and what is left to a dead actor's pointer.
	spare       Actor[T]
	spareSprite sprite.Sprite
}

// NewGroup returns an empty group whose actors carry data of type T.
func NewGroup[T any](l *LevelScene, opts GroupOptions) *Group[T] {
	opts.Name = cmp.Or(opts.Name, reflect.TypeFor[T]().String())
	if err := nilgrid.Check("Tiles", opts.Tiles); err != nil {
		l.Check(fmt.Errorf("hs2d: the group %q: %w", opts.Name, err))
		opts.Tiles = nil
	}
	actors := makePool[Actor[T]](l, opts.Name, opts.Capacity)
	g := &Group[T]{level: l, opts: opts, actors: actors, plan: hashPlanOf(reflect.TypeFor[T]()), kill: (*Actor[T]).Kill}
	g.killed = make([]*Actor[T], 0, actors.Gauge().Room())
	l.stores.add(actors.Gauge(), actors, g)
	l.groups = append(l.groups, g)
	switch err := opts.Shape.Check(); {
	case err != nil:
		l.Check(fmt.Errorf("hs2d: the group %q: %w", opts.Name, err))
	case opts.Shape == collision.Shape{}:
	case len(l.solids) == maxSolidGroups:
		l.Check(fmt.Errorf("hs2d: the group %q has a Shape; a level has room for only %d such groups", opts.Name, maxSolidGroups))
	default:
		g.layer = firstGroupLayer << len(l.solids)
		l.solids = append(l.solids, solidGroup{group: g})
	}
	l.makeWayFor(actors.Gauge(), g.layer != 0)
	return g
}

// Spawn adds an actor. If the group, the level's sprites or its colliders have
// reached a stated capacity, that pool counts the refusal, and Spawn returns a dummy
// actor that is not Alive: changing it has no effect.
func (g *Group[T]) Spawn(pos geom.Vec, data T) *Actor[T] {
	g.mustExist()
	o := &g.opts
	h, a := g.actors.Add(Actor[T]{Data: data, Gravity: o.Gravity, Shape: o.Shape, Offset: o.Offset, Tiles: o.Tiles, Mass: o.Mass, group: g})
	if a != nil {
		g.killed = pool.Fit(g.killed, g.Gauge().Room())
		g.slots = max(g.slots, h.Index()+1)
		if a.handle = h; g.embody(a, pos) {
			return a
		}
		g.free(a)
	}
	g.spareSprite = sprite.Sprite{Pos: pos}
	g.spare = Actor[T]{Sprite: &g.spareSprite, Data: data}
	return &g.spare
}

func (g *Group[T]) mustExist() {
	if g == nil {
		panic("hs2d: the group is nil; make it with NewGroup in the gameplay's Start")
	}
}

// embody gives a new actor its sprite and its body.
func (g *Group[T]) embody(a *Actor[T], pos geom.Vec) bool {
	l := g.level
	if a.sprite, a.Sprite = l.Sprites.Add(g.opts.Layer, g.opts.Sprite); a.sprite == 0 {
		return false
	}
	a.Pos, g.tiled = pos, true
	if g.layer == 0 {
		return true
	}
	var err error
	a.body, err = l.World.Add(a.asBody())
	if err != nil && !errors.Is(err, collision.ErrFull) {
		g.blame(a, err)
	}
	return err == nil
}

func (g *Group[T]) free(a *Actor[T]) {
	g.level.Sprites.Remove(a.sprite)
	g.actors.Free(a.handle)
	a.Sprite = &g.spareSprite
}

// Get returns the actor for a handle, or nil if it has been killed or belongs to another
// group.
func (g *Group[T]) Get(h pool.Handle) *Actor[T] {
	if a := g.actors.Find(h); a != nil && a.Alive() {
		return a
	}
	return nil
}

// All yields the living actors, in the same order on every run. The loop may kill and
// spawn actors. It does not visit those that it spawns.
func (g *Group[T]) All() iter.Seq[*Actor[T]] {
	return func(yield func(*Actor[T]) bool) {
		for _, a := range g.actors.All() {
			if !yield(a) {
				return
			}
		}
	}
}

// Len returns the number of living actors.
func (g *Group[T]) Len() int { return g.actors.Len() - len(g.killed) }

// Clear kills every actor.
func (g *Group[T]) Clear() {
	for a := range g.All() {
		a.Kill()
	}
}

// Gauge returns the group's usage counts, including refusals.
func (g *Group[T]) Gauge() *pool.Gauge { return g.actors.Gauge() }

func (g *Group[T]) buryKilled() {
	for _, a := range g.killed {
		g.free(a)
	}
	g.killed = g.killed[:0]
}

func (g *Group[T]) hashState(h *Hasher) {
	h.Int(g.Len())
	for a := range g.All() {
		h.Vec(a.Pos, a.Vel)
	}
}

func (g *Group[T]) outline(o *outliner) {
	for a := range g.All() {
		o.tiles(a.Tiles)
		if g.layer != 0 && !a.Ghost {
			o.shape(a.Shape, a.PosAt(o.view.Alpha).Add(a.Offset), g.layer)
		}
	}
}
