package hosts_test

import (
	"flag"
	"fmt"

	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
)

func ExampleRun() {
	game := new(testgame.Game)
	err := hosts.Run(hosts.Config{Title: "Hello", Width: 320, Height: 180, Headless: true, Frames: 60}, game.Setup)
	fmt.Println(game.Frames, err)
	// Output: 60 <nil>
}

func ExampleMain() {
	game := new(testgame.Game)
	hosts.Main(hosts.Config{Title: "Hello", Width: 320, Height: 180}, game.Setup)
}

func ExampleParseFlags() {
	game := new(testgame.Game)
	config := hosts.Config{Title: "Hello", Width: 320, Height: 180}
	wide := flag.Bool("wide", false, "show more of the world")
	levels := hosts.ParseFlags(&config)
	if *wide {
		config.Width = 420
	}
	fmt.Println("playing", levels)
	hosts.Exit(hosts.Run(config, game.Setup))
}
