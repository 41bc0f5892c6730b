// Platformer is Foxfire, two levels made in Tiled. Arrows run, Space jumps, Down
// drops through a plank and P or Escape pauses. On a phone it has touch controls.
//
//	go run ./examples/platformer
//	go run ./examples/platformer -autopilot
//	go run ./examples/platformer -headless -autopilot -frames 600 -png out.png
package main

import (
	"github.com/hosanna-go/hosanna/examples/platformer/game"
	"github.com/hosanna-go/hosanna/modules/hosts"
)

func main() {
	g := game.New()
	hosts.Main(g.Config(), g.Setup)
}
