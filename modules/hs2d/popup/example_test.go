package popup_test

import (
	"fmt"
	"image/color"
	"log"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/popup"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

type treasure struct{ popups *popup.Set }

func (t *treasure) Start(l *hs2d.LevelScene) error {
	t.popups = popup.New(l, 9, popup.Options{})
	return nil
}

func (t *treasure) Step(l *hs2d.LevelScene) {
	if l.Steps() == 0 {
		t.popups.Number(geom.V(40, 30), gfx.White, "+%d gold", 25)
	}
}

func Example() {
	screen, err := raster.New(80, 40)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := runtime.New(runtime.Options{Screen: screen})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Dispose()
	rt.SetController(hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(new(treasure), hs2d.LevelOptions{})))

	for range 2 {
		for range 25 {
			rt.Tick(time.Second / 60)
		}
		showing := false
		for i := range 80 * 40 {
			showing = showing || screen.RGBA().RGBAAt(i%80, i/80) != color.RGBA{A: 0xff}
		}
		fmt.Println("showing:", showing)
	}
	// Output:
	// showing: true
	// showing: false
}
