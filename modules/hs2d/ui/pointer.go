package ui

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// grip is a pointer that is down. Only the first counts.
type grip struct {
	on       bool
	pointer  uint8
	start    geom.Vec
	mode     gripMode
	onWidget bool    // it went down on the one that has the focus
	outside  bool    // it went down beside a modal
	scroller spot    // what it would scroll
	offset   float64 // of that, at the start
}

type gripMode uint8

const (
	resting   gripMode = iota // it may yet be a tap
	dragging                  // a slider's knob or a selection
	scrolling                 // the content
	onBar                     // a scroll bar
)

// under returns the topmost node of the top layer that is at pos and suits, or -1.
// A panel hides what is behind it.
func (u *UI) under(pos geom.Vec, area func(n *node) geom.Rect) int {
	for i := len(u.nodes) - 1; i >= 0; i-- {
		switch n := &u.nodes[i]; {
		case n.layer != u.layers:
		case n.shown(area(n)).Contains(pos):
			return i
		case n.kind == kindPanel && n.anchor != 0 && n.rect().Contains(pos):
			return -1
		}
	}
	return -1
}

func (u *UI) widgetAt(pos geom.Vec) int {
	return u.under(pos, func(n *node) (r geom.Rect) {
		switch {
		case !n.focusable:
		case n.kind == kindSpeech: // all of its box
			for n.kind != kindPanel {
				n = &u.nodes[n.parent]
			}
			fallthrough
		default:
			r = n.rect()
		}
		return r
	})
}

// scrollerAt returns what scrolls at pos, or failing that around the focus, or -1.
func (u *UI) scrollerAt(pos geom.Vec) int {
	i := u.under(pos, func(n *node) (r geom.Rect) {
		if n.kind.scrolls() && n.overflow() > 0 {
			r = n.rect()
		}
		return r
	})
	if i < 0 {
		return u.scroller(u.focus.node)
	}
	return i
}

// barOf returns a scroll bar's track, which is just outside the right edge, and its thumb.
func (u *UI) barOf(n *node) (track, thumb geom.Rect) {
	if !n.kind.scrolls() || n.overflow() == 0 {
		return track, thumb
	}
	width, height := max(2, math.Floor(u.Theme.knob()/5)), n.size[down]
	track = geom.XYWH(min(n.pos[across]+n.size[across]+1, u.view.X-width), n.pos[down], width, height)
	length := min(height, max(u.Theme.knob(), math.Round(height*height/n.content)))
	return track, geom.XYWH(track.Min.X, track.Min.Y+math.Round((height-length)*n.offset/n.overflow()), width, length)
}

func (u *UI) turnWheel(notches float64) {
	by := geom.Clamp(-notches, -1<<20, 1<<20) * 2 * u.Theme.RowHeight
	i := u.scrollerAt(u.mouse())
	for i >= 0 && !math.IsNaN(by) && u.scrollBy(i, by) == 0 {
		i = u.outerScroller(i)
	}
}

// point gives a pointer's action to the widget that has the focus.
func (u *UI) point(v verb, pos geom.Vec) {
	track := u.trackOf(u.focused())
	u.run(action{verb: v, target: u.focus.node, at: pos.Sub(track.Min), width: track.Size().X})
}

// draggable reports whether the pointer went down on a slider's track or in a text field.
func (u *UI) draggable() bool {
	n := u.focused()
	if !u.grip.onWidget || n == nil {
		return false
	}
	track := u.trackOf(n).Inset(float64(-u.Theme.knob() / 2))
	return n.kind == kindField || n.kind == kindSlider && track.Contains(u.grip.start)
}

func (u *UI) pressPointer(pointer uint8, pos geom.Vec) {
	if u.grip.on && u.grip.pointer != pointer {
		return
	}
	g, at := &u.grip, u.widgetAt(pos)
	if u.env.ReplaysVersion1() { // whose menus acted on the press
		if at >= 0 {
			u.setFocus(at, false)
			u.point(tap, pos)
		}
		return
	}
	*g = grip{on: true, pointer: pointer, start: pos, scroller: noSpot()}
	scroller := u.under(pos, func(n *node) geom.Rect {
		track, _ := u.barOf(n)
		if !track.Empty() {
			track.Min.X, track.Max.X = track.Min.X-1, track.Max.X+u.Theme.Padding
		}
		return track
	})
	if scroller >= 0 && at < 0 {
		g.mode = onBar
	} else {
		scroller = u.scrollerAt(pos)
	}
	if scroller >= 0 {
		g.scroller, g.offset = spot{scroller, u.nodes[scroller].key}, u.nodes[scroller].offset
	}
	switch {
	case g.mode == onBar:
		if _, thumb := u.barOf(&u.nodes[scroller]); pos.Y < thumb.Min.Y || pos.Y >= thumb.Max.Y {
			g.start.Y = thumb.Center().Y // so the thumb comes to the pointer
		}
		u.movePointer(pointer, pos)
	case at >= 0:
		u.setFocus(at, false)
		if g.onWidget = true; pointer == input.MousePointer && u.draggable() {
			g.mode = dragging
			u.point(grab, pos)
		}
	default:
		u.stopEditing()
		g.outside = u.layers > 0 && !u.nodes[u.modal].rect().Contains(pos)
	}
}

func (u *UI) movePointer(pointer uint8, pos geom.Vec) {
	g := &u.grip
	if !g.on {
		if at := u.widgetAt(pos); at >= 0 && !u.editor.on {
			u.cue(u.setFocus(at, false), CueMove)
		}
		return
	}
	if g.pointer != pointer {
		return
	}
	moved, slop := pos.Sub(g.start), u.Theme.RowHeight/3
	i := g.scroller.node
	canScroll := i >= 0 && i < len(u.nodes) && u.nodes[i].key == g.scroller.key && u.nodes[i].overflow() > 0
	switch {
	case g.mode != resting:
	case math.Abs(moved.X) > max(slop, math.Abs(moved.Y)) && u.draggable():
		g.mode = dragging
		u.point(grab, g.start)
		u.refresh()
	case math.Abs(moved.Y) > slop && canScroll:
		g.mode, g.onWidget = scrolling, false
	}
	switch {
	case u.stopped:
	case g.mode == dragging && g.onWidget:
		u.point(drag, pos)
	case g.mode == scrolling && canScroll:
		u.scrollBy(i, g.offset-moved.Y-u.nodes[i].offset)
	case g.mode == onBar && canScroll:
		n := &u.nodes[i]
		track, thumb := u.barOf(n)
		u.scrollBy(i, g.offset+float64(moved.Y*n.overflow())/max(1, track.Size().Y-thumb.Size().Y)-n.offset)
	}
}

func (u *UI) liftPointer(pos geom.Vec) {
	g, draggable := u.grip, u.draggable()
	u.grip, u.stale = grip{}, true
	switch {
	case g.mode != resting || !u.env.Input.Focused(): // losing the focus lifts every pointer
	case g.onWidget && u.widgetAt(pos) == u.focus.node && (draggable || u.focused().kind != kindSlider):
		u.point(tap, pos)
	case g.outside && !u.nodes[u.modal].rect().Contains(pos):
		u.run(action{verb: press, target: u.layers, event: input.Event{Button: input.Back}})
	}
}

// Dragging reports whether a pointer is down, as on a slider. A screen that saves
// its values can wait until it is not.
func (u *UI) Dragging() bool { return u.grip.on }
