package loop

import "time"

// frame runs the source's frame with the stamp now.
func (r *run) frame(now time.Duration) {
	if !r.proceed() {
		return
	}
	if r.rated != nil {
		if fps := r.rated.FPS(); fps != r.sourceFPS {
			r.sourceFPS = fps
			r.configure()
		}
	}
	wanted := r.loop.invalid.Load() && r.loop.invalid.Swap(false)
	// A control that came just now is among the reasons for this frame, so the
	// frame has to see it.
	if wanted && !r.proceed() {
		return
	}
	if r.settings.onDemand && !wanted && !r.unshown {
		r.asleep = true
		return
	}
	// A source may emit nothing while the loop is idle, as a hidden tab does. That
	// was a sleep too.
	r.asleep = r.asleep || r.idle && r.scheduler.overruns(now)
	if r.asleep {
		r.scheduler.last = now
	}
	f := r.scheduler.Advance(now)
	f.Render = f.Render || r.asleep
	r.asleep, r.unshown = false, !f.Render
	timing, began := r.stopwatch.start(now, f.RawDelta)
	timed := r.stopwatch.on // a callback may change that
	r.dispatch(f)
	if timed {
		timing.Work = r.stopwatch.clock.Now() - began
		r.countTiming(timing)
		if f.Render && r.settings.options.Govern {
			r.govern(timing.Work)
		}
	}
	if r.proceed() && r.callbacks.FrameEnd != nil {
		r.callbacks.FrameEnd(timing)
	}
	r.idle = r.settings.onDemand && !r.unshown && !r.loop.invalid.Load()
}

func (r *run) govern(work time.Duration) {
	if was := r.governor.Halved(); r.governor.Observe(work > r.renderPeriod) != was {
		r.configure()
	}
}

func (r *run) dispatch(f *Frame) {
	single := r.settings.frozen()
	if single {
		f.Steps = r.takeQueued()
	}
	var cut time.Duration
	if f.Clamped {
		cut = r.scheduler.cut
	}

	c := &r.callbacks
	if r.proceed() && c.Frame != nil {
		c.Frame(*f)
	}
	if f.Clamped && r.proceed() && c.Clamp != nil {
		c.Clamp(cut)
	}
	if f.Panicked && r.proceed() && c.Panic != nil {
		c.Panic(f.Dropped)
	}
	steps := 0
	for ; steps < f.Steps && r.proceed() && (single || !r.settings.frozen()); steps++ {
		if c.FixedUpdate != nil {
			c.FixedUpdate(f.FixedDelta, steps)
		}
		r.loop.stepNumber.Add(1)
	}
	r.countSteps(f, steps, cut)
	if single {
		r.stepped += time.Duration(steps) * f.FixedDelta
	}
	if f.Render && r.proceed() {
		delta := f.RenderDelta + r.stepped
		r.stepped = 0
		if c.Update != nil {
			c.Update(delta, f.Alpha)
		}
	}
}

// takeQueued returns the single steps for this frame, and asks for another
// frame if they do not all fit.
func (r *run) takeQueued() int {
	l := r.loop
	l.mu.Lock()
	defer l.mu.Unlock()
	steps := min(l.queued, r.scheduler.maxSteps)
	l.queued -= steps
	if l.queued > 0 {
		l.invalid.Store(true)
	}
	return steps
}
