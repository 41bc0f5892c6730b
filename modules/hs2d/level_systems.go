package hs2d

import (
	"fmt"
	"reflect"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/surface"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Check ends the game with err, unless that is nil: during [Gameplay.Start] when
// it returns or panics, together with any others, and later at once.
//
// The level checks all that it is asked to make. Given bad options, [NewGroup]
// and its like return a stand-in that is safe to use until the game has ended.
func (l *LevelScene) Check(err error) {
	l.mustHaveEntered()
	switch {
	case err == nil:
	case l.starting:
		l.errs = append(l.errs, err)
	default:
		l.Env.Quit(fmt.Errorf("hs2d: in the level %v: %w", l, err))
	}
}

// NewPool returns a pool for a game's own values, which the level watches, hashes
// and saves in snapshots. With a capacity of 0 it grows.
func NewPool[T any](l *LevelScene, name string, capacity int) *pool.Pool[T] {
	p := makePool[T](l, name, capacity)
	l.stores.add(p.Gauge(), p, poolDetail[T]{p, hashPlanOf(reflect.TypeFor[T]())})
	return p
}

func makePool[T any](l *LevelScene, name string, capacity int) *pool.Pool[T] {
	l.mustHaveEntered()
	p, err := pool.New[T](name, capacity)
	if l.Check(err); err != nil {
		p, _ = pool.New[T](name, 0)
	}
	return p
}

// NewEmitter returns an emitter that the level steps, and draws in a layer.
func (l *LevelScene) NewEmitter(layer sprite.Layer, effect particle.Effect) *particle.Emitter {
	l.mustHaveEntered()
	e, err := particle.NewEmitter(effect, l.Env.Seed+uint64(len(l.emitters)))
	if l.Check(err); err != nil {
		e, _ = particle.NewEmitter(particle.Effect{Life: time.Second}, 0)
	}
	e.Guard(&l.stores)
	l.emitters = append(l.emitters, e)
	l.AddDrawable(layer, e)
	l.Watch(e.Gauge())
	return e
}

// Projectiles is a system of projectiles among a level's bodies.
type Projectiles = projectile.System[pool.Handle]

// NewProjectiles returns a system that the level steps, and draws in a layer.
func (l *LevelScene) NewProjectiles(layer sprite.Layer, kind projectile.Kind) *Projectiles {
	l.mustHaveEntered()
	shots, err := projectile.NewSystem(kind, l.World)
	if l.Check(err); err != nil {
		shots, _ = projectile.NewSystem(projectile.Kind{}, l.World)
	}
	l.projectiles = append(l.projectiles, projectileDetail{shots})
	l.AddDrawable(layer, shots)
	l.stores.add(shots.Gauge(), shots, projectileDetail{shots})
	return shots
}

// volley is a level's use of its [Projectiles].
type volley interface {
	fly(view geom.Rect, delta time.Duration) (reported bool)
	hashState(h *Hasher)
	outline(o *outliner)
}

func (d projectileDetail) fly(view geom.Rect, delta time.Duration) bool {
	d.SetView(view)
	return d.Step(delta)
}

// NewSurface returns a cached picture that the level refreshes before it draws,
// so that a sprite can show it, and disposes when it exits.
func (l *LevelScene) NewSurface(width, height int, paint func(gfx.Screen)) *surface.Cached {
	l.mustHaveEntered()
	c, err := surface.New(l.Env.Screen, width, height, paint)
	if l.Check(err); err != nil {
		return new(surface.Cached)
	}
	l.picture.surfaces = append(l.picture.surfaces, c)
	l.Defer(c.Dispose)
	return c
}
