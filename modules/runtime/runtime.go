// Package runtime sits between a host, which owns the window and the frame loop, and a
// game. Most games need only its [Env], which gives them input, timers, sound, saves and
// the window.
//
// A host makes one [GameRuntime], installs the game as its [Controller], and calls Tick
// on every refresh of the display. The runtime ticks the timers and the sound, and skips
// the rest of the tick if the target frame rate is lower than the host's. Otherwise the
// tick is a frame: the runtime delivers input, has the controller update and render, and
// presents the screen.
//
// A tick allocates nothing, and in a release build it reads no clock unless the game has
// called [Govern]. Use everything here on the goroutine that calls Tick.
package runtime

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
)

// Service is something that the runtime advances on every tick, even on a tick that does
// not become a frame.
type Service interface {
	Tick(delta time.Duration)
}

// InputManager is the source of a game's input, usually an *[input.Manager]. In each
// frame the runtime calls Tick and then Drain. Rebinding, rumble, text entry and
// [Env.ConfigureInput] work only if it also has the methods of an input.Manager for them.
type InputManager interface {
	Service
	// Drain returns the events since the last Drain. The slice is valid until
	// the next one.
	Drain() []input.Event
}

// InputHandler sees each frame's input before the controller does. If it returns true,
// the controller renders that frame without updating.
type InputHandler = func(delta time.Duration, inputs []input.Event) (handled bool)

// Stats describes recent frames. Without the hosanna_telemetry tag only
// TargetFPS and TargetFrame are set.
type Stats = telemetry.Stats

// Options configures a [GameRuntime]. Only Screen is required.
type Options struct {
	// Screen is what the game draws on. It must also have a method Present() or
	// SwapBuffers(), which the runtime calls at the end of each frame.
	Screen gfx.Screen
	// Input supplies the game's events. If it is nil there are none.
	Input InputManager

	// System is a service of the host's own, or nil. It is ticked before Timers and Audio.
	System Service
	// Timers becomes Env.Timers. If it is nil, the runtime makes them.
	Timers *timer.Service
	// Audio becomes Env.Audio. If it is nil, the game is silent.
	Audio *audio.Mixer

	// Clock times the phases of a frame in a telemetry build. The default is
	// the monotonic clock.
	Clock loop.Clock

	// Smooth removes jitter from the host's deltas with a [loop.Smoother], which also
	// measures the host's rate. Stats keep the raw deltas.
	Smooth bool

	// Headless says that the deltas are virtual and that nobody watches the screen.
	// Telemetry then says so in its reports, and a dev build shows misuse on the screen
	// only while its overlay is on.
	Headless bool

	// Seed is the game's Env.Seed.
	Seed uint64

	// Recorder, if it is not nil, records every tick, even one that panics. The caller
	// closes it.
	Recorder *replay.Writer

	// Store holds what the game saves in Env.Store. The default is an empty store in
	// memory.
	Store store.Store

	// Replay is the header of the recording whose ticks will be passed to
	// [GameRuntime.Replay]. The game's setup then loads its saves from the recording,
	// and nothing is written to Store before the first live tick.
	Replay *replay.Header
	// Resume says that the game may have changed since the Replay was recorded. A save
	// that the recording does not hold is then loaded from Store.
	Resume bool
}

// GameRuntime runs a game one tick at a time, for a host. Make one with [New].
type GameRuntime struct {
	_ struct{} `snapshot:"-"`

	dev   devDriver   // nil without hosanna_dev
	probe probeDriver // nil without hosanna_telemetry

	system    Service
	timers    *timer.Service
	audio     *audio.Mixer
	input     InputManager
	handler   InputHandler
	presenter presenter
	recorder  Recorder

	controllers controllers
	throttle    throttle
	governor    governor    // nil unless the game has asked for one
	tick        replay.Tick // the decisions of the tick under way
	frames      int         // accepted so far

	headless   bool
	recordedOn string // the platform of Options.Replay
	version1   bool   // that is its version

	ticking, disposed bool
	unseen, hashing   bool
	silent, detached  bool
	quit              bool
	quitErr           error

	env   Env
	held  input.State
	saves saves
	live  *input.State // from HandOver
	stats Stats
}

// New returns a runtime with no controller and a target of 60 FPS.
func New(opts Options) (*GameRuntime, error) {
	presenter, err := presenterOf(opts.Screen)
	if err != nil {
		return nil, err
	}
	if opts.Timers == nil {
		if opts.Timers, err = timer.NewService(0); err != nil {
			return nil, err
		}
		const usualTimers = 1024
		opts.Timers.Reserve(usualTimers)
	}
	r := &GameRuntime{
		system: opts.System, timers: opts.Timers, audio: opts.Audio,
		input: opts.Input, presenter: presenter,
		headless: opts.Headless,
	}
	if opts.Recorder != nil {
		r.SetRecorder(opts.Recorder, true)
	}
	if opts.Replay != nil {
		r.recordedOn, r.version1 = opts.Replay.Platform, opts.Replay.Version == 1 && !opts.Resume
	}
	if opts.Smooth {
		r.throttle.smoother = new(loop.Smoother)
	}
	r.setTarget(defaultFPS)
	r.makeEnv(opts)
	return r, nil
}

// SetController installs c, which may be nil, and disposes the controller that it
// replaces. If the old controller is in its Update or Render, it is disposed when that
// call returns. A controller that is installed during Update renders the same frame.
// Installing the current controller again does nothing.
func (r *GameRuntime) SetController(c Controller) {
	if err := checkHooks(c); err != nil {
		r.env.Quit(err)
	}
	r.controllers.set(c)
	if r.disposed {
		r.controllers.set(nil)
	}
}

// SetInputHandler installs a handler for what concerns the host rather than
// the game, such as leaving for a shell menu. Nil removes it.
func (r *GameRuntime) SetInputHandler(handler InputHandler) { r.handler = handler }

// SetTargetFPS caps the frame rate, at a value from 0.001 to 1,000,000. Zero makes every
// tick a frame. Ticks are skipped only while the target is below the host's rate, and
// the next frame gets their time and input.
//
// With Options.Smooth the host's rate is measured. Without it, the rate is assumed to be
// 60 until 16 ticks in a row have each been at least 7% shorter than the target's frame.
// So a 144 Hz host is held to a target of 60, while uneven ticks at about 60 Hz all
// become frames.
func (r *GameRuntime) SetTargetFPS(fps float64) error {
	err := checkTarget(fps)
	if err == nil {
		r.setTarget(fps)
	}
	return err
}

func (r *GameRuntime) setTarget(fps float64) {
	r.throttle.setTarget(fps)
	r.stats.TargetFPS, r.stats.TargetFrame = fps, r.throttle.budget()
}

// PerformanceStats returns statistics of recent frames. It always returns the same
// pointer, and ticks update the value in place.
func (r *GameRuntime) PerformanceStats() *Stats { return &r.stats }

// Env returns the Env to give to the game.
func (r *GameRuntime) Env() *Env { return &r.env }

// Done reports whether the game has called [Env.Quit], and with what error.
// The host should then stop ticking and call Dispose.
func (r *GameRuntime) Done() (done bool, err error) { return r.quit, r.quitErr }

// Dispose disposes the controller, and any that is installed later, and makes
// further ticks do nothing. The screen and the services remain the host's.
func (r *GameRuntime) Dispose() {
	r.disposed, r.handler = true, nil
	r.controllers.set(nil)
}
