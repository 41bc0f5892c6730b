package loop

import (
	"math"
	"time"
)

// Frame says what to do for one frame: run Steps updates of FixedDelta each,
// and then, if Render is set, draw at Alpha.
type Frame struct {
	// Steps is the number of fixed steps to run now.
	Steps int
	// FixedDelta is the length of one step.
	FixedDelta time.Duration
	// Alpha is how far time has gone into the next step, in [0, 1).
	Alpha float64
	// RawDelta is the real time since the previous frame. It is zero for the first
	// frame, and when the clock has gone back.
	RawDelta time.Duration
	// FrameDelta is RawDelta after smoothing, clamping and scaling.
	FrameDelta time.Duration
	// RenderDelta is the sum of FrameDelta since the last rendered frame.
	RenderDelta time.Duration
	// Dropped is the simulated time that was given up because Panicked is set.
	Dropped time.Duration
	// Render is false when the render cap skips this frame.
	Render bool
	// Clamped reports that the delta was cut down to MaxFrameDelta.
	Clamped bool
	// Panicked reports that more than MaxStepsPerFrame steps were due. That many run,
	// the rest of the time is dropped, and Alpha is 0.
	Panicked bool
}

// FrameScheduler works out the fixed steps of each frame, for a program that has a frame
// loop of its own. It reads no clock and has no callbacks.
//
// Time is counted in integers, so none is lost to rounding: the sum of every FrameDelta,
// plus the half step of [Options.HalfStep], equals the time stepped, accumulated and
// dropped.
type FrameScheduler struct {
	policy
	last        time.Duration
	accumulated time.Duration
	unrendered  time.Duration
	cut         time.Duration // by the latest clamp
	plainBelow  time.Duration // shorter deltas need no option and reach no limit
	started     bool
	pacer       Pacer
	smoother    Smoother
}

// NewFrameScheduler returns a scheduler, or an error that names each option
// that is out of range.
func NewFrameScheduler(opts Options) (*FrameScheduler, error) {
	s := new(FrameScheduler)
	if err := s.SetOptions(opts); err != nil {
		return nil, err
	}
	return s, nil
}

// SetOptions replaces all the options from the next frame on. Accumulated time
// is kept.
func (s *FrameScheduler) SetOptions(opts Options) error {
	if err := opts.validate(); err != nil {
		return err
	}
	s.setPolicy(opts.resolve())
	return nil
}

func (s *FrameScheduler) setPolicy(p policy) {
	if p.smooth != s.smooth {
		s.smoother.Reset()
	}
	s.policy, s.plainBelow = p, 0
	s.pacer.setInterval(p.cap)
}

// Reset forgets all time and keeps the options: the next frame is a first frame.
func (s *FrameScheduler) Reset() {
	p := s.policy
	*s = FrameScheduler{}
	s.setPolicy(p)
}

// Accumulated returns the simulated time that waits for the next step.
func (s *FrameScheduler) Accumulated() time.Duration { return s.accumulated }

// Advance returns what to do in the frame at time now, which may be read from any
// monotonic clock. The first frame has a zero delta and is rendered. If the time goes
// back, the delta is zero and later frames count from the new time.
//
// Each call returns a new Frame. It stays on the caller's stack unless the pointer
// escapes, so to keep a frame without allocating, store a copy (*f).
func (s *FrameScheduler) Advance(now time.Duration) *Frame {
	var f Frame // must inline, to stay off the heap
	s.advanceTo(now, &f)
	return &f
}

// AdvanceBy is like Advance for a frame that comes delta after the previous one.
// Here the first frame's delta counts; a negative one is zero. Drive a scheduler
// with one of the two methods only.
func (s *FrameScheduler) AdvanceBy(delta time.Duration) *Frame {
	var f Frame
	s.advanceBy(delta, &f)
	return &f
}

func (s *FrameScheduler) advanceTo(now time.Duration, f *Frame) {
	delta := between(s.last, now)
	s.last = now
	if delta < s.plainBelow {
		// What advanceBy comes to when no option or limit applies.
		total := s.accumulated + delta
		f.Steps, s.accumulated = int(total/s.fixed), total%s.fixed
		f.FixedDelta, f.Alpha = s.fixed, float64(s.accumulated)/float64(s.fixed)
		f.RawDelta, f.FrameDelta, f.RenderDelta, f.Render = delta, delta, delta, true
		return
	}
	if !s.started {
		delta = 0
	}
	s.advanceBy(delta, f)
}

// advanceBy fills in f, which is zero.
func (s *FrameScheduler) advanceBy(delta time.Duration, f *Frame) {
	delta = max(delta, 0)
	f.FixedDelta, f.RawDelta = s.fixed, delta
	if s.smooth {
		delta = s.smoother.Smooth(delta)
	}
	f.Render = s.pacer.Due(delta)
	if !s.started {
		s.started, f.Render = true, true
		if s.halfStep {
			s.accumulated = s.fixed / 2
		}
	}
	if delta > s.maxDelta {
		s.cut, delta, f.Clamped = delta-s.maxDelta, s.maxDelta, true
	}
	if s.scale != 1 {
		delta = time.Duration(math.Round(float64(delta) * s.scale))
	}
	f.FrameDelta, f.RenderDelta = delta, s.unrendered+delta
	s.unrendered = f.RenderDelta
	if f.Render {
		s.unrendered = 0
	}

	total := s.accumulated + delta
	steps, rest := total/s.fixed, total%s.fixed
	switch limit := time.Duration(s.maxSteps); {
	case s.scale == 0:
		// A shorter step, set while paused, can leave whole steps waiting.
	case steps > limit:
		f.Steps, f.Panicked, f.Dropped = s.maxSteps, true, total-limit*s.fixed
		s.accumulated, rest = 0, 0
	default:
		f.Steps, s.accumulated = int(steps), rest
	}
	f.Alpha = float64(rest) / float64(s.fixed)

	if s.scale == 1 && s.cap == 0 && !s.smooth {
		s.plainBelow = min(s.maxDelta, time.Duration(s.maxSteps)*s.fixed)
	}
}

// overruns reports whether a frame at now brings more time than the limits allow.
func (s *FrameScheduler) overruns(now time.Duration) bool {
	delta := between(s.last, now)
	return delta > s.maxDelta || float64(delta)*s.scale > float64(time.Duration(s.maxSteps)*s.fixed)
}

// between is the time from one instant to another, held to [0, MaxInt64].
func between(from, to time.Duration) time.Duration {
	if to <= from {
		return 0
	}
	return time.Duration(min(uint64(to)-uint64(from), math.MaxInt64))
}
