// Shooter is Starling, a vertical shooter. Arrows move, Space fires, X sets off
// a bomb and P pauses.
//
//	go run ./examples/shooter
//	go run ./examples/shooter -autopilot
//	go run ./examples/shooter -headless -autopilot -frames 1800 -png out.png
package main

import (
	"github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/modules/hosts"
)

func main() {
	g := game.New()
	hosts.Main(g.Config(), g.Setup)
}
