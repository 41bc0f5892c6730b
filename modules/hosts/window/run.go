// Package window plays a game in a desktop window or a browser, on Ebitengine,
// with sound through oto. [Run] owns the whole window. A program that already
// has an Ebitengine loop uses the two adapters instead: [Screen] and [Input].
//
// Quads are gathered into as few draw calls as their order allows. A call ends
// at a change of target, blend or filter, or of image, except that plain
// colours go with any image and textures of up to 1024 pixels a side share
// atlas pages. Drawing allocates nothing once a texture has been seen.
//
// Importing this package needs a DOM under wasm, so Node cannot load it.
package window

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/loop"
)

// ErrNoDisplay is wrapped by the error of a [Run] that could not open a window.
var ErrNoDisplay = errors.New("hosts: no window could be opened; " + displayAdvice())

// ebitenUsed is global because Ebitengine is, which would panic at a second run.
var ebitenUsed atomic.Bool

func displayAdvice() string {
	if runtime.GOOS == "js" {
		return "use a browser that has WebGL 2, and allow it on this page"
	}
	return "run on a desktop, under xvfb-run, or with -headless, which is Config.Headless"
}

// Run plays a game until it quits, its window is closed, it reaches c.Frames or
// the end of its replay, or ctx ends. It returns the game's error, or the
// context's cause. It needs the main goroutine, and works once in a process.
func Run(ctx context.Context, c session.Config, setup session.Setup) (err error) {
	s, err := session.Open(c)
	if err != nil {
		return err
	}
	if ebitenUsed.Swap(true) {
		return errors.Join(errors.New("hosts: a process can open a window only once; change the game's controller or scene instead"), s.Close())
	}
	g := &game{ctx: ctx, config: c, setup: setup, session: s, clock: thePage().clock()}
	defer func() { err = g.close() }()

	thePage().preparePads()
	ebiten.SetWindowTitle(c.Title)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	sizeWindow(&c)

	err = ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{SingleThread: true, ColorSpace: ebiten.ColorSpaceSRGB})
	if g.display != nil {
		g.display.lost = true
	} else if err != nil {
		err = fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	s.Stop(err)
	return nil
}

// game is the ebiten.Game around a session.
type game struct {
	ctx     context.Context
	config  session.Config
	setup   session.Setup
	session *session.Session

	display *display // nil until the first Update
	input   *Input
	speaker *speaker
	pixel   [4]byte // all of Ebitengine's screen

	clock        loop.Clock
	lastTick     time.Duration // 0 before the first
	delta, slept time.Duration // of the last tick
	governor     governor
}

// Update comes once for each refresh. Ebitengine lets it draw, so the whole
// tick is here, next to the input that it answers.
func (g *game) Update() error {
	// The session is closed inside a frame, where the GPU can still be read.
	goesOn := false
	defer func() {
		if !goesOn {
			_ = g.close() // Run returns the error
		}
	}()
	switch {
	case ebiten.IsWindowBeingClosed():
	case g.ctx.Err() != nil:
		g.session.Stop(context.Cause(g.ctx))
	case g.display == nil:
		// The first tick waits for a refresh, which says where the picture is.
		goesOn = g.start()
	default:
		g.tick()
		goesOn = !g.session.Done()
	}
	if !goesOn {
		return ebiten.Termination
	}
	return nil
}

func (g *game) start() bool {
	var err error
	if g.display, err = newDisplay(&g.config); err != nil {
		g.session.Stop(err)
		return false
	}
	if g.session.Start(session.Platform{Screen: g.display.screen, Picture: g.display.picture, Smooth: true}, g.setup) != nil {
		return false
	}
	g.input = NewInput(g.session.Input())
	thePage().own(g.session.Input().Bindings())
	g.speaker = startSpeaker(&g.config, g.session.Runtime().Env().Audio)
	return true
}

func (g *game) tick() {
	delta := g.pace()
	g.input.SetView(g.display.view)
	g.input.Poll()

	before := g.session.Frames()
	g.session.Tick(delta)
	g.speaker.feed()
	if g.session.Frames() > before {
		if err := g.display.update(); err != nil {
			g.session.Stop(err)
		}
	}
}

// pace returns the time since the last tick, after any sleep that the governor wants.
func (g *game) pace() time.Duration {
	ready := g.clock.Now()
	now := ready
	if g.lastTick == 0 {
		g.lastTick = now
	}
	// A browser always paces its frames, and must not be kept waiting.
	if runtime.GOOS != "js" {
		if wait := g.governor.wait(ready, g.delta, g.slept, g.session.Runtime().Env().TargetFPS()); wait > 0 {
			time.Sleep(wait)
			now = g.clock.Now()
		}
	}
	g.delta, g.slept, g.lastTick = now-g.lastTick, now-ready, now
	return g.delta
}

func (g *game) close() error {
	g.speaker.stop()
	g.speaker = nil
	return g.session.Close()
}

// Draw only touches Ebitengine's screen, since the picture is shown by
// DrawFinalScreen. Untouched for three ticks, Ebitengine would stop following
// the display, as it would under a target of 30 at 144 Hz. A write of one pixel
// never reaches the GPU.
func (g *game) Draw(screen *ebiten.Image) { screen.WritePixels(g.pixel[:]) }

func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, fromLayout ebiten.GeoM) {
	if g.display != nil {
		g.display.show(screen, fromLayout)
	}
}

// Layout gives Ebitengine's unused screen a single pixel.
func (g *game) Layout(_, _ int) (width, height int) { return 1, 1 }
