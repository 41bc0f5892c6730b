package window_test

import (
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/window"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// A scene mixes its own Ebitengine drawing with quads.
func ExampleImage() {
	screen, err := window.NewScreen(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	logo := ebiten.NewImage(64, 16)

	gfx.FillRect(screen, geom.XYWH(0, 0, 320, 20), gfx.Black)
	if target := window.Image(screen); target != nil {
		target.DrawImage(logo, nil)
	}
	gfx.FillRect(screen, geom.XYWH(0, 20, 320, 1), gfx.White)
	fmt.Println(screen.Batches(), "batches, with the logo between them")
	// Output: 2 batches, with the logo between them
}
