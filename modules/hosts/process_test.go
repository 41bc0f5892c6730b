//go:build unix

package hosts_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	ossignal "os/signal"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/hosts/internal/testgame"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

const childEnv = "HOSTS_TEST_GAME"

// The test program is also the game that its tests start.
func TestMain(m *testing.M) {
	if os.Getenv(childEnv) == "" {
		os.Exit(m.Run())
	}
	c := testgame.Config()
	c.Autopilot = testgame.Hold(input.Right, 0, 20)
	if os.Getenv(childEnv) == "twice" {
		c.Mute, c.Frames = true, 1
		_ = hosts.Run(c, new(testgame.Game).Setup)
	}
	c.Widen, c.NativeResolution = strings.Contains(os.Getenv(childEnv), "wide"), strings.Contains(os.Getenv(childEnv), "native")
	hosts.Main(c, func(env *runtime.Env) (runtime.Controller, error) {
		game := new(talker)
		_, err := game.Setup(env)
		return game, err
	})
}

// talker prints what happens to the test game.
type talker struct{ testgame.Game }

func (g *talker) Update(delta time.Duration, inputs []input.Event) {
	if g.Frames%30 == 0 {
		fmt.Printf("frame %d after %d ms\n", g.Frames, g.Time.Milliseconds())
	}
	for _, e := range inputs {
		edge := map[bool]string{false: "down", true: "up"}[e.Release]
		switch {
		case e.Kind == input.KindKey && !e.Held:
			fmt.Println("key", e.Key, edge)
		case e.Kind == input.KindPointerButton:
			fmt.Printf("mouse %d %s at %.1f,%.1f\n", e.Mouse, edge, e.Pos.X, e.Pos.Y)
		case e.Kind == input.KindWheel:
			fmt.Println("wheel", e.Value.Y)
		case e.Kind == input.KindFocus:
			fmt.Println("focus", !e.Release)
		case e.Kind == input.KindText:
			fmt.Printf("text %c\n", e.Rune)
		case e.Kind == input.KindView:
			fmt.Println("view", g.Env.Screen.Bounds().Max)
		case e.Kind == input.KindFullscreen:
			fmt.Println("fullscreen", g.Env.Window.Fullscreen())
		}
		g.obey(e)
	}
	g.Game.Update(delta, inputs)
}

// obey gives tests a key for each wish that a game can have of its window.
func (g *talker) obey(e input.Event) {
	switch window := g.Env.Window; {
	case e.KeyPressed(input.KeyHome):
		g.Env.StartText(geom.XYWH(8, 8, 1, 8))
	case e.KeyPressed(input.KeyEnd):
		g.Env.StopText()
	case e.KeyPressed(input.KeyPageUp):
		window.SetFullscreen(!window.Fullscreen())
	case e.KeyPressed(input.KeyPageDown):
		_ = window.SetCursor(runtime.CursorCaptured)
	case e.KeyPressed(input.KeyInsert):
		_ = window.SetCursor(runtime.CursorHand)
	}
}

func (g *talker) Dispose() { fmt.Println("disposed") }

// child is the game in a process of its own.
type child struct {
	*exec.Cmd
	t      *testing.T
	lines  *bufio.Scanner
	output strings.Builder
}

func start(t *testing.T, args ...string) *child {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	c := &child{Cmd: exec.CommandContext(ctx, os.Args[0], args...), t: t}
	c.Env = append([]string{childEnv + "=1"}, os.Environ()...)
	out, err := c.StdoutPipe()
	require.NoError(t, err)
	c.Stderr, c.lines = c.Stdout, bufio.NewScanner(out)
	require.NoError(t, c.Start())
	t.Cleanup(func() {
		cancel()
		_ = c.Wait()
	})
	return c
}

// await returns the next line that starts with prefix.
func (c *child) await(prefix string) string {
	c.t.Helper()
	for c.lines.Scan() {
		fmt.Fprintln(&c.output, c.lines.Text())
		if strings.HasPrefix(c.lines.Text(), prefix) {
			return c.lines.Text()
		}
	}
	require.FailNow(c.t, "the game never printed "+prefix, c.output.String())
	return ""
}

