package main

import (
	"context"
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type counter struct{ frames int }

func (c *counter) Update(time.Duration, []input.Event) { c.frames++ }
func (c *counter) Render(gfx.Screen)                   {}

func main() {
	var c counter
	err := headless.Run(context.Background(), session.Config{Width: 16, Height: 16, Frames: 9},
		func(*runtime.Env) (runtime.Controller, error) { return &c, nil })
	fmt.Println("frames:", c.frames, err)
}
