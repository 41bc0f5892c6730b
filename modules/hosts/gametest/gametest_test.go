package gametest_test

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestTheSquareMovesRight(t *testing.T) {
	square := new(testgame.Game)
	game := gametest.New(t, testgame.Config(), square.Setup)

	game.Hold(20, input.Right)
	game.RunFor(time.Second)

	assert.Equal(t, 20.0, square.Pos.X)
	game.AssertGolden("testdata/right.png")
	game.AssertNoAllocs(1000)
}

// spy is a test that notes its failures instead of having them.
type spy struct {
	testing.TB
	failures strings.Builder
	cleanups []func()
}

func (s *spy) Errorf(format string, args ...any) { fmt.Fprintf(&s.failures, format+"\n", args...) }
func (s *spy) Cleanup(f func())                  { s.cleanups = append(s.cleanups, f) }

func (s *spy) Fatalf(format string, args ...any) {
	s.Errorf(format, args...)
	runtime.Goexit()
}

func failuresOf(t *testing.T, test func(t testing.TB)) string {
	t.Helper()
	s, done := &spy{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(s)
	}()
	<-done
	for _, cleanup := range s.cleanups {
		cleanup()
	}
	return s.failures.String()
}

func failuresPlaying(t *testing.T, play func(*gametest.Game, *testgame.Game)) string {
	t.Helper()
	return failuresOf(t, func(t testing.TB) {
		square := new(testgame.Game)
		play(gametest.New(t, testgame.Config(), square.Setup), square)
	})
}

func TestTapsInARowAreSeparatePresses(t *testing.T) {
	presses := 0
	square := &testgame.Game{OnUpdate: func(inputs []input.Event) {
		for _, e := range inputs {
			if e.Pressed(input.Down) {
				presses++
			}
		}
	}}
	game := gametest.New(t, testgame.Config(), square.Setup)
	game.Tap(input.Down)
	game.Tap(input.Down)
	game.TapKey(input.KeyS)
	game.RunFor(time.Second)
	assert.Equal(t, 3, presses)
	assert.Equal(t, 63, square.Frames)

	game.Press(input.Down)
	game.RunUntil(7, func() bool { return square.Pos.Y == 10 })
}

func TestWhatGoesWrongFailsTheTest(t *testing.T) {
	var kept []byte
	for want, play := range map[string]func(*gametest.Game, *testgame.Game){
		"ended after frame 1, with error gave up": func(g *gametest.Game, _ *testgame.Game) { g.Hold(2, input.Back) },
		"ended with an error: gave up":            func(g *gametest.Game, _ *testgame.Game) { g.Tap(input.Back) },
		"still false after 5 frames":              func(g *gametest.Game, _ *testgame.Game) { g.RunUntil(5, func() bool { return false }) },
		"500 frames made 1 allocations": func(g *gametest.Game, square *testgame.Game) {
			g.Run(120)
			square.OnUpdate = func([]input.Event) {
				if square.Frames == 125 {
					kept = make([]byte, 1000)
				}
			}
			g.AssertNoAllocs(500)
		},
	} {
		assert.Contains(t, failuresPlaying(t, play), want)
	}
	assert.NotEmpty(t, kept)
	assert.Contains(t, failuresOf(t, func(t testing.TB) { gametest.New(t, gametest.Config{}, nil) }), "Width and Height")
}

func TestAnErrorThatTheTestTakesIsNoFailure(t *testing.T) {
	game := gametest.New(t, testgame.Config(), new(testgame.Game).Setup)
	game.Tap(input.Back)
	assert.ErrorIs(t, game.Close(), testgame.ErrGaveUp)
}

func TestAGoldenPictureIsWrittenOnRequestAndDifferencesAreShown(t *testing.T) {
	stem := filepath.Join(t.TempDir(), "testdata", "square")
	check := func(update string, frames int) string {
		t.Setenv(gametest.UpdateEnv, update)
		return failuresPlaying(t, func(g *gametest.Game, _ *testgame.Game) {
			g.Hold(frames, input.Right)
			g.AssertGolden(stem + ".png")
		})
	}
	assert.Contains(t, check("", 1), gametest.UpdateEnv+"=1")
	assert.NoFileExists(t, stem+".png")
	assert.Empty(t, check("1", 1))

	assert.Contains(t, check("", 2), "16 pixels within (1,0)-(10,8) differ")
	assert.FileExists(t, stem+".got.png")
	file, err := os.Open(stem + ".diff.png")
	require.NoError(t, err)
	diff, err := png.Decode(file)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	assert.Equal(t, gfx.Color(0xff00ffff), gfx.ColorOf(diff.At(1, 3)))
	assert.Equal(t, gfx.Color(0x3f3008ff), gfx.ColorOf(diff.At(2, 3)))

	assert.Empty(t, check("", 1))
	assert.NoFileExists(t, stem+".diff.png")

	assert.Contains(t, failuresOf(t, func(t testing.TB) {
		gametest.New(t, gametest.Config{Width: 9, Height: 9}, new(testgame.Game).Setup).AssertGolden(stem + ".png")
	}), "the size is (9,9)")
}

func TestARecordingStillPlays(t *testing.T) {
	square := new(testgame.Game)
	game := gametest.Replay(t, testgame.Config(), square.Setup, "testdata/right.hsr")
	game.AssertGolden("testdata/right.png")
}

func TestAChangedGameFailsItsReplay(t *testing.T) {
	assert.Contains(t, failuresOf(t, func(t testing.TB) {
		gametest.Replay(t, testgame.Config(), (&testgame.Game{Time: 1}).Setup, "testdata/right.hsr")
	}), "frame 1")
}
