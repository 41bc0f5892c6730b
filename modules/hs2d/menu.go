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
// over a centred list, which does not scroll. Up, Down and OK choose a row, and
// so does the mouse or a finger. Its fields may be changed at any time.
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
	m.game, m.row = g, 0
	return nil
}

// HandleInputs moves the highlight, and chooses at most one row.
func (m *Menu) HandleInputs(inputs []input.Event) {
	rows := max(len(m.Items), 1)
	m.row = min(m.row, rows-1)
	for _, e := range inputs {
		onRow := (e.Kind == input.KindPointerMove || e.Clicked()) && m.point(e.Pos)
		switch {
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
	}
}

// point highlights the row at pos, if there is one.
func (m *Menu) point(pos geom.Vec) bool {
	for row, item := range m.Items {
		size := geom.V(m.Font.Measure(item.Label, text.Style{}).X+m.spacing(), m.spacing())
		if geom.Around(m.place(row), size).Contains(pos) {
			m.row = row
			return true
		}
	}
	return false
}

func (m *Menu) spacing() float64 { return math.Ceil(1.25 * m.Font.LineHeight()) }

// place returns the centre of a row. The title stands where row -2 would.
func (m *Menu) place(row int) geom.Vec {
	first := 0
	if m.Title != "" {
		first = -2
	}
	last := len(m.Items) - 1
	center := geom.FromImage(m.game.env.Screen.Bounds()).Center()
	return center.Add(geom.V(0, float64(2*row-first-last)).Scale(m.spacing() / 2))
}

// Render draws the background, the title and the rows.
func (m *Menu) Render(screen gfx.Screen) {
	gfx.FillRect(screen, geom.FromImage(screen.Bounds()), m.Background)
	style := text.Style{Tint: m.Color.Tint(), Scale: 2, Align: text.Center, VAlign: text.Middle}
	m.Font.Draw(screen, m.Title, m.place(-2), style)
	style.Scale = 1
	for row, item := range m.Items {
		if style.Tint = m.Color.Tint(); row == m.row {
			style.Tint = m.Highlight.Tint()
		}
		m.Font.Draw(screen, item.Label, m.place(row), style)
	}
}

// Overlay reports whether the background lets anything through.
func (m *Menu) Overlay() bool { return m.Background.NRGBA().A < 0xff }

// HashState adds the current row.
func (m *Menu) HashState(h *Hasher) { h.Int(m.row) }

// String returns the title.
func (m *Menu) String() string { return m.Title }
