package hs2d

import (
	"errors"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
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

// Menu is a simple [Scene] for a title, a pause or a game over: a heading above a
// centred list. The player chooses a row with Up, Down and OK, the mouse or touch. A
// list that is too long for the screen scrolls. The fields may be changed at any time.
// For other kinds of widget, use a [UIScene].
type Menu struct {
	Title string
	Items []MenuItem
	// Cancel, unless nil, is called when a player presses Back or Pause. [NewMenu] sets
	// it to a function that closes the menu if another scene is below it.
	Cancel func(g *Game)

	Font *text.Font
	// Background, unless it is opaque, lets the scenes below show through.
	Background gfx.Color
	// Color is the colour of the text, and Highlight the colour of the current row.
	Color, Highlight gfx.Color
	// Theme, unless nil, makes the menu a panel of buttons, and takes the place of
	// Font, Color and Highlight.
	Theme *ui.Theme

	game   *Game
	ui     *ui.UI
	owner  *Menu // of ui, which a copy of the menu is not
	plain  ui.Theme
	row    int // as of the latest input
	lit    int // as of the latest run of declare
	chosen func(g *Game)
}

// NewMenu returns a menu in the default font that dims the scenes below it. A menu can
// be opened any number of times, and opening it does not allocate.
func NewMenu(title string, items ...MenuItem) *Menu {
	m := &Menu{
		Title: title, Items: items, Cancel: closeMenu, Font: text.Default(),
		Background: gfx.Black.Fade(0.6), Color: gfx.White, Highlight: 0xffd75eff,
	}
	m.own()
	return m
}

func (m *Menu) own() {
	if m.owner != m {
		m.owner, m.ui = m, ui.New(&m.plain, m.declare)
	}
}

func closeMenu(g *Game) {
	if g.Depth() > 1 {
		g.PopScene()
	}
}

// Enter puts the highlight on the first row.
func (m *Menu) Enter(g *Game) error {
	if m.Font == nil && m.Theme == nil {
		return errors.New("hs2d: the menu's Font is nil; make a menu with NewMenu")
	}
	m.own()
	m.game, m.row, m.lit = g, 0, 0
	m.dress()
	m.ui.Open(g.env)
	return nil
}

// dress gives the widgets the menu's theme, or one of bare text made from its fields.
func (m *Menu) dress() {
	if m.ui.Theme = m.Theme; m.Theme != nil {
		return
	}
	line := math.Ceil(1.25 * m.Font.LineHeight())
	m.plain = ui.Theme{
		Font: m.Font, Scale: 1, HeadingScale: 2, Padding: line / 2, RowHeight: line,
		Text: m.Color, FocusText: m.Highlight, Accent: m.Color, Muted: m.Color,
	}
	rows := len(m.Items)
	if m.Title != "" {
		rows += 2
	}
	if int(line)*rows > m.game.env.Screen.Bounds().Dy() {
		m.plain.Margin = math.Floor(line / 2) // for the title, which is taller than its row
	}
	m.ui.Theme = &m.plain
}

func (m *Menu) declare(u *ui.UI) {
	if m.Theme != nil {
		u.Panel(m.Title, func() { m.declareRows(u) })
	} else {
		if m.Title != "" {
			u.Height(m.plain.RowHeight).Heading(m.Title)
			u.Space(m.plain.RowHeight)
		}
		u.Scroll(func() { m.declareRows(u) })
	}
	if (u.Pressed(input.Back) || u.Pressed(input.Pause)) && m.Cancel != nil {
		m.chosen = m.Cancel
	}
	if m.chosen != nil {
		u.Stop()
	}
}

func (m *Menu) declareRows(u *ui.UI) {
	m.lit = min(m.lit, max(len(m.Items)-1, 0))
	for i, item := range m.Items {
		if m.Theme == nil {
			u.Align(text.Center).Height(m.plain.RowHeight)
		}
		if u.ID(i).Button(item.Label) {
			m.chosen = item.Do
		}
		if u.Focused() {
			m.lit = i
		}
	}
}

// HandleInputs moves the highlight, and chooses at most one row.
func (m *Menu) HandleInputs(inputs []input.Event) {
	m.dress()
	m.ui.HandleInputs(inputs)
	do := m.chosen
	if m.row, m.chosen = m.lit, nil; do != nil {
		do(m.game)
		m.refresh()
	}
}

// Render draws the background, the title and the rows.
func (m *Menu) Render(screen gfx.Screen) {
	gfx.FillRect(screen, geom.FromImage(screen.Bounds()), m.Background)
	m.refresh() // the fields may have changed, even under another scene
	m.ui.Render(screen)
}

func (m *Menu) refresh() {
	m.dress()
	m.ui.HandleInputs(nil)
}

// Overlay reports whether the background lets anything through.
func (m *Menu) Overlay() bool { return m.Background.NRGBA().A < 0xff }

// HashState adds the current row.
func (m *Menu) HashState(h *Hasher) { h.Int(m.row) }

// AppendWidgets implements [runtime.WidgetLister].
func (m *Menu) AppendWidgets(widgets []runtime.Widget) []runtime.Widget {
	return m.ui.AppendWidgets(widgets)
}

// String returns the title.
func (m *Menu) String() string { return m.Title }
