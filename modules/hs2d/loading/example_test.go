package loading_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/loading"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func ExampleNew() {
	build := func(p *loading.Progress) (rooms []string, err error) {
		for i := range 3 {
			rooms = append(rooms, fmt.Sprint("room ", i+1))
			p.Set(i+1, 3)
		}
		return rooms, nil
	}
	scene := loading.New(nil, build, func(g *hs2d.Game, rooms []string) {
		g.ReplaceScene(hs2d.NewMenu(rooms[2]))
	})

	// A host usually makes the runtime and ticks it.
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := runtime.New(runtime.Options{Screen: screen})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Dispose()
	game := hs2d.NewGame(rt.Env(), scene)
	rt.SetController(game)
	for game.Top() == scene {
		rt.Tick(time.Second / 60)
	}
	fmt.Println(game.Top())
	// Output: room 3
}
