package loop

import (
	"context"
	"errors"
	"math"
	"time"
)

// errStopped tells a run that was stopped from one whose context ended.
var errStopped = errors.New("loop: stopped")

type ratedSource interface{ FPS() float64 }

// run is one life of a GameLoop, from its Start callback to its Stop callback.
type run struct {
	loop      *GameLoop
	callbacks Callbacks
	ctx       context.Context
	cancel    context.CancelCauseFunc
	done      chan struct{}
	manual    *ManualFrameSource // the loop's source, if it is manual
	rated     ratedSource        // the loop's source, if it knows its rate

	// Guarded by loop.mu.
	busy      bool // a goroutine is in the run, and will finish it if it is stopped
	finished  bool
	successor func()

	// Owned by the goroutine that is in the run.
	scheduler FrameScheduler
	settings  settings
	sourceFPS float64
	announced bool          // what the Pause callback last heard
	asleep    bool          // on demand, the last frame was not wanted
	idle      bool          // on demand, nothing was wanted when the last frame ended
	unshown   bool          // the render cap skipped the last frame
	stepped   time.Duration // in single steps, since the last Update
	detach    func()
}

// pull runs the whole life on the calling goroutine.
func (r *run) pull() {
	defer r.finish()
	r.begin()
	for now := range r.loop.source.Frames(r.ctx) {
		r.frame(now)
		// A manual source is not kept waiting: it wakes nobody by itself.
		for r.asleep && r.manual == nil && !r.loop.invalid.Load() && r.ctx.Err() == nil {
			select {
			case <-r.loop.wake:
			case <-r.ctx.Done():
			}
		}
		if r.ctx.Err() != nil {
			return
		}
	}
}

// push runs the first frame, and leaves the rest to whichever goroutine drives
// the manual source.
func (r *run) push() {
	r.detach = r.manual.attach(func(now time.Duration) {
		r.loop.mu.Lock()
		busy := r.busy
		r.busy = true
		r.loop.mu.Unlock()
		if !busy {
			defer r.leave()
			r.frame(now)
		}
	})
	defer r.leave()
	r.begin()
	r.frame(r.manual.Now())
}

// leave ends a pushed frame, and the run with it if that was stopped meanwhile.
func (r *run) leave() {
	r.loop.mu.Lock()
	stopped := r.ctx.Err() != nil
	r.busy = stopped
	r.loop.mu.Unlock()
	if stopped {
		r.finish()
	}
}

func (r *run) begin() {
	r.loop.changed.Store(true)
	r.loop.invalid.Store(true)
	if r.callbacks.Start != nil {
		r.callbacks.Start()
	}
}

func (r *run) finish() {
	r.cancel(errStopped)
	if r.detach != nil {
		r.detach()
	}
	defer func() {
		r.loop.mu.Lock()
		r.finished = true
		next := r.successor
		r.loop.mu.Unlock()
		close(r.done)
		if next != nil {
			next()
		}
	}()
	if r.callbacks.Stop != nil {
		r.callbacks.Stop()
	}
}

// proceed takes in what the controls have done, and reports whether the run
// goes on. It comes before every callback.
func (r *run) proceed() bool {
	for r.ctx.Err() == nil {
		if !r.loop.changed.Load() {
			return true
		}
		r.loop.mu.Lock()
		r.loop.changed.Store(false)
		r.settings = r.loop.settings
		r.loop.mu.Unlock()
		r.configure()
		if r.announced != r.settings.paused {
			r.announced = r.settings.paused
			if r.callbacks.Pause != nil {
				r.callbacks.Pause(r.announced)
			}
		}
	}
	return false
}

func (r *run) configure() {
	opts := r.settings.options
	opts.TimeScale = &r.settings.scale
	if opts.ExpectedFPS == 0 && r.sourceFPS > 0 {
		opts.ExpectedFPS = min(max(r.sourceFPS, minRate), maxRate)
	}
	p := opts.resolve()
	if r.settings.paused {
		p.scale = 0
	}
	r.scheduler.setPolicy(p)
}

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
	r.dispatch(f)
	r.idle = r.settings.onDemand && !r.unshown && !r.loop.invalid.Load()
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
	if c.Frame != nil && r.proceed() {
		c.Frame(*f)
	}
	if f.Clamped && c.Clamp != nil && r.proceed() {
		c.Clamp(cut)
	}
	if f.Panicked && c.Panic != nil && r.proceed() {
		c.Panic(f.Dropped)
	}
	steps := 0
	for ; steps < f.Steps && r.proceed() && (single || !r.settings.frozen()); steps++ {
		if c.FixedUpdate != nil {
			c.FixedUpdate(f.FixedDelta, steps)
		}
	}
	r.count(f, steps, cut)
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

func (r *run) count(f *Frame, steps int, cut time.Duration) {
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

func addUpToMax(total *time.Duration, d time.Duration) { *total += min(d, math.MaxInt64-*total) }