// exits checks the status and returns all that the game printed.
func (c *child) exits(status int) string {
	c.t.Helper()
	for c.lines.Scan() {
		fmt.Fprintln(&c.output, c.lines.Text())
	}
	_ = c.Wait()
	require.Equal(c.t, status, c.ProcessState.ExitCode(), c.output.String())
	return c.output.String()
}

func temp(t *testing.T, name string) string {
	t.Helper()
	return filepath.Join(t.TempDir(), name)
}

func replayed(t *testing.T, file string) *testgame.Game {
	t.Helper()
	game := new(testgame.Game)
	gametest.Replay(t, testgame.Config(), game.Setup, file)
	return game
}

func TestMainExitsWithAStatusThatSaysWhatHappened(t *testing.T) {
	assert.Contains(t, start(t, "-headless", "-frames", "5").exits(0), "disposed")
	assert.Equal(t, "Square: "+variant.Name+" build\n", start(t, "-version").exits(0))
	assert.Contains(t, start(t, "-headless", "stray").exits(hosts.ExitUsage), `"stray"`)
	assert.Contains(t, start(t, "-fps", "-1").exits(hosts.ExitUsage), "-fps")
	assert.Contains(t, start(t, "-png", temp(t, "no/such.png")).exits(hosts.ExitFailure), "-png")
}

func TestWithNoDisplayTheErrorSaysWhatToDo(t *testing.T) {
	if _, err := os.Stat("/dev/fb0"); err == nil || goruntime.GOOS != "linux" {
		t.Skip("this machine has a display of its own")
	}
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	file := temp(t, "a.png")
	assert.Contains(t, start(t, "-png", file).exits(hosts.ExitNoDisplay), "-headless")
	assert.NoFileExists(t, file)
}

func TestASecondWindowIsAnError(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv(childEnv, "twice")
	if goruntime.GOOS != "linux" {
		t.Skip("the first run would open a window")
	}
	assert.Contains(t, start(t).exits(hosts.ExitFailure), "only once")
}

func checkSignals(t *testing.T, args ...string) {
	t.Helper()
	for signal, status := range map[syscall.Signal]int{syscall.SIGINT: hosts.ExitInterrupted, syscall.SIGTERM: hosts.ExitInterrupted, syscall.SIGHUP: hosts.ExitInterrupted, syscall.SIGKILL: -1} {
		if signal == syscall.SIGHUP && ossignal.Ignored(signal) {
			continue // under nohup
		}
		file, dir := temp(t, "a.hsr"), t.TempDir()
		outputs := []string{"png"}
		if variant.Telemetry {
			outputs = append(outputs, "trace", "report")
		}
		line := append(slices.Clone(args), "-autopilot", "-record", file)
		for _, output := range outputs {
			require.NoError(t, os.WriteFile(filepath.Join(dir, output), []byte("old"), 0o666))
			line = append(line, "-"+output, filepath.Join(dir, output))
		}
		game := start(t, line...)
		game.await("frame 180 ")
		require.NoError(t, game.Process.Signal(signal))
		output := game.exits(status)
		assert.Equal(t, signal != syscall.SIGKILL, strings.Contains(output, "disposed"), "%v", signal)
		assert.Equal(t, 20.0, replayed(t, file).Pos.X, "%v", signal)
		left, err := os.ReadDir(dir)
		require.NoError(t, err)
		require.Len(t, left, len(outputs))
		for _, output := range outputs {
			data, err := os.ReadFile(filepath.Join(dir, output))
			require.NoError(t, err)
			if signal == syscall.SIGKILL {
				assert.Equal(t, "old", string(data), output)
			} else {
				assert.Greater(t, len(data), 100, "%s after %v", output, signal)
			}
		}
	}
}

func TestASignalLeavesARecordingThatPlaysAndNoEmptyFile(t *testing.T) {
	checkSignals(t, "-headless", "-frames", "1000000000")
}
