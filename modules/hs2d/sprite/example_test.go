package sprite_test

import (
	"fmt"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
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

// A shadow and a sword stay with their hero, who walks behind a tree.
func ExampleSet_SortByY() {
	screen, err := raster.New(64, 64)
	if err != nil {
		log.Fatal(err)
	}
	sprites, err := sprite.NewSet(0)
	if err != nil {
		log.Fatal(err)
	}
	add := func(y float64, width, height int, c gfx.Color) *sprite.Sprite {
		_, s := sprites.Add(0, sprite.Sprite{Frame: sprite.Box(width, height), Pos: geom.V(32, y), Tint: c.Tint()})
		return s
	}
	add(24, 8, 40, gfx.RGB(0, 128, 0)) // the tree, whose feet are at 44
	hero, shadow, sword := add(34, 12, 16, gfx.White), add(43, 14, 4, gfx.Black), add(34, 24, 2, gfx.RGB(255, 0, 0))

	sprites.SortByY(0, true)
	sprites.KeepBehind(shadow, hero)
	sprites.KeepInFront(sword, hero)

	sprites.Draw(screen, camera.Fixed(geom.V(64, 64)))
	fmt.Println("tree:", screen.RGBA().At(32, 42), "sword:", screen.RGBA().At(27, 34))
	// Output: tree: {0 128 0 255} sword: {255 0 0 255}
}
