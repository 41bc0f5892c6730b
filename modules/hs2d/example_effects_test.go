package hs2d_test

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

type meadow struct{ level *hs2d.LevelScene }

func (m *meadow) Start(l *hs2d.LevelScene) error { m.level = l; return nil }
func (*meadow) Step(*hs2d.LevelScene)            {}

func (m *meadow) Cover() {
	m.level.SetEffect(&effect.Effect{Blur: 3, Color: gfx.Grayscale().Then(gfx.Brightness(0.6))})
}

func (m *meadow) Uncover() { m.level.SetEffect(nil) }

func ExampleLevelScene_SetEffect() {
	screen := must(raster.New(320, 180))
	rt := must(runtime.New(runtime.Options{Screen: screen}))
	defer rt.Dispose()
	game := hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(new(meadow), hs2d.LevelOptions{Background: gfx.RGB(0, 200, 0)}))
	rt.SetController(game)

	game.PushScene(menu{})
	rt.Tick(time.Second / 60)
	fmt.Println(screen.RGBA().At(0, 0))
	// Output: {86 86 86 255}
}

func ExampleLevelScene_AddEffect() {
	const hills, ghosts, hud = 0, 3, 10
	rt := host(func(l *hs2d.LevelScene) {
		l.AddEffect(hills, hills, &effect.Effect{Blur: 1.5})
		l.AddEffect(ghosts, ghosts+1, &effect.Effect{Color: gfx.Invert(), Fade: 0.4})

		world := &effect.Effect{Bloom: effect.Bloom{Strength: 1, Threshold: 0.7}}
		l.AddEffectUnder(hud, world)
	})
	defer rt.Dispose()
	fmt.Println(rt.Done())
	// Output: false <nil>
}
