// A firefly gathers sparks over a pond, and keeps out of the rain.
package main

import "github.com/hosanna-go/hosanna/modules/hosts"

var config = hosts.Config{Title: "Firefly", Width: 320, Height: 180}

func main() { hosts.Main(config, new(game).setup) }
