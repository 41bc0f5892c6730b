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
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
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

func TestATestRecordsAClickIntoANewDirectory(t *testing.T) {
	c := testgame.Config()
	c.Record = filepath.Join(t.TempDir(), "testdata", "run.hsr")
	game := gametest.New(t, c, new(testgame.Game).Setup)
	game.ClickAt(geom.V(7, 5))
	require.NoError(t, game.Close())

	var clicks []geom.Vec
	square := &testgame.Game{OnUpdate: func(inputs []input.Event) {
		for _, e := range inputs {
			if e.Clicked() && e.Pointer == input.MousePointer {
				clicks = append(clicks, e.Pos)
			}
		}
	}}
	gametest.Replay(t, testgame.Config(), square.Setup, c.Record)
	assert.Equal(t, []geom.Vec{{X: 7, Y: 5}}, clicks)
}

func TestWhatGoesWrongFailsTheTest(t *testing.T) {
	for want, play := range map[string]func(*gametest.Game, *testgame.Game){
		"ended after frame 1, with error gave up": func(g *gametest.Game, _ *testgame.Game) { g.Hold(2, input.Back) },
		"ended with an error: gave up":            func(g *gametest.Game, _ *testgame.Game) { g.Tap(input.Back) },
		"no frame has been drawn":                 func(g *gametest.Game, _ *testgame.Game) { g.AssertGolden("testdata/right.png") },
		"give it a method AppendWidgets":          func(g *gametest.Game, _ *testgame.Game) { g.Click("Undo") },
		"still false after 5 frames":              func(g *gametest.Game, _ *testgame.Game) { g.RunUntil(5, func() bool { return false }) },
	} {
		assert.Contains(t, failuresPlaying(t, play), want)
	}
	assert.Contains(t, failuresOf(t, func(t testing.TB) { gametest.New(t, gametest.Config{}, nil) }), "Width and Height")
}

// allocate keeps size bytes from depth calls down.
func allocate(kept *[]byte, size, depth int) {
	if depth > 0 {
		allocate(kept, size, depth-1)
		return
	}
	*kept = make([]byte, size)
}

func TestOneAllocationInManyFramesIsFoundAndNamed(t *testing.T) {
	for size, depth := range map[int]int{1: 0, 1000: 0, 1 << 20: 0, 64: 100} {
		var kept []byte
		failures := failuresPlaying(t, func(g *gametest.Game, square *testgame.Game) {
			square.OnUpdate = func([]input.Event) {
				if square.Frames == 125 {
					allocate(&kept, size, depth)
				}
			}
			g.Run(120)
			g.AssertNoAllocs(500)
		})
		assert.Contains(t, failures, "500 frames made 1 allocations", "size %d", size)
		assert.Contains(t, failures, "gametest_test.allocate", "size %d", size)
	}
}

func TestATinyAllocationCannotHideBehindAnotherGoroutines(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	work := make(chan int, 100)
	defer close(work)
	go func() {
		var kept []byte
		for size := range work {
			allocate(&kept, size, 0)
		}
	}()
	var kept []byte
	square := new(testgame.Game)
	square.OnUpdate = func([]input.Event) {
		switch square.Frames {
		case 3:
			work <- 3
			runtime.Gosched()
		case 5:
			allocate(&kept, 2, 0)
		}
	}
	assert.Contains(t, failuresOf(t, func(t testing.TB) {
		game := gametest.New(t, testgame.Config(), square.Setup)
		game.Run(2)
		game.AssertNoAllocs(10)
	}), "made 1 allocations")
}

func TestOtherGoroutinesAndGosOwnCachesAreNotTheGamesAllocations(t *testing.T) {
	work := make(chan int, 10_000)
	defer close(work)
	go func() {
		var kept []byte
		for size := range work {
			allocate(&kept, size, 0)
		}
	}()
	values, stringers := []any{time.Second, input.OK, 1}, 0
	square := &testgame.Game{OnUpdate: func([]input.Event) {
		work <- 100
		runtime.Gosched()
		for _, value := range values {
			if _, ok := value.(fmt.Stringer); ok {
				stringers++
			}
		}
	}}
	game := gametest.New(t, testgame.Config(), square.Setup)
	game.Run(1)
	game.AssertNoAllocs(4999)
	assert.Equal(t, 10_000, stringers)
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
		game := gametest.New(t, gametest.Config{Width: 9, Height: 9}, new(testgame.Game).Setup)
		game.Run(1)
		game.AssertGolden(stem + ".png")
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
