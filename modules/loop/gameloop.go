package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
)

// ErrRunning is returned by [GameLoop.Start] and [GameLoop.Run] when the loop
// is running already.
var ErrRunning = errors.New("loop: already running")

// These are the reasons that [GameLoop.Cause] gives, besides a context's.
var (
	// ErrStopped says that [GameLoop.Stop] was called.
	ErrStopped = errors.New("loop: stopped")
	// ErrSourceEnded says that the source had no more frames.
	ErrSourceEnded = errors.New("loop: the source has no more frames")
	// ErrCrashed says that a callback or the source panicked, or ended its
	// goroutine. A step may be half done.
	ErrCrashed = errors.New("loop: a callback or the source panicked")
)

// GameLoop calls a program's [Callbacks] to run fixed steps and draw frames. Make one
// with [NewGameLoop], and start it with Run or Start.
//
// Every method may be called from any goroutine and, except for Run, from a callback.
// Methods that change the loop never block. They take effect before the next callback;
// one that is already running on another goroutine finishes first.
type GameLoop struct {
	source   FrameSource
	ownTimer *TimerFrameSource // the source, if the loop made it

	changed atomic.Bool   // settings differ from the run's copy
	invalid atomic.Bool   // a frame is wanted, even on demand
	wake    chan struct{} // nudges a sleeping run to look at invalid

	stepNumber atomic.Uint64
	halved     atomic.Bool

	mu        sync.Mutex
	listeners []*Callbacks // replaced, never changed
	cause     error
	settings  settings
	queued    int  // single steps asked for
	run       *run // the latest
	counters  Counters
}

// settings is what the controls set. It outlives a run.
type settings struct {
	options  Options // valid, with TimeScale moved to scale
	scale    float64
	paused   bool
	onDemand bool
}

// frozen reports whether simulated time stands still.
func (s *settings) frozen() bool { return s.paused || s.scale == 0 }

// NewGameLoop returns a stopped loop. A nil source means a timer at MaxFPS or,
// with no cap, at FixedFPS.
func NewGameLoop(opts Options, source FrameSource) (*GameLoop, error) {
	l := &GameLoop{source: source, wake: make(chan struct{}, 1)}
	if err := l.SetOptions(opts); err != nil {
		return nil, err
	}
	if source == nil {
		timer, err := NewTimerFrameSource(timerRate(opts))
		if err != nil {
			return nil, err
		}
		l.source, l.ownTimer = timer, timer
	}
	return l, nil
}

func timerRate(opts Options) float64 {
	if math.IsInf(opts.MaxFPS, 1) {
		opts.MaxFPS = 0
	}
	return cmp.Or(opts.MaxFPS, opts.FixedFPS, defaultFixedFPS)
}

// Start begins a run and returns at once. Callbacks come on a new goroutine,
// except from a [ManualFrameSource], whose first frame is emitted by Start
// itself.
//
// A stopped loop may be started straight away: the new run waits for the old
// one's last callback, and begins with no accumulated time.
func (l *GameLoop) Start(callbacks Callbacks) error {
	r, previous, err := l.newRun(context.Background(), callbacks)
	if err != nil {
		return err
	}
	if r.manual != nil {
		l.after(previous, r.push)
	} else {
		l.after(previous, func() { go r.pull() })
	}
	return nil
}

// Run is like Start, but calls back on the caller's goroutine and returns when
// the run is over: with the context's error if ctx ended it, and with nil after
// Stop or when the source has no more frames.
//
// From one of the loop's own callbacks it returns [ErrRunning], even after Stop,
// since it would wait for that callback. Restart from there with Start.
func (l *GameLoop) Run(ctx context.Context, callbacks Callbacks) error {
	if l.inOwnCallback() {
		return fmt.Errorf("%w: Run cannot wait for the callback that has called it; restart from there with Start", ErrRunning)
	}
	r, previous, err := l.newRun(ctx, callbacks)
	if err != nil {
		return err
	}
	if previous != nil {
		<-previous.done
	}
	r.pull()
	if errors.Is(context.Cause(r.ctx), errOver) {
		return nil
	}
	return ctx.Err()
}

func (l *GameLoop) newRun(ctx context.Context, callbacks Callbacks) (r, previous *run, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.running() {
		return nil, nil, ErrRunning
	}
	r = &run{loop: l, own: callbacks, callbacks: callbacks, done: make(chan struct{}), busy: true}
	r.ctx, r.cancel = context.WithCancelCause(ctx)
	r.manual, _ = l.source.(*ManualFrameSource)
	r.rated, _ = l.source.(ratedSource)
	previous, l.run = l.run, r
	return r, previous, nil
}

// after calls next when previous has finished, which may be now.
func (l *GameLoop) after(previous *run, next func()) {
	l.mu.Lock()
	wait := previous != nil && !previous.finished
	if wait {
		previous.successor = next
	}
	l.mu.Unlock()
	if !wait {
		next()
	}
}

// Stop ends the run, even between two steps of a frame. After it, only the Stop callback
// is called, and [GameLoop.Done] tells when that has returned. If the loop has a
// [ManualFrameSource] and is between frames, Stop calls the callback itself.
func (l *GameLoop) Stop() {
	l.mu.Lock()
	r := l.run
	if r == nil {
		l.mu.Unlock()
		return
	}
	r.cancel(errOver)
	unattended := !r.busy
	r.busy = true
	l.mu.Unlock()
	if unattended {
		r.finish()
	}
}

// Done returns a channel that closes after the last callback of the latest
// run. Before the first run it is closed.
func (l *GameLoop) Done() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.run == nil {
		done := make(chan struct{})
		close(done)
		return done
	}
	return l.run.done
}

// Running reports whether the loop has been started and not since stopped.
func (l *GameLoop) Running() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.running()
}

func (l *GameLoop) running() bool { return l.run != nil && l.run.ctx.Err() == nil }

// Cause returns why the last run ended: [ErrStopped], [ErrSourceEnded], [ErrCrashed], or
// the cause of the end of Run's context. It is nil while the loop runs, and is set
// before the Stop callback is called.
//
// The loop does not recover panics. If the caller of [ManualFrameSource.Run] recovers
// one, the run goes on, and its cause will be ErrCrashed.
func (l *GameLoop) Cause() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.cause
}

func (l *GameLoop) setCause(cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cause = cause
}
