//go:build hosanna_dev

package session_test

import (
	"bytes"
	"image"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const refresh = time.Second / 60

// watched is a session as a window runs it, with a hand on the keyboard.
type watched struct {
	*session.Session
	game   *testgame.Game
	screen *raster.Screen
}

func watch(t *testing.T, change func(*session.Config)) *watched {
	t.Helper()
	game := new(testgame.Game)
	return watchGame(t, change, game, game.Setup)
}

func watchGame(t *testing.T, change func(*session.Config), game *testgame.Game, setup session.Setup) *watched {
	t.Helper()
	c, w := testgame.Config(), &watched{game: game}
	c.StoreDir = t.TempDir()
	change(&c)
	var err error
	w.Session, err = session.Open(c)
	require.NoError(t, err)
	t.Cleanup(func() { _ = w.Close() })
	w.screen, err = raster.New(c.Width, c.Height)
	require.NoError(t, err)
	require.NoError(t, w.Start(session.Platform{Screen: w.screen, Picture: w.screen.RGBA}, setup))
	return w
}

func asItIs(*session.Config) {}

func (w *watched) run(ticks int) {
	for range ticks {
		w.Tick(refresh)
	}
}

// hold keeps a key down for some ticks. The next one sees it released.
func (w *watched) hold(key input.Key, ticks int) {
	w.Input().SetKey(key, true)
	w.run(ticks)
	w.Input().SetKey(key, false)
}

func (w *watched) tap(key input.Key) {
	w.hold(key, 1)
	w.run(2)
}

// drag holds the timeline at a place from 0 to 1.
func (w *watched) drag(place float64) {
	size := geom.FromImage(w.screen.Bounds()).Size()
	w.Input().SetMousePos(geom.V(4+place*(size.X-8), size.Y-3))
	w.Input().SetMouseButton(input.MouseLeft, true)
	w.run(2)
}

func (w *watched) drop() {
	w.Input().SetMouseButton(input.MouseLeft, false)
	w.run(1)
}

func scratch(t *testing.T, name string) string { return filepath.Join(t.TempDir(), name) }

func replayed(t *testing.T, file string) *testgame.Game {
	t.Helper()
	game := new(testgame.Game)
	gametest.Replay(t, testgame.Config(), game.Setup, file)
	return game
}

func captureMisuse(t *testing.T) *bytes.Buffer {
	var logged bytes.Buffer
	before := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	t.Cleanup(func() { slog.SetDefault(before) })
	return &logged
}

func TestRewindRunsBackAFrameInEachRefreshToTheStart(t *testing.T) {
	w := watch(t, asItIs)
	hashes := []uint64{0}
	play := func(ticks int) {
		for range ticks {
			w.run(1)
			hashes = append(hashes, w.game.StateHash())
		}
	}
	for i := range 100 {
		w.Input().SetKey(input.KeyD, i%2 == 0)
		play(45)
	}
	w.Input().SetKey(input.KeyF4, true)
	play(1)
	for frame := 4500; frame >= 1; frame-- {
		pictures := w.Pictures()
		w.run(1)
		require.Equal(t, frame, w.Frames())
		require.Equal(t, hashes[frame], w.game.StateHash())
		require.Greater(t, w.Pictures(), pictures)
	}
	w.run(9)
	assert.Equal(t, 1, w.game.Frames)
}

func TestLettingGoPlaysOnWithTheKeysThatAreReallyHeld(t *testing.T) {
	w := watch(t, asItIs)
	w.hold(input.KeyD, 50)
	w.Input().SetKey(input.KeyF4, true)
	w.run(21)
	require.Equal(t, geom.V(31, 0), w.game.Pos)
	w.Input().SetKey(input.KeyS, true)
	w.run(1)
	w.Input().SetKey(input.KeyF4, false)
	w.run(10)
	assert.Equal(t, geom.V(30, 10), w.game.Pos)
	assert.Equal(t, 40, w.Frames())
}

func TestWhilePausedTheKeysStepEitherWay(t *testing.T) {
	w := watch(t, asItIs)
	w.run(30)
	w.tap(input.KeyF6)
	w.run(100)
	paused := w.game.Time
	steps := func() int { return int((w.game.Time - paused) / refresh) }
	var seen []int
	for _, key := range []input.Key{input.KeyF4, input.KeyF4, input.KeyF7, input.KeyF7, input.KeyF7, input.KeyF4} {
		w.tap(key)
		seen = append(seen, steps())
	}
	assert.Equal(t, []int{-1, -2, -1, 0, 1, 0}, seen)

	w.hold(input.KeyF4, 20)
	assert.Equal(t, -1, steps(), "a press is one step until the key repeats")
	w.run(1)
	w.hold(input.KeyF4, 40)
	assert.InDelta(t, -17, steps(), 1)
	before := steps()
	w.hold(input.KeyF6, 5)
	assert.Equal(t, before+5, steps())
}

func TestARecordingHoldsWhatFinallyHappened(t *testing.T) {
	for seed := range uint64(12) {
		file, random := scratch(t, "run.hsr"), rand.New(rand.NewPCG(seed, 1))
		w := watch(t, func(c *session.Config) { c.Record, c.FPS = file, float64(30*(seed%3)) })
		keys := []input.Key{input.KeyW, input.KeyA, input.KeyS, input.KeyD, input.KeyZ, input.KeyF4, input.KeyF4, input.KeyF6, input.KeyF7, input.KeyF8}
		for range 150 {
			w.Input().SetKey(keys[random.IntN(len(keys))], random.IntN(5) < 2)
			for range random.IntN(20) {
				w.Tick(time.Duration(random.IntN(30)) * time.Millisecond)
			}
		}
		require.NoError(t, w.Close())
		again := replayed(t, file)
		require.Equal(t, w.game.StateHash(), again.StateHash(), "seed %d", seed)
		require.Equal(t, w.game.Frames, again.Frames, "seed %d", seed)
	}
}

func TestAGameKilledAfterARewindLeavesTheNewFuture(t *testing.T) {
	file := scratch(t, "run.hsr")
	w := watch(t, func(c *session.Config) { c.Record = file })
	w.hold(input.KeyD, 200)
	w.hold(input.KeyF4, 151)
	w.hold(input.KeyS, 20)
	w.run(16)
	assert.Equal(t, geom.V(51, 20), replayed(t, file).Pos, "with the file still open")
	beside, err := os.ReadDir(filepath.Dir(file))
	require.NoError(t, err)
	assert.Len(t, beside, 1)
}

// rooms is a game whose picture and music change, for good, in frame 40.
type rooms struct {
	testgame.Game
	wall         gfx.Surface
	first, later *audio.Sound
	music        audio.Voice
}

func (r *rooms) setup(env *runtime.Env) (_ runtime.Controller, err error) {
	_, _ = r.Setup(env)
	r.first, _ = audio.NewSound(slices.Repeat([]float32{0.25}, 999), 1)
	r.later, _ = audio.NewSound(slices.Repeat([]float32{0.5}, 999), 1)
	r.music, _ = env.Audio.Play(r.first, audio.Options{Loop: true})
	r.wall, err = env.Screen.NewSurface(4, 4)
	r.wall.Clear(gfx.White)
	return r, err
}

func (r *rooms) Update(delta time.Duration, inputs []input.Event) {
	if r.Game.Update(delta, inputs); r.Frames == 40 {
		r.wall.Dispose()
		r.Env.Audio.Stop(r.music, 0)
		r.music, _ = r.Env.Audio.Play(r.later, audio.Options{Loop: true})
		r.Env.StartText(geom.Rect{})
		_ = r.Env.Store.Save("room", []byte("later"))
	}
}

func (r *rooms) Render(screen gfx.Screen) {
	r.Game.Render(screen)
	screen.Draw(r.wall, gfx.At(r.wall.Bounds(), geom.V(60, 13)))
}

func TestGoingBackRevivesSurfacesAndMusicAndIsItselfSilent(t *testing.T) {
	game, saves := new(rooms), t.TempDir()
	w := watchGame(t, func(c *session.Config) { c.StoreDir = saves }, &game.Game, game.setup)
	var heard []float32
	game.Env.Audio.SetCapture(func(samples []float32) { heard = append(heard, samples...) })
	wallShows := func() bool { return w.screen.RGBA().SubImage(image.Rect(61, 13, 62, 14)).(*image.RGBA).Pix[0] == 0xff }
	w.run(60)
	require.False(t, wallShows())
	require.InDelta(t, 0.5, heard[len(heard)-1], 1e-6)
	require.NoError(t, game.Env.Store.Delete("room"))

	w.Input().SetKey(input.KeyF4, true)
	w.run(1)
	heard = nil
	w.run(50)
	assert.Empty(t, heard)
	w.Input().SetKey(input.KeyF4, false)
	w.run(5)
	assert.True(t, wallShows())
	_, typing := w.Input().TextEntry()
	assert.False(t, typing)
	assert.InDelta(t, 0.25, heard[len(heard)-1], 1e-6)
	_, err := game.Env.Store.Load("room")
	require.ErrorIs(t, err, os.ErrNotExist, "a frame that is run again saves nothing")
}

func TestStateThatNoSnapshotReachesIsReported(t *testing.T) {
	logged, w, outside := captureMisuse(t), watch(t, asItIs), 0.0
	w.game.OnUpdate = func([]input.Event) { outside++; w.game.Pos.X = outside }
	w.run(50)
	assert.Empty(t, logged.String())
	w.hold(input.KeyF4, 5)
	assert.Contains(t, logged.String(), "where a snapshot cannot reach")
}

func TestARunThatCannotGoBackSaysWhyAndPlaysOn(t *testing.T) {
	for want, change := range map[string]func(*session.Config){
		"Config.RewindMemory, which must hold 8": func(c *session.Config) { c.RewindMemory = 1000 },
		"is a pipe or a device":                  func(c *session.Config) { c.Record = os.DevNull },
	} {
		logged, w := captureMisuse(t), watch(t, change)
		w.run(50)
		w.hold(input.KeyF4, 10)
		w.run(5)
		assert.Contains(t, logged.String(), want)
		assert.Equal(t, 56, w.game.Frames)
	}
}

func TestWithRewindOffTheKeyIsTheGames(t *testing.T) {
	w := watch(t, func(c *session.Config) { c.RewindMemory = -1 })
	w.hold(input.KeyF4, 10)
	assert.True(t, w.game.Env.Input.KeyDown(input.KeyF4))
	assert.Equal(t, 10, w.Frames())
}

func TestPlayAndRewindAllocateNothingOnceWarm(t *testing.T) {
	w := watch(t, asItIs)
	w.hold(input.KeyD, 3500)
	assert.Empty(t, alloctest.Sites(2, func() { w.hold(input.KeyD, 300) }))
	w.Input().SetKey(input.KeyF4, true)
	w.run(2) // which makes the timeline's font
	assert.Empty(t, alloctest.Sites(2, func() { w.run(300) }))
}

// walk records a square that moves right by a pixel in each of its frames.
func walk(t *testing.T, frames int) string {
	c := testgame.Config()
	c.Record, c.Script = scratch(t, "walk.hsr"), testgame.Hold(input.Right, 0, frames)
	host := gametest.New(t, c, new(testgame.Game).Setup)
	host.Run(frames)
	require.NoError(t, host.Close())
	return c.Record
}

func TestTheTimelineOfAReplayPausesDragsAndSteps(t *testing.T) {
	file, copied := walk(t, 10_000), scratch(t, "copy.hsr")
	w := watch(t, func(c *session.Config) { c.Replay, c.Seek, c.Record = file, 100, copied })
	at := func(frame int) {
		t.Helper()
		require.Equal(t, []int{frame, frame}, []int{w.Frames(), int(w.game.Pos.X)})
	}
	w.run(10)
	at(110)
	w.tap(input.KeyF6)
	at(110)
	w.tap(input.KeyF7)
	at(111)
	w.tap(input.KeyF4)
	w.tap(input.KeyF4)
	at(109)
	w.drag(0.75)
	at(7500)
	w.drag(0.25)
	w.drop()
	w.run(5)
	at(2500)
	w.hold(input.KeyF6, 10)
	at(2510)

	w.drag(1)
	w.drag(0.99)
	w.drop()
	w.run(200)
	at(9999)
	require.False(t, w.Done(), "it waits before its last frame")
	w.tap(input.KeyF6)
	require.True(t, w.Done())
	require.NoError(t, w.Close())
	assert.Equal(t, 10_000.0, replayed(t, copied).Pos.X)
}

func TestAReplayThatIsOnlyWatchedEndsByItself(t *testing.T) {
	file := walk(t, 300)
	w := watch(t, func(c *session.Config) { c.Replay = file })
	timelineShows := func() bool { return gfx.ColorOf(w.screen.RGBA().At(0, 35)) != testgame.Sky }
	w.run(100)
	assert.True(t, timelineShows())
	w.run(100)
	assert.False(t, timelineShows())
	w.Input().SetMousePos(geom.V(5, 5))
	w.run(100)
	assert.True(t, timelineShows())
	assert.True(t, w.Done())
}

func TestAResumedRunRewindsIntoItsRecordingAndPassesBreakpointsBy(t *testing.T) {
	file, on, game := walk(t, 900), scratch(t, "on.hsr"), new(testgame.Game)
	game.OnUpdate = func([]input.Event) {
		if game.Frames == 850 {
			game.Env.Debug.SetPaused(true)
		}
	}
	w := watchGame(t, func(c *session.Config) { c.Resume, c.Record = file, on }, game, game.Setup)
	w.hold(input.KeyF4, 101)
	w.hold(input.KeyS, 7)
	require.NoError(t, w.Close())
	assert.Equal(t, geom.V(801, 7), replayed(t, on).Pos)
}
