package touchdraw_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
	"github.com/hosanna-go/hosanna/modules/runtime/touch/touchdraw"
)

// A host draws the controls on the display, over the game. They show after the first touch.
func ExamplePainter() {
	display, err := raster.New(390, 720)
	if err != nil {
		log.Fatal(err)
	}
	var panel touch.Panel
	if err := panel.Set(touch.Stick(), touch.Button(input.OK, "Jump")); err != nil {
		log.Fatal(err)
	}
	panel.Arrange(geom.FromImage(display.Bounds()), 1, geom.V(320, 180))

	var painter touchdraw.Painter
	painter.Draw(display, &panel)
	fmt.Println("the button shows:", display.RGBA().RGBAAt(340, 630).A > 0)

	panel.Route([]input.Touch{{ID: 1, Pos: geom.V(200, 100)}}, input.NewManager())
	painter.Draw(display, &panel)
	fmt.Println("the button shows:", display.RGBA().RGBAAt(340, 630).A > 0)
	// Output:
	// the button shows: false
	// the button shows: true
}
