// Cheats is a small game that gates code of its own, as the engine does. Steer
// with the arrow keys, take the coins and avoid the mines.
//
//	go run ./examples/cheats
//	go run -tags hosanna_dev ./examples/cheats
//
// The second has cheats: G for god mode, M for a magnet, C to clear the mines.
// They are written once, in dodge/cheats.go, and are not in the first binary.
package main

import (
	"github.com/hosanna-go/hosanna/examples/cheats/dodge"
	"github.com/hosanna-go/hosanna/modules/hosts"
)

func main() {
	hosts.Main(hosts.Config{Title: "Cheats", Width: dodge.Width, Height: dodge.Height}, new(dodge.Game).Setup)
}
