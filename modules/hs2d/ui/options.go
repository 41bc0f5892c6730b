package ui

import (
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// Anchor is a place on the screen.
type Anchor uint8

// The anchors. All but Center keep the theme's Margin from the edges.
const (
	TopLeft Anchor = iota + 1
	Top
	TopRight
	Left
	Center
	Right
	BottomLeft
	Bottom
	BottomRight
	placed
)

// At takes the next widget or container out of its row or column, and pins it to a
// place on the screen. Like the other methods that return u, it goes before what it
// changes: u.At(ui.TopRight).Label("v1.2").
func (u *UI) At(a Anchor) *UI {
	if a < TopLeft || a > BottomRight {
		panic("ui: the anchor must be one of the constants from TopLeft to BottomRight")
	}
	u.next.anchor = a
	return u
}

// Place puts the next widget or container on a rectangle, in the game's pixels.
func (u *UI) Place(r geom.Rect) *UI {
	u.next.anchor, u.next.place = placed, geom.Rect{Min: u.fromScreen(r.Min), Max: u.fromScreen(r.Max)}
	return u
}

// Width fixes the next widget's width, in the theme's pixels, as far as there is room.
func (u *UI) Width(pixels float64) *UI { u.next.fixed[across] = length(pixels); return u }

// Height fixes the next widget's height, in the theme's pixels.
func (u *UI) Height(pixels float64) *UI { u.next.fixed[down] = length(pixels); return u }

// length makes a size that is negative or no number mean none.
func length(pixels float64) float64 {
	if pixels > 0 {
		return min(pixels, 1<<20)
	}
	return 0
}

// Wide gives the next widget a share of the width that is spare in its row, or on the screen.
func (u *UI) Wide() *UI { u.next.grow[across] = true; return u }

// Tall gives the next widget a share of the height that is spare in its column, or on the screen.
func (u *UI) Tall() *UI { u.next.grow[down] = true; return u }

// Align keeps the next widget to its own width, at one side or in the middle of its
// column, and aligns a label's lines.
func (u *UI) Align(a text.Align) *UI {
	u.next.align, u.next.aligned = min(a, text.Right), true
	return u
}

// Color gives the next widget's text a colour of its own, or tints the next image.
func (u *UI) Color(c gfx.Color) *UI { u.next.color = c; return u }

// Markup has the next widget read colours and icons in its text, as [text.Style] describes.
func (u *UI) Markup() *UI { u.next.markup = true; return u }

// Icon puts a picture before the text of the next button, or beside the next dialogue.
func (u *UI) Icon(f *sprite.Frame) *UI { u.next.icon = f; return u }

// Disabled dims the next widget or all of the next container, if it is given true,
// and keeps the focus and the pointer from it.
func (u *UI) Disabled(disabled bool) *UI { u.next.disabled = disabled; return u }

// First gives the next widget the focus when its screen or modal opens.
func (u *UI) First() *UI { u.next.preferred = true; return u }

// Limit sets the most characters that the next text field takes. The default is 256.
func (u *UI) Limit(characters int) *UI { u.next.limit = characters; return u }

// ID makes the focus follow a number in place of the next widget's label. It is needed
// only where widgets with the same label change places.
func (u *UI) ID(id int) *UI { u.next.id = uint64(id)<<1 | 1; return u }
