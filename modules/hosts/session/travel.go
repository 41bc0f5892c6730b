//go:build hosanna_dev

package session

import (
	"cmp"
	"io"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/history"
	"github.com/hosanna-go/hosanna/modules/runtime/debug"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

const defaultRewindMemory = 256 << 20 // bytes

// framesPerTick keeps a window alive while it is dragged far.
const framesPerTick = 4000

// travel is the rewind key and the timeline of a dev build that someone watches.
type travel struct {
	session *Session
	media   *media           // nil on a host that has no files
	history *history.History // nil if the run cannot travel

	timeline debug.Timeline
	goal     int // the frame that is wanted, while the game is held
	total    int // the frames of a replay
	owed     pace
	live     input.State // what the devices hold, while the game does not hear them
	touched  bool        // the game has been held at some time
}

// attach follows the game's setup.
func (t *travel) attach(s *Session) {
	c := &s.config
	if s.platform.Virtual || c.RewindMemory < 0 {
		return
	}
	opts := history.Options{Budget: cmp.Or(c.RewindMemory, defaultRewindMemory), WithGoroutines: c.RewindWithGoroutines}
	t.session, t.history = s, history.New(s.runtime, opts)
	if t.media, _ = s.work.(*media); t.media != nil && t.media.playback != nil {
		t.total = len(frameTimes(t.media.playback.file.Name()))
		t.total = min(t.total, cmp.Or(c.Frames, t.total))
	}
	t.timeline = debug.Timeline{Replay: s.replaying(), Discreet: c.PNG != "" || c.GIF != ""}
	s.runtime.SetTimeline(&t.timeline)
	// Hashes are a good part of the time that resuming takes, so only a recording that is to be kept gets them.
	s.runtime.SetRecorder((*travelRecorder)(t), c.Record != "" && !s.devDir.owns(c.Record))
	if c.Resume != "" || c.Seek > 0 {
		t.goal = cmp.Or(c.Seek, t.total)
	}
}

// arrive follows the catch-up.
func (t *travel) arrive() {
	if t.history != nil {
		t.session.runtime.SetRecorder((*travelRecorder)(t), true)
	}
}

// travelRecorder logs every new tick, and passes it on to the run's recording.
type travelRecorder travel

func (t *travelRecorder) Write(tick *replay.Tick) {
	if t.history.Add(tick) && t.media != nil && t.media.recorder != nil {
		t.media.recorder.Write(tick)
	}
}

// framed follows each new frame.
func (t *travel) framed() {
	if t.history != nil {
		t.history.Mark(t.goal)
		t.describe()
	}
}

// tick reports whether it has taken the place of the session's own.
func (t *travel) tick(delta time.Duration) bool {
	if t.history == nil {
		return false
	}
	s, line := t.session, &t.timeline
	if !line.Replay && !line.Held {
		if !s.runtime.Env().Debug.Rewinding() {
			return false
		}
		t.live = *s.runtime.Env().Input
	}
	move := s.runtime.Steer(delta, &t.live)
	if !line.Held {
		t.goal = s.frames
	}
	if move.Hold || t.goal != s.frames {
		t.hold(move)
		return true
	}
	if line.Held {
		line.Held, t.owed = false, 0
		s.runtime.SetUnseen(false)
	}
	if line.Replay {
		t.play(move.Time)
		return true
	}
	t.cut()
	s.runtime.HandOver(&t.live)
	return false
}

// hold takes the game, unseen, to the frame that the controls ask for, and shows it.
func (t *travel) hold(move debug.Move) {
	s, h := t.session, t.history
	if !t.timeline.Held {
		t.timeline.Held, t.touched, t.owed = true, true, 0
		s.runtime.SetUnseen(true)
	}
	first, last := min(1, h.Frames()), t.last()
	if m := t.media; m != nil && m.recorder != nil && !m.recording.seeks() && !t.timeline.Replay {
		first = h.Frame()
		if move.Time < 0 || move.Step < 0 || move.Dragged {
			s.runtime.Env().Debug.Misuse("cannot rewind: Record (-record) is a pipe or a device, which cannot take a tick back")
		}
	}
	switch {
	case move.Dragged:
		t.goal = int(math.Round(move.Place * float64(t.timeline.Frames)))
	case move.Step != 0:
		t.goal = t.neighbour(move.Step)
	case move.Time < 0:
		t.owed.add(-move.Time)
		for t.goal = h.Frame(); t.goal > first && t.owed.due(h.Time(t.goal)-h.Time(t.goal-1)); {
			t.goal--
		}
	}
	if t.goal > last && !t.timeline.Replay {
		t.stepIntoTheNew()
		return
	}
	t.goal = max(first, min(t.goal, last))

	h.GoTo(min(max(t.goal, h.Frame()-framesPerTick), h.Frames()))
	if earliest, why := h.First(); t.goal < earliest {
		t.goal = earliest
		s.runtime.Env().Debug.Misuse(why)
	}
	s.frames = h.Frame()
	for limit := min(t.goal, s.frames+framesPerTick); s.frames < limit && !s.done; {
		t.media.replayTick()
	}
	t.describe()
	s.redraw()
}

// stepIntoTheNew makes a step forward from the last logged frame a live one.
func (t *travel) stepIntoTheNew() {
	s := t.session
	t.history.GoTo(t.history.Frames())
	s.frames, t.timeline.Held = t.history.Frame(), false
	s.runtime.SetUnseen(false)
	s.runtime.HandOver(&t.live)
	s.runtime.Env().Debug.Step()
}

// last returns the frame that the controls can go no further than. That of a
// replay is the last but one, since the last ends the run, perhaps in a panic.
func (t *travel) last() int {
	if t.timeline.Replay {
		return max(t.history.Frames(), t.total-1)
	}
	return t.history.Frames()
}

// neighbour returns the nearest frame, in a direction, at another time of the game.
func (t *travel) neighbour(direction int) int {
	h := t.history
	frame := h.Frame() + direction
	for frame > 0 && frame <= h.Frames() && h.Time(frame) == h.Time(h.Frame()) {
		frame += direction
	}
	return frame
}

// play runs a replay on, in full view. Someone who has used the timeline finds it
// paused just before its end.
func (t *travel) play(delta time.Duration) {
	s, h, tools := t.session, t.history, t.session.runtime.Env().Debug
	for t.owed.add(delta); !s.done && !tools.Paused(); {
		before := s.frames
		switch {
		case before < h.Frames() && t.owed.due(h.Elapsed(before+1)-h.Elapsed(before)):
			h.GoTo(before + 1)
			s.frames = h.Frame()
			s.shown()
			t.describe()
		case before == h.Frames() && t.owed.due(t.media.playback.next.Delta):
			t.media.replayTick()
		default:
			return
		}
		if t.touched && s.frames > before && s.frames == t.total-1 {
			tools.SetPaused(true)
		}
	}
}

func (t *travel) describe() {
	h, line := t.history, &t.timeline
	line.Frame, line.Frames, line.Time = h.Frame(), h.Frames(), h.Time(h.Frame())
	if line.Replay {
		line.Frames = max(line.Frames, t.total)
	}
}

// cut makes the frame where a live game stands its last, in the recording too.
// The file is replaced whole, so a process that is killed leaves one run or the other.
func (t *travel) cut() {
	if t.history == nil || t.timeline.Replay || !t.history.Cut() || t.media == nil || t.media.recorder == nil {
		return
	}
	m := t.media
	file := &redirected{}
	err := m.recording.fill(func(w io.Writer) (err error) {
		file.Writer = w
		if m.recorder, err = replay.NewWriter(file, m.header); err != nil {
			return err
		}
		return t.history.Record(m.recorder)
	})
	if file.Writer = m.recording; err != nil {
		m.recorder = nil
		m.Stop(err)
	}
}

// redirected is a writer whose destination can be changed.
type redirected struct{ io.Writer }
