package hs2d_test

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func ExampleNewUIScene() {
	keys := input.NewManager()
	rt := must(runtime.New(runtime.Options{Screen: must(raster.New(320, 180)), Input: keys}))
	defer rt.Dispose()

	credits := hs2d.NewMenu("Credits")
	title := hs2d.NewUIScene(nil, hs2d.DeclareFunc(func(g *hs2d.Game, u *ui.UI) {
		u.Heading("Ducks")
		if u.Button("Credits") {
			g.With(hs2d.Fade(time.Second/2, gfx.Black)).PushScene(credits)
		}
	}))
	game := hs2d.NewGame(rt.Env(), title)
	rt.SetController(game)

	keys.SetButton(0, input.OK, true)
	rt.Tick(time.Second / 60)
	fmt.Println(game.Top(), game.InTransition())
	// Output: Credits true
}
