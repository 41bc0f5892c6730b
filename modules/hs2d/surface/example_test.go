package surface_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d/surface"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func Example() {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	lives := 3
	panel, err := surface.New(screen, 64, 16, func(s gfx.Screen) {
		fmt.Println("painting", lives)
		for i := range lives {
			gfx.FillCircle(s, geom.V(float64(8+16*i), 8), 6, gfx.White)
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	defer panel.Dispose()
	for frame := range 100 {
		if frame == 50 {
			lives--
			panel.Invalidate()
		}
		panel.Draw(screen, geom.V(4, 4))
	}
	// Output:
	// painting 3
	// painting 2
}
