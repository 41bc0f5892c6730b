package dodge

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func start(t *testing.T) (*Game, *gametest.Game) {
	t.Helper()
	g := new(Game)
	run := gametest.New(t, gametest.Config{Width: Width, Height: Height}, g.Setup)
	run.Run(2)
	return g, run
}

func hit(g *Game, run *gametest.Game) {
	g.mines.Spawn(g.player.Pos, struct{}{})
	run.Run(2)
}

func TestCoinScoresAndBringsAMine(t *testing.T) {
	g, run := start(t)
	run.Hold(40, input.Right)
	assert.Equal(t, 1, g.score)
	assert.Equal(t, 5, g.mines.Len())
}

func TestMinesCostLivesUntilTheRoundStartsAgain(t *testing.T) {
	g, run := start(t)
	g.score = 7
	hit(g, run)
	assert.Equal(t, startLives-1, g.lives)
	hit(g, run)
	hit(g, run)
	assert.Equal(t, []int{startLives, 0}, []int{g.lives, g.score})
}

func TestCheatsWorkInDevBuildsOnly(t *testing.T) {
	g, run := start(t)
	run.TapKey(input.KeyC)
	assert.Equal(t, variant.Dev, g.mines.Len() == 0, "clear")

	run.TapKey(input.KeyG)
	hit(g, run)
	assert.Equal(t, variant.Dev, g.lives == startLives, "god mode")

	run.TapKey(input.KeyM)
	run.Run(30)
	assert.Equal(t, variant.Dev, g.score > 0, "magnet")
}

func TestCheatsTakeRoomInDevBuildsOnly(t *testing.T) {
	assert.Equal(t, variant.Dev, unsafe.Sizeof(cheats{}) > 0)
}

func TestPlayAllocatesNothing(t *testing.T) {
	g, run := start(t)
	g.lives = 30 // so that no new round starts
	run.TapKey(input.KeyM)
	run.AssertNoAllocs(300)
}

func TestTheGameRewinds(t *testing.T) {
	g, run := start(t)
	run.Press(input.Right)
	run.AssertRewinds(300)
	assert.Positive(t, g.score)
}
