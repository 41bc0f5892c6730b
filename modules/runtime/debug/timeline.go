//go:build hosanna_dev

package debug

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const (
	// lingerTime is how long a replay's timeline shows after it was last wanted.
	lingerTime = 3 * time.Second

	// The track's measures, in the game's pixels.
	trackMargin, trackRoom, trackHeight, knobWidth, knobHeight = 4, 9, 3, 3, 7

	trackColor gfx.Color = 0x566078ff
)

// Timeline is a game's position in its run. A host that can rewind keeps one up to date,
// and the tools draw it. Games do not need it.
type Timeline struct {
	// Frame is the frame that is shown, and Frames the length of the run.
	Frame, Frames int
	Time          time.Duration // the game's, at Frame
	// Replay says that the frames are a recording's.
	Replay bool
	// Held says that the game is not playing, because the user has paused or rewound it.
	Held bool
	// Discreet keeps the timeline off the screen unless the game is held.
	Discreet bool
}

// Move is the movement in time that the dev keys and the timeline ask for in one tick.
// It is for a host that has a [Timeline].
type Move struct {
	// Hold says that the game is not to play on.
	Hold bool
	// Time is how far to play on or, if it is negative, to run backwards.
	Time time.Duration
	// Step is 1 or -1, for one frame either way.
	Step int
	// Dragged says that the user is dragging the timeline, and Place where to, from 0
	// for the start to 1 for the end.
	Dragged bool
	Place   float64
}

// scrubber is the timeline as a pointer's control.
type scrubber struct {
	*Timeline               // nil if the host cannot travel
	idle      time.Duration // since it was last wanted
	dragging  bool
	pointer   uint8
}

func (s *scrubber) shown() bool {
	return s.Timeline != nil && (s.Held || s.Replay && !s.Discreet && s.idle < lingerTime)
}

// Rewinding reports whether the rewind key is asking the game to go back.
//
//hosanna:release
func (t *Tools) Rewinding() bool { return t != nil && (t.clock.back || t.clock.backHeld) }

// SetTimeline switches on the rewind key, and has a timeline drawn when it is wanted.
//
//hosanna:release
func (d *driver) SetTimeline(line *Timeline) { d.tools.scrubber = scrubber{Timeline: line} }

// Steer stands in for GameDelta in a tick whose game does not hear the live inputs.
// They are those that Shortcuts has left.
//
//hosanna:release
func (d *driver) Steer(delta time.Duration, inputs []input.Event, screen gfx.Screen) Move {
	t := d.tools
	t.misuses.age(delta)
	move, s := t.clock.move(delta), &t.scrubber
	s.idle += delta
	plate := t.timelinePlate(screen)
	for _, e := range inputs {
		switch {
		case e.Clicked() && e.Pos.Y >= plate.Min.Y:
			s.dragging, s.pointer = true, e.Pointer
		case e.Kind != input.KindPointerMove && e.Kind != input.KindPointerButton:
			continue
		}
		if s.idle = 0; s.dragging && e.Pointer == s.pointer {
			move.Dragged, move.Place = true, geom.Clamp((e.Pos.X-trackMargin)/(plate.Max.X-2*trackMargin), 0, 1)
			s.dragging = !e.Release || e.Mouse != input.MouseLeft
		}
	}
	if move.Hold = move.Hold || move.Dragged || s.dragging; move.Hold {
		s.idle = 0
	}
	return move
}

func (t *Tools) timelinePlate(screen gfx.Screen) geom.Rect {
	plate := geom.FromImage(screen.Bounds())
	plate.Min.Y = plate.Max.Y - t.pen.ready().Y - trackRoom
	return plate
}

// drawTimeline draws the time, the frame and the track along the bottom edge.
func (t *Tools) drawTimeline(screen gfx.Screen) {
	p, line, plate := &t.pen, t.scrubber.Timeline, t.timelinePlate(screen)
	gfx.FillRect(screen, plate, plateColor)

	const centisecond = 10 * time.Millisecond
	p.putInt(int(line.Time / time.Minute)).put(":")
	p.line = append(text.AppendInt(p.line, int(line.Time%time.Minute/time.Second), 2), '.')
	p.line = text.AppendInt(p.line, int(line.Time%time.Second/centisecond), 2)
	p.put("  ").putInt(line.Frame).put("/").putInt(line.Frames)
	used := p.write(screen, geom.V(trackMargin, plate.Min.Y), timeColor, text.Left)
	if key := t.Keys().Pause; key != 0 && (t.Paused() || line.Replay) {
		verb := " pauses"
		if t.Paused() {
			verb = " plays"
		}
		if p.put("  ", key.String(), verb); used+p.font.MeasureBytes(p.line, text.Style{}).X <= plate.Max.X-2*trackMargin {
			p.write(screen, geom.V(plate.Max.X-trackMargin, plate.Min.Y), coverColor, text.Right)
		}
		p.line = p.line[:0]
	}

	width, middle := plate.Max.X-2*trackMargin, plate.Max.Y-trackRoom/2.0
	done := float64(int(width) * line.Frame / max(line.Frames, 1))
	gfx.FillRect(screen, geom.XYWH(trackMargin, middle-trackHeight/2.0, width, trackHeight), trackColor)
	gfx.FillRect(screen, geom.XYWH(trackMargin, middle-trackHeight/2.0, done, trackHeight), timeColor)
	gfx.FillRect(screen, geom.XYWH(trackMargin+done-knobWidth/2, middle-knobHeight/2.0, knobWidth, knobHeight), gfx.White)
}

// write draws what was put, with no plate, and returns its width.
func (p *pen) write(screen gfx.Screen, pos geom.Vec, c gfx.Color, align text.Align) (width float64) {
	style := text.Style{Tint: c.Tint(), Align: align}
	p.font.DrawBytes(screen, p.line, pos, style)
	width, p.line = p.font.MeasureBytes(p.line, style).X, p.line[:0]
	return width
}
