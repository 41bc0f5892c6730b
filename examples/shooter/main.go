// Shooter is Starling, a vertical shooter. Arrows move, Space fires, X sets off
// a bomb and P pauses. On a phone it has touch controls.
//
//	go run ./examples/shooter
//	go run ./examples/shooter -autopilot
//	go run ./examples/shooter -headless -autopilot -frames 1800 -png out.png
package main

import (
	"flag"

	"github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/runtime"
)

func main() {
	g := game.New()
	hosts.Main(g.Config(), func(env *runtime.Env) (runtime.Controller, error) {
		// For this run, -fps counts for more than the frame rate that was saved.
		flag.Visit(func(f *flag.Flag) { g.FixedRate = g.FixedRate || f.Name == "fps" })
		return g.Setup(env)
	})
}
