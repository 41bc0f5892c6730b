//go:build hosanna_telemetry

package telemetry

import (
	"cmp"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// Attach returns a recorder of every frame that l runs from now on. The Frame and
// FixedUpdate callbacks are the phase "update", the Update callback is "render",
// those between frames are "host", and the budget is the source's period. Use the
// recorder from the loop's callbacks, or while the loop is not running.
//
// Without the hosanna_telemetry tag it attaches nothing, and returns a nil
// recorder, which is safe to use.
//
//hosanna:release return nil, opts.check(l)
func Attach(l *loop.GameLoop, opts Options) (*Recorder, error) {
	if err := opts.check(l); err != nil {
		return nil, err
	}
	r := newRecorder(opts.Clock, limitsWithin(opts.Memory), new(Stats))
	r.ofLoop = true
	d := &loopDriver{driver: driver{recorder: r}}
	l.Listen(loop.Callbacks{Frame: d.begin, Update: d.render, FrameEnd: d.end, Stop: d.stop})
	return r, nil
}

// loopDriver turns a loop's events into a recorder's phases.
type loopDriver struct {
	driver
	open, rendered bool
	frame          loop.Frame
}

func (d *loopDriver) begin(frame loop.Frame) {
	d.cutShort()
	d.recorder.memory.resume()
	d.open, d.rendered, d.frame = true, false, frame
	now := d.recorder.switchTo(phaseUpdate)
	d.marks[phaseServices], d.marks[phaseUpdate] = now, now
}

func (d *loopDriver) render(time.Duration, float64) {
	if d.open {
		d.rendered = true
		d.BeginRender()
	}
}

func (d *loopDriver) end(timing loop.Timing) {
	if !d.open {
		return
	}
	d.open = false
	now := d.recorder.switchTo(phaseHost)
	if d.marks[phasePresent] = now; !d.rendered {
		d.marks[phaseRender] = now
	}
	// A first frame, or one that ends a sleep, has no delta and came on time.
	d.budget, d.delta = timing.Period, min(cmp.Or(timing.Delta, timing.Period), maxDelta)
	d.between = timing.Between
	s := d.recorder.frames.out
	s.TargetFrame, s.TargetFPS = timing.Period, 1/timing.Period.Seconds()
	d.record(now)
}

func (d *loopDriver) stop() {
	d.cutShort()
	d.recorder.memory.suspend()
}

// cutShort records a frame that a stop or a panic has left open.
func (d *loopDriver) cutShort() {
	d.end(loop.Timing{Period: cmp.Or(d.budget, d.frame.FixedDelta), Delta: d.frame.RawDelta})
}

// hasPhase reports whether a recorder's frames have the phase.
func hasPhase(ofLoop bool, phase nodeID) bool {
	return !ofLoop || phase != phaseServices && phase != phasePresent
}
