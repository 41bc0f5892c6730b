package hs2d

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/hook"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Declarer describes a screen of widgets for a [UIScene]. Keep the widgets' values in
// its fields, so that snapshots include them.
type Declarer interface {
	// Declare calls a method of u for each widget. It runs when the scene enters or is
	// uncovered, and at least once in each frame while the scene is on top.
	Declare(g *Game, u *ui.UI)
}

// DeclareFunc makes a function a [Declarer]. Snapshots do not include the variables that
// it captures.
type DeclareFunc func(g *Game, u *ui.UI)

// Declare calls f.
func (f DeclareFunc) Declare(g *Game, u *ui.UI) { f(g, u) }

// UIScene is a [Scene] that shows the widgets of a [Declarer]. See package [ui].
type UIScene struct {
	// UI runs the widgets. Its Theme may be replaced.
	UI *ui.UI
	// Background is drawn under the widgets. Unless it is opaque, the scenes below show
	// through. It starts as the theme's Backdrop.
	Background gfx.Color

	game   *Game
	screen Declarer
	naming bool // String is running
}

// NewUIScene returns a scene that shows a screen of widgets. A nil theme means the
// default. The scene can be opened any number of times, and opening it does not
// allocate.
func NewUIScene(theme *ui.Theme, screen Declarer) *UIScene {
	s := &UIScene{screen: screen}
	s.UI = ui.New(theme, func(u *ui.UI) {
		asked := len(s.game.pending)
		if s.screen.Declare(s.game, u); len(s.game.pending) > asked || s.game.env.Quitting() {
			u.Stop()
		}
	})
	s.Background = s.UI.Theme.Backdrop
	return s
}

// Enter puts the focus on the first widget.
func (s *UIScene) Enter(g *Game) error {
	if isNil(s.screen) {
		return errors.New("hs2d: the UIScene has no screen; give NewUIScene a value with a Declare method")
	}
	s.game = g
	s.UI.Open(g.env)
	return nil
}

// HandleInputs passes the events to the widgets, and stops at one that changes the
// scene.
func (s *UIScene) HandleInputs(inputs []input.Event) { s.UI.HandleInputs(inputs) }

func (s *UIScene) redeclare() { s.UI.HandleInputs(nil) }

// Update advances the widgets' animations.
func (s *UIScene) Update(delta time.Duration) { s.UI.Update(delta) }

// Render draws the background and the widgets.
func (s *UIScene) Render(screen gfx.Screen) {
	gfx.FillRect(screen, geom.FromImage(screen.Bounds()), s.Background)
	s.UI.Render(screen)
}

// Overlay reports whether the background lets anything through.
func (s *UIScene) Overlay() bool { return s.Background.NRGBA().A < 0xff }

// Cover ends a drag and the editing of text.
func (s *UIScene) Cover() { s.UI.Suspend() }

// Exit ends the editing of text.
func (s *UIScene) Exit() { s.UI.Suspend() }

// AppendWidgets implements [runtime.WidgetLister].
func (s *UIScene) AppendWidgets(widgets []runtime.Widget) []runtime.Widget {
	return s.UI.AppendWidgets(widgets)
}

// String returns the screen's name, if it has one, or else its type.
func (s *UIScene) String() string {
	var hooks hooks
	if !s.naming { // or else the screen embeds s, and its String is this one
		s.naming = true
		defer func() { s.naming = false }()
		hooks = hooksOf(s.screen)
	}
	return hooks.nameOf(s.screen)
}

func (s *UIScene) hashDetail(h *Hasher) { h.Uint64(s.UI.StateHash()) }

// AppendWidgets lists the top scene's widgets for tests, if that scene is a
// [runtime.WidgetLister].
func (g *Game) AppendWidgets(widgets []runtime.Widget) []runtime.Widget {
	return appendWidgets(widgets, g.Top())
}

// AppendWidgets lists for tests the widgets from [SetWidgets], and those of a gameplay
// that is a [runtime.WidgetLister].
func (l *LevelScene) AppendWidgets(widgets []runtime.Widget) []runtime.Widget {
	return appendWidgets(appendWidgets(widgets, l.widgets), l.gameplay)
}

func appendWidgets(widgets []runtime.Widget, of any) []runtime.Widget {
	var lister runtime.WidgetLister
	if hook.Find(&lister, of); lister == nil {
		return widgets
	}
	return lister.AppendWidgets(widgets)
}
