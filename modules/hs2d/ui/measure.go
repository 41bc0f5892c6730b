package ui

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/internal/float"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// listRows is how many rows a list asks to show.
const listRows = 6

// measure finds how much of an axis a node wants, and the least that it can do with.
// Its children have been measured, and for the height, its width is settled.
func (u *UI) measure(i, axis int) {
	n := &u.nodes[i]
	switch {
	case n.kind.holds():
		n.want[axis], n.least[axis] = u.measureChildren(i, axis)
	case axis == across:
		n.want[axis], n.least[axis] = u.widthOf(n)
	default:
		n.want[axis] = u.heightOf(n)
		n.least[axis] = n.want[axis]
	}
	if fixed := n.fixed[axis]; fixed > 0 {
		n.want[axis], n.least[axis] = fixed, fixed
	}
	if n.kind.scrolls() && axis == down {
		n.least[axis] = min(n.want[axis], u.Theme.RowHeight)
	} else if n.firm && axis == down {
		n.least[axis] = n.want[axis]
	}
}

// flows returns the axis along which a container's children follow each other.
func (k kind) flows() int {
	if k == kindRow || k == kindItem {
		return across
	}
	return down
}

// padding returns the room inside each end of a container.
func (u *UI) padding(n *node, axis int) float64 {
	switch {
	case n.kind == kindPanel:
		return u.Theme.Padding
	case n.kind == kindItem && axis == across:
		return u.Theme.inset()
	case n.kind == kindItem:
		return 1
	}
	return 0
}

// gap returns the room between a container's children. Text needs more beside it than above.
func (u *UI) gap(n *node) float64 {
	if n.kind.flows() == across {
		return 2 * u.Theme.Gap
	}
	return u.Theme.Gap
}

func (u *UI) measureChildren(i, axis int) (want, least float64) {
	n, count := &u.nodes[i], 0.0
	sums := n.kind.flows() == axis && n.kind != kindGrid && n.kind != kindList
	for c := range u.children(i) {
		if child := &u.nodes[c]; sums {
			want, least = want+child.want[axis], least+child.least[axis]
		} else {
			want, least = float.Max(want, child.want[axis]), float.Max(least, child.least[axis])
		}
		count++
	}
	switch {
	case n.kind == kindList && axis == across:
		n.control = float.Max(float.Max(n.control, want), u.Theme.ControlWidth)
		return n.control, u.Theme.RowHeight
	case n.kind == kindList:
		n.amount = max(n.amount, want)
		return float64(n.amount * float64(max(1, min(n.count, listRows)))), 0
	case n.kind == kindGrid:
		if count = math.Ceil(count / n.amount); axis == across {
			count = n.amount
		}
		want, least = float64(want*count), float64(least*count)
	case !sums:
		count = 1
	}
	around := 2*u.padding(n, axis) + float64(u.gap(n)*max(0, count-1))
	return want + around, least + around
}

// iconSize returns the size of a node's picture, which may be none.
func (n *node) iconSize() geom.Vec {
	if n.icon == nil {
		return geom.Vec{}
	}
	return n.icon.Size()
}

// beside returns the room that something of a width takes before a text.
func (u *UI) beside(width float64) float64 {
	if width == 0 {
		return 0
	}
	return width + u.Theme.inset()
}

func (u *UI) textScale(n *node) float64 {
	if n.kind == kindHeading {
		return float64(max(1, u.Theme.HeadingScale))
	}
	return 1
}

func (u *UI) widthOf(n *node) (want, least float64) {
	t, icon := u.Theme, n.iconSize()
	switch n.kind {
	case kindSpace, kindRule:
		want = u.spaceOn(n, across)
	case kindLabel, kindHeading:
		want = float64(n.label.size.X * u.textScale(n))
		return want, min(want, t.ControlWidth/2)
	case kindImage:
		if want = icon.X; n.fixed[down] > 0 && icon.Y > 0 {
			want = math.Floor(icon.X * n.fixed[down] / icon.Y)
		}
	case kindButton:
		want = u.beside(icon.X) + n.label.size.X + 2*t.Padding
	case kindImageButton:
		want = max(icon.X+2*t.inset(), t.RowHeight)
	case kindSpeech:
		return n.value.size.X, t.ControlWidth
	default:
		want = 2*t.inset() + u.beside(u.beside(n.label.size.X)) + n.control
		return want, want - math.Floor(n.control/3)
	}
	return want, want
}

