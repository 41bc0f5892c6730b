package loop

import (
	"slices"
	"time"
)

// Callbacks are the functions that a [GameLoop] calls. Any of them may be nil. They
// never run at the same time, and within a frame they are called in the order of the
// fields.
type Callbacks struct {
	// Start is the first callback of a run.
	Start func()
	// Pause reports that the loop has paused or resumed. It is called before any further
	// callback, even in the middle of a frame.
	Pause func(paused bool)
	// Frame is called at the start of every frame, whether or not the frame will be
	// rendered. Poll input here.
	Frame func(frame Frame)
	// Clamp reports the real time cut from a frame longer than MaxFrameDelta.
	Clamp func(cut time.Duration)
	// Panic reports the simulated time given up by a frame that needed more
	// than MaxStepsPerFrame steps. It has nothing to do with Go's panic.
	Panic func(dropped time.Duration)
	// FixedUpdate advances the simulation by one step. stepIndex counts from 0 in each
	// frame; for a number that keeps rising, use [GameLoop.StepNumber].
	FixedUpdate func(delta time.Duration, stepIndex int)
	// Update draws a frame. delta is the scaled time since it was last called. alpha, in
	// [0, 1), is how far to interpolate from the previous step to the latest.
	Update func(delta time.Duration, alpha float64)
	// FrameEnd reports how late the frame began and how long it took. Its own time
	// counts towards the next frame.
	FrameEnd func(timing Timing)
	// Stop is the last callback of a run, even of one in which another has
	// panicked. [GameLoop.Cause] tells it why the run ended.
	Stop func()
}

// Listen adds a set of callbacks to this run and all later ones, until remove is called.
// Each event goes to the listeners in the order in which they were added, and then to
// the callbacks that were given to Start or Run. Adding or removing a listener takes
// effect from the next event.
func (l *GameLoop) Listen(listener Callbacks) (remove func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.setListeners(append(slices.Clone(l.listeners), &listener))
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.setListeners(slices.DeleteFunc(slices.Clone(l.listeners), func(c *Callbacks) bool { return c == &listener }))
	}
}

func (l *GameLoop) setListeners(listeners []*Callbacks) {
	l.listeners = listeners
	l.changed.Store(true)
}

// hear brings the run's callbacks up to date with the loop's listeners.
func (r *run) hear() {
	r.loop.mu.Lock()
	listeners := r.loop.listeners
	r.loop.mu.Unlock()
	if slices.Equal(listeners, r.listeners) {
		return
	}
	r.listeners, r.callbacks = listeners, r.own
	for _, first := range slices.Backward(listeners) {
		then := r.callbacks
		r.callbacks = Callbacks{
			Start: chain(first.Start, then.Start), Stop: chainSurely(first.Stop, then.Stop),
			Pause: chain1(first.Pause, then.Pause), Frame: chain1(first.Frame, then.Frame),
			Clamp: chain1(first.Clamp, then.Clamp), Panic: chain1(first.Panic, then.Panic),
			FixedUpdate: chain2(first.FixedUpdate, then.FixedUpdate), Update: chain2(first.Update, then.Update),
			FrameEnd: chain1(first.FrameEnd, then.FrameEnd),
		}
	}
}

// chain returns a function that calls those of f and g that are not nil.
func chain(f, g func()) func() {
	switch {
	case f == nil:
		return g
	case g == nil:
		return f
	}
	return func() { f(); g() }
}

// chainSurely is like chain, but calls g even if f panics.
func chainSurely(f, g func()) func() {
	if f == nil || g == nil {
		return chain(f, g)
	}
	return func() { defer g(); f() }
}

func chain1[A any](f, g func(A)) func(A) {
	switch {
	case f == nil:
		return g
	case g == nil:
		return f
	}
	return func(a A) { f(a); g(a) }
}

func chain2[A, B any](f, g func(A, B)) func(A, B) {
	switch {
	case f == nil:
		return g
	case g == nil:
		return f
	}
	return func(a A, b B) { f(a, b); g(a, b) }
}
