package runtime

import (
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/timer"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Env is all that a game gets from its host. Every field is ready to use,
// whatever the host left out of its Options. It comes from [GameRuntime.Env].
type Env struct {
	_ struct{} `snapshot:"-"`

	// Screen gives the game's size and makes surfaces. Draw only in Render.
	Screen gfx.Screen
	// Input is what is held, as of the current frame's events.
	Input *input.State
	// Bindings says which controls stand for which buttons, and which player has
	// which device. A game may change it.
	Bindings *input.Bindings
	// Store keeps values between runs. What it answers is input: a recording holds
	// that, and a replay reads it from there and writes nothing.
	Store store.Store
	// Window has full screen, the cursor and the touch controls.
	Window *Window
	// Timers run on every tick, whichever scene is on top.
	Timers *timer.Service
	// Audio is nil, which is a silent mixer, when audio is off.
	Audio *audio.Mixer
	// Seed is where all of gameplay's randomness must come from, through
	// math/rand/v2's PCG, for a recording to replay.
	Seed uint64
	// Debug is nil without the hosanna_dev tag, and Telemetry without
	// hosanna_telemetry. Their methods are safe to call all the same.
	Debug     *debug.Tools
	Telemetry *telemetry.Recorder

	runtime  *GameRuntime
	devices  devices
	headless bool
}

// TargetFPS returns the current target. Zero follows the display.
func (e *Env) TargetFPS() float64 { return e.runtime.throttle.target }

// SetTargetFPS is [GameRuntime.SetTargetFPS].
func (e *Env) SetTargetFPS(fps float64) error { return e.runtime.SetTargetFPS(fps) }

// Stats is [GameRuntime.PerformanceStats]. The figures differ from run to run
// and from variant to variant, so show them but keep them out of gameplay.
func (e *Env) Stats() *Stats { return e.runtime.PerformanceStats() }

// Headless reports whether the game runs on virtual time, as in a test. What depends
// on it must reach gameplay through [Env.Observe].
func (e *Env) Headless() bool { return e.headless }

// Quit asks the host to end the game after this tick, and to return err, which
// may be nil. The first error given is kept.
func (e *Env) Quit(err error) {
	r := e.runtime
	if r.quit = true; r.quitErr == nil {
		r.quitErr = err
	}
}

// Quitting reports whether Quit has been called.
func (e *Env) Quitting() bool { return e.runtime.quit }

// QuitErr returns the first error that Quit was given, or nil.
func (e *Env) QuitErr() error { return e.runtime.quitErr }

func (r *GameRuntime) makeEnv(opts Options) error {
	r.env = Env{Screen: opts.Screen, Input: &r.held, Seed: opts.Seed, runtime: r, headless: opts.Headless}
	r.env.Window = &Window{firstView: opts.Screen.Bounds().Max}
	if service, ok := opts.Audio.(AudioService); ok {
		r.env.Audio = service.GameMixer()
	}
	if variant.Dev {
		r.env.Debug, r.dev = debug.Drive(opts.Headless)
	}
	if variant.Telemetry && !r.detached {
		pixels, _ := gfx.Pixels(opts.Screen)
		r.env.Telemetry, r.probe = telemetry.Drive(opts.Clock, pixels, &r.stats)
		if opts.Headless {
			r.probe.MarkVirtual()
		}
	}

	r.env.connectInput(opts.Input)
	r.env.Window.panel.Bindings = r.env.Bindings
	r.saves.init(r, &opts)
	r.env.Store = &r.saves
	return r.connectTimers(opts.Timers)
}

// connectTimers gives the game the host's timers, or else some of its own.
func (r *GameRuntime) connectTimers(host Service) (err error) {
	if service, ok := host.(TimerService); ok {
		if r.env.Timers = service.GameTimers(); r.env.Timers == nil {
			host = nil
		}
	}
	if host != nil {
		r.timers = append(r.timers, host)
	}
	if r.env.Timers == nil {
		if r.env.Timers, err = timer.NewService(0); err != nil {
			return err
		}
		const usualTimers = 1024
		r.env.Timers.Reserve(usualTimers)
		r.timers = append(r.timers, r.env.Timers)
	}
	r.env.Timers.Gauge().ReportTo(r.env.Debug)
	return nil
}
