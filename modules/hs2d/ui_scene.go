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

// Declarer is a screen of widgets, with the values that they show. A snapshot reaches
// those through its fields, as it does a [Gameplay]'s.
type Declarer interface {
	// Declare names the widgets. It runs at least once in each frame's update.
	Declare(g *Game, u *ui.UI)
}

// DeclareFunc makes a function a [Declarer]. A snapshot cannot reach what it captures.
type DeclareFunc func(g *Game, u *ui.UI)

// Declare calls f.
func (f DeclareFunc) Declare(g *Game, u *ui.UI) { f(g, u) }

// UIScene is a [Scene] of widgets, which one function declares; see package ui.
type UIScene struct {
	// UI has the theme, which may be replaced.
	UI *ui.UI
	// Background is drawn under the widgets. Unless it is opaque, the scenes below show
	// through. It starts as the theme's Backdrop.
	Background gfx.Color

	game   *Game
	screen Declarer
}

// NewUIScene returns a scene that shows what a screen declares, in the default theme if
// theme is nil. Make it once: opening it allocates nothing.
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

// HandleInputs works the widgets, until one of them changes the scene.
func (s *UIScene) HandleInputs(inputs []input.Event) { s.UI.HandleInputs(inputs) }

func (s *UIScene) redeclare() { s.UI.HandleInputs(nil) }

// Update gives the widgets their time.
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
	hooks := hooksOf(s.screen)
	return hooks.nameOf(s.screen)
}

func (s *UIScene) hashDetail(h *Hasher) { h.Uint64(s.UI.StateHash()) }

// AppendWidgets implements [runtime.WidgetLister], for a top scene that does.
func (g *Game) AppendWidgets(widgets []runtime.Widget) []runtime.Widget {
	return appendWidgets(widgets, g.Top())
}

// AppendWidgets implements [runtime.WidgetLister], for a gameplay that does.
func (l *LevelScene) AppendWidgets(widgets []runtime.Widget) []runtime.Widget {
	return appendWidgets(widgets, l.gameplay)
}

func appendWidgets(widgets []runtime.Widget, of any) []runtime.Widget {
	var lister runtime.WidgetLister
	if hook.Find(&lister, of); lister == nil {
		return widgets
	}
	return lister.AppendWidgets(widgets)
}
