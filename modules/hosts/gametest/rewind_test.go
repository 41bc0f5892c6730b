package gametest_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestAssertRewindsEndsWhereRunWouldAndRecordsEachFrameOnce(t *testing.T) {
	square, c := new(testgame.Game), testgame.Config()
	c.Record, c.FPS = filepath.Join(t.TempDir(), "run.hsr"), 30
	game := gametest.New(t, c, square.Setup)
	game.Press(input.Right)
	game.AssertRewinds(40)
	require.NoError(t, game.Close())

	plain := new(testgame.Game)
	assert.Equal(t, 40, gametest.Replay(t, testgame.Config(), plain.Setup, c.Record).Frames())
	assert.Equal(t, plain.Pos, square.Pos)
	assert.Positive(t, square.Pos.X)
}

// leaky keeps some of its state in what its function has captured.
type leaky struct {
	frame, score int
	points       func(frame int) int
}

func (l *leaky) Update(time.Duration, []input.Event) { l.frame++; l.score += l.points(l.frame) }
func (*leaky) Render(gfx.Screen)                     {}

func rewindFailure(t *testing.T, points func(frame int) int) string {
	return failuresOf(t, func(t testing.TB) {
		game := gametest.New(t, testgame.Config(), func(*runtime.Env) (runtime.Controller, error) { return &leaky{points: points}, nil })
		game.Run(5)
		game.AssertRewinds(200)
	})
}

func TestAssertRewindsNamesTheFirstStepAndTheField(t *testing.T) {
	combo := 0
	failure := rewindFailure(t, func(frame int) int {
		if frame >= 25 {
			combo++
		}
		return combo
	})
	assert.Contains(t, failure, "the step of frame 18 came out differently")
	assert.Contains(t, failure, "gametest_test.leaky.score was 0, and then 14")
}

func TestAssertRewindsFindsWhatIsWrittenLongAfterItWasRead(t *testing.T) {
	opened := 0
	assert.Contains(t, rewindFailure(t, func(frame int) int {
		if frame == 150 {
			opened = 1
		}
		if frame == 10 {
			return opened
		}
		return 0
	}), "leaky.score was 0, and then 1")
}

func TestAssertRewindsNamesAStepThatPanicsTheSecondTime(t *testing.T) {
	done := make(chan struct{})
	failure := rewindFailure(t, func(frame int) int {
		if frame == 25 {
			close(done)
		}
		return 0
	})
	assert.Contains(t, failure, "the step of frame 25 came out differently:\n\tit panicked: close of closed channel")
}
