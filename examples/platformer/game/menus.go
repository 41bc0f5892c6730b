package game

import (
	"log"
	"strings"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// makeMenus loads the options, and makes the pause menu.
func (g *Game) makeMenus() {
	theme := ui.NewTheme(g.font)
	theme.Paint(plate, cream, gold)
	theme.HeadingScale, theme.RowHeight, theme.Gap, theme.ControlWidth = 2, 16, 3, 96
	theme.OnCue = func(c ui.Cue) {
		if c == ui.CueChange {
			g.sound(g.sounds.coin)
		}
	}

	_ = g.env.Bindings.Define(input.OK, "Jump")
	var err error
	if g.options, err = options.Load(g.env, options.Config{
		Theme: theme, Translate: strings.ToUpper, // the font has only capitals
		Actions: []input.Button{input.OK, input.Pause}, Rates: []int{},
	}); err != nil {
		log.Print(err)
	}
	g.pause = hs2d.NewUIScene(theme, pause{g})
}

// pause lies over the frozen level.
type pause struct{ *Game }

func (p pause) Declare(g *hs2d.Game, u *ui.UI) {
	u.Width(120).Panel("PAUSED", func() {
		if u.Button("RESUME") || u.Pressed(input.Pause) || u.Pressed(input.Back) {
			g.PopScene()
		}
		if u.Button("OPTIONS") {
			g.PushScene(p.options)
		}
		if u.Button("QUIT TO TITLE") {
			g.PopScene()
			p.show(p.title)
		}
	})
}

func (g *Game) show(s hs2d.Scene) {
	g.scenes.With(hs2d.Wipe(time.Second/3, input.Right)).ReplaceScene(s)
}
