package loop

import (
	"context"
	"iter"
	"sync"
	"time"
)

// FrameSource decides when frames happen.
//
// A source that knows its rate also has a method FPS() float64, from which a
// [GameLoop] fills in [Options.ExpectedFPS].
type FrameSource interface {
	// Frames yields the time of each frame, on any monotonic clock, and waits in
	// between. The sequence ends soon after ctx does. A source must not queue up frames
	// while its consumer is busy or asleep.
	Frames(ctx context.Context) iter.Seq[time.Duration]
}

// ManualFrameSource emits frames when its Run method is called. It is for tests, and for
// hosts that have a frame callback of their own. It drives one loop at a time, and is
// also a [Clock] that gives the time of its latest frame.
//
// If the loop was begun with [GameLoop.Start], its callbacks run on the goroutine that
// emits the frame. With [GameLoop.Run] they run on that method's goroutine, while the
// emitter waits.
type ManualFrameSource struct {
	clock ManualClock

	mu       sync.Mutex
	consumer *consumer
}

// consumer receives a manual source's frames. It is a pointer so that it can be
// told from its successor.
type consumer struct {
	frame func(now time.Duration)
}

// NewManualFrameSource returns a source that stands at time zero.
func NewManualFrameSource() *ManualFrameSource { return new(ManualFrameSource) }

// Now returns the sum of all the deltas emitted.
func (m *ManualFrameSource) Now() time.Duration { return m.clock.Now() }

// Run emits one frame for each delta, and returns once their callbacks have returned. If
// no loop is running, it only advances the time. Do not call it from a callback.
func (m *ManualFrameSource) Run(deltas ...time.Duration) {
	for _, delta := range deltas {
		m.clock.Advance(delta)
		m.mu.Lock()
		c := m.consumer
		m.mu.Unlock()
		if c != nil {
			c.frame(m.Now())
		}
	}
}

// Frames yields a first frame at once, and then those that Run emits.
func (m *ManualFrameSource) Frames(ctx context.Context) iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		frames, handled, ended := make(chan time.Duration), make(chan struct{}), make(chan struct{})
		defer close(ended)
		first := m.Now()
		defer m.attach(func(now time.Duration) {
			select {
			case frames <- now:
				select {
				case <-handled:
				case <-ended:
				}
			case <-ended:
			}
		})()

		if ctx.Err() != nil || !yield(first) {
			return
		}
		for {
			select {
			case <-ctx.Done():
				return
			case now := <-frames:
				if !yield(now) {
					return
				}
				handled <- struct{}{}
			}
		}
	}
}

func (m *ManualFrameSource) attach(frame func(now time.Duration)) (detach func()) {
	c := &consumer{frame}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.consumer = c
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.consumer == c {
			m.consumer = nil
		}
	}
}
