package headless_test

import (
	"bytes"
	"context"
	"errors"
	"log"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// run plays the test game, with some changes to its Config.
func run(t *testing.T, change func(*session.Config)) (*testgame.Game, error) {
	t.Helper()
	c, game := testgame.Config(), new(testgame.Game)
	change(&c)
	return game, headless.Run(t.Context(), c, game.Setup)
}

func mustRun(t *testing.T, change func(*session.Config)) *testgame.Game {
	t.Helper()
	game, err := run(t, change)
	require.NoError(t, err)
	return game
}

func captureLog(t *testing.T) *bytes.Buffer {
	t.Helper()
	var logged bytes.Buffer
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return &logged
}

func TestFramesCountsAcceptedFramesAtAnyTarget(t *testing.T) {
	for fps, seconds := range map[float64]float64{0: 12, 10: 72, 30: 24, 60: 12, 144: 5} {
		game := mustRun(t, func(c *session.Config) { c.FPS, c.Frames = fps, 720 })
		assert.Equal(t, 720, game.Frames)
		assert.InDelta(t, seconds, game.Time.Seconds(), 0.001, "target %v", fps)
		assert.Equal(t, 1, game.Disposed)
	}
}

func TestAVirtualDisplayIsFollowedOrThrottled(t *testing.T) {
	game := mustRun(t, func(c *session.Config) { c.Refresh, c.Frames = 144, 1440 })
	assert.InDelta(t, 10, game.Time.Seconds(), 0.01)
	game = mustRun(t, func(c *session.Config) { c.Refresh, c.FPS, c.Frames = 144, 60, 3600 })
	assert.InEpsilon(t, 60, game.Time.Seconds(), 0.01)
}

func TestARunWithNoLengthStopsAndSaysSo(t *testing.T) {
	logged := captureLog(t)
	game := mustRun(t, func(*session.Config) {})
	assert.Equal(t, headless.DefaultFrames, game.Frames)
	assert.Contains(t, logged.String(), "-frames")
}

func TestTheSeedIsFixedUnlessGiven(t *testing.T) {
	assert.EqualValues(t, session.DefaultSeed, mustRun(t, func(c *session.Config) { c.Frames = 1 }).Env.Seed)
	assert.Zero(t, mustRun(t, func(c *session.Config) { c.Frames, c.Seed = 1, new(uint64) }).Env.Seed)
}

func TestRunReturnsTheErrorThatTheGameQuitsWith(t *testing.T) {
	game, err := run(t, func(c *session.Config) { c.Script = testgame.Hold(input.Back, 9, 10) })
	assert.Same(t, testgame.ErrGaveUp, err)
	assert.Equal(t, 10, game.Frames)
	assert.Equal(t, 1, game.Disposed)
}

func TestAGameThatQuitsInItsSetupGetsNoFrame(t *testing.T) {
	game := new(testgame.Game)
	err := headless.Run(t.Context(), testgame.Config(), func(env *runtime.Env) (runtime.Controller, error) {
		env.Quit(testgame.ErrGaveUp)
		return game.Setup(env)
	})
	require.ErrorIs(t, err, testgame.ErrGaveUp)
	assert.Zero(t, game.Frames)
	assert.Equal(t, 1, game.Disposed)
}

func TestTwoGamesPlayAtOnce(t *testing.T) {
	games, errs := [2]testgame.Game{}, [2]error{}
	var running sync.WaitGroup
	for i, button := range []input.Button{input.Right, input.Down} {
		c := testgame.Config()
		c.Frames, c.Script = 300, testgame.Hold(button, 0, 20)
		c.Record, c.GIF, c.WAV = temp(t, "a.hsr"), temp(t, "a.gif"), temp(t, "a.wav")
		running.Go(func() { errs[i] = headless.Run(t.Context(), c, games[i].Setup) })
	}
	running.Wait()
	require.NoError(t, errors.Join(errs[:]...))
	assert.Equal(t, []geom.Vec{{X: 20}, {Y: 20}}, []geom.Vec{games[0].Pos, games[1].Pos})
}

type fragile struct{ testgame.Game }

func (*fragile) Dispose() { panic("too late") }

func TestAPanicInDisposeStillCompletesTheFiles(t *testing.T) {
	c, game := testgame.Config(), new(fragile)
	c.Frames, c.Record = 10, temp(t, "a.hsr")
	assert.PanicsWithValue(t, "too late", func() {
		_ = headless.Run(t.Context(), c, func(env *runtime.Env) (runtime.Controller, error) {
			_, err := game.Setup(env)
			return game, err
		})
	})
	logged := captureLog(t)
	assert.Equal(t, 10, mustRun(t, func(again *session.Config) { again.Replay = c.Record }).Frames)
	assert.Empty(t, logged.String())
}

func TestTheEndOfTheContextEndsTheRun(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cause := errors.New("enough")
	game := &testgame.Game{OnUpdate: func([]input.Event) { cancel(cause) }}
	require.ErrorIs(t, headless.Run(ctx, testgame.Config(), game.Setup), cause)
	assert.Equal(t, 1, game.Frames)
	assert.Equal(t, 1, game.Disposed)
}

func TestMuteLeavesTheGameASilentMixer(t *testing.T) {
	game := mustRun(t, func(c *session.Config) { c.Frames, c.Mute, c.Script = 5, true, testgame.Hold(input.OK, 1, 2) })
	assert.Nil(t, game.Env.Audio)
}

func TestDrawingCanBeSwitchedOffWhileTheGameGoesOn(t *testing.T) {
	game := new(testgame.Game)
	host, err := headless.New(testgame.Config(), game.Setup)
	require.NoError(t, err)
	host.SetDrawing(false)
	host.Tick(time.Second)
	assert.Equal(t, gfx.Black, gfx.ColorOf(host.Picture().At(1, 1)))
	host.SetDrawing(true)
	assert.True(t, host.Step())
	assert.Equal(t, testgame.Square, gfx.ColorOf(host.Picture().At(1, 1)))
	assert.Equal(t, time.Second+time.Second/60, game.Time)

	require.NoError(t, host.Close())
	require.NoError(t, host.Close())
	assert.False(t, host.Step())
	assert.Equal(t, 1, game.Disposed)
}

func TestBadConfigsAreRefusedByName(t *testing.T) {
	for want, change := range map[string]func(*session.Config){
		"Width and Height are 0 and 36; each must be from 1 to 16384": func(c *session.Config) { c.Width = 0 },
		"Frames (-frames) is -1":  func(c *session.Config) { c.Frames = -1 },
		"FPS (-fps) is -30":       func(c *session.Config) { c.FPS = -30 },
		"Refresh is 1e+09":        func(c *session.Config) { c.Refresh = 1e9 },
		"nothing to capture":      func(c *session.Config) { c.Mute, c.WAV = true, "a.wav" },
		"which has its own input": func(c *session.Config) { c.Replay, c.Script = "a.hsr", testgame.Hold(input.OK, 0, 1) },
	} {
		game, err := run(t, change)
		require.ErrorContains(t, err, want)
		assert.Nil(t, game.Env, "the game must not start")
	}
	require.ErrorContains(t, headless.Run(t.Context(), testgame.Config(), nil), "setup function is nil")
	nothing := func(*runtime.Env) (runtime.Controller, error) { return nil, nil }
	assert.ErrorContains(t, headless.Run(t.Context(), testgame.Config(), nothing), "neither a game nor an error")
}
