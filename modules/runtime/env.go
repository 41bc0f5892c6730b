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

func (r *GameRuntime) makeEnv(opts Options) (err error) {
	r.env = Env{Screen: opts.Screen, Input: &r.held, Seed: opts.Seed, runtime: r, headless: opts.Headless}
	r.env.Window = &Window{firstView: opts.Screen.Bounds().Max}
	r.env.Audio, _ = opts.Audio.(*audio.Mixer)
	if variant.Dev {
		r.dev = debug.NewDriver(opts.Headless)
		r.env.Debug = r.dev.Tools()
	}
	if variant.Telemetry && !r.detached {
		pixels, _ := gfx.Pixels(opts.Screen)
		r.probe = telemetry.NewDriver(opts.Clock, pixels, &r.stats)
		r.env.Telemetry = r.probe.Recorder()
		if opts.Headless {
			r.probe.MarkVirtual()
		}
	}

	r.env.connectInput(opts.Input)
	r.env.Window.panel.Bindings = r.env.Bindings
	r.saves.init(r, &opts)
	r.env.Store = &r.saves

	timers, ours := opts.Timers.(*timer.Service)
	if timers == nil {
		if timers, err = timer.NewService(0); err != nil {
			return err
		}
		timers.Reserve(timer.DefaultCapacity)
	}
	timers.Gauge().ReportTo(r.env.Debug)
	r.env.Timers, r.timers = timers, timers
	if !ours {
		r.hostTimers = opts.Timers
	}
	return nil
}
