//go:build hosanna_telemetry

package telemetry

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
)

// Recorder measures one game or loop. The runtime or [Attach] makes it. A nil
// *Recorder is valid and measures nothing.
type Recorder struct {
	_ struct{} `snapshot:"-"`

	clock   loop.Clock
	virtual bool // deltas are not real time
	ofLoop  bool // it is attached to a GameLoop
	idle    bool // the ticks are unseen

	tree     spanTree
	flight   flight
	meters   meters
	frames   frameStats
	memory   memoryStats
	watcher  stopWatcher
	run      runTotals
	window   Window
	onWindow []func(*Window)
}

func newRecorder(clock loop.Clock, size limits, out *Stats) *Recorder {
	if clock == nil {
		clock = loop.NewMonotonicClock()
	}
	r := &Recorder{clock: clock}
	r.frames = frameStats{out: out, deltas: make([]time.Duration, size.deltas)}
	r.window = Window{
		Spans:    make([]SpanStats, 0, size.nodes),
		Counters: make([]CounterStats, 0, size.meters),
		Pools:    make([]PoolStats, 0, size.meters),
	}
	r.tree.init(size.nodes)
	r.flight.init(size)
	r.meters.counters.init(size.meters)
	r.meters.pools.init(size.meters)
	r.memory.init()
	return r
}

// Span is a stretch of work that is being timed. The zero Span is one that has
// already ended.
type Span struct {
	_ struct{} `snapshot:"-"`

	recorder *Recorder
	node     *node
	serial   uint64
}

// Begin starts timing a named piece of work, until [Span.End]. The span is nested in the
// span that is open, or else in the current phase of the frame. Spans with the same name
// and parent are counted together.
//
// Use constant names. A game's recorder has room for 250 different spans. The time of
// any further one is counted as its parent's, and the report says so.
//
//hosanna:release
func (r *Recorder) Begin(name string) Span {
	if r == nil || r.idle {
		return Span{}
	}
	t := &r.tree
	n := *t.guess
	if n == nil || n.parent != t.open || n.name != name {
		if n = t.child(name); n == nil {
			return Span{}
		}
		*t.guess = n
	}
	t.open, t.guess = n, &n.afterBegin
	n.serial++
	n.began = r.clock.Now()
	return Span{recorder: r, node: n, serial: n.serial}
}

// End stops the span, and any that are still open inside it. A span that is never
// ended stops with its phase of the frame. Ending a span again does nothing.
//
//hosanna:release
func (s Span) End() {
	if s.node != nil && s.node.serial == s.serial {
		s.recorder.closeThrough(s.node, s.recorder.clock.Now())
	}
}

// closeThrough ends the open spans from the innermost out to last.
func (r *Recorder) closeThrough(last *node, now time.Duration) {
	t := &r.tree
	for {
		n := t.open
		took := now - n.began
		n.serial++
		t.add(n, took)
		r.flight.log(n.id, n.began, took)
		t.open = n.parent
		if n == last {
			t.guess = &n.afterEnd
			return
		}
	}
}
