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

// Env is everything that a game gets from its host. It is passed to the game's setup
// function; a host gets it from [GameRuntime.Env]. Every field is safe to use, even one
// that is nil.
type Env struct {
	_ struct{} `snapshot:"-"`

	// Screen gives the game's size and makes surfaces. Draw only in Render.
	Screen gfx.Screen
	// Input tells which buttons and keys are held, as of the current frame.
	Input *input.State
	// Bindings maps keys and pad buttons to the game's buttons, and devices to players.
	// A game may change it at any time.
	Bindings *input.Bindings
	// Store keeps saves between runs. A recording holds the result of every call, so a
	// replay gets the same results and writes nothing.
	Store store.Store
	// Window controls full screen, the cursor and the touch controls.
	Window *Window
	// Timers run on every tick, whichever scene is on top. They start with room for
	// 1,024 timers, and grow. For gameplay, use the level's timers instead, which follow
	// its steps and are part of its snapshots.
	Timers *timer.Service
	// Audio plays sound. It is nil when audio is off, and a nil mixer is silent.
	Audio *audio.Mixer
	// Seed is the seed of this run, which a recording stores. For a game to replay, all
	// of its randomness must come from it, as with math/rand/v2's NewPCG.
	Seed uint64
	// Debug is nil without the hosanna_dev tag, and Telemetry without
	// hosanna_telemetry. Their methods are safe to call all the same.
	Debug     *debug.Tools
	Telemetry *telemetry.Recorder

	runtime  *GameRuntime
	devices  devices
	headless bool
}

// TargetFPS returns the frame rate that SetTargetFPS asked for. Zero means the display's
// rate.
func (e *Env) TargetFPS() float64 { return e.runtime.throttle.target }

// SetTargetFPS caps the frame rate, at a value from 0.001 to 1,000,000. Zero means the
// display's rate. See [GameRuntime.SetTargetFPS].
func (e *Env) SetTargetFPS(fps float64) error { return e.runtime.SetTargetFPS(fps) }

// Stats returns statistics of recent frames, which are updated in place. They differ
// from run to run and between builds, so display them but keep them out of gameplay.
func (e *Env) Stats() *Stats { return e.runtime.PerformanceStats() }

// Headless reports whether the game is running with no window and on virtual time, as in
// a test. The answer is not recorded, so pass anything that depends on it through
// [Env.Observe] before gameplay uses it.
func (e *Env) Headless() bool { return e.headless }

// Quit ends the game after this tick. The host then returns err, which may be nil. If
// Quit is called several times, the first error is kept.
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

func (r *GameRuntime) makeEnv(opts Options) {
	r.env = Env{Screen: opts.Screen, Input: &r.held, Timers: opts.Timers, Audio: opts.Audio, Seed: opts.Seed, runtime: r, headless: opts.Headless}
	r.env.Window = &Window{firstView: opts.Screen.Bounds().Max}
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
	r.env.Timers.Gauge().ReportTo(r.env.Debug)
}
