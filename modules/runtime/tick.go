package runtime

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Tick moves the game on by the time since the host's last tick, and reports
// whether that made a frame. A negative delta counts as zero. In order:
//
//  1. The system, timer and audio services tick.
//  2. The throttle accepts the tick as a frame, or Tick returns false.
//  3. The input manager ticks and is drained.
//  4. The dev shortcuts and then the host's handler see the input.
//  5. The controller updates, unless one of those two handled the frame.
//  6. The controller that is now installed renders.
//  7. A dev build draws its overlay, and the screen is presented.
//  8. A telemetry build updates the stats.
//
// Tick does nothing when it is called from inside a tick or after Dispose.
func (r *GameRuntime) Tick(delta time.Duration) (accepted bool) {
	if !r.begin() {
		return false
	}
	defer r.end()

	delta = max(delta, 0)
	if variant.Telemetry {
		r.probe.BeginTick(delta)
	}
	if r.throttle.smoother != nil {
		delta = r.throttle.smooth(delta)
		r.stats.TargetFrame = r.throttle.budget()
	}
	t := &r.tick
	t.Delta, t.TimerDelta, t.Accepted = delta, delta, false
	if variant.Dev {
		t.TimerDelta = r.dev.GameDelta(delta, r.stepLength())
	}
	r.tickServices(t)

	t.FrameDelta, accepted = r.throttle.accept(t.Delta, t.TimerDelta)
	if !accepted || r.disposed {
		if variant.Telemetry {
			r.probe.SkipTick()
		}
		return false
	}
	if variant.Telemetry {
		r.probe.BeginUpdate()
	}
	if r.input != nil {
		r.input.Tick(t.FrameDelta)
		t.Inputs = r.input.Drain()
	}
	handled := false
	if variant.Dev {
		t.Inputs, handled = r.dev.Shortcuts(t.Inputs)
	}
	t.Accepted, t.Updated, t.Hashed, t.TargetFPS = true, false, false, r.throttle.target
	t.Updated = !r.deliverInput(t) && !handled
	t.TargetFPS = r.throttle.target
	r.update(t)
	if r.recorder != nil {
		t.Hash, t.Hashed = r.controllers.stateHash()
	}
	r.render()
	return true
}

// Replay runs a recorded tick in place of Tick. It decides nothing afresh: the
// smoother and the throttle are passed by, live input is dropped, and the input
// handler is called but not asked. If the game's state then differs from the
// recorded one, it finishes the frame and returns a *[replay.MismatchError].
func (r *GameRuntime) Replay(t *replay.Tick) error {
	if !r.begin() {
		return errors.New("runtime: Replay was called inside a tick or after Dispose")
	}
	defer r.end()

	r.tick = *t
	if variant.Telemetry {
		r.probe.MarkVirtual()
		r.probe.BeginTick(t.Delta)
	}
	if variant.Dev {
		r.dev.ReplayDelta(t.Delta)
	}
	r.tickServices(t)
	if !t.Accepted || r.disposed {
		if variant.Telemetry {
			r.probe.SkipTick()
		}
		return nil
	}
	if variant.Telemetry {
		r.probe.BeginUpdate()
	}
	r.frames++
	if r.input != nil {
		if live := r.input.Drain(); variant.Dev {
			r.dev.ReplayShortcuts(live)
		}
	}
	r.deliverInput(t)
	if err := r.SetTargetFPS(t.TargetFPS); err != nil {
		return err
	}
	r.update(t)
	r.tick.Hash, r.tick.Hashed = r.controllers.stateHash()
	r.render()
	if t.Hashed && t.Hash != r.tick.Hash {
		return &replay.MismatchError{Frame: r.frames, Recorded: t.Hash, Got: r.tick.Hash}
	}
	return nil
}

func (r *GameRuntime) begin() bool {
	if r.ticking || r.disposed {
		if variant.Dev && r.ticking {
			r.env.Debug.Misuse("Tick was called from inside a tick, and did nothing")
		}
		return false
	}
	r.ticking = true
	return true
}

// end is deferred, so that a tick which panics is recorded as far as it was
// decided, and leaves a runtime that can still be disposed.
func (r *GameRuntime) end() {
	r.ticking = false
	if variant.Dev {
		r.dev.SetRendering(false)
	}
	if r.recorder != nil {
		r.recorder.Write(&r.tick)
	}
	r.controllers.endCall()
}

func (r *GameRuntime) tickServices(t *replay.Tick) {
	if r.system != nil {
		r.system.Tick(t.Delta)
	}
	if r.timers != nil {
		r.timers.Tick(t.TimerDelta)
	}
	if r.audio != nil {
		r.audio.Tick(t.Delta)
	}
}

// deliverInput updates what is held, whoever takes the frame, and asks the
// host's handler.
func (r *GameRuntime) deliverInput(t *replay.Tick) (handled bool) {
	for i := range t.Inputs {
		r.held.Apply(t.Inputs[i])
	}
	return r.handler != nil && r.handler(t.FrameDelta, t.Inputs)
}

func (r *GameRuntime) update(t *replay.Tick) {
	if c := r.controllers.current; c != nil && t.Updated {
		r.controllers.inCall = true
		c.Update(t.FrameDelta, t.Inputs)
		r.controllers.endCall()
	}
}

func (r *GameRuntime) render() {
	if variant.Telemetry {
		r.probe.BeginRender()
	}
	if c := r.controllers.current; c != nil {
		r.controllers.inCall = true
		if variant.Dev {
			r.dev.SetRendering(true)
		}
		c.Render(r.env.Screen)
		if variant.Dev {
			r.dev.SetRendering(false)
		}
		r.controllers.endCall()
	}
	if r.disposed {
		return
	}
	if variant.Dev {
		tools, drawer := r.env.Debug, r.controllers.drawer
		r.dev.Draw(r.env.Screen, drawer != nil && tools.Overlay() && drawer.CollisionDebugRenderingHandled())
		if variant.Telemetry && tools.Graph() {
			r.graph.Draw(r.env.Screen, r.env.Telemetry)
		}
	}
	if variant.Telemetry {
		r.probe.BeginPresent()
	}
	r.presenter.Present()
	if variant.Telemetry {
		r.probe.EndFrame()
	}
}

// stepLength returns the game time of a dev build's single step. Following the
// display, it is the default rate's frame, so that each step moves a level on.
func (r *GameRuntime) stepLength() time.Duration {
	if r.throttle.target == 0 {
		return time.Second / defaultFPS
	}
	return r.stats.TargetFrame
}
