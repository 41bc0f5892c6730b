package gametest_test

import (
	"bytes"
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// measurer notes the size of its screen in its setup and in every update.
type measurer struct {
	testgame.Game
	sizes []image.Point
}

func (m *measurer) Setup(env *runtime.Env) (runtime.Controller, error) {
	m.OnUpdate = func([]input.Event) { m.sizes = append(m.sizes, env.Screen.Bounds().Max) }
	m.OnUpdate(nil)
	return m.Game.Setup(env)
}

func TestAWidenedViewFillsEveryDisplayAndShowsNoLessThanTheGamesSize(t *testing.T) {
	for _, c := range []struct {
		display, view image.Point
		whole         bool
	}{
		{image.Pt(1920, 1080), image.Pt(320, 180), false},
		{image.Pt(1366, 768), image.Pt(321, 180), false},
		{image.Pt(3440, 1440), image.Pt(430, 180), false},
		{image.Pt(1024, 768), image.Pt(320, 240), false},
		{image.Pt(390, 720), image.Pt(320, 591), false},
		{image.Pt(100, 100), image.Pt(320, 320), false},
		{image.Pt(1000, 700), image.Pt(334, 234), true},
	} {
		square := new(testgame.Game)
		g := gametest.New(t, gametest.Config{Width: 320, Height: 180, Widen: true, PixelPerfect: c.whole}, square.Setup)
		g.Resize(c.display.X, c.display.Y)
		g.Run(1)
		assert.Equal(t, c.view, square.Env.Screen.Bounds().Max, "%+v", c)
		at := g.Placement()
		assert.True(t, image.Rectangle{Max: c.display}.In(at.Rect), "%+v is shown at %v", c, at)
		assert.Less(t, at.ToGame(geom.Vec{}).Len(), 1.0)
	}
}

func TestAViewHasALimit(t *testing.T) {
	square := new(testgame.Game)
	g := gametest.New(t, gametest.Config{Width: 320, Height: 180, Widen: true}, square.Setup)
	g.Resize(3000, 1)
	g.Run(1)
	assert.Equal(t, image.Pt(runtime.MaxView, 180), square.Env.Screen.Bounds().Max)

	g.Input().SetView(image.Pt(9000, 9000))
	g.Step()
	require.ErrorContains(t, g.Close(), "the view is 9000×9000")
}

func TestAReplayHasTheRecordedViewsOnAnyDisplay(t *testing.T) {
	for _, native := range []bool{false, true} {
		c, played := testgame.Config(), new(measurer)
		c.Widen, c.NativeResolution, c.WindowSize = true, native, image.Pt(400, 144)
		c.Record, c.GIF = filepath.Join(t.TempDir(), "view.hsr"), filepath.Join(t.TempDir(), "view.gif")
		g := gametest.New(t, c, played.Setup)
		g.Run(1)
		g.Resize(128, 128)
		g.Run(4)
		g.Resize(256, 144)
		g.Run(1)
		require.NoError(t, g.Close())
		assert.Equal(t, []image.Point{{100, 36}, {100, 36}, {64, 64}, {64, 64}, {64, 64}, {64, 64}, {64, 36}}, played.sizes)
		film, err := os.ReadFile(c.GIF)
		require.NoError(t, err)
		frames, err := gif.DecodeAll(bytes.NewReader(film))
		require.NoError(t, err)
		assert.Greater(t, len(frames.Image), 1, "other views are fitted into the first")

		again, recording := new(measurer), c.Record
		c.Record, c.GIF, c.WindowSize = "", "", image.Pt(640, 640)
		replayed := gametest.Replay(t, c, again.Setup, recording)
		assert.Equal(t, played.sizes, again.sizes)
		assert.Equal(t, image.Rect(0, 140, 640, 500), replayed.Placement().Rect)

		resumed := new(measurer)
		c.Resume = recording
		gametest.New(t, c, resumed.Setup).Run(1)
		assert.Equal(t, append(played.sizes, image.Pt(64, 64)), resumed.sizes)
	}
}

func TestGoingBackToASnapshotBringsBackItsView(t *testing.T) {
	c, square := testgame.Config(), new(testgame.Game)
	c.Widen = true
	g := gametest.New(t, c, square.Setup)
	snapshot := runtime.NewSnapshot(g.Runtime())
	require.NoError(t, snapshot.Save())
	g.Resize(64, 64)
	g.Run(1)
	require.NoError(t, snapshot.Restore())
	g.Runtime().Redraw()
	assert.Equal(t, image.Pt(64, 36), square.Env.Screen.Bounds().Max)
}

func TestNativeResolutionHasTheDisplaysPixelsAndTheGamesUnits(t *testing.T) {
	c, square := testgame.Config(), new(testgame.Game)
	c.NativeResolution, c.WindowSize = true, image.Pt(640, 480)
	g := gametest.New(t, c, square.Setup)
	square.Pos = geom.V(0.3, 0)
	g.Run(1)
	assert.Equal(t, image.Rect(0, 0, 64, 36), square.Env.Screen.Bounds())
	picture := g.Picture()
	assert.Equal(t, image.Rect(0, 0, 640, 360), picture.Rect)
	assert.Equal(t, testgame.Sky.Premultiplied(), picture.RGBAAt(2, 0))
	assert.Equal(t, testgame.Square.Premultiplied(), picture.RGBAAt(3, 0))

	g.Resize(320, 480)
	assert.Equal(t, testgame.Square.Premultiplied(), g.Picture().RGBAAt(20, 20), "the last frame stays until the next")
	g.Resize(32, 32)
	assert.Equal(t, image.Rect(0, 0, 64, 36), g.Picture().Rect)
}

func TestFullScreenIsWhatWasLastChosenAndReplaysSo(t *testing.T) {
	c := testgame.Config()
	c.Record = filepath.Join(t.TempDir(), "full.hsr")
	play := func(states *[]bool) *testgame.Game {
		square := new(testgame.Game)
		square.OnUpdate = func([]input.Event) {
			if square.Frames == 1 {
				square.Env.Window.SetFullscreen(true)
			}
			*states = append(*states, square.Env.Window.Fullscreen())
		}
		return square
	}
	var live, replayed []bool
	square := play(&live)
	g := gametest.New(t, c, square.Setup)
	g.Run(3)
	g.Input().SetFullscreen(false)
	g.Run(1)
	require.NoError(t, square.Env.Window.SetCursor(runtime.CursorHidden))
	require.ErrorContains(t, square.Env.Window.SetCursor(99), "the cursor is 99")
	assert.Equal(t, runtime.CursorHidden, square.Env.Window.Cursor())
	require.NoError(t, g.Close())
	gametest.Replay(t, testgame.Config(), play(&replayed).Setup, c.Record)
	assert.Equal(t, []bool{false, true, true, false}, live)
	assert.Equal(t, live, replayed)
}
