//go:build hosanna_telemetry

//hosanna:release

package telemetry

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// driver is the runtime's side of a [Recorder].
//
// Each tick calls BeginTick and ticks the services. It then calls SkipTick, or
// else BeginUpdate, BeginRender, BeginPresent and EndFrame, in that order.
type driver struct {
	graph    graph // has size zero without hosanna_dev
	recorder *Recorder
	screen   batcher // nil if it does not count its batches
	// The clock at the start of each phase of the tick under way.
	marks [phaseHost]time.Duration
	// Since the last frame: the host's time, and the services' in skipped ticks.
	delta, skipped time.Duration
	budget         time.Duration // under which the frame was accepted
	between        time.Duration // work since the last frame, whether or not spans cover it
}

// batcher is a screen that can tell its draw calls since it was last presented.
type batcher interface{ Batches() int }

// Drive is called by package runtime; games use Env.Telemetry. It returns a new
// recorder, which keeps *out up to date, and the driver through which the runtime
// reports each frame. A nil clock means real time. If screen has a method Batches() int,
// its result is added to the counter "draw batches" before each frame is presented.
//
//hosanna:release return nil, nil
func Drive(clock loop.Clock, screen gfx.Screen, out *Stats) (*Recorder, *driver) { //nolint:revive // a game has no use for the driver's methods
	counting, _ := screen.(batcher)
	d := &driver{recorder: newRecorder(clock, gameLimits(), out), screen: counting}
	return d.recorder, d
}

// MarkVirtual says that deltas are made up or replayed, not measured.
func (d *driver) MarkVirtual() { d.recorder.virtual = true }

// SetIdle has the recorder ignore the game's spans, counters and pools, or heed
// them again. An idle driver must be given no ticks.
//
//hosanna:release
func (d *driver) SetIdle(idle bool) { d.recorder.idle = idle }

// DrawGraph draws the frame graph, in a build that has hosanna_dev too.
func (d *driver) DrawGraph(screen gfx.Screen) { d.graph.draw(screen, d.recorder) }

// BeginTick starts the services phase. delta is the host's own, and not negative.
func (d *driver) BeginTick(delta time.Duration) {
	d.delta = min(d.delta+min(delta, maxDelta), maxDelta)
	d.marks[phaseServices] = d.recorder.switchTo(phaseServices)
}

// SkipTick ends a tick that was not accepted. Its time counts towards the
// services phase of the next frame.
func (d *driver) SkipTick() { d.skipped += d.recorder.switchTo(phaseHost) - d.marks[phaseServices] }

// BeginUpdate starts the update phase, which includes input. The frame's budget
// is the stats' TargetFrame at this moment, whatever target the frame then sets.
func (d *driver) BeginUpdate() {
	d.budget = d.recorder.frames.out.TargetFrame
	d.marks[phaseUpdate] = d.recorder.switchTo(phaseUpdate)
}

// BeginRender starts the render phase.
func (d *driver) BeginRender() { d.marks[phaseRender] = d.recorder.switchTo(phaseRender) }

// BeginPresent starts the present phase.
func (d *driver) BeginPresent() {
	if d.screen != nil {
		d.recorder.Count("draw batches", d.screen.Batches())
	}
	d.marks[phasePresent] = d.recorder.switchTo(phasePresent)
}

// EndFrame records an accepted frame. It may publish a window.
func (d *driver) EndFrame() { d.record(d.recorder.switchTo(phaseHost)) }

// record takes in a frame that ended at now.
func (d *driver) record(now time.Duration) {
	r := d.recorder
	l, s := &r.flight, r.frames.out
	delta, budget := d.delta, d.budget

	f := l.frame(l.frameCount + 1)
	f.early = d.skipped
	for _, n := range r.tree.touched {
		if n.parent.id == phaseHost {
			f.early += n.frame.total
		}
	}
	f.early = max(f.early, d.between)
	if l.frameCount > 0 {
		r.judge(delta-f.early, budget, now)
	} else {
		r.memory.first = r.readHeap() // so that a report leaves loading out
	}
	l.frameCount++
	l.used = r.tree.endFrame(l.used[:0])
	r.meters.endFrame()

	s.LastServices = d.marks[phaseUpdate] - d.marks[phaseServices] + d.skipped
	s.LastUpdate = d.marks[phaseRender] - d.marks[phaseUpdate]
	s.LastRender = d.marks[phasePresent] - d.marks[phaseRender]
	s.LastPresent = now - d.marks[phasePresent]
	f.phases = [phaseCount]time.Duration{s.LastServices, s.LastUpdate, s.LastRender, s.LastPresent, f.early - d.skipped}
	for id, took := range &f.phases {
		if (id != phaseHost || took > 0) && hasPhase(r.ofLoop, nodeID(id)) {
			r.tree.nodes[id].window.add(tally{1, took, took})
		}
	}
	f.number, f.began, f.delta, f.budget = l.frameCount, d.marks[phaseServices], delta, budget
	f.work, f.interval, f.late = now-f.began+f.early, 0, false
	f.firstEvent, f.events = l.frameStart, int(l.eventCount-l.frameStart)
	l.frameStart, d.delta, d.skipped = l.eventCount, 0, 0

	r.run.add(f)
	if r.frames.add(delta, f.work, budget) {
		r.publish()
	}
}

// switchTo ends any spans left open, starts a phase and returns the time.
func (r *Recorder) switchTo(phase nodeID) time.Duration {
	now := r.clock.Now()
	for r.tree.open.parent != nil {
		r.closeThrough(r.tree.open, now)
	}
	r.tree.enter(phase)
	return now
}

// judge completes the last frame, now that the time from its tick to the start of
// the next frame's work is known, and keeps it if it is among the worst.
func (r *Recorder) judge(untilNext, budget, now time.Duration) {
	l := &r.flight
	f := l.frame(l.frameCount)
	f.interval = max(untilNext, 0) + f.early
	f.late = !r.virtual && isSlow(untilNext, budget)
	if cost := f.cost(); cost > l.bar {
		in := l.admit(r.run.elapsed)
		in.collected = cost > f.budget && collectedWithin(now-f.began)
	}
}
