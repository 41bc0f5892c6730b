package game_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const recording = "testdata/sector.hsr"

// The recording holds a hash of the game's state for every frame, so any change
// to gameplay, or any platform that rounds differently, fails this test. After a
// change that is meant, this records it again, with the pictures beside it:
//
//	HOSANNA_UPDATE_GOLDEN=1 go test ./examples/shooter/game
func TestTheKeptRecordingReplaysWithTheSameHashes(t *testing.T) {
	if os.Getenv(gametest.UpdateEnv) == "1" {
		record(t)
	}
	r := start(t, func(c *gametest.Config) { c.Replay = recording })
	screens, targets := map[game.Screen]bool{}, map[float64]bool{}
	var last game.Status
	var deaths int
	for !r.Done() && r.Step() {
		s := r.status()
		screens[s.Screen], targets[r.target()] = true, true
		deaths += count(s.Lives < last.Lives)
		last = s
	}
	require.NoError(t, r.Close())
	assert.Equal(t, map[game.Screen]bool{game.Title: true, game.Playing: true, game.Paused: true}, screens)
	assert.Equal(t, map[float64]bool{60: true, 0: true, 30: true}, targets)
	assert.Positive(t, deaths)
	assert.Equal(t, 1, last.Loop, "it goes on past the boss")
}

// record plays a whole sector on a display that stutters. The autopilot flies,
// but for a visit to the pause menu and a spell of doing nothing.
func record(t *testing.T) {
	flying := true
	r := start(t, func(c *gametest.Config) {
		c.Record = recording
		c.Script = func(frame int, in *input.Manager) {
			if flying {
				c.Autopilot(frame, in)
			}
		}
	})
	stutter := func(until func(game.Status) bool) { r.Stutter(5*minute, func() bool { return until(r.status()) }) }
	stutter(func(s game.Status) bool { return s.Wave == 1 && s.Enemies > 4 })

	flying = false
	r.Release(input.Up, input.Down, input.Left, input.Right, input.OK, input.Action)
	r.tap(input.Pause)
	r.chooseRate("30 FPS")
	stutter(func(s game.Status) bool { return s.Lives < 3 })

	flying = true
	stutter(func(s game.Status) bool { return s.Loop == 1 && s.Enemies > 4 })
	require.NoError(t, r.Close())
}

func TestTheGameRewindsFromItsTitleIntoTheFight(t *testing.T) {
	r := start(t, func(c *gametest.Config) { c.Script, c.Mute = c.Autopilot, false })
	r.AssertRewinds(900)
	assert.Positive(t, r.status().Score)
}
