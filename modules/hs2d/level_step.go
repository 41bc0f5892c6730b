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

// HandleInputs keeps the frame's events for the next step, and opens the Pause
// scene if they ask for it or the game is without the focus.
func (l *LevelScene) HandleInputs(inputs []input.Event) {
	pause := l.feed.receive(inputs, l.Env.Input)
	if l.listener != nil {
		l.listener.HandleInputs(inputs)
	}
	if pause && l.Pause != nil && !l.Game.changing() {
		l.feed.pausing = true
		l.Game.PushScene(l.Pause)
	}
}

// Update runs the steps that are due. It stops after one that asks for a
// scene transition or quits.
func (l *LevelScene) Update(delta time.Duration) {
	steps := l.clock.advance(delta, l.Env)
	view := l.Screen().Size()
	l.Camera.Size = view
	l.catchMusicUp()
	for i := 0; i < steps && !l.Game.changing() && !l.Env.Quitting(); i++ {
		l.feed.fill(&l.Input, l.Env.Input, view)
		l.advance()
	}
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

// SimulateOptions stands in for what a host would tell a level.
type SimulateOptions struct {
	// Size is that of the screen that gameplay reckons with, 640×360 by default.
	Size image.Point
	// Seed is the Env's. The level plays as the first of a game with that seed does.
	Seed uint64
	// Telemetry, such as that of the loop which steps the level, gets its spans and
	// pools, and is the Env's.
	Telemetry *telemetry.Recorder
}

// Simulate starts the level with no game, screen or sound, for a server or a test,
// and returns the error that Enter would. Move it on with Step, and end it with Exit.
//
// Its Game and Env are stand-ins, so the same gameplay runs unchanged: sounds,
// saves and scenes that it pushes come to nothing, and its Render and HandleInputs
// are never called. Each such level can have a goroutine of its own.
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

// Step takes one step for a value of input, such as l.Input.Next(players...). It
// returns [ErrLevelOver] or the error that the gameplay ended with. A level from
// Simulate then takes no more steps, and returns the same again.
//
// A level in a game can be stepped too, with its sounds and transitions as usual.
func (l *LevelScene) Step(in StepInput) error { return l.stepFor(&in, l.detached) }

// StepAgain is Step for a step that has run before, after going back to a snapshot.
// It plays no sound, saves nothing, changes neither the scene nor the window, and
// does not quit.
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
