package headless_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"image/gif"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	goruntime "runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

func temp(t *testing.T, name string) string {
	t.Helper()
	return filepath.Join(t.TempDir(), name)
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return data
}

func TestThePNGIsTheLastFrameAndReplacesALongerFile(t *testing.T) {
	file := temp(t, "last.png")
	require.NoError(t, os.WriteFile(file, make([]byte, 1e5), 0o666))
	mustRun(t, func(c *session.Config) { c.Frames, c.PNG, c.Script = 20, file, testgame.Hold(input.Right, 0, 99) })
	picture, err := png.Decode(bytes.NewReader(read(t, file)))
	require.NoError(t, err)
	assert.Equal(t, testgame.Sky, gfx.ColorOf(picture.At(19, 0)))
	assert.Equal(t, testgame.Square, gfx.ColorOf(picture.At(20, 0)))
	assert.Less(t, len(read(t, file)), 1000)
}

func TestTheGIFLastsAsLongAsTheRun(t *testing.T) {
	file := temp(t, "run.gif")
	mustRun(t, func(c *session.Config) { c.Frames, c.GIF, c.Script = 120, file, testgame.Hold(input.Right, 0, 29) })
	animation, err := gif.DecodeAll(bytes.NewReader(read(t, file)))
	require.NoError(t, err)
	total := 0
	for _, delay := range animation.Delay {
		total += delay
	}
	assert.Equal(t, 200, total)
	assert.Len(t, animation.Image, 15)
}

func TestTheWAVHoldsTheMixOnTheGamesTime(t *testing.T) {
	file := temp(t, "mix.wav")
	mustRun(t, func(c *session.Config) { c.Frames, c.WAV, c.Script = 60, file, testgame.Hold(input.OK, 29, 30) })
	data, le := read(t, file), binary.LittleEndian
	assert.Equal(t, "RIFFWAVEfmt data", string(data[:4])+string(data[8:16])+string(data[36:40]))
	assert.EqualValues(t, len(data)-8, le.Uint32(data[4:]))
	assert.EqualValues(t, audio.SampleRate, le.Uint32(data[24:]))
	assert.EqualValues(t, len(data)-44, le.Uint32(data[40:]))
	assert.InDelta(t, audio.SampleRate, (len(data)-44)/4, 1)
	at := func(millis int) int { return int(le.Uint16(data[44+4*millis*audio.SampleRate/1000:])) }
	assert.Equal(t, []int{0, 16384, 0}, []int{at(490), at(550), at(610)})
}

func TestTraceAndReportAreWrittenOrNameTheTag(t *testing.T) {
	trace, report := temp(t, "trace.json"), temp(t, "report.html")
	_, err := run(t, func(c *session.Config) { c.Frames, c.Trace, c.Report = 90, trace, report })
	if !variant.Telemetry {
		require.ErrorContains(t, err, "-tags hosanna_telemetry")
		assert.NoFileExists(t, trace)
		return
	}
	require.NoError(t, err)
	var parsed struct{ TraceEvents []any }
	require.NoError(t, json.Unmarshal(read(t, trace), &parsed))
	assert.Greater(t, len(parsed.TraceEvents), 90)
	assert.Contains(t, string(read(t, report)), "Square")
	assert.Contains(t, string(read(t, report)), "virtual")
	// Writing this trace allocates well over a thousand times.
	assert.Regexp(t, `<b>\d\d?</b><span class="dim">allocations`, string(read(t, report)), "the trace's garbage is not the game's")
}

func TestAGameThatCannotStartLeavesFilesAsTheyWere(t *testing.T) {
	old, fresh := temp(t, "old.hsr"), temp(t, "new.png")
	require.NoError(t, os.WriteFile(old, []byte("precious"), 0o666))
	untouched := func() {
		assert.Equal(t, "precious", string(read(t, old)))
		assert.NoFileExists(t, fresh)
	}
	c := testgame.Config()
	c.Record, c.PNG = old, fresh

	err := headless.Run(t.Context(), c, func(*runtime.Env) (runtime.Controller, error) { return nil, fs.ErrInvalid })
	assert.Same(t, fs.ErrInvalid, err)
	untouched()

	err = headless.Run(t.Context(), c, func(env *runtime.Env) (runtime.Controller, error) {
		env.Quit(fs.ErrInvalid) // as a first scene does that cannot enter
		return new(testgame.Game).Setup(env)
	})
	assert.Same(t, fs.ErrInvalid, err)
	untouched()

	assert.Panics(t, func() {
		_ = headless.Run(t.Context(), c, func(*runtime.Env) (runtime.Controller, error) { panic("no art") })
	})
	untouched()

	game := new(testgame.Game)
	c.GIF = temp(t, "missing/run.gif")
	err = headless.Run(t.Context(), c, game.Setup)
	require.ErrorIs(t, err, fs.ErrNotExist)
	require.ErrorContains(t, err, "GIF (-gif)")
	untouched()

	c.GIF = old
	require.ErrorContains(t, headless.Run(t.Context(), c, game.Setup), "Record (-record) and GIF (-gif) are both")
	untouched()
	assert.Nil(t, game.Env)
}

func TestFramesThatAreRecordedAndCapturedAllocateNothing(t *testing.T) {
	if goruntime.GOOS == "js" {
		t.Skip("writing a file through JavaScript allocates")
	}
	c, game := testgame.Config(), new(testgame.Game)
	c.Record, c.WAV, c.GIF = temp(t, "a.hsr"), temp(t, "a.wav"), temp(t, "a.gif")
	c.Script = func(frame int, in *input.Manager) {
		in.SetButton(0, input.Right, frame%40 < 20)
		in.SetButton(0, input.Left, frame%40 >= 20)
		in.SetButton(0, input.OK, frame%10 == 0)
	}
	host := gametest.New(t, c, game.Setup)
	host.Run(600)
	host.AssertNoAllocs(600)
	assert.Equal(t, 1200, game.Frames)
}
