package hs2d

import (
	"errors"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// MenuItem is one row of a [Menu].
type MenuItem struct {
	Label string
	// Do is called when the row is chosen. (*Game).PopScene closes the menu.
	Do func(g *Game)
}

// Menu is a plain [Scene] for a title, a pause or the end of a game: a heading
// over a centred list. Up, Down and OK choose a row, and so does the mouse or a
// finger. A list that is too long for the screen scrolls, by the wheel and by
// arrows to tap as well. Its fields may be changed at any time.
type Menu struct {
	Title string
	Items []MenuItem
	// Cancel, unless nil, is called for Back or Pause. NewMenu's closes the menu
	// if it covers another scene.
	Cancel func(g *Game)

	Font *text.Font
	// Background, unless it is opaque, lets the scenes below show through.
	Background gfx.Color
	// Color is that of the text, and Highlight that of the current row.
	Color, Highlight gfx.Color

	game *Game
	row  int
	top  int     // the first row that was last shown
	turn float64 // of the wheel, short of a notch
}

// NewMenu returns a menu in the default font that dims the scenes below it.
// Make it once: opening it allocates nothing.
func NewMenu(title string, items ...MenuItem) *Menu {
	return &Menu{
		Title: title, Items: items, Cancel: closeMenu, Font: text.Default(),
		Background: gfx.Black.Fade(0.6), Color: gfx.White, Highlight: 0xffd75eff,
	}
}

func closeMenu(g *Game) {
	if g.Depth() > 1 {
		g.PopScene()
	}
}

// Enter puts the highlight on the first row.
func (m *Menu) Enter(g *Game) error {
	if m.Font == nil {
		return errors.New("hs2d: the menu's Font is nil; make a menu with NewMenu")
	}
	m.game, m.row, m.top, m.turn = g, 0, 0, 0
	return nil
}

// HandleInputs moves the highlight, and chooses at most one row.
func (m *Menu) HandleInputs(inputs []input.Event) {
	rows := max(len(m.Items), 1)
	m.row = min(m.row, rows-1)
	for _, e := range inputs {
		onRow := (e.Kind == input.KindPointerMove || e.Clicked()) && m.point(e.Pos)
		switch {
		case e.Kind == input.KindWheel:
			var notches float64
			notches, m.turn = math.Modf(m.turn - e.Value.Y)
			m.scroll(int(geom.Clamp(notches, float64(-rows), float64(rows))))
		case e.Clicked() && !onRow:
			m.tapArrow(e.Pos)
		case e.Repeated(input.Up):
			m.row = (m.row + rows - 1) % rows
		case e.Repeated(input.Down):
			m.row = (m.row + 1) % rows
		case e.Pressed(input.OK), onRow && e.Clicked():
			if m.row < len(m.Items) && m.Items[m.row].Do != nil {
				m.Items[m.row].Do(m.game)
				return
			}
		case (e.Pressed(input.Back) || e.Pressed(input.Pause)) && m.Cancel != nil:
			m.Cancel(m.game)
			return
		}
		m.top, _ = m.shown()
	}
}

// shown returns the first row on the screen and their number. The current row
// is always among them.
func (m *Menu) shown() (top, count int) {
	room, count := float64(m.game.env.Screen.Bounds().Dy())/m.spacing(), len(m.Items)
	heading := 0.0
	if m.Title != "" {
		heading = 2
	}
	if float64(count)+heading > room {
		const arrows = 2
		count = min(count, max(1, int(room-heading-arrows+min(heading, 0.5)))) // one arrow is in the gap under the title
	}
	top = min(max(m.top, m.row-count+1), m.row, len(m.Items)-count)
	return top, count
}

// scroll moves the list by some rows, and the highlight only as far as it must.
func (m *Menu) scroll(by int) {
	if top, count := m.shown(); count < len(m.Items) {
		m.top = min(max(top+by, 0), len(m.Items)-count)
		m.row = min(max(m.row, m.top), m.top+count-1)
	}
}

// tapArrow scrolls by a page, if pos is above or below the rows.
func (m *Menu) tapArrow(pos geom.Vec) {
	switch _, count := m.shown(); {
	case pos.Y < m.place(-0.5).Y:
		m.scroll(-count)
	case pos.Y >= m.place(float64(count)-0.5).Y:
		m.scroll(count)
	}
}

// point highlights the row at pos, if there is one.
func (m *Menu) point(pos geom.Vec) bool {
	top, count := m.shown()
	for line, item := range m.Items[top:][:count] {
		size := geom.V(m.Font.Measure(item.Label, text.Style{}).X+m.spacing(), m.spacing())
		if geom.Around(m.place(float64(line)), size).Contains(pos) {
			m.row = top + line
			return true
		}
	}
	return false
}

func (m *Menu) spacing() float64 { return math.Ceil(1.25 * m.Font.LineHeight()) }

// place returns the centre of a line, counting from the first row that is shown.
// The title stands on line -2, and the arrows on the lines around the rows.
func (m *Menu) place(line float64) geom.Vec {
	_, count := m.shown()
	first, last := 0, count-1
	if count < len(m.Items) {
		first, last = -1, count
	}
	if m.Title != "" {
		first = -2
	}
	center := geom.FromImage(m.game.env.Screen.Bounds()).Center()
	return center.Add(geom.V(0, line+line-float64(first+last)).Scale(m.spacing() / 2))
}

// Render draws the background, the title and the rows.
func (m *Menu) Render(screen gfx.Screen) {
	gfx.FillRect(screen, geom.FromImage(screen.Bounds()), m.Background)
	style := text.Style{Tint: m.Color.Tint(), Scale: 2, Align: text.Center, VAlign: text.Middle}
	m.Font.Draw(screen, m.Title, m.place(-2), style)
	style.Scale = 1
	top, count := m.shown()
	for line, item := range m.Items[top:][:count] {
		if style.Tint = m.Color.Tint(); top+line == m.row {
			style.Tint = m.Highlight.Tint()
		}
		m.Font.Draw(screen, item.Label, m.place(float64(line)), style)
	}
	if top > 0 {
		m.drawArrow(screen, m.place(-1), 1)
	}
	if top+count < len(m.Items) {
		m.drawArrow(screen, m.place(float64(count)), -1)
	}
}

// drawArrow draws a triangle that widens from its tip, downwards if widens is 1.
func (m *Menu) drawArrow(screen gfx.Screen, tip geom.Vec, widens int) {
	x, y := int(tip.X), int(tip.Y)
	for i := range int(m.spacing() / 4) {
		gfx.FillRect(screen, geom.XYWH(float64(x-i-1), float64(y+widens*i), float64(2*i+2), 1), m.Color)
	}
}

// Overlay reports whether the background lets anything through.
func (m *Menu) Overlay() bool { return m.Background.NRGBA().A < 0xff }

// HashState adds the current row.
func (m *Menu) HashState(h *Hasher) { h.Int(m.row) }

// String returns the title.
func (m *Menu) String() string { return m.Title }
