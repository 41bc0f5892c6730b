package hs2d

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// ErrLevelOver is returned for a step in which the gameplay quit without an error,
// or asked for its scene to be popped or replaced.
var ErrLevelOver = errors.New("hs2d: the level is over")

// HandleInputs keeps the frame's events for the next step, and opens the Pause scene if
// a player pressed Pause or the window lacks the focus. The game calls it.
func (l *LevelScene) HandleInputs(inputs []input.Event) {
	if l.widgets != nil {
		inputs = l.widgets.sift(inputs)
	}
	pause := l.feed.receive(inputs, l.Env.Input)
	if l.listener != nil {
		l.listener.HandleInputs(inputs)
	}
	if pause && l.Pause != nil && !l.Game.changing() {
		l.feed.pausing = true
		l.Game.PushScene(l.Pause)
	}
}

// Update runs the steps that are due. It stops early after a step that changes the scene
// or quits. The game calls it.
func (l *LevelScene) Update(delta time.Duration) {
	steps := l.clock.advance(delta, l.Env)
	view := l.Screen().Size()
	l.Camera.Size = view
	l.catchMusicUp()
	for i := 0; i < steps && !l.Game.changing() && !l.Env.Quitting(); i++ {
		l.feed.fill(&l.Input, l.Env.Input, view)
		l.advance()
	}
	l.refreshWidgets(delta)
	if variant.Telemetry {
		l.stores.record(l.Env.Telemetry)
	}
}

// advance takes the step for l.Input.
func (l *LevelScene) advance() {
	if l.detached {
		l.Env.Timers.Tick(l.fixed)
	}
	func() {
		defer l.envTimers.end(l.envTimers.begin())
		l.step(l, l.Game.recorder)
	}()
	l.settleLoops()
	l.Check(l.stores.check(false))
	l.doPostponed()
}

// SimulateOptions supplies what a level would otherwise get from its host.
type SimulateOptions struct {
	// Size is the screen size that gameplay sees, 640×360 by default.
	Size image.Point
	// Seed is the Env's seed. The level plays as the first level of a game with that
	// seed does.
	Seed uint64
	// Telemetry, unless nil, records the level's spans and pools, and becomes the Env's
	// recorder. Pass that of the loop which steps the level.
	Telemetry *telemetry.Recorder
}

// Simulate starts the level without a game, a screen or sound, for a server or a test.
// It returns any error from starting. Advance the level with Step, and end it with Exit.
//
// The level gets a dummy Game and Env, so the same gameplay runs unchanged. Sounds,
// saves and pushed scenes have no effect, and the gameplay's Render and HandleInputs are
// never called. Each such level can run on its own goroutine.
func (l *LevelScene) Simulate(opts SimulateOptions) error {
	env, err := runtime.NewDetachedEnv(cmp.Or(opts.Size, image.Pt(640, 360)), opts.Seed)
	if err != nil {
		return fmt.Errorf("hs2d: SimulateOptions.Size: %w", err)
	}
	g := &Game{env: env, busy: true} // and so it never applies a transition
	outcome := g.behindDoor(true, func() { err = l.enter(g, true) })
	if err != nil {
		return err
	}
	env.Telemetry, g.recorder = opts.Telemetry, opts.Telemetry // only now, as loading belongs to no frame
	if l.outcome = outcome; outcome == nil || errors.Is(outcome, ErrLevelOver) {
		return nil
	}
	l.Exit()
	return outcome
}

// Step runs one step with the given input, such as l.Input.Next(players...). If the
// gameplay ends the level, Step returns [ErrLevelOver] or the error that it ended with.
// A level from Simulate then runs no more steps, and keeps returning that error.
//
// A level in a game can be stepped too. Its sounds and changes of scene work as usual.
func (l *LevelScene) Step(in StepInput) error { return l.stepFor(&in, l.detached) }

// StepAgain is like Step, for repeating a step after restoring a snapshot. It plays no
// sound, saves nothing, changes neither the scene nor the window, and does not quit.
func (l *LevelScene) StepAgain(in StepInput) error { return l.stepFor(&in, true) }

func (l *LevelScene) stepFor(in *StepInput, silent bool) error {
	switch {
	case !l.running:
		return fmt.Errorf("hs2d: the level %v cannot step, as it has not started or has exited", l)
	case l.stepping:
		return fmt.Errorf("hs2d: the level %v cannot step from inside a step", l)
	case l.outcome != nil:
		return l.outcome
	case l.Env.Quitting():
		return cmp.Or(l.Env.QuitErr(), ErrLevelOver)
	}
	l.feed.adopt(&l.Input, in)
	env, live := l.Env, l.Env.Input
	env.Input = &l.Input.state // for gameplay that looks there
	defer func() { env.Input = live }()
	outcome := l.Game.behindDoor(silent, l.advance)
	if l.detached {
		l.outcome = outcome
		if variant.Telemetry && env.Telemetry != nil {
			l.stores.record(env.Telemetry)
		}
	}
	return outcome
}

// behindDoor calls fn as if it were a scene's callback, and returns how it ended the
// scene, if it did. With the door shut, nothing that fn asks for happens.
func (g *Game) behindDoor(shut bool, fn func()) (outcome error) {
	busy, asked, quit := g.busy, len(g.pending), false
	defer func() {
		if g.busy = busy; shut {
			g.pending = slices.Delete(g.pending, asked, len(g.pending))
		}
	}()
	if g.busy = true; shut {
		quit, outcome = g.env.Silently(fn)
	} else {
		fn()
		quit, outcome = g.env.Quitting(), g.env.QuitErr()
	}
	if outcome == nil && (quit || slices.ContainsFunc(g.pending[asked:], func(t transition) bool { return t.pop })) {
		outcome = ErrLevelOver
	}
	if !shut && !busy {
		g.settle()
	}
	return outcome
}
