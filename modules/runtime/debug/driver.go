//go:build hosanna_dev

//hosanna:release

package debug

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// driver is the runtime's side of a [Tools].
type driver struct {
	tools     *Tools
	unwatched bool
	kept      []input.Event
}

// Drive is called by package runtime; games use Env.Debug. It returns new tools, and the
// driver through which the runtime updates and draws them. If unwatched is true, as in a
// headless run, misuse is drawn only while the overlay is on, so that screenshots match
// those of a release build.
//
//hosanna:release return nil, nil
func Drive(unwatched bool) (*Tools, *driver) { //nolint:revive // a game has no use for the driver's methods
	d := &driver{tools: new(Tools), unwatched: unwatched, kept: make([]input.Event, 0, 32)}
	return d.tools, d
}

// GameDelta returns the game time that passes in a tick of delta, given pause,
// step and slow motion. A single step lasts frame.
//
//hosanna:release return delta
func (d *driver) GameDelta(delta, frame time.Duration) time.Duration {
	d.tools.misuses.age(delta)
	return d.tools.clock.scale(delta, frame)
}

// Shortcuts acts on the dev shortcuts among a frame's inputs, and returns the
// inputs without the events of their keys. A press of input.Options toggles the
// overlay and handles the frame. The inputs are not changed.
//
//hosanna:release return inputs, false
func (d *driver) Shortcuts(inputs []input.Event) (rest []input.Event, handled bool) {
	d.kept = d.kept[:0]
	for i := range inputs {
		e := &inputs[i]
		if e.Pressed(input.Options) {
			d.tools.SetOverlay(!d.tools.overlay)
			handled = true
		}
		if !d.tools.shortcut(e) {
			d.kept = append(d.kept, *e)
		}
	}
	if len(d.kept) == len(inputs) {
		return inputs, handled
	}
	return d.kept, handled
}

// ReplayDelta stands in for GameDelta in a replayed tick.
func (d *driver) ReplayDelta(delta time.Duration) { d.tools.misuses.age(delta) }

// ReplayShortcuts acts on the live inputs during a replay. The overlay and the
// graph can be switched, but without a timeline, time is the recording's.
func (d *driver) ReplayShortcuts(live []input.Event) {
	if d.Shortcuts(live); d.tools.scrubber.Timeline == nil {
		d.tools.clock = timeControl{}
	}
}

// SetUnseen tells the tools whether the ticks are unseen.
//
//hosanna:release
func (d *driver) SetUnseen(unseen bool) { d.tools.unseen = unseen }

// SetRendering tells the tools whether the controller's Render is running.
func (d *driver) SetRendering(running bool) { d.tools.rendering = running }

// Draw ends a frame: it draws the queued shapes, unless the controller has seen
// to them, and then whatever the tools have to say.
func (d *driver) Draw(screen gfx.Screen, shapesHandled bool) {
	t := d.tools
	if t.overlay || t.Paused() || t.Slowdown() > 1 || t.scrubber.shown() || !d.unwatched && t.misuses.fresh() {
		clip := screen.Clip()
		screen.SetClip(screen.Bounds())
		if !shapesHandled {
			t.DrawShapes(screen)
		}
		below := t.drawStatus(screen)
		if t.overlay || !d.unwatched {
			t.drawNotices(screen, below)
		}
		if t.scrubber.shown() {
			t.drawTimeline(screen)
		}
		screen.SetClip(clip)
	}
	t.scenes = t.scenes[:0]
	t.queue = shapeQueue{shapes: t.queue.shapes[:0]}
}
