package camera_test

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func Example() {
	c := camera.New(geom.V(320, 180))
	c.Bounds = geom.XYWH(0, 0, 2000, 180)
	c.DeadZone = geom.V(40, 40)

	for player := geom.V(0, 90); player.X <= 500; player.X += 10 {
		c.Follow(player)
		c.Step(time.Second / 60)
	}
	view := c.View(0.5) // a frame halfway through the last step
	fmt.Println(view.Rect().Min, view.In(camera.Parallax(0.2, 1)).Rect().Min)
	// Output: {315 0} {63 0}
}
