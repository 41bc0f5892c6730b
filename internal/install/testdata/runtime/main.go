package main

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func main() {
	screen, _ := raster.New(16, 16)
	rt, _ := runtime.New(runtime.Options{Screen: screen})
	_ = rt.SetTargetFPS(30)
	fmt.Println("accepted:", rt.Tick(time.Second/60), rt.Tick(time.Second/60))
}
