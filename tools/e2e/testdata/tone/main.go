// Tone is a blue game that plays 500 Hz for ever, binds F12 and prints its input.
package main

import (
	"flag"
	"fmt"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

var work = flag.Duration("work", 0, "how long each frame keeps the page busy")

type game struct {
	frames int
	age    time.Duration
}

func (g *game) Update(delta time.Duration, inputs []input.Event) {
	g.age += delta
	if g.frames++; g.frames == 3 {
		fmt.Println("running")
	}
	for _, e := range inputs {
		edge := map[bool]string{false: "down", true: "up"}[e.Release]
		switch e.Kind {
		case input.KindKey:
			fmt.Println("key", e.Key, edge)
		case input.KindPointerButton:
			fmt.Printf("pointer %d %s at %.0f,%.0f\n", e.Pointer, edge, e.Pos.X, e.Pos.Y)
		case input.KindWheel:
			fmt.Printf("wheel %g,%g\n", e.Value.X, e.Value.Y)
		case input.KindFocus:
			fmt.Printf("focus %t at %.0f s\n", !e.Release, g.age.Seconds())
		}
	}
	for start := time.Now(); time.Since(start) < *work; {
	}
}

func (*game) Render(screen gfx.Screen) { screen.Clear(0x0000ffff) }
func (*game) Dispose()                 {}

func setup(env *runtime.Env) (runtime.Controller, error) {
	samples := make([]float32, audio.SampleRate)
	for i := range samples {
		samples[i] = float32(math.Sin(2*math.Pi*500*float64(i)/audio.SampleRate) / 2)
	}
	tone, err := audio.NewSound(samples, 1)
	if err != nil {
		return nil, err
	}
	if _, err := env.Audio.Play(tone, audio.Options{Loop: true}); err != nil {
		return nil, err
	}
	return new(game), env.Bindings.Bind(input.KeyF12, input.Binding{Button: input.Special})
}

func main() { hosts.Main(hosts.Config{Title: "Tone", Width: 100, Height: 50}, setup) }
