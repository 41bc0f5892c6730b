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
	r.work(f, &timing, began)
	if r.proceed() && r.callbacks.FrameEnd != nil {
		r.stopwatch.aside(func() { r.callbacks.FrameEnd(timing) })
	}
	r.idle = r.settings.onDemand && !r.unshown && !r.loop.invalid.Load()
}

// work dispatches the frame, and counts its time even if a callback panics.
func (r *run) work(f *Frame, timing *Timing, began time.Duration) {
	timed := r.stopwatch.on // a callback may change that
	defer func() {
		r.stopwatch.between = 0
		if timed {
			timing.Work += r.stopwatch.clock.Now() - began
			r.countTiming(*timing)
			if f.Render && r.settings.options.Govern {
				r.govern(timing.Work)
			}
		}
	}()
	r.dispatch(f)
}

func (r *run) govern(work time.Duration) {
	if was := r.governor.Halved(); r.governor.Observe(work > r.renderPeriod) != was {
		r.configure()
	}
}

func (r *run) dispatch(f *Frame) {
	r.simulate(f)
	if f.Render && r.proceed() {
		delta := f.RenderDelta + r.stepped
		r.stepped = 0
		if r.callbacks.Update != nil {
			r.callbacks.Update(delta, f.Alpha)
		}
	}
}

// simulate makes the calls up to the last step, and counts the steps that ended
// even if a callback panics.
func (r *run) simulate(f *Frame) {
	single := r.settings.frozen()
	if single {
		f.Steps = r.takeQueued()
	}
	var cut time.Duration
	if f.Clamped {
		cut = r.scheduler.cut
	}
	steps := 0
	defer func() { r.countSteps(f, steps, cut) }()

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
	for ; steps < f.Steps && r.proceed() && (single || !r.settings.frozen()); steps++ {
		if c.FixedUpdate != nil {
			c.FixedUpdate(f.FixedDelta, steps)
		}
		r.loop.stepNumber.Add(1)
	}
	if single {
		r.stepped += time.Duration(steps) * f.FixedDelta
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
