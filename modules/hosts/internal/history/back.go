package history

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

const strayState = "going back in time gave another game: it keeps state where a snapshot cannot reach; see gen vet and AssertRewinds"

// First returns the earliest frame that the game may be able to go to. If that is
// not the start of the run, it also says why.
func (h *History) First() (frame int, why string) {
	if len(h.points.kept) == 0 {
		return h.frame, h.limit
	}
	return h.points.kept[0].frame, h.limit
}

// GoTo takes the game to a logged frame, or to First if that turns out to be later.
// The ticks that it runs are seen or not as the runtime is set.
func (h *History) GoTo(frame int) {
	h.again = true
	defer func() { h.again = false }()
	if frame < h.frame {
		h.prove(frame)
	}
	first, _ := h.First()
	frame = max(frame, first)
	if i := h.points.before(frame); i >= 0 {
		// A restore starts the voices again, so the next frame is always run.
		if c := h.points.kept[i]; (frame < h.frame || c.frame > h.frame+1) && h.alone() {
			h.restore(c)
		}
	}
	end, leastGap := h.log.frames[frame].end, travelGap
	if frame == h.log.last() {
		end = len(h.log.bytes) // with the ticks that have yet to make a frame
	}
	if !h.runtime.Env().Unseen() {
		leastGap = playGap
	}
	for h.at < end {
		if h.runAgain() {
			h.mark(leastGap, frame)
		}
	}
}

// prove runs the ticks after a frame again, latest first, unless it has before. One
// that cannot run twice, as it closes a channel or writes to a file that is closed
// now, would otherwise end the game once the player had gone back over it.
func (h *History) prove(frame int) {
	cs := &h.points
	if len(cs.kept) == 0 || !h.alone() {
		return
	}
	if cs.kept[len(cs.kept)-1].frame < h.frame {
		h.fail(cs.save(h.frame, h.at, h.frame)) // to return to
	}
	for i := len(cs.kept) - 2; i >= 0 && i+1 < len(cs.kept) && cs.kept[i+1].frame > frame; i-- {
		c, end := cs.kept[i], cs.kept[i+1].at
		if c.proven {
			continue
		}
		if !h.alone() {
			return
		}
		for h.restore(c); h.at < end; {
			h.runAgain()
		}
		if c.proven = true; !slices.Contains(cs.kept, c) {
			return
		}
	}
}

func (h *History) restore(c *checkpoint) {
	h.frame, h.at = c.frame, c.at
	h.fail(h.points.restore(c))
}

// runAgain runs the next logged tick, and reports whether it made a frame. If the
// game fails in it, the history starts at the next checkpoint, and the game goes there.
func (h *History) runAgain() (framed bool) {
	if kept := h.points.kept; len(kept) > 0 && kept[len(kept)-1].at > h.at {
		defer h.survive(h.at)
	}
	framed, err := h.log.replay(h.runtime, &h.at)
	if _, differs := errors.AsType[*replay.MismatchError](err); !differs {
		h.fail(err)
	} else if variant.Dev {
		h.runtime.Env().Debug.Misuse(strayState)
	}
	if framed {
		h.frame++
	}
	return framed
}

// survive is deferred around the tick at an offset of the log, which did not end the game before.
func (h *History) survive(at int) {
	failure := recover()
	if quit, cause := h.runtime.Done(); failure == nil && quit {
		if failure = cause; cause == nil {
			failure = "the game quits"
		}
	}
	cs := &h.points
	if next := slices.IndexFunc(cs.kept, func(c *checkpoint) bool { return c.at > at }); failure != nil && next >= 0 {
		cs.release(0, next)
		h.limit = fmt.Sprintf("cannot rewind past frame %d: what came before fails when it runs again (%v); "+
			"a snapshot cannot reopen what the game has closed", cs.kept[0].frame, failure)
		h.restore(cs.kept[0])
	}
}

// alone reports whether no goroutine of the game's runs. If one does, the history so far is lost.
func (h *History) alone() bool {
	place := h.others.find()
	if place == "" {
		return true
	}
	if len(h.points.kept) > 0 || h.limit == "" {
		h.points.release(0, len(h.points.kept))
		h.limit = fmt.Sprintf("cannot rewind while, or to before, a goroutine of the game's runs (%s); "+
			"if it shares no state with play, set Config.RewindWithGoroutines", place)
	}
	return false
}
