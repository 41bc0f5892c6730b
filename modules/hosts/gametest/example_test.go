package gametest_test

import (
	"fmt"
	"testing"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func Example() {
	t := new(testing.T) // in a test, its own
	square := new(testgame.Game)
	game := gametest.New(t, testgame.Config(), square.Setup)
	game.Hold(20, input.Right)
	game.AssertGolden("testdata/right.png")
	game.AssertNoAllocs(1000)
	fmt.Println(square.Pos.X, game.Close(), t.Failed())
	// Output: 20 <nil> false
}
