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

// At pins the next widget or container to an anchor on the screen, taking it out of its
// row or column.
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

// Align puts the next widget at the left, centre or right of its column, without
// stretching it. It also aligns the lines of a label.
func (u *UI) Align(a text.Align) *UI {
	u.next.align, u.next.aligned = min(a, text.Right), true
	return u
}

// Color gives the next widget's text a colour of its own, or tints the next image.
func (u *UI) Color(c gfx.Color) *UI { u.next.color = c; return u }

// Markup makes the next widget interpret colour and icon markup in its text, as
// [text.Style] describes.
func (u *UI) Markup() *UI { u.next.markup = true; return u }

// Icon puts a picture before the text of the next button, or beside the next dialogue.
func (u *UI) Icon(f *sprite.Frame) *UI { u.next.icon = f; return u }

// Disabled dims the next widget, or everything in the next container, and makes it
// ignore input. It has no effect if disabled is false.
func (u *UI) Disabled(disabled bool) *UI { u.next.disabled = disabled; return u }

// First gives the next widget the focus when its screen or modal opens.
func (u *UI) First() *UI { u.next.preferred = true; return u }

// Limit sets the most characters that the next text field takes. The default is 256.
func (u *UI) Limit(characters int) *UI { u.next.limit = characters; return u }

// ID identifies the next widget by a number in place of its label, for keeping the focus
// on it. It is needed only when widgets with the same label change places.
func (u *UI) ID(id int) *UI { u.next.id = uint64(id)<<1 | 1; return u }
