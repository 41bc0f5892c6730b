package hs2d

import (
	"fmt"
	"reflect"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/surface"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Check ends the game with err, unless that is nil. During [Gameplay.Start], errors are
// collected and reported together when it returns or panics. At any other time the game
// ends at once.
//
// Functions such as [NewGroup] report invalid options in this way, and return a
// placeholder that is safe to use until the game has ended.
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

// NewPool returns a pool for values of your own. The level includes it in its telemetry,
// hash and snapshots. With a capacity of 0 it grows as needed.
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

// NewEmitter returns a particle emitter that the level steps, and draws in a layer.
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

// Projectiles is a system of projectiles that can hit a level's actors.
type Projectiles = projectile.System[pool.Handle]

// NewProjectiles returns a system for one kind of projectile, which the level steps, and
// draws in a layer. See [Group.OnHit] for making them hit actors.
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

// NewSurface returns a cached picture, which paint draws when it is first needed and
// after each Invalidate. The level refreshes it before drawing, so a sprite can show it,
// and disposes of it on exit.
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
