//go:build e2e && linux

package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	shooter "github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/replay"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/picture"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/xvfb"
)

// The tests of modules/hosts cover what does not depend on the game: resizing,
// pointers, focus, closing, signals, pacing and a missing display.

// buildExample leaves out -trimpath, to reuse what the other tests have compiled.
func buildExample(t *testing.T, name, tags string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), name)
	output, err := exec.CommandContext(t.Context(), "go", "build", "-tags="+tags, "-ldflags=-w", "-o", program, root+"/examples/"+name).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return program
}

func openShooter(t *testing.T, program string, args ...string) (*xvfb.Process, *player) {
	t.Helper()
	game := xvfb.Start(t).Run(program, append(args, "-seed=1")...)
	return game, meet(t, game.Window(shooter.New().Config().Title))
}

func TestTheShooterPlaysInAWindowAndSaysOnceThatItHasNoSound(t *testing.T) {
	program := buildExample(t, "shooter", "")
	for name, flag := range map[string]string{"OpenGL": "-software=false", "software": "-software"} {
		t.Run(name, func(t *testing.T) {
			game, player := openShooter(t, program, flag)
			player.play()
			need.Until(t, "the game speaks of its sound", func() bool { return game.Output() != "" })
			game.Kill()
			assert.Regexp(t, `^.*playing in silence.*\n$`, game.Output())
		})
	}
}

func TestF1ShowsTheOverlayInDevAndNothingInRelease(t *testing.T) {
	// The overlay names the top scene in its corner, in green.
	overlaid := func(screen *image.RGBA) bool {
		green := color.RGBA{0x7f, 0xe0, 0xb0, 0xff}
		return picture.Share(image.Rect(0, 0, 40, 16), func(x, y int) bool { return picture.Near(screen.RGBAAt(x, y), green, 2) }) > 0.02
	}
	t.Run("dev", func(t *testing.T) {
		_, player := openShooter(t, buildExample(t, "shooter", "hosanna_dev"))
		player.start()
		require.False(t, overlaid(player.screen()))
		player.tap("F1")
		player.await("the overlay shows", overlaid)
		paused := player.pause(time.Second / 4)
		require.True(t, overlaid(paused))
		player.tap("F1")
		player.await("the overlay goes", func(screen *image.RGBA) bool { return !overlaid(screen) })
	})
	t.Run("release", func(t *testing.T) {
		_, player := openShooter(t, buildExample(t, "shooter", ""))
		player.start()
		player.tap("F1")
		// Keys arrive in order, so a game that has paused has had F1.
		assert.False(t, overlaid(player.pause(time.Second/4)))
	})
}

func TestAnEmbeddedGameAtTarget30MovesAndNeverFlickers(t *testing.T) {
	// The panel is 400×240 at (40, 40), with a white border around blue ripples.
	drawn := func(screen *image.RGBA) bool {
		return screen.RGBAAt(240, 278) == color.RGBA{0xff, 0xff, 0xff, 0xff} && screen.RGBAAt(420, 60).B > 0x50
	}
	window := watch(t, xvfb.Start(t).Run(buildExample(t, "embed", "")).Window("Embed"))
	need.Until(t, "the panel shows", func() bool { return drawn(window.look()) })
	first, moved := window.look(), false
	for shot := range 30 {
		screen := window.look()
		require.True(t, drawn(screen), "screenshot %d", shot)
		moved = moved || picture.Difference(first, screen, 0) > 0
	}
	assert.True(t, moved)
}

func TestAKilledGameReplaysToItsLastSecondUnlessTheRecordingIsChanged(t *testing.T) {
	program, dir := buildExample(t, "shooter", ""), t.TempDir()
	recording, lastFrame := filepath.Join(dir, "killed.hsr"), filepath.Join(dir, "last.png")
	game, player := openShooter(t, program, "-record", recording)
	player.play()
	paused := player.pause(time.Second)
	game.Kill()

	display := xvfb.Start(t)
	replayed := display.Run(program, "-headless", "-replay", recording, "-png", lastFrame)
	require.Zero(t, replayed.Wait())
	assert.Contains(t, replayed.Output(), "cut short")
	// OpenGL and gfx/raster may round a blend, or the edge of a turned sprite, differently.
	assert.Less(t, picture.Difference(paused, picture.Load(t, lastFrame), 4), 0.002)

	tampered := filepath.Join(dir, "tampered.hsr")
	frame := swapLeftForRight(t, recording, tampered)
	for _, host := range []string{"-headless", "-headless=false"} {
		replayed := display.Run(program, host, "-replay", tampered)
		require.Equal(t, 1, replayed.Wait(), host)
		_, rest, _ := strings.Cut(replayed.Output(), "frame ")
		var named int
		_, err := fmt.Sscanf(rest, "%d", &named)
		require.NoError(t, err, host)
		// The key acts in the next step, and a short frame may have none.
		assert.True(t, frame <= named && named < frame+30, "%s names frame %d for a change in frame %d", host, named, frame)
	}
}

// swapLeftForRight copies a recording, with valid checksums, and returns the
// first frame that it changed.
func swapLeftForRight(t *testing.T, from, to string) (changed int) {
	t.Helper()
	data, err := os.ReadFile(from)
	require.NoError(t, err)
	reader, err := replay.NewReader(bytes.NewReader(data))
	require.NoError(t, err)
	var file bytes.Buffer
	writer, err := replay.NewWriter(&file, reader.Header())
	require.NoError(t, err)

	var tick replay.Tick
	for frame := 0; ; writer.Write(&tick) {
		err := reader.Next(&tick)
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, err)
		if tick.Accepted {
			frame++
		}
		if i := slices.IndexFunc(tick.Inputs, func(e input.Event) bool { return e.Pressed(input.Left) }); i >= 0 && changed == 0 {
			tick.Inputs[i].Button, changed = input.Right, frame
		}
	}
	require.NotZero(t, changed, "the recording has no press of Left")
	require.NoError(t, writer.Close())
	require.NoError(t, os.WriteFile(to, file.Bytes(), 0o644))
	return changed
}
