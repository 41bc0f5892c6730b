// Stutter writes a report, to the file that its argument names, of a game that has
// slow frames and spans with long names.
package main

import (
	"context"
	"log"
	"os"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type game struct {
	env    *runtime.Env
	frames int
}

func (g *game) Update(time.Duration, []input.Event) {
	g.frames++
	g.env.Telemetry.Count("enemies that are thinking", g.frames)
	g.env.Telemetry.Pool("projectiles", 40, 64, 0)
	defer g.env.Telemetry.Begin("simulation").End()
	defer g.env.Telemetry.Begin("artificial intelligence").End()
	if g.frames%40 == 0 {
		defer g.env.Telemetry.Begin([]string{"pathfinding", "level streaming"}[g.frames/40%2]).End()
		time.Sleep(time.Duration(20+g.frames/8) * time.Millisecond)
	}
}

func (*game) Render(screen gfx.Screen) { screen.Clear(gfx.Black) }

func main() {
	c := session.Config{Title: "Stutter", Width: 320, Height: 180, Frames: 200, Report: os.Args[1]}
	if err := headless.Run(context.Background(), c, func(env *runtime.Env) (runtime.Controller, error) { return &game{env: env}, nil }); err != nil {
		log.Fatal(err)
	}
}
