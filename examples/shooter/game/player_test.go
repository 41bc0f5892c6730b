package game_test

import (
	"image"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

// Places to tap.
var middle, besideTheMenus = geom.V(120, 160), geom.V(120, 40)

func onAPhone(c *gametest.Config) { c.WindowSize = image.Pt(390, 720) }

func (r rig) touch(places ...geom.Vec) {
	for _, pos := range places {
		r.TapAt(pos)
		r.Run(2)
	}
}

func (r rig) touchWidgets(labels ...string) {
	for _, label := range labels {
		r.touch(r.Widget(label).Bounds.Center())
	}
}

func (r rig) holdControl(frames int, buttons ...input.Button) {
	r.PressControl(buttons...)
	r.Run(frames)
	r.ReleaseControl(buttons...)
	r.Run(2)
}

func TestTheGameIsPlayedFromTitleToEndByTouchAlone(t *testing.T) {
	r := start(t, onAPhone)
	r.touch(middle)
	require.Equal(t, game.Playing, r.status().Screen)
	r.holdControl(500, input.OK)
	require.Positive(t, r.status().Score)
	r.holdControl(20, input.Left, input.Up, input.Action)
	require.Equal(t, 1, r.status().Bombs)

	r.holdControl(1, input.Pause)
	r.touch(besideTheMenus)
	r.touchWidgets("OPTIONS", "FRAME RATE", "FRAME RATE")
	require.Equal(t, game.Paused, r.status().Screen)
	require.InDelta(t, 30, r.target(), 0)
	r.touchWidgets("FRAME RATE", "BACK", "RESUME")
	require.InDelta(t, 60, r.target(), 0)

	for _, button := range []string{"FLY AGAIN", "TITLE"} {
		require.Equal(t, game.Playing, r.status().Screen)
		r.RunUntil(3*minute, func() bool { return r.status().Screen == game.GameOver })
		r.Run(120)
		r.touch(besideTheMenus)
		require.Equal(t, game.GameOver, r.status().Screen)
		r.touchWidgets(button)
	}
	require.Equal(t, game.Title, r.status().Screen)
	r.touch(middle)
	r.holdControl(1, input.Pause)
	r.touchWidgets("QUIT TO TITLE")
	assert.Equal(t, game.Title, r.status().Screen)
}

func TestTheBestScoreAndTheFrameRateLastToTheNextRun(t *testing.T) {
	dir := t.TempDir()
	inDir := func(c *gametest.Config) { c.StoreDir = dir }
	r := start(t, inDir)
	r.tap(input.OK, input.Pause)
	r.chooseRate("30 FPS")
	r.Hold(250, input.OK)
	score := r.status().Score
	require.Positive(t, score)
	require.NoError(t, r.Close(), "in mid-fight")

	r = start(t, inDir)
	assert.Equal(t, score, r.status().Best)
	assert.InDelta(t, 30, r.target(), 0)

	fixed := &game.Game{FixedRate: true}
	c := fixed.Config()
	c.StoreDir, c.FPS, c.Mute = dir, 50, true
	assert.InDelta(t, 50, gametest.New(t, c, fixed.Setup).Runtime().Env().TargetFPS(), 0)
}

func TestAPauseAndAGameOverSaveTheBestScoreAtOnce(t *testing.T) {
	saves := store.Memory{"best": []byte("not a number"), "options": []byte("fps = 7")}
	r := start(t, func(c *gametest.Config) { c.Store = saves })
	require.InDelta(t, 60, r.target(), 0)
	r.tap(input.OK)
	r.Hold(300, input.OK)
	r.tap(input.Pause)
	atPause := r.status().Best
	assert.Equal(t, strconv.Itoa(atPause), string(saves["best"]))
	lose(r)
	r.Run(60)
	assert.Greater(t, r.status().Best, atPause)
	assert.Equal(t, strconv.Itoa(r.status().Best), string(saves["best"]))
}

func TestARunReplaysWithTheBestScoreThatItHadAndLeavesTheViewersAlone(t *testing.T) {
	file := filepath.Join(t.TempDir(), "run.hsr")
	r := start(t, func(c *gametest.Config) { c.Store, c.Record = store.Memory{"best": []byte("10")}, file })
	r.tap(input.OK)
	r.Hold(400, input.OK)
	best := r.status().Best
	require.Greater(t, best, 10)
	require.NoError(t, r.Close())

	viewers := store.Memory{"best": []byte("5")}
	r = start(t, func(c *gametest.Config) { c.Store, c.Replay = viewers, file })
	for !r.Done() {
		r.Step()
	}
	assert.Equal(t, best, r.status().Best)
	require.NoError(t, r.Close())
	assert.Equal(t, store.Memory{"best": []byte("5")}, viewers)
}
