package runtime

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// Tick advances the game by delta, the time since the host's last tick, and reports
// whether the tick became a frame. A negative delta counts as zero. It does these things
// in order:
//
//  1. The system, timer and audio services tick.
//  2. If the target FPS calls for skipping this tick, Tick returns false.
//  3. The input manager ticks and is drained, and Env.Input is brought up to date.
//  4. The dev shortcuts and then the host's [InputHandler] see the input.
//  5. The controller updates, unless one of those two handled the frame.
//  6. The controller that is now installed renders.
//  7. A dev build draws its overlay, and the screen is presented.
//  8. A telemetry build updates the stats.
//
// Tick does nothing when it is called from inside a tick or after Dispose.
func (r *GameRuntime) Tick(delta time.Duration) (accepted bool) { return r.run(max(delta, 0), nil) }

// Replay runs a recorded tick in place of Tick. The deltas, the input and the choice of
// whether to skip the tick all come from the recording. Live input is dropped, and the
// input handler is called but its result is ignored. If the game's hash then differs
// from the recorded one, Replay finishes the frame and returns a
// *[replay.MismatchError].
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

// run is one tick, live if recorded is nil. Its phases note each decision in r.tick.
func (r *GameRuntime) run(delta time.Duration, recorded *replay.Tick) (accepted bool) {
	if r.ticking || r.disposed {
		if variant.Dev && r.ticking {
			r.env.Debug.Misuse("Tick was called from inside a tick, and did nothing")
		}
		return false
	}
	r.ticking = true
	defer r.end()

	r.tickServices(delta, recorded)
	if !r.accept(recorded) {
		return false
	}
	r.takeInput(recorded)
	r.update(recorded)
	if !r.unseen {
		r.show()
	}
	return true
}

func (r *GameRuntime) tickServices(delta time.Duration, recorded *replay.Tick) {
	if variant.Telemetry && !r.unseen {
		r.probe.BeginTick(delta)
	}
	t := &r.tick
	t.Delta, t.TimerDelta, t.Accepted, t.Store = delta, delta, false, t.Store[:0]
	r.saves.beginTick(recorded)
	r.adjustDeltas(recorded)
	if r.system != nil {
		r.system.Tick(t.Delta)
	}
	r.timers.Tick(t.TimerDelta)
	r.audio.Tick(t.Delta)
}

// accept decides whether the tick is a frame.
func (r *GameRuntime) accept(recorded *replay.Tick) (accepted bool) {
	t := &r.tick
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
	return true
}

// takeInput delivers the frame's input, and decides whether the controller is to update.
func (r *GameRuntime) takeInput(recorded *replay.Tick) {
	if variant.Telemetry && !r.unseen {
		r.probe.BeginUpdate()
	}
	inputs, handled := r.readInput(recorded)
	for i := range inputs {
		if r.held.Apply(inputs[i]); inputs[i].Kind == input.KindFullscreen {
			r.env.Window.fullscreen = !inputs[i].Release
		}
	}
	if r.held.View() != r.env.Window.view {
		r.followView()
	}
	t := &r.tick
	t.Accepted, t.Inputs, t.Updated, t.Hashed = true, inputs, false, false
	t.OldHash = recorded != nil && recorded.OldHash
	if r.handler != nil && r.handler(t.FrameDelta, inputs) {
		handled = true
	}
	if recorded != nil {
		handled = !recorded.Updated
		r.setTarget(recorded.TargetFPS)
	}
	t.Updated, t.TargetFPS = !handled, r.throttle.target
}

// readInput returns the frame's events, and whether a dev shortcut has handled them.
func (r *GameRuntime) readInput(recorded *replay.Tick) (inputs []input.Event, handled bool) {
	if r.input != nil && (recorded == nil || !r.unseen) {
		r.input.Tick(r.tick.FrameDelta)
		inputs = r.input.Drain()
	}
	if recorded != nil {
		if variant.Dev && !r.unseen {
			r.dev.ReplayShortcuts(inputs)
		}
		return recorded.Inputs, false
	}
	if variant.Dev {
		inputs, handled = r.dev.Shortcuts(inputs)
	}
	if r.live != nil {
		inputs = r.takeOver(inputs)
	}
	return inputs, handled
}

func (r *GameRuntime) update(recorded *replay.Tick) {
	t := &r.tick
	if c := r.controllers.current; c != nil && t.Updated {
		r.controllers.inCall = true
		c.Update(t.FrameDelta, t.Inputs)
		r.controllers.endCall()
	}
	if r.hashing || recorded != nil && recorded.Hashed {
		t.Hash, t.Hashed = r.controllers.stateHash(t.OldHash)
	}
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
	r.ticking = false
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

// stepLength returns the game time of a dev build's single step. Following the
// display, it is the default rate's frame, so that each step moves a level on.
func (r *GameRuntime) stepLength() time.Duration {
	if r.throttle.target == 0 {
		return time.Second / defaultFPS
	}
	return r.stats.TargetFrame
}
