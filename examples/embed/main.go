// Embed puts a Hosanna game inside an ordinary Ebitengine game. Ebitengine
// keeps the loop and draws at the display's rate. The Hosanna game runs in a
// panel at 30 frames a second, over a shader of its own, and chases the mouse.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"image/color"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/hosanna-go/hosanna/modules/hosts/window"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

const panelWidth, panelHeight = 200, 120

// cabinet is the Ebitengine game.
type cabinet struct {
	runtime *runtime.GameRuntime
	screen  *window.Screen
	input   *window.Input
	panel   ebiten.DrawImageOptions
	last    time.Time
}

func newCabinet() (*cabinet, error) {
	screen, err := window.NewScreen(panelWidth, panelHeight)
	if err != nil {
		return nil, err
	}
	manager := input.NewManager()
	rt, err := runtime.New(runtime.Options{Screen: screen, Input: manager, Smooth: true})
	if err != nil {
		return nil, err
	}
	game, err := newChaser(rt.Env())
	if err != nil {
		return nil, err
	}
	rt.SetController(game)

	c := &cabinet{runtime: rt, screen: screen, input: window.NewInput(manager), last: time.Now()}
	c.panel.GeoM.Scale(2, 2)
	c.panel.GeoM.Translate(40, 40)
	c.input.SetView(c.panel.GeoM)
	return c, rt.SetTargetFPS(30)
}

func (c *cabinet) Update() error {
	c.input.Poll()
	if done, err := c.runtime.Done(); done {
		return cmp.Or(err, ebiten.Termination)
	}
	return nil
}

func (c *cabinet) Draw(screen *ebiten.Image) {
	now := time.Now()
	c.runtime.Tick(now.Sub(c.last))
	c.last = now

	screen.Fill(color.RGBA{R: 0x30, G: 0x24, B: 0x38, A: 0xff})
	ebitenutil.DebugPrintAt(screen, "Ebitengine draws this. Hosanna draws the panel. Escape quits.", 40, 14)
	// The panel keeps its picture through the ticks that the target skips.
	screen.DrawImage(window.Image(c.screen), &c.panel)
}

func (c *cabinet) Layout(_, _ int) (width, height int) { return 480, 320 }

func main() {
	version := flag.Bool("version", false, "print the build variant and exit")
	flag.Parse()
	if *version {
		fmt.Printf("Embed: %s build\n", variant.Name)
		return
	}
	c, err := newCabinet()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowTitle("Embed")
	ebiten.SetWindowSize(c.Layout(0, 0))
	err = ebiten.RunGame(c)
	c.runtime.Dispose()
	if err != nil {
		log.Fatal(err)
	}
}
