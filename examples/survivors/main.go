// Survivors is Vigil, a game for one or two: keep a torch burning until dawn, in a
// churchyard that fills with thousands of the dead. The arrows or W, A, S and D walk,
// Space or Enter dashes and talks, and P pauses. On a phone it has touch controls.
//
//	go run ./examples/survivors
//	go run ./examples/survivors -autopilot
//	go run ./examples/survivors -headless -autopilot -frames 1800 -png out.png
package main

import (
	"github.com/hosanna-go/hosanna/examples/survivors/game"
	"github.com/hosanna-go/hosanna/modules/hosts"
)

func main() {
	g := game.New()
	hosts.Main(g.Config(), g.Setup)
}
