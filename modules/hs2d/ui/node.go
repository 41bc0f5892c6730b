package ui

import (
	"iter"
	"time"
	"unsafe"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

type kind uint8

// The containers come first, and the widgets that take the focus last.
const (
	kindColumn kind = iota
	kindRow
	kindGrid
	kindPanel
	kindItem // a row of a list
	kindScroll
	kindList
	kindSpace
	kindRule
	kindLabel
	kindHeading
	kindImage
	kindProgress
	kindButton
	kindImageButton
	kindToggle
	kindSlider
	kindChoice
	kindField
	kindSpeech
)

func (k kind) holds() bool   { return k <= kindList }
func (k kind) scrolls() bool { return k == kindScroll || k == kindList }

// hasControl reports whether the label stands to the left of the part that is worked.
func (k kind) hasControl() bool { return k == kindProgress || k >= kindToggle && k <= kindField }

// The axes.
const (
	across = iota
	down
)

// node is a widget or a container, as one run of the screen's function declared it.
type node struct {
	options
	kind      kind
	focusable bool
	layer     int
	key       uint64 // tells it from its neighbours in the next run
	parent    int
	end       int // the first node that is not within it
	state     int // for those that have one

	label, value phrase
	amount       float64 // how full a bar is; a list's row height; a grid's columns; the room under a panel's title
	count        int     // of a list's rows; an item's row; of the characters that a speech shows
	first        int     // a list's first row that was built; the length of a speech's page
	selected     int     // the row of a list; the lines before a speech's page
	control      float64 // the width that the control, or the rows of a list, ask for

	want, least, pos, size [2]float64
	offset, content        float64 // of one that scrolls
	top, bottom            float64 // of what its ancestors let show
}

// options are what the calls before a widget ask of it.
type options struct {
	icon      *sprite.Frame
	place     geom.Rect // with the anchor placed
	fixed     [2]float64
	id        uint64
	limit     int
	color     gfx.Color
	anchor    Anchor
	align     text.Align
	aligned   bool
	grow      [2]bool
	disabled  bool
	preferred bool
	markup    bool
	firm      bool // it keeps its height while its neighbours scroll
}

// phrase is a piece of a UI's text, and its size with no wrapping.
type phrase struct {
	from, to int32
	markup   bool
	size     geom.Vec
}

func (n *node) rect() geom.Rect {
	return geom.XYWH(n.pos[across], n.pos[down], n.size[across], n.size[down])
}

// shown returns the part of r that the node's ancestors let show.
func (n *node) shown(r geom.Rect) geom.Rect {
	r.Min.Y, r.Max.Y = max(r.Min.Y, n.top), min(r.Max.Y, n.bottom)
	return r
}

// overflow returns how far the node can scroll.
func (n *node) overflow() float64 { return max(0, n.content-n.size[down]) }

// add declares a node. The pointer is good until the next.
func (u *UI) add(k kind, label string) *node {
	if !u.building {
		panic("ui: a widget was declared outside the screen's function; keep the UI out of Render and of other callbacks")
	}
	u.latest = len(u.nodes)
	u.nodes = append(u.nodes, node{})
	n := &u.nodes[u.latest]
	n.options, u.next = u.next, options{}
	n.kind, n.layer, n.parent, n.end = k, u.layer, u.parent, u.latest+1
	n.disabled = n.disabled || u.parent >= 0 && u.nodes[u.parent].disabled
	n.focusable = (k >= kindButton || k == kindList) && !n.disabled && !u.inert
	if n.label, n.key = u.say(label, n.markup); n.id != 0 {
		n.key = n.id
	}
	n.key = (n.key ^ uint64(k)) * hashPrime
	return n
}

// within has body declare the children of the latest node.
func (u *UI) within(body func()) {
	at, outer := u.latest, u.parent
	u.parent = at
	if body != nil {
		body()
	}
	u.parent, u.latest, u.next, u.nodes[at].end = outer, at, options{}, len(u.nodes)
}

// children yields those that a container lays out, which anchored ones are not.
func (u *UI) children(parent int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := parent + 1; i < u.nodes[parent].end; i = u.nodes[i].end {
			if u.nodes[i].anchor == 0 && !yield(i) {
				return
			}
		}
	}
}

// The constants of FNV-1a.
const hashStart, hashPrime = 14695981039346656037, 1099511628211

// say copies s, so that the caller's string may stay on its stack, and measures it.
func (u *UI) say(s string, markup bool) (p phrase, hash uint64) {
	if hash = hashStart; s == "" {
		return p, hash
	}
	for i := range len(s) {
		hash = (hash ^ uint64(s[i])) * hashPrime
	}
	p.from, p.markup = int32(len(u.text)), markup
	u.text = append(u.text, s...)
	p.to = int32(len(u.text))
	known := &u.scratch.sizes[hash%uint64(len(u.scratch.sizes))]
	if known.hash != hash || known.markup != markup {
		known.hash, known.markup, known.size = hash, markup, u.Theme.Font.Measure(u.read(p), text.Style{Markup: markup})
	}
	p.size = known.size
	return p, hash
}

// read lends a phrase until the next run.
func (u *UI) read(p phrase) string { return view(u.text[p.from:p.to]) }

func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// scratch is what can be made again.
type scratch struct {
	font  *text.Font
	sizes [1024]struct {
		hash   uint64
		markup bool
		size   geom.Vec
	}
	taken     action
	formatted []byte
	quads     [9]gfx.Quad
	typing    bool // text entry has been turned on
}

func (s *scratch) useFont(font *text.Font) {
	if s.font != font {
		s.font = font
		clear(s.sizes[:])
	}
}

// state is what a widget keeps for as long as each run declares it.
type state struct {
	key  uint64 // zero in a free slot
	node int    // in this run, or -1

	offset, height   float64 // of one that scrolls
	rowHeight, width float64 // the most that a list's rows have asked for
	selected         int     // the row that was last scrolled into view, plus one

	since      time.Duration // when a speech's page began
	page, next int           // where that page begins and ends
	begun      bool
	skipped    bool
	asking     bool // the choices show
	offered    bool // and have had the focus

	keyboard keyboard
}

// stateOf gives the latest node its state. Widgets with one key get theirs in order.
// The pointer is good until the next call.
func (u *UI) stateOf(key uint64) *state {
	at := -1
	for i := range u.states {
		if s := &u.states[i]; s.key == key|1 && s.node < 0 {
			at = i
			break
		} else if s.key == 0 && at < 0 {
			at = i
		}
	}
	if at < 0 {
		at, u.states = len(u.states), append(u.states, state{})
	}
	s := &u.states[at]
	s.key, s.node, u.nodes[u.latest].state = key|1, u.latest, at
	return s
}

// keepStates notes what the layout found, and frees the states of widgets that have gone.
func (u *UI) keepStates() {
	for i := range u.states {
		s := &u.states[i]
		if s.node < 0 {
			*s = state{node: -1}
			continue
		}
		switch n := &u.nodes[s.node]; n.kind {
		case kindList:
			u.stale = u.stale || s.offset != n.offset || s.height != n.size[down] || s.rowHeight != n.amount
			s.rowHeight, s.width = n.amount, n.control
			fallthrough
		case kindScroll:
			s.offset, s.height = n.offset, n.size[down]
		case kindSpeech:
			s.next = s.page + n.first
		}
		s.node = -1
	}
}
