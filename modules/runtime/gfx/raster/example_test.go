package raster_test

import (
	"fmt"
	"image"
	"log"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func ExampleNew() {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	screen.Clear(gfx.Black)
	gfx.FillRect(screen, geom.XYWH(10, 10, 40, 20), gfx.RGB(255, 128, 0).Fade(0.5))
	fmt.Println(screen.RGBA().At(20, 20))
	// Output: {128 64 0 255}
}

func ExampleScreen_Draw() {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	picture := image.NewGray(image.Rect(0, 0, 2, 1))
	picture.Pix[0] = 255 // white on the left, black on the right

	texture, err := gfx.NewTexture(picture)
	if err != nil {
		log.Fatal(err)
	}
	place := geom.XYWH(100, 50, 64, 64)
	q := gfx.Stretch(texture.Bounds(), place).Rotate(place.Center(), math.Pi/2)
	q.Tint = gfx.RGB(0, 200, 255).Tint()
	screen.Draw(texture, q)

	fmt.Println("top:", screen.RGBA().At(132, 60), "bottom:", screen.RGBA().At(132, 100))
	// Output: top: {0 200 255 255} bottom: {0 0 0 255}
}

func ExampleScreen_NewSurface() {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}

	badge, err := screen.NewSurface(32, 32)
	if err != nil {
		log.Fatal(err)
	}
	defer badge.Dispose()
	gfx.FillCircle(badge, geom.V(16, 16), 16, gfx.White)
	for x := 0.0; x < 320; x += 40 {
		screen.Draw(badge, gfx.At(badge.Bounds(), geom.V(x, 0)))
	}

	fmt.Println(screen.RGBA().At(56, 16), screen.RGBA().At(36, 16))
	// Output: {255 255 255 255} {0 0 0 0}
}
