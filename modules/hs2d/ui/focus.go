package ui

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// spot finds a widget again in the next run: the nearest with its key, or failing
// that, as when its label has changed, the nearest of any.
type spot struct {
	node int // -1 for none
	key  uint64
}

func noSpot() spot { return spot{node: -1} }

// cover is a layer: the key of its modal, and where the focus was when another covered it.
type cover struct {
	key   uint64
	focus spot
}

// Focused reports whether the widget just declared has the focus, or the container
// just declared holds it.
func (u *UI) Focused() bool {
	return u.latest >= 0 && u.focus.node >= u.latest && u.focus.node < u.nodes[u.latest].end
}

// Focus gives the focus to the widget just declared. Call it once, when something
// has happened; [UI.First] is for where the focus starts.
func (u *UI) Focus() {
	if u.latest >= 0 && u.nodes[u.latest].focusable && u.layer == len(u.covers)-1 {
		u.setFocus(u.latest, true)
	}
}

func (u *UI) setFocus(i int, reveal bool) (moved bool) {
	if moved = i != u.focus.node; moved {
		u.editor.on = false
	}
	u.focus, u.reveal, u.stale = spot{i, u.nodes[i].key}, reveal, u.stale || moved || reveal
	return moved
}

func (u *UI) focused() *node {
	if u.focus.node < 0 {
		return nil
	}
	return &u.nodes[u.focus.node]
}

// takesFocus reports whether a node can have the focus now.
func (u *UI) takesFocus(n *node) bool { return n.focusable && n.layer == u.layers }

// findFocus follows each run.
func (u *UI) findFocus() {
	before := u.focus
	u.followLayers()
	u.letTextScroll()
	best, least := -1, math.MaxInt
	for i := range u.nodes {
		n := &u.nodes[i]
		if !u.takesFocus(n) {
			continue
		}
		cost := 2*max(i-u.focus.node, u.focus.node-i) + int(one(i < u.focus.node))
		if u.focus.node < 0 && !n.preferred || u.focus.node >= 0 && n.key != u.focus.key {
			cost += 4 * len(u.nodes)
		}
		if cost < least {
			best, least = i, cost
		}
	}
	if u.reveal = u.reveal || u.focus.node < 0; best < 0 {
		u.focus, u.reveal = noSpot(), false
	} else {
		u.focus = spot{best, u.nodes[best].key}
	}
	u.stale = u.stale || u.focus.node != before.node
	if u.focus.key != before.key {
		u.editor.on = false
		u.grip.onWidget = u.grip.onWidget && u.focus.node == before.node
	}
	if u.reveal {
		u.scrollToFocus()
	}
}

// followLayers takes the focus into a modal that has opened, and back from one that has closed.
func (u *UI) followLayers() {
	key, top := u.nodes[u.modal].key, len(u.covers)-1
	if top == u.layers && (top == 0 || u.covers[top].key == key) {
		return
	}
	u.covers[top].focus, u.grip = u.focus, grip{}
	for len(u.covers) <= u.layers {
		u.covers = append(u.covers, cover{focus: noSpot()})
	}
	u.covers = u.covers[:u.layers+1]
	c := &u.covers[u.layers]
	if u.layers > 0 && c.key != key {
		*c = cover{key, noSpot()}
	}
	u.focus, u.reveal = c.focus, true
}

// letTextScroll lets a column take the focus if it must scroll and nothing in it can.
func (u *UI) letTextScroll() {
	for i := len(u.nodes) - 1; i >= 0; i-- {
		if n := &u.nodes[i]; n.kind == kindScroll && n.overflow() > 0 && !n.disabled {
			n.focusable = true
			for c := i + 1; c < n.end && n.focusable; c++ {
				n.focusable = !u.nodes[c].focusable || u.nodes[c].layer != n.layer
			}
		}
	}
}

// scroller returns the innermost node from i outwards that has something to scroll, or -1.
func (u *UI) scroller(i int) int {
	for ; i >= 0; i = u.nodes[i].parent {
		if n := &u.nodes[i]; n.kind.scrolls() && n.overflow() > 0 {
			return i
		} else if n.anchor != 0 {
			break
		}
	}
	return -1
}

// outerScroller is scroller for what is around a node.
func (u *UI) outerScroller(i int) int {
	if u.nodes[i].anchor != 0 {
		return -1
	}
	return u.scroller(u.nodes[i].parent)
}

// scrollBy moves a node's content up, as far as it goes, and returns how far that was.
func (u *UI) scrollBy(i int, by float64) float64 {
	n := &u.nodes[i]
	to := geom.Clamp(math.Round(n.offset+float64(by)), 0, n.overflow())
	u.states[n.state].offset, u.stale = to, u.stale || to != n.offset
	return to - n.offset
}

