package game_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/examples/platformer/game"
	"github.com/hosanna-go/hosanna/modules/hosts/headless"
)

func ExampleGame_Autopilot() {
	foxfire := game.New()
	config := foxfire.Config()
	config.Script, config.Frames = foxfire.Autopilot, 200
	if err := headless.Run(context.Background(), config, foxfire.Setup); err != nil {
		log.Fatal(err)
	}
	fmt.Println("has coins:", foxfire.Status().Coins > 0)
	// Output: has coins: true
}
