package effect_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func ExampleEffect_Apply() {
	screen, err := raster.New(64, 64)
	if err != nil {
		log.Fatal(err)
	}
	screen.Clear(gfx.Black)
	gfx.FillRect(screen, geom.XYWH(0, 0, 32, 64), gfx.RGB(0, 255, 0))

	dream := &effect.Effect{Blur: 3, Color: gfx.Grayscale()}
	defer dream.Dispose()
	dream.Apply(screen)
	fmt.Println(screen.RGBA().At(0, 0), screen.RGBA().At(32, 0))
	// Output: {182 182 182 255} {78 78 78 255}
}

func ExampleEffect_Begin() {
	screen, err := raster.New(64, 64)
	if err != nil {
		log.Fatal(err)
	}
	screen.Clear(gfx.RGB(200, 100, 0))

	negative := &effect.Effect{Mode: gfx.ModeDifference}
	defer negative.Dispose()
	layer := negative.Begin(screen)
	gfx.FillCircle(layer, geom.V(32, 32), 20, gfx.White)
	negative.End(screen)
	fmt.Println(screen.RGBA().At(0, 0), screen.RGBA().At(32, 32))
	// Output: {200 100 0 255} {55 155 255 255}
}
