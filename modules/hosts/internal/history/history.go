package history

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

const (
	// The fewest frames between two checkpoints in play, and on the way to a frame.
	playGap, travelGap = 15, 2
	// bytesPerFrame bounds what checkpoints copy in play, on average.
	bytesPerFrame = 256 << 10
)

// History is the past of one run. The game is at its last frame, except between
// a call of GoTo and the next of Cut.
type History struct {
	runtime *runtime.GameRuntime
	log     tickLog
	points  checkpoints
	others  *goroutines // nil if they are no obstacle

	frame, at int  // where the game is; at is in the log's bytes
	again     bool // a logged tick is running
	tried     int  // the frame of the last checkpoint that a goroutine prevented
	limit     string
	err       error
}

// Options bound a History.
type Options struct {
	// Budget is the most bytes that its checkpoints take.
	Budget int
	// WithGoroutines has it save and restore the game even while goroutines of the game's run.
	WithGoroutines bool
}

// New starts a history of a game that has had no tick.
func New(rt *runtime.GameRuntime, opts Options) *History {
	h := &History{runtime: rt, log: newTickLog(), points: checkpoints{runtime: rt, budget: opts.Budget}}
	if !opts.WithGoroutines {
		h.others = newGoroutines()
	}
	h.mark(0, 0)
	return h
}

// Err returns the reason, if there is one, why the game can no longer go back.
func (h *History) Err() error { return h.err }

func (h *History) fail(err error) {
	if err != nil && h.err == nil {
		h.err, h.limit, h.points = err, "cannot rewind: "+err.Error(), checkpoints{}
	}
}

// Add logs the tick that the runtime has just run, and reports whether it is a
// new one. It is for the runtime's recorder to call.
func (h *History) Add(t *replay.Tick) (isNew bool) {
	if h.again {
		return false
	}
	h.fail(h.log.add(t))
	h.frame, h.at = h.log.last(), len(h.log.bytes)
	if kept := h.points.kept; len(kept) > 0 {
		kept[len(kept)-1].proven = false
	}
	return true
}

// Mark takes a checkpoint if one is due. Call it after each new frame, with the
// frame that the game is hurrying to, or 0.
func (h *History) Mark(goal int) { h.mark(playGap+h.points.latest/bytesPerFrame, max(goal, h.frame)) }

// mark spaces checkpoints by their distance from the goal, so that a long way
// takes few, and each step back from the goal is short.
func (h *History) mark(leastGap, goal int) {
	last := h.tried
	if i := h.points.before(h.frame); i >= 0 {
		last = h.points.kept[i].frame
	}
	switch {
	case h.err != nil || h.frame-last < max(leastGap, (goal-h.frame)/4):
	case h.alone():
		h.fail(h.points.save(h.frame, h.at, goal))
	default:
		h.tried = h.frame
	}
}

// Frame returns the number of frames up to where the game is.
func (h *History) Frame() int { return h.frame }

// Frames returns the number of frames in the log.
func (h *History) Frames() int { return h.log.last() }

// Time returns the game's time at the end of a logged frame, which stands still
// while the game is paused.
func (h *History) Time(frame int) time.Duration { return h.log.frames[frame].time }

// Elapsed returns the host's time at the end of a logged frame.
func (h *History) Elapsed(frame int) time.Duration { return h.log.frames[frame].elapsed }

// Size returns the bytes that the checkpoints take.
func (h *History) Size() int { return h.points.size }

// Cut forgets all that came after the frame where the game is, so that another
// future can follow. It reports whether there was any.
func (h *History) Cut() bool {
	if h.frame == h.log.last() {
		return false
	}
	h.log.cut(h.frame, h.at)
	h.points.release(h.points.before(h.frame)+1, len(h.points.kept))
	return true
}

// Record writes every logged tick.
func (h *History) Record(to runtime.Recorder) error {
	for at := 0; at < len(h.log.bytes); {
		tick, next, err := h.log.read(at)
		if err != nil {
			return err
		}
		to.Write(tick)
		at = next
	}
	return nil
}
