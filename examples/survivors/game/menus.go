package game

import (
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// makeMenus loads the options, and makes the screens that lie over the night.
func (g *Game) makeMenus() {
	g.theme = ui.NewTheme(g.font)
	g.theme.Paint(plum, bone, gold)
	g.theme.Scale, g.theme.HeadingScale, g.theme.RowHeight, g.theme.Padding, g.theme.ControlWidth = 1, 2, 20, 8, 120
	g.theme.Backdrop = ink.Fade(0.45)
	g.theme.OnCue = func(ui.Cue) { _, _ = g.env.Audio.Play(g.sounds[menuCue], audio.Options{}) } // a full mixer may drop it

	var err error
	if g.options, err = options.Load(g.env, options.Config{
		Theme: g.theme, Words: g.words, Players: 2, Rates: []int{},
		Actions: []input.Button{input.Up, input.Down, input.Left, input.Right, input.OK, input.Pause},
	}); err != nil {
		log.Print(err)
	}
	g.pause = hs2d.NewUIScene(g.theme, hs2d.DeclareFunc(g.declarePause))
	g.ending = hs2d.NewUIScene(g.theme, hs2d.DeclareFunc(g.declareEnding))
	g.talk = hs2d.NewUIScene(g.theme, hs2d.DeclareFunc(g.declareTalk))
	bare := *g.theme // a card is its own frame
	bare.Button, bare.Focus = ui.Frame{}, ui.Frame{Fill: ink.Fade(0.6), Border: bone, Light: gold, Shade: gold}
	g.hand.UIScene = hs2d.NewUIScene(&bare, &g.hand)
	g.talk.Background, g.ending.Background = gfx.Transparent, gfx.Transparent
}

func (g *Game) declarePause(scenes *hs2d.Game, u *ui.UI) {
	g.level.SetEffect(&g.night.fx.blur)
	u.Width(170).Panel(g.say("Paused"), func() {
		if u.Button(g.say("Resume")) || u.Pressed(input.Back) || u.Pressed(input.Pause) {
			scenes.PopScene()
		}
		if u.Button(g.say("Options")) {
			scenes.PushScene(g.options)
		}
		if g.unsaved {
			u.Color(blood).Label(g.say("Could not save"))
		}
		if u.Button(g.say("Save and leave")) {
			scenes.PopScene()
			g.show(g.title)
		}
	})
}

func (g *Game) declareEnding(scenes *hs2d.Game, u *ui.UI) {
	n, heading := &g.night, g.say("The light goes out")
	if n.won() {
		heading = g.say("Dawn breaks")
	}
	u.At(ui.Bottom).Panel(heading, func() {
		u.Align(text.Center).Labelf(g.say("Level %d, and %d laid to rest."), n.Level, n.Slain)
		u.Width(220).Row(func() {
			if u.Button(g.say("Another night")) {
				scenes.PopScene()
				g.begin(newProgress(n.Players))
			}
			if u.Button(g.say("Leave")) || u.Pressed(input.Back) {
				scenes.PopScene()
				g.show(g.title)
			}
		})
	})
}
