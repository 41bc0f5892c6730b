package options_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func ExampleLoad() {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := runtime.New(runtime.Options{Screen: screen})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Dispose()
	env := rt.Env()

	// In the game's setup:
	const jump = input.Custom
	if err := env.Bindings.Define(jump, "Jump", input.KeyJ); err != nil {
		log.Print(err)
	}
	settings, err := options.Load(env, options.Config{Actions: []input.Button{jump}})
	if err != nil {
		log.Print(err)
	}
	title := hs2d.NewMenu("Ducks", hs2d.MenuItem{Label: "Options", Do: func(g *hs2d.Game) { g.PushScene(settings) }})
	rt.SetController(hs2d.NewGame(env, title))

	fmt.Println("Press", settings.KeyName(0, jump, nil), "to jump")
	// Output: Press J to jump
}
