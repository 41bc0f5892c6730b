package ui

import (
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// layOut gives every node its place: widths first, since text wraps to them. It
// writes only to the nodes, and gives the same result however often it is called.
func (u *UI) layOut() {
	for axis := range 2 {
		for i := range slices.Backward(u.nodes) {
			u.measure(i, axis)
		}
		for i := range u.nodes {
			n := &u.nodes[i]
			if n.anchor != 0 {
				u.pin(n, axis)
			}
			if n.kind.holds() {
				u.arrange(i, axis)
			}
		}
	}
}

// pin places an anchored node on the screen.
func (u *UI) pin(n *node, axis int) {
	n.top, n.bottom = 0, u.view.Y+1
	if n.anchor == placed {
		n.pos[axis], n.size[axis] = on(n.place.Min, axis), max(0, on(n.place.Size(), axis))
		return
	}
	room := max(0, on(u.view, axis)-2*u.Theme.Margin)
	if n.size[axis] = min(n.want[axis], room); n.grow[axis] {
		n.size[axis] = room
	}
	side := [...]Anchor{across: (n.anchor - 1) % 3, down: (n.anchor - 1) / 3}[axis]
	n.pos[axis] = u.Theme.Margin + float64((room-n.size[axis])*float64(side)/2)
}

func on(v geom.Vec, axis int) float64 { return [...]float64{v.X, v.Y}[axis] }

// arrange places a container's children on one axis.
func (u *UI) arrange(i, axis int) {
	n := &u.nodes[i]
	padding := u.padding(n, axis)
	from, room := n.pos[axis]+padding, max(0, n.size[axis]-2*padding)
	switch {
	case n.kind == kindGrid:
		u.arrangeCells(i, axis)
	case n.kind == kindList && axis == down:
		n.content = float64(n.amount * float64(n.count))
		n.offset = geom.Clamp(n.offset, 0, n.overflow())
		for c := range u.children(i) {
			item := &u.nodes[c]
			item.pos[down], item.size[down] = from+float64(n.amount*float64(item.count))-n.offset, n.amount
		}
	case n.kind.flows() == axis:
		u.arrangeAlong(i, axis, from, room)
	default:
		for c := range u.children(i) {
			u.nodes[c].fit(axis, from, room)
		}
	}
	if axis == down {
		top, bottom := n.top, n.bottom
		if n.kind.scrolls() && n.overflow() > 0 {
			top, bottom = max(top, n.pos[down]), min(bottom, n.pos[down]+n.size[down])
		}
		for c := range u.children(i) {
			u.nodes[c].top, u.nodes[c].bottom = top, bottom
		}
	}
}

// fit puts a node in a space that is its own on one axis. It fills the width unless
// it has been given a width or a side, and only a container fills the height.
func (n *node) fit(axis int, from, room float64) {
	fills, side := n.kind.holds() || n.kind == kindRule, 0.5
	if axis == across {
		if fills = !n.aligned; n.aligned {
			side = float64(n.align) / 2
		}
	}
	if n.size[axis] = min(n.want[axis], room); n.grow[axis] || fills && n.fixed[axis] == 0 {
		n.size[axis] = room
	}
	n.pos[axis] = from + float64((room-n.size[axis])*side)
}

func (u *UI) arrangeCells(i, axis int) {
	n, count := &u.nodes[i], 0
	columns, gap := int(n.amount), u.gap(n)
	for range u.children(i) {
		count++
	}
	cells := float64([...]int{across: columns, down: max(1, (count+columns-1)/columns)}[axis])
	span := max(n.size[axis], [...]float64{across: 0, down: n.least[down]}[axis]) + gap
	edge := func(cell int) float64 { return math.Floor(float64(span*float64(cell)) / cells) }
	count = 0
	for c := range u.children(i) {
		cell := [...]int{across: count % columns, down: count / columns}[axis]
		u.nodes[c].fit(axis, n.pos[axis]+edge(cell), max(0, edge(cell+1)-edge(cell)-gap))
		count++
	}
}

// arrangeAlong shares out a row's width or a column's height. Spare room goes to the
// children that grow. A lack is taken from those that can give, and what is still
// lacking squeezes a row, and makes a column scroll.
func (u *UI) arrangeAlong(i, axis int, from, room float64) {
	n := &u.nodes[i]
	gap := u.gap(n)
	var want, least, growers, controls float64
	room += gap
	for c := range u.children(i) {
		child := &u.nodes[c]
		want, least, room = want+child.want[axis], least+child.least[axis], room-gap
		growers, controls = growers+one(child.grow[axis]), controls+one(child.stretches(axis))
	}
	spare, total := room-want, max(growers, one(growers == 0)*controls)
	squeezed := axis == across && room < least
	switch {
	case squeezed:
		spare, total = max(room, 0)-least, least
	case spare < 0:
		spare, total = max(spare, least-want), want-least
	}
	at, weights, given := from, 0.0, 0.0
	for c := range u.children(i) {
		child := &u.nodes[c]
		size := child.want[axis]
		switch {
		case squeezed:
			size, weights = child.least[axis], weights+child.least[axis]
		case spare < 0:
			weights += size - child.least[axis]
		default:
			weights += one(child.grow[axis] || growers == 0 && child.stretches(axis))
		}
		if total > 0 { // in whole pixels, which add up to the whole
			share := math.Floor(float64(spare*weights) / total)
			size, given = size+share-given, share
		}
		child.pos[axis], child.size[axis] = at, max(size, 0)
		at += child.size[axis] + gap
	}
	if n.kind == kindScroll {
		n.content = max(0, at-gap-from)
		n.offset = geom.Clamp(n.offset, 0, n.overflow())
		for c := range u.children(i) {
			u.nodes[c].pos[down] -= n.offset
		}
	}
}

// stretches reports whether a node takes spare room that no other has asked for.
func (n *node) stretches(axis int) bool {
	return axis == across && n.fixed[across] == 0 && (n.kind.holds() || n.kind >= kindProgress && n.kind != kindImageButton)
}

func one(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
