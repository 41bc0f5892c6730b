package touch_test

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
)

// A host gives the panel its display and its fingers.
func ExamplePanel() {
	var panel touch.Panel
	if err := panel.Set(touch.Stick(), touch.Button(input.OK, "Jump")); err != nil {
		panic(err)
	}
	panel.Arrange(geom.XYWH(0, 0, 390, 720), 1, geom.V(320, 180))

	manager := input.NewManager()
	panel.Route([]input.Touch{{ID: 1, Pos: geom.V(200, 100)}}, manager)
	panel.Route([]input.Touch{{ID: 2, Pos: geom.V(340, 630)}}, manager)
	fmt.Println(panel.Shown(), manager.Drain()[0].Pressed(input.OK))
	// Output: true true
}
