// Package collision finds out what touches what: boxes, circles and polygons with
// each other, in a [World], and with a [Grid] of tiles. It reports contacts and
// leaves the response to the game.
//
// Results have the same bits, and come in the same order, on every platform.
//
// # Costs
//
// A world takes about 450 bytes for each body that it has room for. It allocates
// them once or, if it has no capacity, whenever it holds more than ever before.
// Fast bodies allocate only when they pass through more in a step than ever, and
// more than the world has room for.
// Adding, moving and removing take constant time. Pairs takes time in
// proportion to the bodies plus the pairs, and a query in proportion to what
// is near it, however far apart, crowded or unlike in size the bodies are.
// Moves and queries can come in any order, though moving everything and then
// asking is the fastest.
package collision

import (
	"errors"
	"fmt"
	"iter"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/pairing"
	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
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

// Body is a shape in a world, with a value of the game's own.
type Body[T any] struct {
	Pos   geom.Vec // of the centre
	Shape Shape
	Layer Layers // what it is; with none, nothing finds it
	Mask  Layers // what it looks for in Pairs and Cast
	Value T
}

// Found is a copy of a body, with its handle.
type Found[T any] struct {
	Handle Handle
	Body[T]
}

// World holds bodies on a plane with no edges. T is the type
// of their values, such as a pointer to an enemy or its handle in a pool.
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

// Reserve has a world that grows allocate now what it needs for n bodies.
func (w *World[T]) Reserve(n int) {
	w.slots.Reserve(n)
	w.values = pool.Fit(w.values, w.Gauge().Room())
	w.reserve(w.Gauge().Room())
}

// Restored builds the broad phase again, which a snapshot leaves out.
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

// Move puts a body's centre at pos, as a jump: it meets nothing on the way.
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

// Reshape gives a body a shape, a layer and a mask. It costs next to nothing if the
// body has them already.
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

func (w *World[T]) found(slot int) Found[T] {
	c := &w.colliders[slot]
	return Found[T]{w.tenants[slot], Body[T]{c.pos, w.polygons.shapeOf(w.colliders, int32(slot)), c.layer, c.mask, w.values[slot].Value}}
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

// Gauge returns the world's counts, refusals among them.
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
