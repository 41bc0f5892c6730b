// Probe ticks a level for two seconds of game time, and prints how often the
// runtime read its clock.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

type countingClock struct{ reads int }

func (c *countingClock) Now() time.Duration {
	c.reads++
	return time.Duration(c.reads)
}

type gameplay struct {
	enemies [4]enemy
	steps   int
}

func (*gameplay) Start(*hs2d.LevelScene) error { return nil }

func (g *gameplay) Step(l *hs2d.LevelScene) {
	g.steps++
	plain(l.Env, g.enemies[:], nil)
	instrumented(l.Env, g.enemies[:], nil)
}

func main() {
	screen, err := raster.New(16, 16)
	if err != nil {
		log.Fatal(err)
	}
	var clock countingClock
	rt, err := runtime.New(runtime.Options{Screen: screen, Clock: &clock, Smooth: true})
	if err != nil {
		log.Fatal(err)
	}
	var g gameplay
	rt.SetController(hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(&g, hs2d.LevelOptions{})))
	for range 120 {
		rt.Tick(time.Second / 60)
	}
	if g.steps < 100 {
		log.Fatalf("the level took only %d steps", g.steps)
	}
	fmt.Println(clock.reads)
}
