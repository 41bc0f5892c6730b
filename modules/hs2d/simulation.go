package hs2d

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/pairing"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Simulation is the part of a [LevelScene] that holds the gameplay state and
// advances it, one step for one value of input. It does not depend on a screen, a mixer,
// a clock or a device. A step does these things in order:
//
//  1. Sprites remember their positions, and their animations advance.
//  2. Timers and tweens run.
//  3. [Gameplay.Step] runs.
//  4. Actors move by their velocities, platforms before their riders, and give way to those that are solid to them.
//  5. Projectiles fly and hit.
//  6. Overlaps and then contacts are reported, and the gameplay's AfterStep runs.
//  7. Particles age, and the camera moves.
//
// Use its fields, but do not assign to them.
type Simulation struct {
	// Delta is the length of a step in seconds.
	Delta float64
	// Input is the players' input, as of the current step.
	Input StepInput
	// Rand is the random source for gameplay. Each level has its own sequence, which
	// depends on the Env's seed or on [LevelOptions.Seed].
	Rand *rand.Rand

	// Camera chooses the part of the world that is drawn.
	Camera *camera.Camera
	// Sprites holds every sprite of the level, including those of actors.
	Sprites *sprite.Set
	// World holds the colliders of every [Group]. A game may add bodies of its
	// own, on [OwnLayers].
	World *collision.World[pool.Handle]
	// Timers and Tweens run on steps, so they stop while the level is covered. A
	// tween of a field of a sprite, an actor, a projectile or a value from [NewPool]
	// ends with it, and so do the timers of [Actor.After].
	Timers Timers
	Tweens *tween.Set

	gameplay Gameplay
	after    AfterStepper

	stores    stores
	envTimers envTimers
	// Those of the stores that have a part in a step. They are interfaces and functions,
	// so that a game links only those that it makes.
	groups      []group
	solids      []solidGroup // by collision layer
	overlaps    func()       // nil until there is a rule
	contacts    []contactRule
	crowding    any        // a *crowding once a group is solid to another; naming the type would link it into every game
	separate    func()     // the step of that, which only a game that calls Collide links
	carrying    groupMover // nil until there are platforms
	projectiles []volley
	emitters    []interface{ Step(time.Duration) }
	lights      []interface{ BeginStep() }
	reserved    struct{ sprites, colliders int } // for the groups that have capacities

	bodySteps [pairing.Batch]pairing.Step `snapshot:"-"`

	source rand.PCG
	view   geom.Vec // the screen's size, as of the current step
	steps  int      // that have ended
	// fixed is a step as the stores see it: rounded up to the nanosecond, so that
	// a timer of one second takes 60 steps and not 61.
	fixed     time.Duration
	stepping  bool
	orphans   bool // an actor with timers has been killed
	unsettled bool // since actors moved, the game's code has run, or one is stuck in its tiles
}

// firstRoom is how many sprites a level has room for at first. Half as many sprites
// and colliders are kept spare beyond the capacities of its groups.
const firstRoom = 128

// init makes the stores that every level has.
func (s *Simulation) init(opts *LevelOptions, view geom.Vec) error {
	var errs [4]error
	s.Sprites, errs[0] = sprite.NewSet(opts.Sprites)
	s.Tweens, errs[1] = tween.NewSet(opts.Tweens)
	s.Timers.service, errs[2] = timer.NewService(opts.Timers)
	s.World, errs[3] = collision.NewWorld[pool.Handle](opts.Colliders)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	s.Sprites.Reserve(firstRoom)
	s.stores.add(s.Sprites.Gauge(), s.Sprites, spriteDetail{s.Sprites})
	s.stores.add(s.Tweens.Gauge(), nil, tweenDetail{s.Tweens})
	s.stores.add(s.World.Gauge(), nil, bodyDetail{s.World})
	s.stores.add(s.Timers.Gauge(), nil, timerDetail{s.Timers.service})

	fps := cmp.Or(opts.FixedFPS, 60)
	s.Delta, s.fixed = 1/fps, time.Duration(math.Ceil(float64(time.Second)/fps))
	s.Rand, s.view, s.Camera = rand.New(&s.source), view, camera.New(view)
	s.Tweens.Guard(&s.stores)
	s.Camera.Guard(&s.stores)
	return nil
}

// makeWayFor has the sprites and the colliders keep up with a new group.
func (s *Simulation) makeWayFor(actors *pool.Gauge, solid bool) {
	most, now := actors.Stats().Cap, actors.Room()
	if actors.Grows() {
		now = 0
	}
	s.reserved.sprites += now
	s.Sprites.Gauge().RaiseCeiling(most)
	s.Sprites.Reserve(s.reserved.sprites + firstRoom/2)
	if solid {
		s.reserved.colliders += now
		s.World.Gauge().RaiseCeiling(most)
		s.World.Reserve(s.reserved.colliders + firstRoom/2)
	}
}

// Steps returns the number of completed steps, which is 0 during the first.
func (s *Simulation) Steps() int { return s.steps }

// Time returns the total length of the completed steps.
func (s *Simulation) Time() time.Duration { return time.Duration(s.steps) * s.fixed }

// step takes one step for s.Input. The gameplay gets l, of which s is part.
func (s *Simulation) step(l *LevelScene, spans *telemetry.Recorder) {
	s.stepping = true
	defer func() { s.stepping = false }()
	s.view = cmp.Or(s.Input.view, s.view)
	s.Camera.Size = s.view

	span := begin(spans, "sprite sync")
	s.Sprites.BeginStep(s.fixed)
	for _, lights := range s.lights {
		lights.BeginStep()
	}
	span.End()

	span = begin(spans, "timers")
	s.Timers.service.Tick(s.fixed)
	span.End()

	span = begin(spans, "tweens")
	s.Tweens.Step(s.fixed)
	span.End()

	span = begin(spans, "gameplay")
	s.gameplay.Step(l)
	span.End()

	span = begin(spans, "actor update")
	s.unsettled = false
	if s.carrying != nil {
		s.carrying.move(s.groups, s.Delta)
	} else {
		for _, g := range s.groups {
			g.move(s.Delta)
		}
	}
	if s.separate != nil {
		s.separate()
	}
	span.End()

	span = begin(spans, "projectile update")
	for _, shots := range s.projectiles {
		if shots.fly(s.Camera.Rect(), s.fixed) {
			s.unsettled = true
		}
	}
	span.End()

	span = begin(spans, "collision")
	l.reportOverlaps()
	s.reportContacts()
	if s.unsettled {
		s.settle(false)
	}
	span.End()

	if s.after != nil {
		span = begin(spans, "gameplay")
		s.after.AfterStep(l)
		s.settle(true)
		span.End()
	}
	s.endBrokenContacts()

	span = begin(spans, "particle update")
	for _, e := range s.emitters {
		e.Step(s.fixed)
	}
	span.End()

	s.Camera.Step(s.fixed) // while it can still see where a killed actor ended
	s.buryKilled()
	s.steps++
}

func (s *Simulation) settle(thorough bool) {
	for _, g := range s.groups {
		g.settle(thorough)
	}
}

func (s *Simulation) buryKilled() {
	for _, g := range s.groups {
		g.buryKilled()
	}
	if s.orphans {
		s.orphans = false
		s.Timers.service.Prune()
	}
}

// begin starts a span in a telemetry build.
func begin(r *telemetry.Recorder, name string) (span telemetry.Span) {
	if variant.Telemetry {
		span = r.Begin(name)
	}
	return span
}
