// Package runtime runs one frame of a game, for whichever host owns the loop.
//
// A host makes one [GameRuntime], installs a [Controller] and calls Tick on
// every refresh. The runtime ticks the services, decides whether the tick is a
// frame, delivers input, has the controller update and render, and presents.
// What the game is, and which screen it shows, is the controller's business.
//
// A tick allocates nothing, and in a release build it reads no clock unless
// the game has called [Govern].
// Everything belongs to the goroutine that calls Tick.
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

// Service is something that needs to hear of every tick, throttled or not.
type Service interface {
	Tick(delta time.Duration)
}

// TimerService is a service that has timers for the game: a *[timer.Service], or
// a type that embeds one.
type TimerService interface {
	Service
	GameTimers() *timer.Service
}

// AudioService is a service that has a mixer for the game: an *[audio.Mixer], or
// a type that embeds one.
type AudioService interface {
	Service
	GameMixer() *audio.Mixer
}

// InputManager is the source of a game's input, usually an *[input.Manager].
// It is ticked and then drained once in each accepted frame.
type InputManager interface {
	Service
	// Drain returns the events since the last Drain. The slice is valid until
	// the next one.
	Drain() []input.Event
}

// InputHandler sees each frame's input before the controller. If it reports
// the frame handled, the controller renders without updating.
type InputHandler = func(delta time.Duration, inputs []input.Event) (handled bool)

// Stats describes recent frames. Without the hosanna_telemetry tag only
// TargetFPS and TargetFrame are set.
type Stats = telemetry.Stats

// Options says what a runtime works with. Only Screen is required.
type Options struct {
	// Screen must also have a method Present() or, failing that, SwapBuffers().
	Screen gfx.Screen
	Input  InputManager

	// The services are ticked in this order. Timers that are a [TimerService] and
	// Audio that is an [AudioService] also fill those fields of the game's Env.
	System, Timers, Audio Service

	// Clock times the phases of a frame in a telemetry build. The default is
	// the monotonic clock.
	Clock loop.Clock

	// Smooth takes the noise out of the host's deltas with a [loop.Smoother],
	// and so measures the host's rate. Stats keep the raw deltas.
	Smooth bool

	// Headless says that deltas are virtual and that nobody watches the screen.
	// Telemetry then says so in its reports, and a dev build draws reports of
	// misuse only in its overlay.
	Headless bool

	// Seed is the game's Env.Seed.
	Seed uint64

	// Recorder gets every tick, even one that panics. The caller closes it.
	Recorder *replay.Writer

	// Store is behind the game's Env.Store. The default is an empty one in memory.
	Store store.Store

	// Replay is the header of the recording whose ticks will be given to Replay.
	// Setup then gets its saves from there, and nothing is written to Store
	// before the first live tick.
	Replay *replay.Header
	// Resume lets a replayed game, which may have changed, read from Store what
	// the recording does not hold.
	Resume bool
}

// GameRuntime is the boundary between a host and a game.
type GameRuntime struct {
	_ struct{} `snapshot:"-"`

	dev   devDriver   // nil without hosanna_dev
	probe probeDriver // nil without hosanna_telemetry

	system, audio Service
	timers        []Service // the host's, and the game's if that is another
	input         InputManager
	handler       InputHandler
	presenter     presenter
	recorder      Recorder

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
	r := &GameRuntime{
		system: opts.System, audio: opts.Audio,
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
	if err := r.makeEnv(opts); err != nil {
		return nil, err
	}
	return r, nil
}

// SetController installs c, which may be nil, and disposes the controller that
// it replaces. If that one is in its Update or Render, it is disposed when the
// call returns; c then renders the frame that the other began to update.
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

// SetTargetFPS sets the most frames that a second may have. Zero follows the
// display. Ticks are skipped only while the target is below the host's rate.
// Without Options.Smooth to measure that, it is taken as 60 until 16 ticks in a row
// have come clearly faster than the target.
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

// PerformanceStats returns the runtime's one Stats, which ticks update in place.
func (r *GameRuntime) PerformanceStats() *Stats { return &r.stats }

// Env returns what a game needs of this runtime and its host.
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
