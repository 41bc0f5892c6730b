package history

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

const (
	// The fewest frames between two checkpoints in play, and on the way to a frame.
	playGap, travelGap = 15, 2
	// bytesPerFrame bounds what checkpoints copy in play, on average.
	bytesPerFrame = 256 << 10

	strayState = "going back in time gave another game: it keeps state where a snapshot cannot reach; see gen vet and AssertRewinds"
)

// History is the past of one run. The game is at its last frame, except between
// a call of GoTo and the next of Cut.
type History struct {
	runtime *runtime.GameRuntime
	log     tickLog
	points  checkpoints

	frame, at int  // where the game is; at is in the log's bytes
	again     bool // a logged tick is running
	err       error
}

// New starts a history of a game that has had no tick. Its checkpoints take at
// most budget bytes.
func New(rt *runtime.GameRuntime, in *input.Manager, budget int) *History {
	h := &History{runtime: rt, log: newTickLog(), points: checkpoints{runtime: rt, input: in, budget: budget}}
	h.fail(h.points.save(0, 0))
	return h
}

// Err returns the reason, if there is one, why the game can no longer go back.
func (h *History) Err() error { return h.err }

func (h *History) fail(err error) {
	if err != nil && h.err == nil {
		h.err, h.points = err, checkpoints{}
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
	return true
}

// Mark takes a checkpoint if one is due. Call it after each new frame, with the
// frame that the game is hurrying to, or 0.
func (h *History) Mark(goal int) { h.mark(playGap+h.points.latest/bytesPerFrame, max(goal, h.frame)) }

// mark spaces checkpoints by their distance from the goal, so that a long way
// takes few, and each step back from the goal is short.
func (h *History) mark(leastGap, goal int) {
	if h.err == nil && h.frame-h.points.kept[h.points.before(h.frame)].frame >= max(leastGap, (goal-h.frame)/4) {
		h.fail(h.points.save(h.frame, goal))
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

// GoTo takes the game to a logged frame. The ticks that it runs are seen or not
// as the runtime is set. Once Err is not nil, it goes forward only.
func (h *History) GoTo(frame int) {
	if h.err == nil {
		// A restore starts the voices again, so the next frame is always run.
		if c := h.points.kept[h.points.before(frame)]; frame < h.frame || c.frame > h.frame+1 {
			h.frame, h.at = c.frame, h.log.frames[c.frame].end
			h.fail(h.points.restore(c))
		}
	}
	end, leastGap := h.log.frames[frame].end, travelGap
	if frame == h.log.last() {
		end = len(h.log.bytes) // with the ticks that have yet to make a frame
	}
	if !h.runtime.Env().Unseen() {
		leastGap = playGap
	}
	h.again = true
	defer func() { h.again = false }()
	for h.at < end {
		if h.runAgain() {
			h.frame++
			h.mark(leastGap, frame)
		}
	}
}

// runAgain runs the next logged tick, and reports whether it is a frame.
func (h *History) runAgain() (accepted bool) {
	tick, next, err := h.log.read(h.at)
	if h.at = next; err == nil {
		err = h.runtime.Replay(tick)
	}
	if _, differs := errors.AsType[*replay.MismatchError](err); !differs {
		h.fail(err)
	} else if variant.Dev {
		h.runtime.Env().Debug.Misuse(strayState)
	}
	return tick.Accepted
}

// Cut forgets all that came after the frame where the game is, so that another
// future can follow. It reports whether there was any.
func (h *History) Cut() bool {
	if h.frame == h.log.last() {
		return false
	}
	h.log.cut(h.frame)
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
