// Package projectile moves bullets, arrows and missiles, and finds what they hit.
//
// A [System] holds the projectiles of one [Kind]. Each step tests a projectile along its
// whole path, so it cannot tunnel through a thin wall, or through a fast body that is
// moved by [collision.World.Travel]. Projectiles are not bodies in the collision world;
// each costs one query per step. A system allocates only when it grows.
package projectile

import (
	"cmp"
	"iter"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// System moves and draws projectiles, and tests them against a [collision.World] whose
// bodies have values of type T. They hit nothing until OnHit or OnTile is called.
type System[T any] struct {
	kind   Kind
	shots  *pool.Pool[Projectile]
	passed []collision.Handle // Pierce for each slot: the bodies that it has gone through
	spare  Projectile
	batch  sprite.Batch `snapshot:"-"`

	view     geom.Rect
	swept    bool // for strays, since the last step
	reported bool

	world    *collision.World[T]
	mask     collision.Layers
	handlers []handler[T]
	tiles    collision.Grid
	onTile   func(*Projectile, collision.TileHit)
}

type handler[T any] struct {
	mask collision.Layers
	fn   func(*Projectile, collision.Hit[T])
}

// NewSystem returns a system with nothing in flight. With a nil world, only
// tiles can be hit.
func NewSystem[T any](kind Kind, world *collision.World[T]) (*System[T], error) {
	kind.Name = cmp.Or(kind.Name, "projectiles")
	if err := kind.check(); err != nil {
		return nil, err
	}
	shots, err := pool.New[Projectile](kind.Name, kind.Capacity)
	if err != nil {
		return nil, err
	}
	const firstRoom = 256
	shots.Reserve(firstRoom)
	kind.Sprite.Reset()
	return &System[T]{kind: kind, shots: shots, passed: make([]collision.Handle, 0, shots.Gauge().Room()*kind.Pierce), world: world}, nil
}

// OnHit makes projectiles hit the bodies on the layers in mask. Fn, which may be
// nil, gets each projectile at its point of contact; unless it pierces, it is
// removed afterwards. Fn may fire and remove projectiles and change the world.
func (s *System[T]) OnHit(mask collision.Layers, fn func(p *Projectile, hit collision.Hit[T])) {
	s.mask |= mask
	if fn != nil {
		s.handlers = append(s.handlers, handler[T]{mask, fn})
	}
}

// OnTile makes the solid tiles of a grid stop projectiles, replacing any earlier grid.
// The function fn is called as for OnHit.
func (s *System[T]) OnTile(grid collision.Grid, fn func(p *Projectile, hit collision.TileHit)) {
	s.tiles, s.onTile = grid, fn
}

// Fire launches a projectile, with a velocity in units a second. The pointer is valid
// until the projectile is removed. A full system counts a refusal, and returns a dummy:
// changing it has no effect.
func (s *System[T]) Fire(pos, vel geom.Vec) *Projectile {
	s.removeStrays(pos)
	h, p := s.shots.Add(Projectile{Sprite: s.kind.Sprite, Vel: vel, Damage: s.kind.Damage})
	if p == nil {
		s.spare = Projectile{}
		return &s.spare
	}
	if n := (h.Index() + 1) * s.kind.Pierce; n > len(s.passed) {
		s.passed = pool.Fit(s.passed, s.Gauge().Room()*s.kind.Pierce)[:n]
		clear(s.passed[n-s.kind.Pierce:])
	}
	p.handle, p.Pos = h, pos
	if s.kind.Aim {
		p.Rotation = vel.Angle()
	}
	return p
}

// Remove ends a projectile's flight, and zeroes it.
func (s *System[T]) Remove(p *Projectile) { s.shots.Free(p.handle) }

// Clear removes every projectile.
func (s *System[T]) Clear() { s.shots.Clear() }

// All yields every projectile. The loop may fire and remove.
func (s *System[T]) All() iter.Seq[*Projectile] {
	return func(yield func(*Projectile) bool) {
		for _, p := range s.shots.All() {
			if !yield(p) {
				return
			}
		}
	}
}

// Len returns the number of projectiles in flight.
func (s *System[T]) Len() int { return s.shots.Len() }

// Shape returns the shape of the system's Kind.
func (s *System[T]) Shape() collision.Shape { return s.kind.Shape }

// Gauge returns the system's usage counts, including refusals.
func (s *System[T]) Gauge() *pool.Gauge { return s.shots.Gauge() }

// LifeOf is [pool.Pool.LifeOf] for a pointer to a field of a projectile.
func (s *System[T]) LifeOf(pointer any) (pool.Life, bool) { return s.shots.LifeOf(pointer) }

// Step moves every projectile by one fixed step, and reports whether it called a
// function given to OnHit or OnTile. Call it after the bodies have moved; a level does
// so for its own systems. A projectile that is fired from a callback first moves in the
// next step.
func (s *System[T]) Step(delta time.Duration) (called bool) {
	k := &s.kind
	s.swept, s.reported = false, false
	seconds := float64(delta) / float64(time.Second)
	pull, bounded := k.Gravity.Scale(seconds), !k.Bounds.Empty()
	for h, p := range s.shots.All() {
		p.BeginStep(delta)
		p.age += delta
		p.Vel = p.Vel.Add(pull)
		if k.Aim {
			p.Rotation = p.Vel.Angle()
		}
		stopped := s.fly(p, p.Vel.Scale(seconds))
		if p.handle == h && (stopped || k.Life > 0 && p.age >= k.Life || bounded && !k.Bounds.Contains(p.Pos)) {
			s.shots.Free(h)
		}
	}
	return s.reported
}

// fly moves p and reports its hits, and whether one of them stopped it.
func (s *System[T]) fly(p *Projectile, move geom.Vec) (stopped bool) {
	from, handle := p.Pos, p.handle
	var wall collision.TileHit
	part := 1.0 // of the step, before a tile stops it
	if s.tiles != nil {
		if wall, stopped = collision.SweepTiles(s.tiles, s.kind.Shape, from, move); stopped {
			move, part = move.Scale(wall.Time), wall.Time
		}
	}
	for s.mask != 0 && s.world != nil {
		passed := s.passed[handle.Index()*s.kind.Pierce:][:p.hits]
		hit, ok := s.world.Intercept(s.kind.Shape, from, move, part, s.mask, passed...)
		if !ok {
			break
		}
		p.Pos = hit.At
		for _, h := range s.handlers {
			if h.mask&hit.Layer != 0 && p.handle == handle {
				s.reported = true
				h.fn(p, hit)
			}
		}
		if p.handle != handle || p.hits == s.kind.Pierce {
			return true
		}
		passed[:p.hits+1][p.hits] = hit.Handle
		p.hits++
	}
	p.Pos = from.Add(move)
	if stopped && s.onTile != nil {
		s.reported = true
		s.onTile(p, wall)
	}
	return stopped
}

// Draw draws the projectiles as they are at the view's instant.
func (s *System[T]) Draw(screen gfx.Screen, view camera.View) {
	s.batch.Begin(screen, view)
	for _, p := range s.shots.All() {
		s.batch.Add(&p.Sprite)
	}
	s.batch.End()
}

// DrawSorted implements [sprite.Sortable].
func (s *System[T]) DrawSorted(_ gfx.Screen, _ camera.View, sorter *sprite.Sorter) {
	for _, p := range s.shots.All() {
		sorter.Add(&p.Sprite)
	}
}
