package game

import (
	"log"
	"strings"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// makeMenus loads the options, and makes the pause menu and the panel for game over.
func (g *Game) makeMenus() {
	theme := ui.NewTheme(g.art.font)
	theme.Paint(0x12142eff, steel.Lerp(cyan, 0.3), gold)
	theme.HeadingScale, theme.RowHeight, theme.Padding, theme.Gap, theme.ControlWidth = 2, 20, 6, 3, 112
	theme.OnCue = func(ui.Cue) { g.sound.play(menuCue) }

	_ = g.env.Bindings.Define(input.OK, "Fire")
	_ = g.env.Bindings.Define(input.Action, "Bomb")
	var err error
	if g.options, err = options.Load(g.env, options.Config{
		Theme: theme, Translate: strings.ToUpper, // the font has only capitals
		Actions: []input.Button{input.OK, input.Action, input.Pause}, Rates: []int{0, 30, 60}, KeepRate: g.FixedRate,
	}); err != nil {
		log.Print(err)
	}
	g.pause = hs2d.NewMenu("PAUSED",
		hs2d.MenuItem{Label: "RESUME", Do: (*hs2d.Game).PopScene},
		hs2d.MenuItem{Label: "OPTIONS", Do: func(scenes *hs2d.Game) { scenes.PushScene(g.options) }},
		hs2d.MenuItem{Label: "QUIT TO TITLE", Do: func(scenes *hs2d.Game) { scenes.PopScene(); g.show(g.title) }},
	)
	g.pause.Theme, g.pause.Background = theme, ink.Fade(0.5)
	g.play.panel = ui.New(theme, g.play.gameOver)
}

func (g *Game) show(s hs2d.Scene) { g.scenes.With(hs2d.CrossFade(time.Second / 4)).ReplaceScene(s) }

func (p *play) HandleInputs(inputs []input.Event) { p.panel.HandleInputs(inputs) }

// AppendWidgets lets tests find the panel's buttons.
func (p *play) AppendWidgets(w []runtime.Widget) []runtime.Widget { return p.panel.AppendWidgets(w) }

// gameOver lies over the fight, which goes on behind it.
func (p *play) gameOver(u *ui.UI) {
	if !p.canRestart() {
		return
	}
	u.Panel("GAME OVER", func() {
		u.Space(2)
		u.Align(text.Center).Labelf("SCORE %07d", p.score)
		if u.Align(text.Center).Color(gold); p.score == p.game.best && p.score > 0 {
			u.Label("YOUR BEST YET!")
		} else {
			u.Labelf(" BEST %07d", p.game.best)
		}
		u.Space(2)
		if u.Button("FLY AGAIN") {
			p.newGame()
		}
		if u.Button("TITLE") || u.Pressed(input.Back) {
			p.game.show(p.game.title)
			u.Stop()
		}
	})
}
