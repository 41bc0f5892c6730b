// Bunnymark bounces many sprites and shows the frame rate.
//
//	go run ./examples/bunnymark -n 50000
package main

import (
	"flag"

	"github.com/hosanna-go/hosanna/examples/bunnymark/bunnies"
	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/runtime"
)

func main() {
	n := flag.Int("n", 10_000, "bounce `N` sprites")
	config := hosts.Config{Title: "Bunnymark", Width: bunnies.Width, Height: bunnies.Height}
	hosts.Main(config, func(env *runtime.Env) (runtime.Controller, error) { return bunnies.New(env, *n) })
}
