//go:build hosanna_telemetry

package telemetry

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

const (
	// pulse is the time between two signs of life.
	pulse = 10 * time.Millisecond
	// shortestStop is longer than a busy machine usually keeps a waking thread waiting.
	shortestStop = 100 * time.Millisecond
	keptStops    = 256
)

// stop is a time in which the whole process did not run.
type stop struct{ from, to time.Duration }

func (s stop) length() time.Duration { return s.to - s.from }

// stopWatcher finds stops by the gaps in a pulse. The clock alone cannot tell them
// from a span that works or waits, but through those the pulse goes on.
type stopWatcher struct {
	mu       sync.Mutex
	watching bool
	last     time.Duration // the latest pulse
	stops    []stop        // the longest
}

// WatchProcess lets reports and traces recognize a time of 0.1 s or more in which the
// whole process was not running, as after a signal, in a debugger or on a paused
// machine. Without it, the span that was open is blamed. It starts a goroutine that
// wakes 100 times a second until end is called. The flags -report and -trace turn it on.
//
// It does nothing under WebAssembly, where any long frame stops every goroutine.
//
//hosanna:release
func (r *Recorder) WatchProcess() (end func()) {
	if r == nil || runtime.GOARCH == "wasm" {
		return func() {}
	}
	w, ticker, done := &r.watcher, time.NewTicker(pulse), make(chan struct{})
	w.watch(true, r.clock.Now())
	var pulsing sync.WaitGroup
	pulsing.Go(func() {
		for {
			select {
			case <-ticker.C:
				w.beat(r.clock.Now())
			case <-done:
				return
			}
		}
	})
	return sync.OnceFunc(func() {
		close(done)
		pulsing.Wait()
		ticker.Stop()
		w.watch(false, r.clock.Now())
	})
}

func (w *stopWatcher) watch(on bool, now time.Duration) {
	w.beat(now)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.watching, w.last, w.stops = on, now, slices.Grow(w.stops, keptStops-len(w.stops))
}

func (w *stopWatcher) beat(now time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	gap := stop{w.last, now}
	if w.last = max(w.last, now); !w.watching || gap.length() < shortestStop {
		return
	}
	if len(w.stops) == keptStops {
		slices.SortFunc(w.stops, func(a, b stop) int { return cmp.Compare(b.length(), a.length()) })
		w.stops = w.stops[:keptStops-1]
	}
	w.stops = append(w.stops, gap)
}

// seen returns a copy of the stops, with one that has only just ended.
func (w *stopWatcher) seen(clock loop.Clock) []stop {
	if !w.watching { // which only the caller's goroutine changes
		return slices.Clone(w.stops)
	}
	w.beat(clock.Now())
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.stops)
}

// stopIn returns the longest part of a stop within a frame's cost.
func (s *Snapshot) stopIn(f *frame) (longest stop) {
	start := f.began - f.early
	for _, each := range s.stops {
		if part := (stop{max(each.from, start), min(each.to, start+f.cost())}); part.length() > longest.length() {
			longest = part
		}
	}
	return longest
}
