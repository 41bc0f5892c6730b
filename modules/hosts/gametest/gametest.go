// Package gametest tests a game in a few lines: run frames, press buttons,
// compare the picture with a golden PNG, replay a recording, count allocations.
//
// Games run headless, on virtual time and from a fixed seed, so a test is as
// quick as the game's own code and gives the same result everywhere, Node included.
package gametest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/headless"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Config is hosts.Config, for tests that must not link a window.
type Config = session.Config

// Game is a game under test. Its methods for buttons act for player 0. Use the manager
// that Input returns for other players, and for keys, gamepads and pointers.
type Game struct {
	*headless.Host
	t       testing.TB
	checked bool // the test has seen the error of Close

	expected []string // parts of reports of misuse

	touches  []input.Touch  // the fingers that are down
	controls []input.Button // held through PressControl
}

// New starts a game, and closes it when the test ends. The test fails if the game
// cannot start, or if it ends with an error and the test has not called Close to
// receive that. In a dev build it also fails if the engine reports misuse; see
// [Game.ExpectMisuse].
func New(t testing.TB, c Config, setup session.Setup) *Game {
	t.Helper()
	if c.Record != "" {
		_ = os.MkdirAll(filepath.Dir(c.Record), 0o777) // the host reports a file that it cannot write
	}
	host, err := headless.New(c, setup)
	if err != nil {
		t.Fatalf("gametest: starting the game: %v", err)
	}
	g := &Game{Host: host, t: t}
	t.Cleanup(func() {
		if !g.checked {
			if err := g.Close(); err != nil {
				t.Errorf("gametest: the game ended with an error: %v", err)
			}
		}
		g.checkMisuse()
	})
	return g
}

// Replay plays a recording to its end, and fails the test at the first frame whose
// state differs from the recorded one. It returns the finished game, still open, for
// further checks.
func Replay(t testing.TB, c Config, setup session.Setup, file string) *Game {
	t.Helper()
	c.Replay, c.Script = file, nil
	g := New(t, c, setup)
	for !g.Done() {
		g.Step()
	}
	if g.Err() != nil {
		t.Fatalf("gametest: %v", g.Close())
	}
	return g
}

// Close ends the game, completes its files and returns its error.
func (g *Game) Close() error {
	g.checked = true
	return g.Host.Close()
}

// Run plays some frames. The test fails if the game ends before the last.
func (g *Game) Run(frames int) {
	for range frames {
		if !g.Step() {
			g.t.Helper()
			g.t.Fatalf("gametest: the game ended after frame %d, with error %v", g.Frames(), g.Close())
		}
	}
}

// RunFor plays frames until that much of the game's time has passed, to the
// nearest millisecond.
func (g *Game) RunFor(d time.Duration) {
	g.t.Helper()
	for start := g.Elapsed(); (g.Elapsed() - start).Round(time.Millisecond) < d; {
		g.Run(1)
	}
}

// RunUntil plays frames until done reports true. The test fails if that takes
// more than limit frames.
func (g *Game) RunUntil(limit int, done func() bool) {
	g.t.Helper()
	g.until(limit, done, func() { g.t.Helper(); g.Run(1) })
}

func (g *Game) until(limit int, done func() bool, frame func()) {
	g.t.Helper()
	for frames := 0; !done(); frames++ {
		if frames >= limit {
			g.t.Fatalf("gametest: the condition was still false after %d frames", limit)
		}
		frame()
	}
}

// Press puts buttons down, from the next frame until Release.
func (g *Game) Press(buttons ...input.Button) { g.set(buttons, true) }

// Release lets buttons go, from the next frame.
func (g *Game) Release(buttons ...input.Button) { g.set(buttons, false) }

// Hold plays some frames with buttons down. The frame after them sees the release.
func (g *Game) Hold(frames int, buttons ...input.Button) {
	g.t.Helper()
	g.Press(buttons...)
	g.Run(frames)
	g.Release(buttons...)
}

// Tap plays one frame with buttons down.
func (g *Game) Tap(buttons ...input.Button) {
	g.t.Helper()
	g.Hold(1, buttons...)
}

// TapKey plays one frame with a key down.
func (g *Game) TapKey(key input.Key) {
	g.t.Helper()
	g.Input().SetKey(key, true)
	g.Run(1)
	g.Input().SetKey(key, false)
}

func (g *Game) set(buttons []input.Button, down bool) {
	for _, b := range buttons {
		g.Input().SetButton(0, b, down)
	}
}