func (u *UI) scrollToFocus() {
	r := u.focused().rect()
	for i := u.outerScroller(u.focus.node); i >= 0; i = u.outerScroller(i) {
		window := u.nodes[i].rect()
		r = r.Add(geom.V(0, -u.scrollBy(i, min(max(0, r.Max.Y-window.Max.Y), r.Min.Y-window.Min.Y))))
	}
	u.reveal = false
}

// neighbor returns the widget that the focus goes to in a direction, or -1. That is the
// nearest, though sideways those in line come first. To wrap, it starts from beyond the far side.
func (u *UI) neighbor(axis int, sign float64, wrap bool) int {
	from, side := u.focused(), 1-axis
	best, least := -1, math.Inf(1)
	for i := range u.nodes {
		n := &u.nodes[i]
		if !u.takesFocus(n) || n == from {
			continue
		}
		a, b := u.reach(from, i), u.reach(n, u.focus.node)
		ahead, behind := b[axis][0]-a[axis][1], a[axis][0]-b[axis][1]
		if sign < 0 {
			ahead, behind = behind, ahead
		}
		apart := max(b[side][0]-a[side][1], a[side][0]-b[side][1])
		if wrap && (behind < 0 || apart >= 0 && axis == across) || !wrap && ahead < 0 {
			continue
		}
		const outOfLine = 1 << 24
		cost := ahead + float64(math.Abs(b[side][0]+b[side][1]-a[side][0]-a[side][1])/1024)
		if apart >= 0 {
			cost += float64(2*apart) + float64(outOfLine*one(axis == across))
		}
		// Of those that a scrolling column hides, take the one that is next to come into view.
		if cost += float64(sign * n.pos[axis] / (1 << 20)); cost < least {
			best, least = i, cost
		}
	}
	return best
}

// reach returns a node's extent on each axis, as another node sees it: one that is
// scrolled out of a column that the other is not in counts as being at its edge.
func (u *UI) reach(n *node, other int) (extent [2][2]float64) {
	extent = [2][2]float64{{n.pos[across], n.pos[across] + n.size[across]}, {n.pos[down], n.pos[down] + n.size[down]}}
	for at := n; at.anchor == 0; {
		i := at.parent
		if at = &u.nodes[i]; other > i && other < at.end && u.nodes[other].anchor == 0 && u.outerScroller(other) >= i {
			break
		}
		if at.kind.scrolls() && at.overflow() > 0 {
			for end := range extent[down] {
				extent[down][end] = geom.Clamp(extent[down][end], at.pos[down], at.pos[down]+at.size[down])
			}
		}
	}
	return extent
}

// following returns the next widget that takes the focus, or the one before, in a ring.
func (u *UI) following(by int) int {
	for i := u.focus.node; ; {
		if i = (i + by + len(u.nodes)) % len(u.nodes); u.takesFocus(&u.nodes[i]) {
			return i
		}
	}
}

// steer takes a direction to the focused widget, or else moves the focus.
func (u *UI) steer(b input.Button) {
	n, axis, by := u.focused(), down, 1
	if b == input.Left || b == input.Right {
		axis = across
	}
	if b == input.Left || b == input.Up {
		by = -1
	}
	sideways := func(n *node) bool { return n.kind == kindSlider || n.kind == kindChoice }
	if axis == across && sideways(n) || axis == down && n.kind == kindList && n.selected+by >= 0 && n.selected+by < n.count {
		u.run(action{verb: step, target: u.focus.node, by: by})
		return
	}
	to := u.neighbor(axis, float64(by), false)
	// Left and Right cannot leave a slider for what is beside it, so Up and Down do.
	if next := u.following(by); axis == down && sideways(n) && next != u.focus.node && (next > u.focus.node) == (by > 0) {
		if beside := &u.nodes[next]; beside.pos[down] < n.pos[down]+n.size[down] && n.pos[down] < beside.pos[down]+beside.size[down] {
			to = next
		}
	}
	if axis == down && u.scrollOn(to, float64(by)) {
		return
	}
	if to < 0 {
		to = u.neighbor(axis, float64(by), true)
	}
	if to >= 0 {
		u.cue(u.setFocus(to, true), CueMove)
	}
}

// scrollOn scrolls through text that lies between the focus and the widget that is
// next, if any, and reports whether there was some.
func (u *UI) scrollOn(next int, sign float64) bool {
	i := u.scroller(u.focus.node)
	if i >= 0 && u.nodes[i].kind == kindList {
		i = u.outerScroller(i)
	}
	if i < 0 {
		return false
	}
	window := u.nodes[i].rect()
	stride := max(1, window.Size().Y/2)
	if next > i && next < u.nodes[i].end {
		if r := u.nodes[next].rect(); max(r.Min.Y-window.Max.Y, window.Min.Y-r.Max.Y) < stride || r.Overlaps(window) {
			return false
		} else if (r.Min.Y > window.Min.Y) != (sign > 0) {
			return false
		}
	}
	return u.scrollBy(i, sign*stride) != 0
}
