package loop

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// ErrRunning is returned by [GameLoop.Start] and [GameLoop.Run] when the loop
// is running already.
var ErrRunning = errors.New("loop: already running")

// Callbacks are a loop's work and its notifications. Any may be nil. They never
// overlap, and within a frame they come in the order of the fields.
type Callbacks struct {
	// Start is the first callback of a run.
	Start func()
	// Pause reports that the loop has paused or resumed. It comes before the
	// next other callback, wherever in a frame that is.
	Pause func(paused bool)
	// Frame sees every frame of the source, rendered or not: the place to poll
	// input.
	Frame func(frame Frame)
	// Clamp reports the real time cut from a frame longer than MaxFrameDelta.
	Clamp func(cut time.Duration)
	// Panic reports the simulated time given up by a frame that needed more
	// than MaxStepsPerFrame steps. It has nothing to do with Go's panic.
	Panic func(dropped time.Duration)
	// FixedUpdate advances the simulation. stepIndex counts from 0 in each frame.
	FixedUpdate func(delta time.Duration, stepIndex int)
	// Update draws. It gets the scaled time since it last ran, and how far time
	// has gone into the next step, in [0, 1).
	Update func(delta time.Duration, alpha float64)
	// Stop is the last callback of a run.
	Stop func()
}

// Counters are a loop's totals over all its runs.
type Counters struct {
	Simulated time.Duration // in the steps that ran
	Clamped   time.Duration // real time cut from long frames
	Dropped   time.Duration // in steps lost to a panic, or to a stop or pause in mid-frame
	Frames    uint64        // from the source, rendered or not, except while asleep
	Steps     uint64
	Panics    uint64
}

// GameLoop calls a game back with fixed steps and frames to draw.
//
// Every method is safe from any goroutine and, except Run, from a callback.
// The controls never block. They take effect before the next callback, though
// one that is already under way on another goroutine runs to its end.
type GameLoop struct {
	source   FrameSource
	ownTimer *TimerFrameSource // the source, if the loop made it

	changed atomic.Bool   // settings differ from the run's copy
	invalid atomic.Bool   // a frame is wanted, even on demand
	wake    chan struct{} // nudges a sleeping run to look at invalid

	mu       sync.Mutex
	settings settings
	queued   int  // single steps asked for
	run      *run // the latest
	counters Counters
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

func timerRate(opts Options) float64 { return cmp.Or(opts.MaxFPS, opts.FixedFPS, defaultFixedFPS) }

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
func (l *GameLoop) Run(ctx context.Context, callbacks Callbacks) error {
	r, previous, err := l.newRun(ctx, callbacks)
	if err != nil {
		return err
	}
	if previous != nil {
		<-previous.done
	}
	r.pull()
	if errors.Is(context.Cause(r.ctx), errStopped) {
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
	r = &run{loop: l, callbacks: callbacks, done: make(chan struct{}), busy: true}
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

// Stop ends the run, even between two steps of a frame. Only the Stop callback
// follows; Done says when it has returned. Between the frames of a manual
// source, Stop makes that call itself.
func (l *GameLoop) Stop() {
	l.mu.Lock()
	r := l.run
	if r == nil {
		l.mu.Unlock()
		return
	}
	r.cancel(errStopped)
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

// Counters returns the totals. A frame is added after its steps, before Update.
func (l *GameLoop) Counters() Counters {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.counters
}
