package hs2d

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/surface"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
)

// Gameplay is the part of a level that a game's author writes. It may also have
// the Exit, Cover, Uncover, HashState and String methods of a [Scene], and:
//
//	AfterStep(l *LevelScene)           // once everything has moved and collided
//	Render(screen gfx.Screen)          // draws over all the layers, in screen pixels
//	HandleInputs(inputs []input.Event) // once a frame, even when time stands still
//
// These are checked as a scene's are. Enter, Update and Overlay are for scenes
// alone, and an error here.
type Gameplay interface {
	// Start fills the level, each time it enters. An error ends the game, as
	// do those given to [LevelScene.Check].
	Start(l *LevelScene) error
	// Step moves the game on by l.Delta seconds.
	Step(l *LevelScene)
}

// LevelOptions sizes a level. A zero field takes its default.
type LevelOptions struct {
	// FixedFPS is the number of steps in a second, 60 by default.
	FixedFPS float64
	// Background fills the screen under the layers. It is black by default.
	Background gfx.Color
	// Overlay lets the scenes below show through, tinted by any Background.
	Overlay bool

	// The capacities of the level's pools: 4,096 sprites and 4,096 colliders
	// (an actor takes one of each), 256 tweens and 256 timers by default.
	Sprites, Colliders, Tweens, Timers int
}

// LevelScene is a [Scene] that runs a [Gameplay] in fixed steps and draws it
// interpolated between them. A step does these things in turn:
//
//  1. Sprites note where they are, and their animations move on.
//  2. Timers and tweens run.
//  3. [Gameplay.Step] runs.
//  4. Actors move by their velocities.
//  5. Projectiles fly and hit.
//  6. Overlapping actors are reported, and the gameplay's AfterStep runs.
//  7. Particles age, and the camera moves.
//
// Its fields are set when it enters, before [Gameplay.Start], and all but Pause
// are for use and not for replacing. All that it made ends when it exits, and a
// level that enters again starts afresh. Making things in a level that has yet
// to enter panics.
type LevelScene struct {
	Game *Game
	Env  *runtime.Env

	// Delta is the length of a step in seconds.
	Delta float64
	// Input is the player's input, as of the current step.
	Input StepInput
	// Rand is gameplay's random source. Each level gets its own, from the Env's seed.
	Rand *rand.Rand

	Camera  *camera.Camera
	Sprites *sprite.Set
	// World holds the colliders of every [Group]. A game may add bodies of its
	// own, on [OwnLayers].
	World *collision.World[pool.Handle]
	// Timers and Tweens run on steps, so they stop while the level is covered. A
	// tween of a field of a sprite, an actor or a value from [NewPool] ends with it.
	Timers Timers
	Tweens *tween.Set

	// Pause, unless nil, is the scene that the level pushes when a player presses
	// Pause or the game loses the focus. It may be set at any time; what is set
	// while the level runs lasts until it exits.
	Pause Scene

	opts     LevelOptions
	pause    Scene // as it was before the level entered
	gameplay Gameplay
	hooks    hooks
	after    afterStepper
	hud      renderer
	listener listener

	outliner    outliner
	groups      []group
	solids      []solidGroup // by collision layer
	projectiles []*Projectiles
	clock       levelClock
	source      rand.PCG
	layers      layers
	emitters    []*particle.Emitter
	surfaces    []*surface.Cached
	gauges      []*pool.Gauge
	deferred    []func()
	music       music
	errs        []error // of Start

	starting, running, covered, ended bool
}

// NewLevelScene returns a level that has yet to enter. Options out of range are
// an error from Enter, which ends the game.
func NewLevelScene(gameplay Gameplay, opts LevelOptions) *LevelScene {
	return &LevelScene{gameplay: gameplay, opts: opts, hooks: hooksOf(gameplay)}
}

