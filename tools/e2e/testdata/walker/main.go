// Walker is a game for mage dev to rebuild: a square that Right moves up to a wall.
package main

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const ink = 0xffffffff

type walker struct {
	env    *runtime.Env
	sky    gfx.Color
	x      float64
	frames int
}

func (w *walker) Update(time.Duration, []input.Event) {
	if w.frames++; w.frames%100 == 0 && !w.env.Unseen() {
		fmt.Println("frame", w.frames)
	}
	switch held := w.env.Input; {
	case held.Down(input.Right):
		w.x = min(w.x+2, 70)
	case held.Down(input.Back):
		w.env.Quit(nil)
	case held.Down(input.Special):
		panic("the walker fell")
	}
}

func (w *walker) Render(screen gfx.Screen) {
	screen.Clear(w.sky)
	gfx.FillRect(screen, geom.XYWH(w.x, 15, 10, 10), ink)
}

func (w *walker) Dispose() { fmt.Println("ended after frame", w.frames) }

func main() {
	hosts.Main(hosts.Config{Title: "Walker", Width: 80, Height: 40}, func(env *runtime.Env) (runtime.Controller, error) {
		text, err := os.ReadFile("assets/sky.txt")
		if err != nil {
			return nil, err
		}
		sky, err := strconv.ParseUint(string(text), 16, 32)
		return &walker{env: env, sky: gfx.Color(sky)}, err
	})
}
