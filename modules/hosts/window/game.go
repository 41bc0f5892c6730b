package window

import (
	"context"
	"image"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/loop"
)

// game is the ebiten.Game around a session.
type game struct {
	ctx     context.Context
	config  session.Config
	setup   session.Setup
	session *session.Session

	window     session.Display // zero until the first refresh
	fromLayout ebiten.GeoM     // to the window's pixels
	pixel      [4]byte

	display *display // nil until the game starts
	frame   frame
	input   *Input
	speaker *speaker

	clock    loop.Clock
	lastTick time.Duration // 0 before the first
	governor governor
}

// Update comes once for each refresh. Ebitengine lets it draw, so the whole
// tick is here, next to the input that it answers.
func (g *game) Update() error {
	// The session is closed inside a frame, where the GPU can still be read.
	goesOn := false
	defer func() {
		if !goesOn {
			g.session.SetPlace(framePlace())
			_ = g.close() // Run returns the error
		}
	}()
	switch {
	case ebiten.IsWindowBeingClosed():
	case g.ctx.Err() != nil:
		g.session.Stop(context.Cause(g.ctx))
	case g.window.Size == image.Point{}:
		goesOn = true // the game's setup waits for a refresh, which measures the window
	case g.display == nil:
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
	d, err := newDisplay(&g.config)
	if err != nil {
		g.session.Stop(err)
		return false
	}
	g.display = d
	if g.session.Start(session.Platform{Screen: d.screen, Picture: d.picture, Display: g.window, Smooth: true}, g.setup) != nil {
		return false
	}
	g.governor = governorFor(refreshRate(ebiten.Monitor()), runtime.GOOS)
	g.input = NewInput(g.session.Input())
	g.input.setTouches, g.input.touchView = g.session.SetTouches, &g.fromLayout
	thePage().own(g.session.Input().Bindings())
	g.speaker = startSpeaker(&g.config, g.session.Runtime().Env().Audio)
	return true
}

func (g *game) tick() {
	delta, env := g.pace(), g.session.Runtime().Env()
	g.input.SetView(g.view())
	if g.input.Poll(); g.input.inHand() {
		env.Window.TouchPanel().Hide()
	}

	before := g.session.Pictures()
	g.session.Tick(delta)
	g.speaker.feed()
	g.frame.follow(env.Window, g.session.Input())
	if g.session.Pictures() > before {
		g.check(g.display.update())
	}
}

// view returns the matrix from the game's pixels to those of Layout.
func (g *game) view() (view ebiten.GeoM) {
	if toLayout := g.fromLayout; toLayout.IsInvertible() {
		toLayout.Invert()
		at := g.session.Placement()
		view.Scale(at.Scale, at.Scale)
		view.Translate(float64(at.Rect.Min.X), float64(at.Rect.Min.Y))
		view.Concat(toLayout)
	}
	return view
}

// pace returns the time since the last tick, after any sleep that the governor wants.
func (g *game) pace() (delta time.Duration) {
	now := g.clock.Now()
	if wait := g.governor.wait(now, g.session.Runtime().Env().TargetFPS()); wait > 0 {
		time.Sleep(wait)
		now = g.clock.Now()
	}
	if g.lastTick != 0 {
		delta = now - g.lastTick
	}
	g.lastTick = now
	return delta
}

func (g *game) check(err error) {
	if err != nil {
		g.session.Stop(err)
	}
}

func (g *game) close() error {
	g.speaker.stop()
	g.speaker = nil
	return g.session.Close()
}

// Draw only touches Ebitengine's screen, since the picture is shown by
// DrawFinalScreen. Untouched for three ticks, Ebitengine would stop following
// the display, as it would under a target of 30 at 144 Hz. A write of one pixel
// never reaches the GPU, which so keeps no memory for that screen.
func (g *game) Draw(screen *ebiten.Image) {
	corner := screen.RecyclableSubImage(image.Rect(0, 0, 1, 1))
	corner.WritePixels(g.pixel[:])
	corner.Recycle()
}

func (g *game) DrawFinalScreen(screen ebiten.FinalScreen, _ *ebiten.Image, fromLayout ebiten.GeoM) {
	window := session.Display{Size: screen.Bounds().Size(), Density: fromLayout.Element(0, 0)}
	if window != g.window {
		g.frame.resized()
	}
	g.window, g.fromLayout = window, fromLayout
	if g.input != nil {
		g.session.SetDisplay(window)
		g.display.show(screen, g.session.Placement().Rect)
		g.check(g.display.showControls(screen, g.session.Runtime().Env().Window.TouchPanel()))
	}
}

// LayoutF has Ebitengine count in device-independent pixels. It takes the place of
// an input method's window in whole ones.
func (*game) LayoutF(width, height float64) (_, _ float64) { return width, height }

// Layout is never called, since there is LayoutF.
func (*game) Layout(width, height int) (_, _ int) { return width, height }
