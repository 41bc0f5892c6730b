package runtime

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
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
func (r *GameRuntime) Tick(delta time.Duration) (accepted bool) { return r.run(max(delta, 0), nil) }

// Replay runs a recorded tick in place of Tick. It decides nothing afresh: the
// smoother and the throttle are passed by, live input is dropped, and the input
// handler is called but not asked. If the game's state then differs from the
// recorded one, it finishes the frame and returns a *[replay.MismatchError].
func (r *GameRuntime) Replay(recorded *replay.Tick) error {
	if r.ticking || r.disposed {
		return errors.New("runtime: Replay was called inside a tick or after Dispose")
	}
	if err := checkTarget(recorded.TargetFPS); err != nil {
		return err
	}
	if !r.run(recorded.Delta, recorded) {
		return nil
	}
	if recorded.Hashed && recorded.Hash != r.tick.Hash {
		return &replay.MismatchError{
			Frame: r.frames, Recorded: recorded.Hash, Got: r.tick.Hash,
			Earlier: recorded.OldHash, RecordedOn: r.recordedOn, ReplayedOn: replay.Platform,
		}
	}
	return nil
}

// run is one tick, live if recorded is nil. It notes each decision in r.tick.
// It is one function because a call for each part would double a tick's cost.
func (r *GameRuntime) run(delta time.Duration, recorded *replay.Tick) (accepted bool) {
	if r.ticking || r.disposed {
		if variant.Dev && r.ticking {
			r.env.Debug.Misuse("Tick was called from inside a tick, and did nothing")
		}
		return false
	}
	r.ticking = true
	defer func() {
		if r.ticking = false; variant.Dev || r.recorder != nil || r.controllers.inCall {
			r.end()
		}
	}()

	// Services.
	if variant.Telemetry && !r.unseen {
		r.probe.BeginTick(delta)
	}
	t := &r.tick
	t.Delta, t.TimerDelta, t.Accepted, t.Store = delta, delta, false, t.Store[:0]
	r.saves.beginTick(recorded)
	if variant.Dev || recorded != nil || r.throttle.smoother != nil {
		r.adjustDeltas(recorded)
	}
	if r.system != nil {
		r.system.Tick(t.Delta)
	}
	if r.hostTimers != nil {
		r.hostTimers.Tick(t.TimerDelta)
	}
	r.timers.Tick(t.TimerDelta)
	if r.audio != nil {
		r.audio.Tick(t.Delta)
	}

	// Acceptance.
	if recorded != nil {
		t.FrameDelta, accepted = recorded.FrameDelta, recorded.Accepted
	} else {
		t.FrameDelta = r.throttle.add(t.TimerDelta)
		if accepted = r.throttle.due(t.Delta); r.governor != nil {
			accepted = r.governor.admit(t.Delta, accepted)
		}
	}
	if !accepted || r.disposed {
		if variant.Telemetry && !r.unseen {
			r.probe.SkipTick()
		}
		return false
	}
	r.throttle.pending = 0
	r.frames++

	// Input.
	if variant.Telemetry && !r.unseen {
		r.probe.BeginUpdate()
	}
	var inputs []input.Event
	if r.input != nil && (recorded == nil || !r.unseen) {
		r.input.Tick(t.FrameDelta)
		inputs = r.input.Drain()
	}
	handled := false
	if recorded != nil {
		if variant.Dev && !r.unseen {
			r.dev.ReplayShortcuts(inputs)
		}
		inputs = recorded.Inputs
	} else if variant.Dev {
		inputs, handled = r.dev.Shortcuts(inputs)
	}
	if r.live != nil && recorded == nil {
		inputs = r.takeOver(inputs)
	}
	for i := range inputs {
		if r.held.Apply(inputs[i]); inputs[i].Kind == input.KindFullscreen {
			r.env.Window.fullscreen = !inputs[i].Release
		}
	}
	if r.held.View() != r.env.Window.view {
		r.followView()
	}
	t.Accepted, t.Inputs, t.Updated, t.Hashed = true, inputs, false, false
	t.OldHash = recorded != nil && recorded.OldHash
	if r.handler != nil && r.handler(t.FrameDelta, inputs) {
		handled = true
	}
	if recorded != nil {
		handled = !recorded.Updated
		r.setTarget(recorded.TargetFPS)
	}

	// Update.
	t.Updated, t.TargetFPS = !handled, r.throttle.target
	if c := r.controllers.current; c != nil && !handled {
		r.controllers.inCall = true
		c.Update(t.FrameDelta, inputs)
		r.controllers.endCall()
	}
	if r.hashing || recorded != nil && recorded.Hashed {
		t.Hash, t.Hashed = r.controllers.stateHash(t.OldHash)
	}

	// Render and present.
	if r.unseen {
		return true
	}
	if variant.Telemetry {
		r.probe.BeginRender()
	}
	if !r.render() {
		return true
	}
	if r.governor != nil {
		r.governor.rendered()
	}
	if variant.Telemetry {
		r.probe.BeginPresent()
	}
	r.presenter.Present()
	if variant.Telemetry {
		if timers := r.timers.Gauge(); timers.Admitted() > 0 {
			timers.Record(r.env.Telemetry, "Env.Timers")
		}
		r.probe.EndFrame()
	}
	return true
}

// render draws a frame, and reports whether the runtime is still there to present it.
func (r *GameRuntime) render() bool {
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
		return false
	}
	if variant.Dev {
		r.drawOverlays()
	}
	return true
}

// adjustDeltas replaces the host's delta by what the services are to get.
func (r *GameRuntime) adjustDeltas(recorded *replay.Tick) {
	t := &r.tick
	if recorded != nil {
		t.TimerDelta = recorded.TimerDelta
		if variant.Telemetry && !r.unseen {
			r.probe.MarkVirtual()
		}
		if variant.Dev {
			r.dev.ReplayDelta(t.Delta)
		}
		return
	}
	if r.throttle.smoother != nil {
		t.Delta = r.throttle.smooth(t.Delta)
		t.TimerDelta, r.stats.TargetFrame = t.Delta, r.throttle.budget()
	}
	if variant.Dev {
		t.TimerDelta = r.dev.GameDelta(t.Delta, r.stepLength())
	}
}

// end runs even after a panic, so that the tick is recorded as far as it was
// decided, and the runtime can still be disposed.
func (r *GameRuntime) end() {
	if r.recorder != nil {
		r.recorder.Write(&r.tick)
	}
	r.endCalls()
}

func (r *GameRuntime) endCalls() {
	if variant.Dev {
		r.dev.SetRendering(false)
	}
	r.controllers.endCall()
}

func (r *GameRuntime) drawOverlays() {
	if variant.Dev {
		tools, drawer := r.env.Debug, r.controllers.drawer
		r.dev.Draw(r.env.Screen, drawer != nil && tools.Overlay() && drawer.CollisionDebugRenderingHandled())
		if variant.Telemetry && tools.Graph() {
			r.graph.Draw(r.env.Screen, r.env.Telemetry)
		}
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
