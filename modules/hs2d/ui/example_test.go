package ui_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// This drives a UI by hand, as a level with widgets does. hs2d.NewUIScene does it for a scene.
func Example() {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := runtime.New(runtime.Options{Screen: screen})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Dispose()

	hints := false
	menu := ui.New(nil, func(u *ui.UI) {
		u.Panel("Paused", func() {
			u.Toggle("Hints", &hints)
			if u.Button("Resume") {
				fmt.Println("resuming; hints:", hints)
			}
		})
	})
	menu.Open(rt.Env())

	// In each frame:
	menu.HandleInputs([]input.Event{{Button: input.OK}, {Button: input.Down}, {Button: input.OK}})
	menu.Render(screen)
	// Output: resuming; hints: true
}
