package gallery_test

import (
	"log"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// This file has the code that the manual shows.

type title struct {
	level, options hs2d.Scene
	difficulty     int
}

func (t *title) Declare(g *hs2d.Game, u *ui.UI) {
	u.Panel("Ducks", func() {
		if u.Button("Play") {
			g.With(hs2d.Fade(time.Second/2, gfx.Black)).ReplaceScene(t.level)
		}
		u.Choice("Ducks fly", &t.difficulty, "Slowly", "Fast")
		if u.Button("Options") {
			g.PushScene(t.options)
		}
		if u.Button("Quit") || u.Pressed(input.Back) {
			g.PopScene()
		}
	})
}

func setup(env *runtime.Env) (runtime.Controller, error) {
	settings, err := options.Load(env, options.Config{Actions: []input.Button{input.OK, input.Action}})
	if err != nil {
		log.Print(err) // what could be read has been applied
	}
	first := &title{level: hs2d.NewMenu("Level 1"), options: settings}
	return hs2d.NewGame(env, hs2d.NewUIScene(nil, first)), nil
}

func TestTheManualsTitleLeadsToTheLevel(t *testing.T) {
	g := gametest.New(t, gametest.Config{Width: 320, Height: 180}, setup)
	g.Set("Ducks fly", "Fast")
	g.Click("Options")
	g.Set("Music", "40%")
	g.Click("Back")
	g.Click("Play")
	assert.True(t, g.Shows("Level 1"))
}
