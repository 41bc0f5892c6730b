//go:build e2e && linux

package hosts_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ebitengine/purego"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// These tests need a display that is theirs alone, such as xvfb-run's, with
// xdotool and ImageMagick's import.

func tool(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), name, args...).Output()
	require.NoError(t, err, "%s %v", name, args)
	return output
}

func xdotool(t *testing.T, format string, args ...any) string {
	t.Helper()
	return strings.TrimSpace(string(tool(t, "xdotool", strings.Fields(fmt.Sprintf(format, args...))...)))
}

// open starts the game and returns its window, 400×300 and focused.
func open(t *testing.T, args ...string) (game *child, window string) {
	t.Helper()
	game = start(t, append([]string{"-mute"}, args...)...)
	game.await("frame 0 ")
	window = xdotool(t, "search --sync --onlyvisible --name ^Square$")
	xdotool(t, "windowsize --sync %s 400 300 windowfocus --sync %[1]s", window)
	return game, window
}

// awaitArea waits until a colour spans a rectangle of the window.
func awaitArea(t *testing.T, window string, c gfx.Color, want image.Rectangle) {
	t.Helper()
	var got image.Rectangle
	for deadline := time.Now().Add(30 * time.Second); got != want && time.Now().Before(deadline); {
		shot, err := png.Decode(bytes.NewReader(tool(t, "import", "-silent", "-window", window, "png:-")))
		require.NoError(t, err)
		got = image.Rectangle{}
		for y := range shot.Bounds().Dy() {
			for x := range shot.Bounds().Dx() {
				if gfx.ColorOf(shot.At(x, y)) == c {
					got = got.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
	}
	require.Equal(t, want, got)
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	return data
}

// askToClose sends the message of a window manager's close button.
func askToClose(t *testing.T, window string) {
	t.Helper()
	id, err := strconv.ParseUint(window, 10, 64)
	require.NoError(t, err)
	xlib, err := purego.Dlopen("libX11.so.6", purego.RTLD_LAZY)
	require.NoError(t, err)
	var (
		openDisplay  func(name uintptr) uintptr
		internAtom   func(display uintptr, name string, onlyIfExists int32) uintptr
		sendEvent    func(display, window uintptr, propagate int32, mask uintptr, event *[24]uintptr) int32
		closeDisplay func(display uintptr) int32
	)
	purego.RegisterLibFunc(&openDisplay, xlib, "XOpenDisplay")
	purego.RegisterLibFunc(&internAtom, xlib, "XInternAtom")
	purego.RegisterLibFunc(&sendEvent, xlib, "XSendEvent")
	purego.RegisterLibFunc(&closeDisplay, xlib, "XCloseDisplay")

	display := openDisplay(0)
	require.NotZero(t, display)
	defer closeDisplay(display)
	const clientMessage, format = 33, 32
	event := [24]uintptr{clientMessage, 4: uintptr(id), internAtom(display, "WM_PROTOCOLS", 0), format, internAtom(display, "WM_DELETE_WINDOW", 0)}
	require.NotZero(t, sendEvent(display, uintptr(id), 0, 0, &event))
}

func TestAResizedWindowIsLetterboxedAndPointersAreInGamePixels(t *testing.T) {
	for _, c := range []struct {
		flag    string
		sky     image.Rectangle
		pointer string
	}{
		{"-software=false", image.Rect(0, 37, 400, 262), "16.0,10.1"},
		{"-software", image.Rect(0, 37, 400, 262), "16.0,10.1"},
		{"-pixel-perfect", image.Rect(8, 42, 392, 258), "15.3,9.7"},
	} {
		t.Run(c.flag, func(t *testing.T) {
			game, window := open(t, c.flag)
			awaitArea(t, window, testgame.Sky, c.sky)
			xdotool(t, "mousemove --window %s 100 100 click 3 click 4", window)
			assert.Equal(t, "mouse 1 down at "+c.pointer, game.await("mouse"))
			assert.Equal(t, "mouse 1 up at "+c.pointer, game.await("mouse"))
			assert.Equal(t, "wheel 1", game.await("wheel"))
		})
	}
}

func TestTapsAreNotLostAndLosingFocusReleasesKeys(t *testing.T) {
	game, _ := open(t)
	for key, name := range map[string]string{"k": "K", "Shift_L": "ShiftLeft", "7": "7"} {
		xdotool(t, "key --delay 0 %s", key)
		assert.Equal(t, "key "+name+" down", game.await("key"))
		assert.Equal(t, "key "+name+" up", game.await("key"))
	}

	defer xdotool(t, "keyup Down")
	xdotool(t, "keydown Down")
	assert.Equal(t, "key ArrowDown down", game.await("key"))
	xdotool(t, "windowfocus %s", strings.Fields(xdotool(t, "search --maxdepth 0 --name .*"))[0])
	assert.Equal(t, "key ArrowDown up", game.await("key"))
	game.await("focus false")
}

func TestClosingTheWindowDisposesAndItsRecordingReplaysInBothHosts(t *testing.T) {
	recording, picture, animation := temp(t, "a.hsr"), temp(t, "a.png"), temp(t, "a.gif")
	game, window := open(t, "-autopilot", "-pixel-perfect", "-fps", "30", "-record", recording, "-png", picture, "-gif", animation)
	awaitArea(t, window, testgame.Square, image.Rect(128, 42, 176, 90))
	askToClose(t, window)
	assert.Equal(t, 1, strings.Count(game.exits(0), "disposed"))
	frames, err := gif.DecodeAll(bytes.NewReader(read(t, animation)))
	require.NoError(t, err)
	assert.Greater(t, len(frames.Image), 1)

	for _, host := range []string{"-headless", "-software", "-software=false"} {
		again := temp(t, "b.png")
		start(t, host, "-mute", "-replay", recording, "-png", again).exits(0)
		assert.Equal(t, read(t, picture), read(t, again), host)
	}
}

func TestQuittingOrPanickingInAWindowDisposes(t *testing.T) {
	game, _ := open(t)
	xdotool(t, "key Escape")
	assert.Contains(t, game.exits(hosts.ExitFailure), "disposed\ngave up\n")

	recording := temp(t, "a.hsr")
	game, _ = open(t, "-record", recording)
	xdotool(t, "key c")
	output := game.exits(2)
	assert.Contains(t, output, "disposed\npanic: the square fell apart")
	assert.Contains(t, output, "testgame.(*Game).Update", "the stack must be the panic's own")
	assert.Contains(t, start(t, "-headless", "-replay", recording).exits(2), "the square fell apart")
}

func TestASignalToAWindowLeavesARecordingThatPlays(t *testing.T) { checkSignals(t, "-mute") }

func TestFullscreenFillsTheDisplay(t *testing.T) {
	start(t, "-mute", "-fullscreen").await("frame 30 ")
	var width, height int
	_, err := fmt.Sscan(xdotool(t, "getdisplaygeometry"), &width, &height)
	require.NoError(t, err)
	assert.Contains(t, xdotool(t, "search --onlyvisible --name ^Square$ getwindowgeometry"), fmt.Sprintf("%dx%d", width, height))
}

// A loaded machine can only make frames slower, and the test waits for them.
func TestAWindowWithNoVsyncSettlesAtSixtyFramesOrFewer(t *testing.T) {
	game, _ := open(t)
	millis := func() (now int) {
		_, err := fmt.Sscanf(game.await("frame"), "frame %d after %d", new(int), &now)
		require.NoError(t, err)
		return now
	}
	for last, steady := millis(), 0; steady < 4; {
		now := millis()
		if steady++; now-last < 470 {
			steady = 0
		}
		last = now
	}
}

func TestAMissingAudioDeviceCostsOneLineAtMost(t *testing.T) {
	output := start(t, "-frames", "120").exits(0)
	var others []string
	for line := range strings.Lines(output) {
		if word, _, _ := strings.Cut(line, " "); word != "frame" && word != "focus" && word != "disposed\n" {
			others = append(others, line)
			assert.Contains(t, line, "playing in silence")
		}
	}
	assert.LessOrEqual(t, len(others), 1)
}

// ALSA's file plug-in stands in for a sound card, and the test reads it at a card's pace.
func TestASoundReachesTheAudioDevice(t *testing.T) {
	if _, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY); err != nil {
		t.Skip(err)
	}
	pipe, config := temp(t, "card"), temp(t, "asound.conf")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, "pcm.default { type file; slave.pcm { type null }; file %q; format raw }", pipe), 0o600))
	t.Setenv("ALSA_CONFIG_PATH", config)
	t.Setenv("PULSE_SERVER", "unix:"+temp(t, "none"))
	card, err := os.OpenFile(pipe, os.O_RDWR, 0)
	require.NoError(t, err)
	defer card.Close()
	require.NoError(t, card.SetReadDeadline(time.Now().Add(30*time.Second)))

	open(t, "-mute=false")
	beep := bytes.Repeat(binary.LittleEndian.AppendUint32(nil, math.Float32bits(0.5)), 200)
	for heard := make([]byte, audio.SampleRate*8/10); !bytes.Contains(heard, beep); time.Sleep(100 * time.Millisecond) {
		xdotool(t, "key Return")
		_, err := io.ReadFull(card, heard)
		require.NoError(t, err)
	}
}
