// Package collision detects collisions between boxes, circles and convex polygons, and
// between those shapes and tiles. It reports contacts and leaves the response to the game.
// A level does all this for its actors, which need only a [Shape] and a [Grid].
//
// [Overlaps], [Separate] and [Sweep] test two shapes. A [World] is a broad phase that
// finds the overlaps among many bodies and answers ray casts. [Slide] and [Walk] move a
// shape against a grid of tiles, and [SweepTiles] casts one through it.
//
// Results are identical, and come in the same order, on every platform.
//
// # Costs
//
// A world takes about 450 bytes for each body that it has room for. With a capacity it
// allocates them once, and without one it allocates whenever it holds more bodies than
// ever before. It also allocates a table for its first polygon or turned box, and more
// room if fast bodies pass through more others in one step than it has room for.
//
// Adding, moving and removing a body take constant time. [World.Pairs] takes time in
// proportion to the bodies plus the pairs, and a query in proportion to the bodies near
// it, however spread out, crowded or different in size they are. Moves and queries can be
// mixed, but it is fastest to move everything first.
package collision

import (
	"errors"
	"fmt"
	"iter"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/pairing"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Layers is a set of up to 32 kinds of body, one bit each. A game names its own:
//
//	const (
//		player collision.Layers = 1 << iota
//		enemies
//	)
type Layers uint32

// AllLayers is the mask that finds a body on any layer.
const AllLayers = ^Layers(0)

// Handle names one body. It goes stale when the body is removed, even if
// another takes its slot. The zero Handle names nothing.
type Handle = pool.Handle

var (
	// ErrFull is returned by Add when the world has no room.
	ErrFull = errors.New("collision: the world is full; remove a body or raise its capacity")
	// ErrStale is returned for a change to a body that is not in the world.
	ErrStale = errors.New("collision: the handle is stale: its body has been removed")
)

// Body is a shape at a position in a [World], with a value of the game's own.
type Body[T any] struct {
	Pos   geom.Vec // of the centre
	Shape Shape
	// Layer says what kind of body this is. A body with no layer is never found.
	Layer Layers
	// Mask is the layers that it collides with in [World.Pairs] and [World.Cast].
	Mask  Layers
	Value T
}

// Found is a result of a query: a copy of a body, with its handle.
type Found[T any] struct {
	Handle Handle
	Body[T]
}

// World is a broad phase: it holds bodies anywhere on the plane, and finds those that
// overlap each other, a shape or a ray. T is the type of each body's Value, such as a
// pointer to an enemy or its handle in a pool.
type World[T any] struct {
	slots  *pool.Pool[struct{}]
	values []pairing.Side[T] // by slot; the layer is here too, to save a walk a cache miss
	space
	door[T]
	sides [pairing.Batch][2]pairing.Side[T] `snapshot:"-"`
}

type door[T any] = pairing.Door[T]

type calls[T any] struct{ world *World[T] }

func (c calls[T]) Walk(visit func([][2]pairing.Side[T])) { c.world.walk(visit) }

func (c calls[T]) Glide(steps []pairing.Step, layer, mask uint32) int {
	return c.world.glide(steps, layer, mask)
}

// NewWorld returns an empty world with room for capacity bodies or, for a
// capacity of 0, one that grows as a pool does.
func NewWorld[T any](capacity int) (*World[T], error) {
	slots, err := pool.New[struct{}]("bodies", capacity)
	if err != nil {
		return nil, fmt.Errorf("collision: %w", err)
	}
	const firstRoom = 128
	w := &World[T]{slots: slots}
	w.door = pairing.NewDoor[T](calls[T]{w})
	w.Reserve(firstRoom)
	return w, nil
}

// Reserve allocates room for n bodies now, so that a world without a capacity need not
// grow later.
func (w *World[T]) Reserve(n int) {
	w.slots.Reserve(n)
	w.values = pool.Fit(w.values, w.Gauge().Room())
	w.reserve(w.Gauge().Room())
}

// Restored rebuilds the broad phase, which a snapshot does not save. Package snapshot
// calls it after a restore, so a game need not.
func (w *World[T]) Restored() {
	w.removals++
	w.rebuild()
}

// Add puts a body in the world. A full world returns [ErrFull] and counts the
// refusal in its Gauge.
func (w *World[T]) Add(b Body[T]) (Handle, error) {
	if err := check(b.Shape, b.Pos); err != nil {
		return 0, err
	}
	h, _ := w.slots.Add(struct{}{})
	if h == 0 {
		return 0, ErrFull
	}
	if h.Index() == len(w.colliders) {
		w.Reserve(0)
		w.values = append(w.values, pairing.Side[T]{})
	}
	w.admit(h)
	w.set(h.Index(), b)
	return h, nil
}

// Move teleports a body to pos: it meets nothing on the way. For a body that may move
// farther than its own size in a step, use [World.Travel].
func (w *World[T]) Move(h Handle, pos geom.Vec) error { return w.Travel(h, pos, geom.Vec{}) }

// Set replaces everything about a body but its handle.
func (w *World[T]) Set(h Handle, b Body[T]) error {
	if !w.holds(h) {
		return ErrStale
	}
	if err := check(b.Shape, b.Pos); err != nil {
		return err
	}
	w.set(h.Index(), b)
	return nil
}

func (w *World[T]) set(slot int, b Body[T]) {
	w.values[slot] = pairing.Side[T]{Value: b.Value, Layer: uint32(b.Layer)}
	w.keepShape(slot, b.Shape)
	w.put(slot, newCollider(b.Pos, b.Shape, b.Layer, b.Mask))
}

// Reshape sets a body's shape, layer and mask, and keeps its position. It costs almost
// nothing if they have not changed.
func (w *World[T]) Reshape(h Handle, shape Shape, layer, mask Layers) error {
	if !w.holds(h) {
		return ErrStale
	}
	c := &w.colliders[h.Index()]
	if w.polygons.shapeOf(w.colliders, int32(h.Index())) == shape && c.layer == layer && c.mask == mask {
		return nil
	}
	return w.Set(h, Body[T]{c.pos, shape, layer, mask, w.values[h.Index()].Value})
}

func check(s Shape, pos geom.Vec) error {
	if !inRange(pos) {
		return fmt.Errorf("collision: Pos is %v; each coordinate must be from %g to %g", pos, -MaxCoordinate, MaxCoordinate)
	}
	if !s.valid() && s.angular() {
		return fmt.Errorf("collision: Shape is %v; its angle must be from %g to %g", s, -MaxCoordinate, MaxCoordinate)
	}
	if !s.valid() {
		return fmt.Errorf("collision: Shape is %v; its width and height must be from 0 to %g", s, MaxCoordinate)
	}
	return nil
}

// Get returns a copy of a body, and false if the handle is stale.
func (w *World[T]) Get(h Handle) (Body[T], bool) {
	if !w.holds(h) {
		return Body[T]{}, false
	}
	return w.found(h.Index()).Body, true
}

func (w *World[T]) found(slot int) (f Found[T]) {
	w.describe(&f, int32(slot))
	return f
}

// describe is found for a busy loop. Copying a result that has just been written would stall it.
func (w *World[T]) describe(f *Found[T], slot int32) {
	c := &w.colliders[slot]
	f.Handle, f.Pos, f.Layer, f.Mask = w.tenants[slot], c.pos, c.layer, c.mask
	f.Shape = w.polygons.shapeOf(w.colliders, slot)
	f.Value = w.values[slot].Value
}

// Remove takes a body out of the world. It reports false, and does nothing, if
// the handle is stale.
func (w *World[T]) Remove(h Handle) bool {
	if !w.holds(h) {
		return false
	}
	w.tenants[h.Index()], w.values[h.Index()] = 0, pairing.Side[T]{}
	w.removals++
	w.put(h.Index(), collider{})
	return w.slots.Free(h)
}

// Clear removes every body.
func (w *World[T]) Clear() {
	for h := range w.slots.All() {
		w.Remove(h)
	}
	w.slots.Clear()
}

// Len returns the number of bodies.
func (w *World[T]) Len() int { return w.slots.Len() }

// Gauge returns the world's usage counters, such as its peak size and the number of bodies
// that it has refused.
func (w *World[T]) Gauge() *pool.Gauge { return w.slots.Gauge() }

// All yields every body, in the order of [pool.Handle.Index]. As in every loop
// over a world, a body removed before its turn is skipped, and one added waits
// for the next loop.
func (w *World[T]) All() iter.Seq[Found[T]] {
	return func(yield func(Found[T]) bool) {
		for h := range w.slots.All() {
			if !yield(w.found(h.Index())) {
				return
			}
		}
	}
}
