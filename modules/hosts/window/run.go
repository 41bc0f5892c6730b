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

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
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
	s, err := openSession(c)
	if err != nil {
		return err
	}
	if ebitenUsed.Swap(true) {
		return errors.Join(errors.New("hosts: a process can open a window only once; change the game's controller or scene instead"), s.Close())
	}
	c.Place = s.Place()
	g := &game{ctx: ctx, config: c, setup: setup, session: s, clock: thePage().clock()}
	defer func() { err = g.close() }()

	thePage().preparePads()
	ebiten.SetWindowTitle(c.Title)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	openFrame(&c)

	err = ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{SingleThread: singleThread(runtime.GOOS), ColorSpace: ebiten.ColorSpaceSRGB})
	if g.display != nil {
		g.display.lost = true
	} else if err != nil {
		err = fmt.Errorf("%w (%w)", ErrNoDisplay, err)
	}
	s.Stop(err)
	return nil
}

// singleThread reports whether frames can run on the main thread, which spares each
// of them several hand-overs. Windows and macOS keep that thread for as long as the
// window is being resized, and Ebitengine then runs frames only on another.
func singleThread(goos string) bool { return goos != "windows" && goos != "darwin" }
