package sprite_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func Example() {
	screen, err := raster.New(64, 64)
	if err != nil {
		log.Fatal(err)
	}
	sprites, err := sprite.NewSet(100)
	if err != nil {
		log.Fatal(err)
	}
	_, box := sprites.Add(0, sprite.Sprite{Frame: sprite.Box(2, 2), Pos: geom.V(10, 10)})

	sprites.BeginStep(time.Second / 60)
	box.Pos.X += 20

	view := camera.Fixed(geom.V(64, 64))
	view.Alpha = 0.5
	sprites.Draw(screen, view)
	fmt.Println(screen.RGBA().At(20, 10))
	// Output: {255 255 255 255}
}
