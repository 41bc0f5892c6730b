package loop

import (
	"cmp"
	"math"
	"time"
)

// Counters are a loop's totals over all its runs.
type Counters struct {
	// Simulated is the total length of the steps that ran.
	Simulated time.Duration
	// Clamped is the real time that was cut from frames longer than MaxFrameDelta.
	Clamped time.Duration
	// Dropped is the simulated time that was given up, either because a frame reached
	// MaxStepsPerFrame or because the loop stopped, paused or crashed within a frame.
	Dropped time.Duration
	// Frames counts the source's frames, rendered or not. Those that pass while an
	// on-demand loop sleeps are left out.
	Frames uint64
	// Steps counts the fixed steps that ran.
	Steps uint64
	// Panics counts the frames that had more steps due than MaxStepsPerFrame.
	Panics uint64

	// Overruns counts the frames whose callbacks took longer than the source's period.
	Overruns uint64
	// Work and MaxWork are the sum and the maximum of each frame's [Timing.Work].
	Work, MaxWork time.Duration
	// Late and MaxLate are the sum and the maximum of each frame's [Timing.Late].
	Late, MaxLate time.Duration
}

// Timing reports how late one frame began and how long it took, in real time.
//
// With a [ManualFrameSource], Work and Late are zero unless [Options.ExpectedFPS] or
// [Options.Govern] is set, so that a test gets the same counters in every run.
type Timing struct {
	// Period is the time that the frame was allowed: one second divided by the source's
	// FPS or, if it has none, by [Options.ExpectedFPS]. With neither, MaxFPS is used, or
	// else FixedFPS.
	Period time.Duration
	// Delta is the time since the previous frame began, or zero for a first frame
	// and after a sleep. Unlike [Frame.RawDelta], it shows a timer's lateness.
	Delta time.Duration
	// Late is how long after its deadline the frame began, including any deadlines that
	// were skipped. It is zero if the source's rate is unknown.
	Late time.Duration
	// Work is the time that the callbacks from Frame to Update took, plus Between.
	Work time.Duration
	// Between is the time spent in callbacks between the previous frame and this one,
	// that is, in the previous FrameEnd and in any Pause.
	Between time.Duration
}

// Overran reports whether the frame's work took longer than its period.
func (t Timing) Overran() bool { return t.Work > t.Period }

// Counters returns the totals. A frame's steps are added before its Update, and
// its timing after.
func (l *GameLoop) Counters() Counters {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.counters
}

// StepNumber returns the number of steps that have ended, over all runs. During
// FixedUpdate that is the step's own number, counted from 0.
func (l *GameLoop) StepNumber() uint64 { return l.stepNumber.Load() }

// Halved reports whether the governor has halved the render rate; see [Options.Govern].
func (l *GameLoop) Halved() bool { return l.halved.Load() }

// stopwatch times a run's frames.
type stopwatch struct {
	clock     clockSince
	deadlines bool // the source's stamps are deadlines on clock
	on        bool
	period    time.Duration
	rateKnown bool
	lag       time.Duration // from the latest frame's deadline to its start
	between   time.Duration // in callbacks, since the latest frame's work
}

func (r *run) configureStopwatch() {
	w, opts := &r.stopwatch, &r.settings.options
	rate := cmp.Or(r.expectedFPS(), opts.ExpectedFPS)
	w.period, w.rateKnown = intervalOf(cmp.Or(rate, timerRate(*opts))), rate != 0
	if w.on = r.manual == nil || w.rateKnown || opts.Govern; w.on && w.clock.clock == nil {
		w.clock.clock = NewMonotonicClock()
	}
}

// start returns the timing of a frame with the given stamp, but for the work
// that is to come, and the time to measure that from.
func (w *stopwatch) start(stamp, rawDelta time.Duration) (t Timing, began time.Duration) {
	t = Timing{Period: w.period, Delta: rawDelta}
	if !w.on {
		return t, 0
	}
	t.Work, t.Between = w.between, w.between
	began, previous := w.clock.Now(), w.lag
	if w.deadlines {
		w.lag = between(stamp, began)
	}
	if rawDelta > 0 {
		t.Delta += w.lag - previous
		if w.rateKnown {
			t.Late = between(w.period, rawDelta+w.lag)
		}
	}
	return t, began
}

// aside times a callback that may come outside a frame's work.
func (w *stopwatch) aside(callback func()) {
	if !w.on {
		callback()
		return
	}
	began := w.clock.Now()
	callback()
	w.between += w.clock.Now() - began
}

func (r *run) countSteps(f *Frame, steps int, cut time.Duration) {
	r.loop.mu.Lock()
	defer r.loop.mu.Unlock()
	c := &r.loop.counters
	c.Frames++
	c.Steps += uint64(steps)
	if f.Panicked {
		c.Panics++
	}
	addUpToMax(&c.Simulated, time.Duration(steps)*f.FixedDelta)
	addUpToMax(&c.Dropped, f.Dropped+time.Duration(f.Steps-steps)*f.FixedDelta)
	addUpToMax(&c.Clamped, cut)
}

func (r *run) countTiming(t Timing) {
	r.loop.mu.Lock()
	defer r.loop.mu.Unlock()
	c := &r.loop.counters
	if t.Overran() {
		c.Overruns++
	}
	addUpToMax(&c.Work, t.Work)
	addUpToMax(&c.Late, t.Late)
	c.MaxWork, c.MaxLate = max(c.MaxWork, t.Work), max(c.MaxLate, t.Late)
}

func addUpToMax(total *time.Duration, d time.Duration) { *total += min(d, math.MaxInt64-*total) }
