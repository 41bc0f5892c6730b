package main

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

type empty struct{}

func (empty) Start(*hs2d.LevelScene) error { return nil }
func (empty) Step(*hs2d.LevelScene)        {}

func main() {
	screen, _ := raster.New(16, 16)
	rt, _ := runtime.New(runtime.Options{Screen: screen})
	level := hs2d.NewLevelScene(empty{}, hs2d.LevelOptions{})
	rt.SetController(hs2d.NewGame(rt.Env(), level))
	for range 50 {
		rt.Tick(20 * time.Millisecond)
	}
	fmt.Println("steps:", level.Steps())
}
