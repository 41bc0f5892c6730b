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

// Gameplay is the part of a level that you write. It may also implement [AfterStepper],
// [Renderer], [InputHandler], [Exiter], [Coverer], [Uncoverer], [StateHasher] and
// [fmt.Stringer], whose signatures are checked as for a [Scene]. A gameplay that has a
// scene's Enter, Update or Overlay method ends the game with an error, because those
// would never be called.
type Gameplay interface {
	// Start creates the level's contents, each time the level enters. An error ends the
	// game.
	Start(l *LevelScene) error
	// Step advances the game by l.Delta seconds.
	Step(l *LevelScene)
}

// LevelOptions configures a level. A zero field takes its default.
type LevelOptions struct {
	// FixedFPS is the number of steps in a second, 60 by default.
	FixedFPS float64
	// Background fills the screen under the layers. It is black by default.
	Background gfx.Color
	// Overlay lets the scenes below show through, tinted by any Background.
	Overlay bool

	// Seed, unless zero, fixes the sequence of the level's Rand, whatever the Env's seed
	// and whichever levels came before. A server and its clients should share one.
	Seed uint64

	// These are the capacities of the level's pools. Each actor uses a sprite, and a
	// collider if its group has a Shape. At zero a pool grows as needed. Otherwise it is
	// allocated at once, and refuses what does not fit.
	Sprites, Colliders, Tweens, Timers int
}

// LevelScene is a [Scene] that runs a [Gameplay] in fixed steps, and draws it
// interpolated between them. It can also run without a game or a screen; see
// [LevelScene.Simulate].
//
// Its fields are set when it enters, before [Gameplay.Start]. Do not assign to any but
// Pause and Hearing. Everything that a level creates ends when it exits, and a level
// that enters again starts afresh. Creating things in a level that has not entered
// panics.
type LevelScene struct {
	Simulation

	// Game is the scene stack that the level is on, and Env has the host's services.
	Game *Game `snapshot:"shallow"`
	Env  *runtime.Env

	// Pause, unless nil, is the scene that the level pushes when a player presses Pause,
	// when the window loses the focus, or when the level comes to the top without the
	// focus. A value that is set while the level runs lasts until it exits.
	Pause Scene
	// Hearing configures positional sound. Set it in Start or later.
	Hearing Hearing

	opts     LevelOptions
	pause    Scene // as it was before the level entered
	hooks    hooks
	listener InputHandler
	widgets  levelWidgets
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

// NewLevelScene returns a level, ready to be put on a game's stack. Invalid options end
// the game with an error when the level enters.
func NewLevelScene(gameplay Gameplay, opts LevelOptions) *LevelScene {
	return &LevelScene{Simulation: Simulation{gameplay: gameplay}, opts: opts, hooks: hooksOf(gameplay)}
}

// Enter creates the level's systems and calls the gameplay's Start. The game calls it.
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
	if l.Check(l.gameplay.Start(l)); len(l.errs) == 0 {
		l.refreshWidgets(0)
	}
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

// Defer registers fn to be called when the level exits or fails to start. The functions
// are called in reverse order.
func (l *LevelScene) Defer(fn func()) {
	l.mustHaveEntered()
	l.deferred = append(l.deferred, fn)
}

func (l *LevelScene) release() {
	for _, fn := range slices.Backward(l.deferred) {
		fn()
	}
	l.deferred, l.Pause, l.ended = nil, l.pause, true
	l.suspendWidgets()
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

// Cover calls the gameplay's Cover, and pauses the music if the covering scene is the
// Pause scene. The game calls it.
func (l *LevelScene) Cover() {
	l.covered, l.feed.settled = true, false
	l.SetMusicHeld(l.musicHeld || l.feed.pausing || l.pausing())
	l.settleLoops()
	l.suspendWidgets()
	l.hooks.cover()
}

// Uncover resumes the music and calls the gameplay's Uncover. The game calls it.
func (l *LevelScene) Uncover() {
	l.covered = false
	l.SetMusicHeld(false)
	l.hooks.uncover()
}

// Overlay returns [LevelOptions.Overlay].
func (l *LevelScene) Overlay() bool { return l.opts.Overlay }

// String returns the name of the gameplay.
func (l *LevelScene) String() string { return l.hooks.nameOf(l.gameplay) }
