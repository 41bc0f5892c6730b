package hs2d

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/hook"
)

// Gameplay is the part of a level that a game's author writes. It may also be an
// [AfterStepper], a [Renderer], an [InputHandler], an [Exiter], a [Coverer], an
// [Uncoverer], a [StateHasher] or a [fmt.Stringer]. These are checked as a scene's
// are. Enter, Update and Overlay are for scenes alone, and an error here.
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

	// Seed, unless zero, decides the level's Rand, whatever the Env's seed and
	// whichever levels came before. A server and its clients share one.
	Seed uint64

	// The capacities of the level's pools; an actor takes a sprite and a collider.
	// With none, a pool grows. One that is stated is allocated at once, and refuses
	// what does not fit.
	Sprites, Colliders, Tweens, Timers int
}

// LevelScene is a [Scene] that runs a [Gameplay] in the fixed steps of a
// [Simulation], and draws it interpolated between them. It also runs with no game
// and no screen; see [LevelScene.Simulate].
//
// Its fields are set when it enters, before [Gameplay.Start], and all but Pause
// are for use and not for replacing. All that it made ends when it exits, and a
// level that enters again starts afresh. Making things in a level that has yet
// to enter panics.
type LevelScene struct {
	Simulation

	// Game and Env are the door to all that is outside the level.
	Game *Game `snapshot:"shallow"`
	Env  *runtime.Env

	// Pause, unless nil, is the scene that the level pushes when a player presses
	// Pause or the game is without the focus. It may be set at any time; what is set
	// while the level runs lasts until it exits.
	Pause Scene
	// Hearing is how sounds with a place are heard. Set it in Start or later.
	Hearing Hearing

	opts     LevelOptions
	pause    Scene // as it was before the level entered
	hooks    hooks
	listener InputHandler
	depth    int // its place on the stack

	clock     levelClock
	feed      inputFeed
	picture   picture
	tune      tune
	music     music
	loops     []placedLoop
	deferred  []func()
	postponed []postponed
	errs      []error // of Start
	outcome   error   // of the last step of a level from Simulate

	starting, running, covered, ended, detached, musicHeld bool
}

// NewLevelScene returns a level that has yet to enter. Options out of range are
// an error from Enter, which ends the game.
func NewLevelScene(gameplay Gameplay, opts LevelOptions) *LevelScene {
	return &LevelScene{Simulation: Simulation{gameplay: gameplay}, opts: opts, hooks: hooksOf(gameplay)}
}

// Enter makes the level's systems and starts its gameplay.
func (l *LevelScene) Enter(g *Game) error { return l.enter(g, false) }

func (l *LevelScene) enter(g *Game, detached bool) error {
	switch {
	case isNil(l.gameplay):
		return errors.New("hs2d: the level's gameplay is nil")
	case l.running:
		return fmt.Errorf("hs2d: the level %v is already on the stack, or simulated", l)
	}
	if err := checkGameplay(l.gameplay); err != nil {
		return err
	}
	*l = LevelScene{
		Simulation: Simulation{gameplay: l.gameplay}, Game: g, Env: g.env,
		Pause: l.Pause, pause: l.Pause, opts: l.opts, hooks: l.hooks, detached: detached, depth: len(g.stack),
	}
	hook.Find(&l.after, l.gameplay)
	hook.Find(&l.picture.hud, l.gameplay)
	hook.Find(&l.listener, l.gameplay)
	defer func() {
		if !l.running {
			l.release()
		}
	}()
	err := l.makeSystems()
	if err == nil {
		l.start()
		err = errors.Join(errors.Join(l.errs...), l.stores.check(true))
		l.stores.forgetGrowth()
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
	seed := l.Game.NewSeed()
	l.source.Seed(l.Env.Seed, seed)
	if l.opts.Seed != 0 {
		l.source.Seed(l.opts.Seed, nthSeed(l.opts.Seed, 1))
	}
	if !l.detached {
		l.feed = newInputFeed()
	}
	l.Timers.level = l
	l.envTimers = envTimers{l.Env.Timers, l.Env.Timers.Gauge().Admitted()}
	l.stores = stores{identity: l.Game.seeds * identitiesPerLevel, tools: l.Env.Debug}
	return errors.Join(l.clock.configure(loop.Options{FixedFPS: l.opts.FixedFPS, HalfStep: true}), l.init(&l.opts, l.Screen().Size()))
}

// Screen returns the screen's rectangle, in pixels.
func (l *LevelScene) Screen() geom.Rect {
	l.mustHaveEntered()
	if l.stepping {
		return geom.Rect{Max: l.view}
	}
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
	l.picture.finish.dispose()
	l.leaveMusic()
	l.settleLoops()
}

// Exit ends the level, if it is running.
func (l *LevelScene) Exit() {
	if !l.running {
		return
	}
	l.running = false
	defer l.release()
	l.hooks.exit()
}

// Cover holds the music for the Pause scene, and tells the gameplay that the level is covered.
func (l *LevelScene) Cover() {
	l.covered, l.feed.settled = true, false
	l.SetMusicHeld(l.musicHeld || l.feed.pausing || l.pausing())
	l.settleLoops()
	l.hooks.cover()
}

// Uncover releases the music, and tells the gameplay that the level is on top again.
func (l *LevelScene) Uncover() {
	l.covered = false
	l.SetMusicHeld(false)
	l.hooks.uncover()
}

// Overlay returns the option of that name.
func (l *LevelScene) Overlay() bool { return l.opts.Overlay }

// String returns the name of the gameplay.
func (l *LevelScene) String() string { return l.hooks.nameOf(l.gameplay) }
