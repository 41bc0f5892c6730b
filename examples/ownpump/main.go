// Ownpump adds a loop.FrameScheduler to a plain Ebitengine game. The ball moves
// only ten times a second: the grey one is drawn where the last step left it,
// and the yellow one between steps.
package main

import (
	"flag"
	"fmt"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

const (
	width, height = 640, 240
	radius        = 20
)

type game struct {
	clock     loop.Clock
	scheduler *loop.FrameScheduler
	x         loop.Interpolated[float64]
	speed     float64 // in pixels a second
	alpha     float64
}

func newGame(clock loop.Clock) (*game, error) {
	scheduler, err := loop.NewFrameScheduler(loop.Options{FixedFPS: 10, Smooth: true})
	if err != nil {
		return nil, err
	}
	return &game{clock: clock, scheduler: scheduler, x: loop.NewInterpolated[float64](radius, loop.Lerp), speed: 300}, nil
}

// Update is called once for each refresh of the display.
func (g *game) Update() error {
	frame := g.scheduler.Advance(g.clock.Now())
	for range frame.Steps {
		g.step(frame.FixedDelta.Seconds())
	}
	g.alpha = frame.Alpha
	return nil
}

func (g *game) step(seconds float64) {
	x := min(max(g.x.Current()+g.speed*seconds, radius), width-radius)
	if x == radius || x == width-radius {
		g.speed = -g.speed
	}
	g.x.Push(x)
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{0x14, 0x18, 0x2c, 0xff})
	vector.FillCircle(screen, float32(g.x.Current()), height/3, radius, color.Gray{0x80}, true)
	vector.FillCircle(screen, float32(g.x.At(g.alpha)), height*2/3, radius, color.RGBA{0xff, 0xc8, 0x45, 0xff}, true)
}

func (g *game) Layout(_, _ int) (int, int) { return width, height }

func main() {
	log.SetFlags(0)
	version := flag.Bool("version", false, "print the build variant and exit")
	flag.Parse()
	if *version {
		fmt.Printf("ownpump: %s build\n", variant.Name)
		return
	}
	g, err := newGame(loop.NewMonotonicClock())
	if err != nil {
		log.Fatal("ownpump: ", err)
	}
	ebiten.SetTPS(ebiten.SyncWithFPS) // the scheduler counts the steps, not Ebitengine
	ebiten.SetWindowTitle("Ten steps a second")
	ebiten.SetWindowSize(width, height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal("ownpump: cannot run a window: ", err)
	}
}
