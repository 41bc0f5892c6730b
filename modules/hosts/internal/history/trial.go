package history

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
)

// Difference is a frame that came out differently when it was run again.
type Difference struct {
	Frame  int // counted from the start of the trial, the first being 1
	From   int // the frame that the game had gone back to
	Fields []snapshot.Difference
	Panic  any // what the frame panicked with the second time, if it did
}

func (d *Difference) Error() string {
	if d.Panic != nil {
		return fmt.Sprintf("\n\tit panicked: %v", d.Panic)
	}
	var b strings.Builder
	for _, f := range d.Fields {
		fmt.Fprintf(&b, "\n\t%s was %s, and then %s", f.Field, f.A, f.B)
	}
	if b.Len() == 0 {
		return "\n\tthe state hash differs"
	}
	return b.String()
}

// trial is the state of [Try].
type trial struct {
	points checkpoints
	log    tickLog
	others runtime.Recorder // the run's own, or nil
	again  *checkpoint
	err    error
}

// Try plays frames by calling play for each, and keeps going back to run them again.
// It returns a *[Difference] for the first that does not come out the same. If there
// is none, the game ends where it would have without going back.
func Try(rt *runtime.GameRuntime, frames int, play func()) error {
	t := &trial{points: checkpoints{runtime: rt}, log: newTickLog()}
	t.again, t.others = t.points.takeSpare(), rt.SetRecorder(t, true)
	defer rt.SetRecorder(t.others, true)

	// Short ways back name the first frame that differs. The way back to the start
	// finds what is written long after it was read.
	ways := []int{1, 8, 3, 21}
	start, stretch := t.mark(), []*checkpoint{t.mark()}
	for turn := 0; t.log.last() < frames && t.err == nil; turn++ {
		for range min(ways[turn%len(ways)], frames-t.log.last()) {
			play()
			stretch = append(stretch, t.mark())
		}
		t.repeat(stretch[0], stretch[1:])
		last := len(stretch) - 1
		t.points.spare = append(t.points.spare, stretch[:last]...)
		stretch = append(stretch[:0], stretch[last])
	}
	t.repeat(start, stretch)
	return t.err
}

// Write logs the ticks that are played for the first time.
func (t *trial) Write(tick *replay.Tick) {
	if t.points.runtime.Env().Unseen() {
		return
	}
	if t.err = errors.Join(t.err, t.log.add(tick)); t.others != nil {
		t.others.Write(tick)
	}
}

func (t *trial) mark() *checkpoint {
	c := t.points.takeSpare()
	if t.err == nil {
		t.err = t.points.fill(c, t.log.last())
	}
	return c
}

// repeat goes back to a checkpoint and runs on to the last of some later ones,
// comparing the game with each.
func (t *trial) repeat(from *checkpoint, later []*checkpoint) {
	if t.err != nil {
		return
	}
	rt := t.points.runtime
	rt.SetUnseen(true)
	defer rt.SetUnseen(false)
	t.err = t.points.restore(from)
	frame := from.frame + 1
	defer func() {
		if cause := recover(); cause != nil {
			t.err = &Difference{Frame: frame, From: from.frame, Panic: cause}
		}
	}()
	for ; t.err == nil && len(later) > 0 && frame <= t.log.last(); frame++ {
		err := t.runFrame(frame)
		_, differs := errors.AsType[*replay.MismatchError](err)
		rt.Redraw() // drawing may fill caches in, as it did the first time
		var fields []snapshot.Difference
		if frame == later[0].frame && (err == nil || differs) {
			const named = 5
			err = t.again.game.Save()
			fields, later = snapshot.Diff(later[0].game, t.again.game, named), later[1:]
		}
		if t.err = err; differs || len(fields) > 0 {
			t.err = &Difference{Frame: frame, From: from.frame, Fields: fields}
		}
	}
}

func (t *trial) runFrame(frame int) (err error) {
	for at := t.log.frames[frame-1].end; at < t.log.frames[frame].end && err == nil; {
		_, err = t.log.replay(t.points.runtime, &at)
	}
	return err
}