func (u *UI) heightOf(n *node) float64 {
	t, icon := u.Theme, n.iconSize()
	switch line := t.Font.LineHeight(); n.kind {
	case kindSpace, kindRule:
		return u.spaceOn(n, down)
	case kindLabel, kindHeading:
		if scale := u.textScale(n); n.label.size.X*scale > n.size[across] {
			return t.Font.Measure(u.read(n.label), text.Style{Scale: scale, Wrap: n.size[across], Markup: n.markup}).Y + n.amount
		}
		return float64(float.Max(n.label.size.Y, line)*u.textScale(n)) + n.amount
	case kindImage:
		if n.fixed[across] > 0 && icon.X > 0 {
			return math.Floor(icon.Y * n.size[across] / icon.X)
		}
		return icon.Y
	case kindImageButton:
		return float.Max(icon.Y+2*t.inset(), t.RowHeight)
	case kindSpeech:
		u.findPage(n)
		return float64(line * float64(max(1, t.DialogueLines)))
	default:
		label, value := u.wrapsOf(n)
		return t.RowHeight + float.Max(0, float.Max(float.Max(u.wrapped(n.label, label), u.wrapped(n.value, value)), icon.Y)-line)
	}
}

// wrapsOf returns the widths that the label of a button or a control, and a choice's
// option, must wrap to. One that fits has zero.
func (u *UI) wrapsOf(n *node) (label, option float64) {
	if n.size[across] >= n.want[across] && n.fixed[across] == 0 {
		return 0, 0
	}
	wrap := func(p phrase, room float64) float64 { return float.Max(room, 1) * one(p.size.X > room) }
	if n.kind == kindButton {
		return wrap(n.label, n.size[across]-2-u.beside(n.iconSize().X)), 0
	}
	box := u.controlOf(n)
	if n.kind == kindChoice {
		option = wrap(n.value, box.Size().X-u.Theme.knob())
	}
	return wrap(n.label, box.Min.X-n.pos[across]-u.Theme.inset()), option
}

// wrapped returns the height of a phrase that wraps to a width, unless that is zero.
func (u *UI) wrapped(p phrase, width float64) float64 {
	if width == 0 {
		return p.size.Y
	}
	return u.Theme.Font.Measure(u.read(p), text.Style{Wrap: width, Markup: p.markup}).Y
}

// spaceOn returns what a space or a rule takes of an axis: its length, along its parent.
func (u *UI) spaceOn(n *node, axis int) float64 {
	if u.nodes[n.parent].kind.flows() == axis {
		return n.amount
	}
	return 0
}

// controlOf returns the part of a widget that is worked, as opposed to its label.
func (u *UI) controlOf(n *node) geom.Rect {
	r := n.rect()
	if !n.kind.hasControl() {
		return r
	}
	inset := u.Theme.inset()
	r.Min.X, r.Max.X = r.Min.X+inset, r.Max.X-inset
	if room := r.Max.X - r.Min.X; n.label.size.X > 0 || n.kind == kindToggle {
		r.Min.X = r.Max.X - min(n.control, max(room-u.beside(n.label.size.X), math.Floor(room/2)))
	}
	return r
}

// trackOf returns what a pointer's place is measured against: the way of a slider's
// knob, which leaves room for the figure, or else the whole control.
func (u *UI) trackOf(n *node) geom.Rect {
	r := u.controlOf(n)
	if n.kind == kindSlider {
		figure := max(n.value.size.X, math.Ceil(u.Theme.ControlWidth*0.28))
		half := float64(u.Theme.knob() / 2)
		r.Min.X += half
		r.Max.X = max(r.Min.X+1, r.Max.X-u.beside(figure)-half)
	}
	return r
}
