//go:build e2e

package window

import (
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// testWindow keeps one real window open for all the tests. It stays inside a
// frame, so that tests can draw and read pixels, until one asks for the next.
type testWindow struct {
	inFrame, advance chan struct{}
}

var theWindow = testWindow{make(chan struct{}), make(chan struct{})}

func (w testWindow) Update() error {
	w.inFrame <- struct{}{}
	if _, open := <-w.advance; !open {
		return ebiten.Termination
	}
	return nil
}

func (testWindow) Draw(screen *ebiten.Image)  { screen.Clear() }
func (testWindow) Layout(_, _ int) (int, int) { return 1, 1 }

func nextFrame() {
	theWindow.advance <- struct{}{}
	<-theWindow.inFrame
}

func TestMain(m *testing.M) {
	go func() {
		<-theWindow.inFrame
		m.Run()
		close(theWindow.advance)
	}()
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetWindowSize(64, 64)
	if err := ebiten.RunGame(theWindow); err != nil {
		fmt.Fprintln(os.Stderr, "these tests need a display; run them under xvfb-run:", err)
		os.Exit(1)
	}
}

func newTestScreen(t testing.TB, width, height int) *Screen {
	t.Helper()
	screen, err := NewScreen(width, height)
	require.NoError(t, err)
	t.Cleanup(nextFrame)
	return screen
}

func pixelsOf(screen gfx.Screen) *image.RGBA {
	pixels := image.NewRGBA(screen.Bounds())
	Image(screen).ReadPixels(pixels.Pix)
	return pixels
}