// Enter makes the level's systems and starts its gameplay.
func (l *LevelScene) Enter(g *Game) error {
	switch {
	case isNil(l.gameplay):
		return errors.New("hs2d: the level's gameplay is nil")
	case l.running:
		return fmt.Errorf("hs2d: the level %v is already on the stack", l)
	}
	if err := checkGameplay(l.gameplay); err != nil {
		return err
	}
	*l = LevelScene{Game: g, Env: g.env, Pause: l.Pause, pause: l.Pause, gameplay: l.gameplay, opts: l.opts, hooks: l.hooks}
	find(&l.after, l.gameplay)
	find(&l.hud, l.gameplay)
	find(&l.listener, l.gameplay)
	defer func() {
		if !l.running {
			l.release()
		}
	}()
	err := l.makeSystems()
	if err == nil {
		l.start()
		err = errors.Join(l.errs...)
	}
	if err != nil {
		return fmt.Errorf("hs2d: starting the level %v: %w", l, err)
	}
	l.running = true
	return nil
}

// start runs the gameplay's Start and collects its errors. A panic that follows
// one is most likely its result, so it joins them and does not hide them.
func (l *LevelScene) start() {
	span := l.Game.begin("gameplay start")
	l.starting = true
	defer func() {
		if len(l.errs) > 0 {
			if cause := recover(); cause != nil {
				l.Check(fmt.Errorf("its Start then panicked: %v", cause))
			}
		}
		l.starting = false
		span.End()
	}()
	l.Check(l.gameplay.Start(l))
}

func (l *LevelScene) mustHaveEntered() {
	if l == nil || l.Game == nil {
		panic("hs2d: the level has yet to enter; make its things in the gameplay's Start")
	}
}

func (l *LevelScene) makeSystems() error {
	const manyThings, fewThings = 4096, 256
	var errs [5]error
	errs[0] = l.clock.configure(loop.Options{FixedFPS: l.opts.FixedFPS, HalfStep: true})
	l.Sprites, errs[1] = sprite.NewSet(cmp.Or(l.opts.Sprites, manyThings))
	l.Tweens, errs[2] = tween.NewSet(cmp.Or(l.opts.Tweens, fewThings))
	l.Timers.level = l
	l.Timers.Service, errs[3] = timer.NewService(cmp.Or(l.opts.Timers, fewThings))
	l.World, errs[4] = collision.NewWorld[pool.Handle](cmp.Or(l.opts.Colliders, manyThings))
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	fps := cmp.Or(l.opts.FixedFPS, 60)
	l.Delta, l.clock.fixed = 1/fps, time.Duration(math.Ceil(float64(time.Second)/fps))
	l.Input = newStepInput(l.Env.Input)
	l.source.Seed(l.Env.Seed, l.Game.NewSeed())
	l.Rand = rand.New(&l.source)
	l.Camera = camera.New(l.Screen().Size())
	l.Tweens.Guard(l.Sprites)
	l.Watch(l.Sprites.Gauge())
	l.Watch(l.Tweens.Gauge())
	l.Watch(l.World.Gauge())
	l.watchTimers()
	return nil
}

// Screen returns the screen's rectangle, in pixels.
func (l *LevelScene) Screen() geom.Rect {
	l.mustHaveEntered()
	return geom.FromImage(l.Env.Screen.Bounds())
}

// Between returns a random number from lo up to hi, the same on every platform.
func (l *LevelScene) Between(lo, hi float64) float64 {
	l.mustHaveEntered()
	return geom.Lerp(lo, hi, l.Rand.Float64())
}

// Defer has fn called when the level exits or fails to start, latest first.
func (l *LevelScene) Defer(fn func()) {
	l.mustHaveEntered()
	l.deferred = append(l.deferred, fn)
}

func (l *LevelScene) release() {
	for _, fn := range slices.Backward(l.deferred) {
		fn()
	}
	l.deferred, l.Pause, l.ended = nil, l.pause, true
	l.leaveMusic()
}

// Exit ends the level.
func (l *LevelScene) Exit() {
	l.running = false
	defer l.release()
	l.hooks.exit()
}

// Cover holds the music, and tells the gameplay that the level is covered.
func (l *LevelScene) Cover() {
	l.covered = true
	l.Env.Audio.Pause(l.music.voice)
	l.hooks.cover()
}

// Uncover resumes the music, and tells the gameplay that the level is on top again.
func (l *LevelScene) Uncover() {
	l.covered = false
	l.Env.Audio.Resume(l.music.voice)
	l.hooks.uncover()
}

// Overlay returns the option of that name.
func (l *LevelScene) Overlay() bool { return l.opts.Overlay }

// String returns the name of the gameplay.
func (l *LevelScene) String() string { return l.hooks.nameOf(l.gameplay) }
