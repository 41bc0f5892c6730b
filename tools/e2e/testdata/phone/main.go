// Phone is a blue game with touch controls that prints its input. Pause starts
// text entry, Enter ends it, OK shakes every pad and Action toggles full screen.
package main

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
)

type game struct {
	env     *runtime.Env
	running bool
	field   []rune
}

func (g *game) Update(_ time.Duration, inputs []input.Event) {
	if !g.running {
		g.running = true
		fmt.Println("running")
	}
	for _, e := range inputs {
		g.print(e)
		switch r, typed := e.Typed(); {
		case typed:
			g.field = append(g.field, r)
		case e.KeyPressed(input.KeyBackspace):
			g.field = g.field[:max(len(g.field)-1, 0)]
		case e.KeyPressed(input.KeyEnter):
			fmt.Printf("entered %q\n", string(g.field))
			g.env.StopText()
		case e.Pressed(input.Pause):
			g.field = nil
			g.env.StartText(geom.XYWH(160, 90, 1, 10))
		case e.Pressed(input.Action):
			g.env.Window.SetFullscreen(!g.env.Window.Fullscreen())
		case e.Pressed(input.OK):
			_ = g.env.Rumble(input.AnyPlayer, input.Rumble{Strong: 1, Weak: 0.5, Duration: 200 * time.Millisecond})
		}
		if e.Kind == input.KindText || e.KeyPressed(input.KeyBackspace) {
			fmt.Printf("field %q\n", string(g.field))
		}
	}
}

func (g *game) print(e input.Event) {
	switch edge := map[bool]string{false: "down", true: "up"}[e.Release]; {
	case e.Kind == input.KindButton && !e.Held:
		fmt.Println(e.Button, edge)
	case e.Kind == input.KindPointerButton:
		fmt.Printf("pointer %s at %.0f,%.0f\n", edge, e.Pos.X, e.Pos.Y)
	case e.Kind == input.KindFullscreen:
		fmt.Println("fullscreen", g.env.Window.Fullscreen())
	case e.Kind == input.KindCompose:
		fmt.Printf("composing %q\n", e.Text)
	}
}

func (*game) Render(screen gfx.Screen) { screen.Clear(0x0000ffff) }

func main() {
	hosts.Main(hosts.Config{Title: "Phone", Width: 320, Height: 180, Mute: true}, func(env *runtime.Env) (runtime.Controller, error) {
		return &game{env: env}, env.Window.SetTouchControls(touch.Stick(), touch.Button(input.OK, "Jump"), touch.Button(input.Pause, ""))
	})
}
