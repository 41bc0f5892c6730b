package telemetry_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
)

// newRuntime stands in for a host.
func newRuntime() *runtime.GameRuntime {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := runtime.New(runtime.Options{Screen: screen})
	if err != nil {
		log.Fatal(err)
	}
	return rt
}

// Spans and counters leave the game as it is, with the tag or without.
func ExampleRecorder_Begin() {
	env := newRuntime().Env()
	planRoutes := func() int { return 3 }

	span := env.Telemetry.Begin("ai")
	routes := planRoutes()
	span.End()
	env.Telemetry.Count("routes", routes)

	fmt.Println(routes, "routes")
	// Output: 3 routes
}

func ExampleRecorder_OnWindow() {
	rt := newRuntime()
	env := rt.Env()

	env.Telemetry.LogWindows(nil)
	env.Telemetry.OnWindow(func(w *telemetry.Window) {
		for _, span := range w.Spans {
			fmt.Println(span.Name, span.Count, span.Average, span.Max)
		}
	})

	for range 100 {
		rt.Tick(time.Second / 60)
	}
}

func ExampleRecorder_Snapshot() {
	env := newRuntime().Env()

	snapshot := env.Telemetry.Snapshot()
	go func() {
		if err := snapshot.WriteTrace(os.Stdout); err != nil {
			log.Print(err)
		}
	}()
}

func ExampleSnapshot_WriteReport() {
	rt := newRuntime()
	for range 600 {
		rt.Tick(time.Second / 60)
	}
	if err := rt.Env().Telemetry.Snapshot().WriteReport(os.Stdout, "Asteroids"); err != nil {
		log.Fatal(err)
	}
}
