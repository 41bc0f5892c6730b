package headless_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

func record(t *testing.T) (file string, game *testgame.Game) {
	t.Helper()
	file = temp(t, "play.hsr")
	return file, mustRun(t, func(c *session.Config) {
		c.Record, c.Frames, c.FPS, c.Seed, c.Script = file, 700, 30, new(uint64(77)), testgame.Hold(input.Down, 5, 25)
	})
}

func TestAReplayRepeatsTheWholeScriptedRun(t *testing.T) {
	file, played := record(t)
	copied := temp(t, "copy.hsr")
	replayed := mustRun(t, func(c *session.Config) { c.Replay, c.Record = file, copied })
	assert.Equal(t, 700, replayed.Frames)
	assert.Equal(t, 20.0, replayed.Pos.Y)
	assert.Equal(t, played.StateHash(), replayed.StateHash())
	assert.Equal(t, read(t, file), read(t, copied))

	assert.Equal(t, 10, mustRun(t, func(c *session.Config) { c.Replay, c.Frames = file, 10 }).Frames)
}

func TestAMismatchEndsTheReplayAndNamesTheFrame(t *testing.T) {
	c, game := testgame.Config(), new(testgame.Game)
	c.Replay, _ = record(t)
	game.OnUpdate = func([]input.Event) {
		if game.Frames == 41 {
			game.Pos.X++
		}
	}
	var mismatch *replay.MismatchError
	require.ErrorAs(t, headless.Run(t.Context(), c, game.Setup), &mismatch)
	assert.Equal(t, 42, mismatch.Frame)
	assert.Equal(t, 42, game.Frames)
}

func TestAPanicDisposesTheGameAndLeavesARecordingOfItself(t *testing.T) {
	c, game := testgame.Config(), new(testgame.Game)
	c.Record, c.PNG, c.Script = temp(t, "crash.hsr"), temp(t, "crash.png"), testgame.Hold(input.Special, 6, 7)
	crash := func() { _ = headless.Run(t.Context(), c, game.Setup) }
	assert.PanicsWithValue(t, "the square fell apart", crash)
	assert.Equal(t, 1, game.Disposed)
	assert.NotEmpty(t, read(t, c.PNG))

	c.Replay, c.Record, c.Script, game = c.Record, "", nil, new(testgame.Game)
	assert.PanicsWithValue(t, "the square fell apart", crash)
	assert.Equal(t, 7, game.Frames)
}

func TestARecordingThatWasCutShortPlaysAsFarAsItGoes(t *testing.T) {
	file, _ := record(t)
	data := read(t, file)
	require.NoError(t, os.WriteFile(file, data[:len(data)/2], 0o666))
	logged := captureLog(t)
	assert.InDelta(t, 350, mustRun(t, func(c *session.Config) { c.Replay = file }).Frames, 30)
	assert.Contains(t, logged.String(), "cut short")
}

func TestRecordingsThatCannotBeReplayedAreRefused(t *testing.T) {
	file, _ := record(t)
	data := read(t, file)

	_, err := run(t, func(c *session.Config) { c.Replay, c.Title = file, "Circle" })
	require.ErrorContains(t, err, `a recording of "Square" at 64×36, and this is "Circle"`)
	_, err = run(t, func(c *session.Config) { c.Replay, c.Record = file, file })
	require.ErrorContains(t, err, "are both")
	assert.Equal(t, data, read(t, file))
	_, err = run(t, func(c *session.Config) { c.Replay = file + ".missing" })
	require.ErrorIs(t, err, os.ErrNotExist)

	require.NoError(t, os.WriteFile(file, data[:60], 0o666))
	_, err = run(t, func(c *session.Config) { c.Replay = file })
	require.ErrorContains(t, err, "ends before its first frame")

	data[len(data)/2]++
	require.NoError(t, os.WriteFile(file, data, 0o666))
	_, err = run(t, func(c *session.Config) { c.Replay = file })
	require.ErrorIs(t, err, replay.ErrDamaged)

	require.NoError(t, os.WriteFile(file, []byte("a shopping list, by the look of it"), 0o666))
	_, err = run(t, func(c *session.Config) { c.Replay = file })
	require.ErrorIs(t, err, replay.ErrNotRecording)
	assert.ErrorContains(t, err, file)
}
