package headless_test

import (
	"bytes"
	"image/gif"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
)

func TestASeekShowsTheSameFrameAsPlayingUpToIt(t *testing.T) {
	file, _ := record(t)
	for _, frame := range []int{1, 12, 700} {
		played, sought := temp(t, "played.png"), temp(t, "sought.png")
		mustRun(t, func(c *session.Config) { c.Replay, c.Frames, c.PNG = file, frame, played })
		mustRun(t, func(c *session.Config) { c.Replay, c.Frames, c.Seek, c.PNG = file, frame, frame, sought })
		assert.Equal(t, read(t, played), read(t, sought), "frame %d", frame)
	}
	_, err := run(t, func(c *session.Config) { c.Replay, c.Seek = file, 701 })
	require.ErrorContains(t, err, "Seek (-seek) is 701, and the game ends at frame 700")
}

func TestWhatASeekPassesOverIsNeitherFilmedNorHeard(t *testing.T) {
	file, _ := record(t)
	film, sound := temp(t, "a.gif"), temp(t, "a.wav")
	assert.Equal(t, 700, mustRun(t, func(c *session.Config) { c.Replay, c.Seek, c.GIF, c.WAV = file, 640, film, sound }).Frames)
	assert.InDelta(t, 2*audio.SampleRate, (len(read(t, sound))-44)/4, 2)
	animation, err := gif.DecodeAll(bytes.NewReader(read(t, film)))
	require.NoError(t, err)
	assert.Equal(t, []int{200}, animation.Delay)
}

// drifting returns a game whose rules differ from the recorded one's in frame 42.
func drifting() *testgame.Game {
	game := new(testgame.Game)
	game.OnUpdate = func([]input.Event) {
		if game.Frames == 41 {
			game.Pos.X++
		}
	}
	return game
}

func TestASeekChecksHashesAndAResumeRecordsItsOwn(t *testing.T) {
	c := testgame.Config()
	file, _ := record(t)
	c.Replay, c.Seek = file, 100
	var mismatch *replay.MismatchError
	require.ErrorAs(t, headless.Run(t.Context(), c, drifting().Setup), &mismatch)
	assert.Equal(t, 42, mismatch.Frame)

	c, game := testgame.Config(), drifting()
	c.Resume, c.Record = file, temp(t, "on.hsr")
	captureLog(t)
	require.NoError(t, headless.Run(t.Context(), c, game.Setup))
	assert.Equal(t, 700+headless.DefaultFrames, game.Frames)
	assert.Equal(t, game.Frames, gametest.Replay(t, testgame.Config(), drifting().Setup, c.Record).Frames())
}

func TestAResumedScriptPlaysAsIfItHadNeverStopped(t *testing.T) {
	script, first := testgame.Hold(input.Right, 5, 50), temp(t, "first.hsr")
	want := mustRun(t, func(c *session.Config) { c.Script, c.Frames = script, 80 })
	mustRun(t, func(c *session.Config) { c.Script, c.Frames, c.Record = script, 20, first })
	got := mustRun(t, func(c *session.Config) { c.Script, c.Frames, c.Resume = script, 80, first })
	assert.Equal(t, 45.0, got.Pos.X)
	assert.Equal(t, want.StateHash(), got.StateHash())
}

func TestAtTheHandoverTheGameHearsWhatIsReallyHeld(t *testing.T) {
	c, game := testgame.Config(), new(testgame.Game)
	c.Resume, _ = record(t)
	c.Seek = 10 // with Down held
	host := gametest.New(t, c, game.Setup)
	require.True(t, game.Env.Input.Down(input.Down))

	var heard []input.Event
	game.OnUpdate = func(inputs []input.Event) { heard = append(heard, inputs...) }
	host.Hold(3, input.Right)
	assert.Equal(t, []input.Event{{Button: input.Down, Release: true}, {Button: input.Right}}, heard)
	assert.Equal(t, []float64{3, 5}, []float64{game.Pos.X, game.Pos.Y})
}

func TestASoundThatShouldBePlayingIsHeardAfterAResume(t *testing.T) {
	file, sound := temp(t, "beep.hsr"), temp(t, "a.wav")
	mustRun(t, func(c *session.Config) { c.Record, c.Frames, c.Script = file, 33, testgame.Hold(input.OK, 29, 30) })
	mustRun(t, func(c *session.Config) { c.Resume, c.Frames, c.WAV = file, 60, sound })
	loud := func(millis int) bool { return read(t, sound)[45+4*millis*audio.SampleRate/1000] != 0 }
	assert.Equal(t, []bool{true, false}, []bool{loud(25), loud(60)})
}

func TestAResumeThatEndsInQuittingSaysHowToStopShort(t *testing.T) {
	file := temp(t, "quit.hsr")
	c, game := testgame.Config(), new(testgame.Game)
	game.OnUpdate = func([]input.Event) {
		if game.Frames == 9 {
			game.Env.Quit(nil)
		}
	}
	c.Record = file
	require.NoError(t, headless.Run(t.Context(), c, game.Setup))
	logged := captureLog(t)
	c.Record, c.Resume, game.Frames = "", file, 0
	require.NoError(t, headless.Run(t.Context(), c, game.Setup))
	assert.Contains(t, logged.String(), "quits at frame 10")
}

func TestSeeksAndResumesThatMakeNoSenseAreRefused(t *testing.T) {
	file, _ := record(t)
	for want, change := range map[string]func(*session.Config){
		"needs a recording":      func(c *session.Config) { c.Seek = 3 },
		"must be 0 or more":      func(c *session.Config) { c.Replay, c.Seek = file, -1 },
		"past Frames":            func(c *session.Config) { c.Replay, c.Seek, c.Frames = file, 9, 8 },
		"can play one recording": func(c *session.Config) { c.Replay, c.Resume = file, file },
		"Resume (-resume) and Record (-record) are both": func(c *session.Config) { c.Resume, c.Record = file, file },
		"Resume (-resume): open":                         func(c *session.Config) { c.Resume = file + ".missing" },
	} {
		_, err := run(t, change)
		require.ErrorContains(t, err, want)
	}
}
