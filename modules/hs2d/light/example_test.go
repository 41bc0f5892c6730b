package light_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func ExampleSet() {
	screen, err := raster.New(64, 16)
	if err != nil {
		log.Fatal(err)
	}
	walls := &collision.Tiles{Size: geom.V(16, 16), Columns: 4, Cells: []collision.Tile{2: collision.Solid}}

	lights, err := light.NewSet(light.Options{Ambient: 0x202040ff, Walls: walls})
	if err != nil {
		log.Fatal(err)
	}
	lights.Add(light.Light{Pos: geom.V(8, 8), Radius: 200, Color: 0xffc080ff})

	screen.Clear(gfx.White) // in place of a world
	lights.Draw(screen, camera.Fixed(geom.V(64, 16)))

	fmt.Println("by the lamp:", screen.RGBA().At(8, 8))
	fmt.Println("behind the wall:", screen.RGBA().At(56, 8))
	// Output:
	// by the lamp: {255 200 160 255}
	// behind the wall: {32 32 64 255}
}
