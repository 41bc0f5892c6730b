package runtime_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type stopwatch struct{ elapsed time.Duration }

func (s *stopwatch) Update(delta time.Duration, _ []input.Event) { s.elapsed += delta }
func (s *stopwatch) Render(gfx.Screen)                           { fmt.Println("frame at", s.elapsed) }

// A host needs a screen and a source of time.
func Example() {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := runtime.New(runtime.Options{Screen: screen, Input: input.NewManager()})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Dispose()

	rt.SetController(&stopwatch{})
	_ = rt.SetTargetFPS(30)
	for range 4 {
		rt.Tick(17 * time.Millisecond)
	}
	// Output:
	// frame at 34ms
	// frame at 68ms
}
