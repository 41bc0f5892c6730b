package gametest_test

import (
	"testing"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func Example() {
	_ = func(t *testing.T) { // a test function
		game := gametest.New(t, testgame.Config(), new(testgame.Game).Setup)
		game.Hold(20, input.Right)
		game.AssertGolden("testdata/right.png")
		game.AssertNoAllocs(1000)
	}
}
