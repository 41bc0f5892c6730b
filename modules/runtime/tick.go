package runtime

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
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
	if r.throttle.smoother != nil {
		delta = r.throttle.smooth(delta)
		r.stats.TargetFrame = r.throttle.budget()
	}
	t := &r.tick
	t.Delta, t.TimerDelta, t.Accepted = delta, delta, false
	r.tickServices(t)

	t.FrameDelta, accepted = r.throttle.accept(t.Delta, t.TimerDelta)
	if !accepted || r.disposed {
		return false
	}
	if r.input != nil {
		r.input.Tick(t.FrameDelta)
		t.Inputs = r.input.Drain()
	}
	t.Accepted, t.Updated, t.Hashed, t.TargetFPS = true, false, false, r.throttle.target
	t.Updated = !r.deliverInput(t)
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
	r.tickServices(t)
	if !t.Accepted || r.disposed {
		return nil
	}
	r.frames++
	if r.input != nil {
		r.input.Drain()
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
		return false
	}
	r.ticking = true
	return true
}

// end is deferred, so that a tick which panics is recorded as far as it was
// decided, and leaves a runtime that can still be disposed.
func (r *GameRuntime) end() {
	r.ticking = false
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
	if c := r.controllers.current; c != nil {
		r.controllers.inCall = true
		c.Render(r.env.Screen)
		r.controllers.endCall()
	}
	if !r.disposed {
		r.presenter.Present()
	}
}
