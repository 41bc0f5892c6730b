package headless_test

import (
	"context"
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func ExampleRun() {
	game := new(testgame.Game)
	config := session.Config{Width: 64, Height: 36, Frames: 3600}
	config.Script = func(frame int, in *input.Manager) {
		in.SetButton(0, input.Right, frame < 20)
	}
	err := headless.Run(context.Background(), config, game.Setup)
	fmt.Println(game.Pos.X, game.Time.Round(time.Second), err)
	// Output: 20 1m0s <nil>
}

func ExampleNew() {
	host, err := headless.New(session.Config{Width: 64, Height: 36}, new(testgame.Game).Setup)
	if err != nil {
		fmt.Println(err)
		return
	}
	host.Step()
	fmt.Println(host.Picture().At(0, 0), host.Close())
	// Output: {255 192 32 255} <nil>
}
