package ui

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Column stacks the widgets that body declares, each as wide as the widest. The screen
// itself is a centred column, which scrolls if it is too tall.
func (u *UI) Column(body func()) { u.add(kindColumn, ""); u.within(body) }

// Row lays out the widgets that body declares side by side. Spare width goes to those
// that are Wide or, if none is, to the interactive ones.
func (u *UI) Row(body func()) { u.add(kindRow, ""); u.within(body) }

// Grid lays out the widgets that body declares in equal cells, with the given number of
// columns.
func (u *UI) Grid(columns int, body func()) {
	u.add(kindGrid, "").amount = float64(max(columns, 1))
	u.within(body)
}

// Scroll is a column that scrolls when it has too little room, while what is around
// it stays. It builds every widget, so use a List for thousands.
func (u *UI) Scroll(body func()) { u.scroll(0, body) }

func (u *UI) scroll(owner uint64, body func()) {
	n := u.add(kindScroll, "")
	n.offset = u.stateOf(n.key + owner).offset
	u.within(body)
}

// Panel is a column in a frame, under a title that may be empty. It scrolls when it
// has too little room.
func (u *UI) Panel(title string, body func()) {
	key := u.add(kindPanel, title).key
	u.within(func() {
		if title != "" {
			u.add(kindHeading, title).amount = u.Theme.Gap + 1
		}
		u.Tall().scroll(key, body)
	})
}

// Modal is a panel over a dimmed screen, for as long as *open is true. Only its own
// widgets get input. Back, or a tap beside it, sets *open to false. When it closes,
// the focus goes back to where it was.
func (u *UI) Modal(title string, open *bool, body func()) {
	if !*open {
		u.next = options{}
		return
	}
	outer, inert := u.layer, u.inert
	u.layers++
	u.layer, u.modal, u.inert = u.layers, len(u.nodes), false
	if u.next.anchor == 0 {
		u.next.anchor = Center
	}
	u.Panel(title, body)
	if u.cue(u.Pressed(input.Back), CueCancel) {
		*open = false
	}
	u.layer, u.inert = outer, inert
}

// List shows a scrolling list of any number of rows, and keeps the index of the selected
// row in *selected. It reports whether the player chose that row, with OK or a tap. The
// label is not shown; tests find the list by it.
//
// The function row declares the widgets of row i, side by side, and is called only for
// rows that fit on the screen. Those widgets take no input, and all rows are as tall as
// the tallest. A list shows up to six rows unless it is Tall or has a Height.
func (u *UI) List(label string, rows int, selected *int, row func(i int)) (chosen bool) {
	n := u.add(kindList, label)
	s, a := u.stateOf(n.key), u.take()
	rows = max(rows, 0)
	height, before := max(s.rowHeight, u.Theme.Font.LineHeight()+2, 1), *selected
	switch under := int((a.at.Y + s.offset) / height); {
	case a.verb == step:
		*selected += a.by
	case a.verb == tap && under < rows:
		*selected, chosen = under, true
	case a.verb == accept:
		chosen = rows > 0
	}
	*selected = max(0, min(*selected, rows-1))
	u.cue(a.verb == step && *selected != before, CueMove)
	if top := float64(float64(*selected) * height); s.height > 0 && (s.selected != *selected+1 || a.verb == step) {
		s.offset, s.selected = min(max(s.offset, top+height-s.height), top), *selected+1
	}
	n.focusable = n.focusable && rows > 0
	n.amount, n.control, n.offset, n.count, n.selected = height, s.width, s.offset, rows, *selected
	first := min(int(s.offset/height), max(rows-1, 0))
	n.first = first
	last, inert := min(rows, first+int(math.Ceil(max(u.view.Y, s.height)/height))+1), u.inert
	u.inert = true
	u.within(func() {
		for i := first; i < last; i++ {
			u.add(kindItem, "").count = i
			u.within(func() { row(i) })
		}
	})
	u.inert = inert
	return u.cue(chosen, CueAccept)
}
