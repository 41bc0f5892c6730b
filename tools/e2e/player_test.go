//go:build e2e

package e2e

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	shooter "github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/picture"
)

const (
	root = "../.."

	// How far a colour may be from the art's: the glow of an engine or a shot
	// falls on the ship, and shots are added to whatever is behind them.
	shipTolerance, shotTolerance = 24, 64
)

// device is a window or a tab.
type device interface {
	SetKey(code string, down bool)
	Screenshot() []byte
}

// watcher follows the screen of a device.
type watcher struct {
	device
	t    *testing.T
	last []byte // screenshot
}

func watch(t *testing.T, d device) *watcher {
	w := &watcher{device: d, t: t}
	t.Cleanup(func() {
		if t.Failed() {
			w.keep("failed")
		}
	})
	return w
}

func (w *watcher) look() *image.RGBA {
	w.t.Helper()
	w.last = w.Screenshot()
	return picture.Decode(w.t, w.last)
}

// keep saves the last screenshot, if screenshots are wanted.
func (w *watcher) keep(name string) {
	if dir := os.Getenv("HOSANNA_SCREENSHOTS"); dir != "" && w.last != nil {
		name = strings.NewReplacer("/", "-", " ", "-").Replace(w.t.Name() + " " + name + ".png")
		require.NoError(w.t, os.MkdirAll(dir, 0o755))
		require.NoError(w.t, os.WriteFile(filepath.Join(dir, name), w.last, 0o644))
	}
}

func (w *watcher) tap(code string) {
	w.t.Helper()
	w.SetKey(code, true)
	w.SetKey(code, false)
}

// player plays the shooter by what it sees.
type player struct {
	*watcher
	logo, ship []picture.Sprite
	shot       picture.Sprite
}

// meet waits for the shooter's title.
func meet(t *testing.T, d device) *player {
	t.Helper()
	art := func(name string) []picture.Sprite {
		sprites := picture.Sprites(picture.Load(t, filepath.Join(root, "examples/shooter/game/art", name)))
		require.NotEmpty(t, sprites, "%s has nothing opaque", name)
		return sprites
	}
	p := &player{watcher: watch(t, d), logo: art("logo.png"), ship: art("hero.png"), shot: art("shots.png")[0].Upright()}
	p.await("the title shows", p.showsLogo)
	return p
}

func (p *player) screen() *image.RGBA {
	p.t.Helper()
	size := image.Pt(shooter.Width, shooter.Height)
	if placed, ok := p.device.(interface{ pictureArea() image.Rectangle }); ok {
		return picture.Sample(p.look(), placed.pictureArea(), size)
	}
	return picture.Unscale(p.look(), size)
}

// await returns the first screen for which test holds.
func (p *player) await(what string, test func(*image.RGBA) bool) (screen *image.RGBA) {
	p.t.Helper()
	need.Until(p.t, what, func() bool {
		screen = p.screen()
		return test(screen)
	})
	p.keep(what)
	return screen
}

func (p *player) showsLogo(screen *image.RGBA) bool {
	_, found := picture.Find(screen, shipTolerance, p.logo...)
	return found
}

// findShip does not find one that is blinking, destroyed or under the pause menu.
func (p *player) findShip(screen *image.RGBA) (at image.Point, found bool) {
	return picture.Find(screen, shipTolerance, p.ship...)
}

func (p *player) awaitShip(what string, test func(at image.Point) bool) (at image.Point) {
	p.t.Helper()
	p.await(what, func(screen *image.RGBA) (found bool) {
		at, found = p.findShip(screen)
		return found && !p.showsLogo(screen) && test(at)
	})
	return at
}

func anywhere(image.Point) bool { return true }

func (p *player) start() (ship image.Point) {
	p.t.Helper()
	p.tap("Space")
	return p.awaitShip("the fight starts", anywhere)
}

// pause returns the picture once it has stood still for some time.
func (p *player) pause(still time.Duration) *image.RGBA {
	p.t.Helper()
	p.tap("KeyP")
	return p.awaitPause(still)
}

func (p *player) awaitPause(still time.Duration) *image.RGBA {
	p.t.Helper()
	var since time.Time
	var before []byte
	return p.await("the picture freezes", func(screen *image.RGBA) bool {
		// A machine that is too busy to draw shows a still picture as well, but with a bright ship.
		if _, bright := p.findShip(screen); bright || !bytes.Equal(screen.Pix, before) {
			before, since = screen.Pix, time.Now()
		}
		return time.Since(since) > still
	})
}

// play starts, fires, moves both ways, pauses and resumes.
func (p *player) play() {
	p.t.Helper()
	const stride = shooter.Width / 6
	start := p.start()
	assert.InDelta(p.t, shooter.Width/2, start.X, 2, "the ship starts in the middle")

	shotAhead := func(screen *image.RGBA) bool {
		ahead := screen.SubImage(image.Rect(start.X-stride/2, 0, start.X+stride/2, start.Y-stride)).(*image.RGBA)
		_, found := picture.Find(ahead, shotTolerance, p.shot)
		return found
	}
	p.await("no shot is in the air", func(screen *image.RGBA) bool { return !shotAhead(screen) })
	p.SetKey("Space", true)
	p.await("shots fly ahead of the ship", shotAhead)
	p.SetKey("Space", false)

	p.SetKey("ArrowLeft", true)
	p.awaitShip("the ship goes left", func(at image.Point) bool { return at.X < start.X-stride })
	p.SetKey("ArrowLeft", false)
	p.SetKey("ArrowRight", true)
	p.awaitShip("the ship goes right", func(at image.Point) bool { return at.X > start.X+stride })
	p.SetKey("ArrowRight", false)

	p.pause(time.Second / 2)
	p.tap("KeyP")
	p.SetKey("ArrowUp", true)
	p.awaitShip("the ship goes up after the pause", func(at image.Point) bool { return at.Y < start.Y-stride })
	p.SetKey("ArrowUp", false)
}
