// Inputs is a blue game that prints its seed and its input.
package main

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type game struct {
	env    *runtime.Env
	frames int
}

func (g *game) Update(_ time.Duration, inputs []input.Event) {
	if g.frames++; g.frames == 5 {
		fmt.Println("running with seed", g.env.Seed)
	}
	for _, e := range inputs {
		edge := map[bool]string{false: "down", true: "up"}[e.Release]
		switch e.Kind {
		case input.KindButton:
			fmt.Println("player", e.Player, e.Button, edge)
		case input.KindStick:
			fmt.Printf("player %d stick %d at %.1f,%.1f\n", e.Player, e.Stick, e.Value.X, e.Value.Y)
		case input.KindPointerButton:
			fmt.Printf("pointer %d %s at %.0f,%.0f\n", e.Pointer, edge, e.Pos.X, e.Pos.Y)
		}
		if e.Pressed(input.Back) {
			g.env.Quit(nil)
		}
	}
}

func (*game) Render(screen gfx.Screen) { screen.Clear(0x0000ffff) }
func (*game) Dispose()                 { fmt.Println("disposed") }

func main() {
	hosts.Main(hosts.Config{Title: "Inputs", Width: 100, Height: 50}, func(env *runtime.Env) (runtime.Controller, error) {
		return &game{env: env}, nil
	})
}
