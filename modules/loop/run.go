package loop

import (
	"context"
	"errors"
	"iter"
	"time"
)

// errOver tells a run that ended itself from one whose context ended, even if the
// cause of that was another loop's ErrStopped.
var errOver = errors.New("loop: the run is over")

type ratedSource interface{ FPS() float64 }

// run is one life of a GameLoop, from its Start callback to its Stop callback.
type run struct {
	loop   *GameLoop
	own    Callbacks
	ctx    context.Context
	cancel context.CancelCauseFunc
	done   chan struct{}
	manual *ManualFrameSource // the loop's source, if it is manual
	rated  ratedSource        // the loop's source, if it knows its rate

	// Guarded by loop.mu.
	busy      bool // a goroutine is in the run, and will finish it if it is stopped
	finished  bool
	successor func()
	goroutine string // that pulls its frames, once it has begun

	// Owned by the goroutine that is in the run.
	callbacks    Callbacks // the listeners' and own
	listeners    []*Callbacks
	unreturned   int // calls into the game or the source; any left at the end has panicked
	stopwatch    stopwatch
	governor     Governor
	renderPeriod time.Duration // at the full rate
	scheduler    FrameScheduler
	settings     settings
	sourceFPS    float64
	announced    bool          // what the Pause callback last heard
	asleep       bool          // on demand, the last frame was not wanted
	idle         bool          // on demand, nothing was wanted when the last frame ended
	unshown      bool          // the render cap skipped the last frame
	stepped      time.Duration // in single steps, since the last Update
	detach       func()
}

// pull runs the whole life on the calling goroutine.
func (r *run) pull() {
	defer r.finish()
	r.noteGoroutine()
	r.unreturned++
	r.begin()
	for now := range r.frames() {
		r.frame(now)
		// A manual source is not kept waiting: it wakes nobody by itself.
		for r.asleep && r.manual == nil && !r.loop.invalid.Load() && r.ctx.Err() == nil {
			select {
			case <-r.loop.wake:
			case <-r.ctx.Done():
			}
		}
		if r.ctx.Err() != nil {
			break
		}
	}
	r.unreturned--
}

// frames returns the source's, and has a timer's timed on the timer's own clock.
func (r *run) frames() iter.Seq[time.Duration] {
	if timer, ok := r.loop.source.(*TimerFrameSource); ok {
		return timer.frames(r.ctx, func(clock clockSince) { r.stopwatch.clock, r.stopwatch.deadlines = clock, true })
	}
	return r.loop.source.Frames(r.ctx)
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
			r.unreturned++
			r.frame(now)
			r.unreturned--
		}
	})
	defer r.leave()
	r.unreturned++
	r.begin()
	r.frame(r.manual.Now())
	r.unreturned--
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
	r.loop.setCause(nil)
	r.hear()
	if r.callbacks.Start != nil {
		r.callbacks.Start()
	}
}

func (r *run) cause() error {
	switch cause := context.Cause(r.ctx); {
	case r.unreturned > 0:
		return ErrCrashed
	case cause == nil:
		return ErrSourceEnded
	case errors.Is(cause, errOver):
		return ErrStopped
	default:
		return cause
	}
}

func (r *run) finish() {
	r.loop.setCause(r.cause())
	r.loop.halved.Store(false)
	r.cancel(errOver)
	r.hear()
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
		r.hear()
		r.configure()
		if r.announced != r.settings.paused {
			r.announced = r.settings.paused
			if r.callbacks.Pause != nil {
				r.stopwatch.aside(func() { r.callbacks.Pause(r.announced) })
			}
		}
	}
	return false
}

func (r *run) configure() {
	opts := r.settings.options
	opts.TimeScale = &r.settings.scale
	if opts.ExpectedFPS == 0 {
		opts.ExpectedFPS = r.expectedFPS()
	}
	p := opts.resolve()
	if r.settings.paused {
		p.scale = 0
	}
	r.configureStopwatch()
	if !opts.Govern {
		r.governor = Governor{}
	}
	if r.renderPeriod = max(p.cap, r.stopwatch.period); r.governor.Halved() {
		p.cap = 2 * r.renderPeriod
	}
	r.loop.halved.Store(r.governor.Halved())
	r.scheduler.setPolicy(p)
}

// expectedFPS returns the source's own rate, within range, or 0 if it has none.
func (r *run) expectedFPS() float64 {
	if r.sourceFPS > 0 {
		return min(max(r.sourceFPS, minRate), maxRate)
	}
	return 0
}
