package hs2d

import (
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Actor is an object in a level: a sprite that moves and collides, with data of your
// own. [Group.Spawn] creates one. The pointer is valid until the end of the step in
// which the actor is killed. To remember an actor that may be killed, keep its Handle.
type Actor[T any] struct {
	*sprite.Sprite `snapshot:"shallow"` // Pos, Frame, Tint, Play, Teleport and the rest

	// The fields down to Data are all that an overlap reads, so they lie together.
	group  *Group[T] `snapshot:"shallow"` // nil once it is killed
	handle pool.Handle

	// Tiles, unless nil, are the walls and floors that the actor slides along. It moves
	// by [collision.Walk] if Gravity points down, and otherwise by [collision.Slide].
	// Drop lets it fall through one-way tiles.
	//
	// The tiles also stop a change of Pos, except by Teleport or by more than four times
	// the size of the actor or of a tile, whichever is larger. An actor that is inside
	// solid tiles is moved out by the shortest way. If a new Shape has no room, the
	// actor keeps the old one.
	Tiles collision.Grid
	Drop  bool

	// Ghost keeps other actors, projectiles and queries from touching the actor. Its
	// Tiles still stop it.
	Ghost bool

	timed   bool // it has started a timer
	onTiles bool // it had Tiles at trail.center

	// Data is the game's own state for the actor.
	Data T

	// Vel, in units a second, moves it after each step's gameplay.
	Vel geom.Vec

	trail trail // next to Vel, as each move writes both

	// Gravity, in units a second squared, changes Vel.
	Gravity geom.Vec

	// Shape is its collider, centred at Pos plus Offset. It does not scale with the
	// sprite, and turns only by [collision.Shape.Turned].
	Shape  collision.Shape
	Offset geom.Vec

	body pool.Handle

	// Touching says on which sides the actor was blocked when it last moved.
	Touching collision.Slid

	// Mass says who gives way under [Collide]: it shoves lighter actors aside, and is held
	// up by the others. Zero counts as 1. See also [Immovable].
	Mass float64

	sprite pool.Handle
}

// Handle returns a reference to a that is safe to keep after a is killed. [Group.Get]
// turns it back into the actor.
func (a *Actor[T]) Handle() pool.Handle { return a.handle }

// Alive reports whether a has been spawned and not killed.
func (a *Actor[T]) Alive() bool { return a.group != nil }

// Kill takes a out of the game at once: it is not drawn, visited or hit again,
// and its timers end. Its fields, and their tweens, last until the step ends.
// Killing it again does nothing.
func (a *Actor[T]) Kill() {
	if g := a.group; g != nil {
		a.group, a.Hidden = nil, true
		g.level.orphans = g.level.orphans || a.timed
		g.actors.Retire(a.handle)
		g.level.World.Remove(a.body)
		g.killed = append(g.killed, a)
	}
}

// SetLayer moves a's sprite to the front of a layer.
func (a *Actor[T]) SetLayer(layer sprite.Layer) {
	if a.Alive() {
		a.group.level.Sprites.SetLayer(a.sprite, layer)
	}
}

// Teleport moves a to pos without interpolation, and through any walls. Queries find it
// at its new position at once.
func (a *Actor[T]) Teleport(pos geom.Vec) {
	a.Sprite.Teleport(pos)
	if g := a.group; g != nil && g.layer != 0 && !g.level.Env.ReplaysVersion1() {
		_ = g.level.World.Move(a.body, a.center()) // the step's move reports a bad position
	}
}

// Bounds returns the rectangle that a's collider fills.
func (a *Actor[T]) Bounds() geom.Rect { return a.Shape.Bounds(a.center()) }

func (a *Actor[T]) center() geom.Vec { return a.Pos.Add(a.Offset) }

// solid reports whether there is an actor, alive and no ghost.
func (a *Actor[T]) solid() bool { return a != nil && a.group != nil && !a.Ghost }

// layers returns what a's body is, and what it looks for.
func (a *Actor[T]) layers() (layer, mask collision.Layers) {
	if a.Ghost {
		return 0, 0
	}
	return a.group.layer, a.group.mask
}

func (a *Actor[T]) asBody() collision.Body[pool.Handle] {
	layer, mask := a.layers()
	return collision.Body[pool.Handle]{Pos: a.center(), Shape: a.Shape, Layer: layer, Mask: mask, Value: a.handle}
}
