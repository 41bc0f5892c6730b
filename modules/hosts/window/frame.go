package window

import (
	"image"
	goruntime "runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/letterbox"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// settleTicks is how long after a change of size the window may still turn out to
// have entered or left full screen. macOS animates that for about a second.
const settleTicks = 20 * focusEvery

// frame carries out a game's wishes for the window itself.
type frame struct {
	wanted, actual bool // full screen, as last seen
	unsettled      int  // ticks
	cursor         runtime.Cursor
}

// openFrame asks for the window's first place and size. By default that is the
// largest whole multiple of the game's that leaves room on the monitor for a
// title bar and panels.
func openFrame(c *session.Config) {
	size := image.Pt(c.Width, c.Height)
	switch monitor := ebiten.Monitor(); {
	case !c.Place.Empty():
		size = c.Place.Size()
		ebiten.SetWindowPosition(c.Place.Min.X, c.Place.Min.Y)
	case c.WindowSize != image.Point{}:
		size = c.WindowSize
	case monitor != nil:
		if room := (image.Rectangle{Max: image.Pt(monitor.Size()).Mul(85).Div(100)}); !room.Empty() {
			at, _ := letterbox.Fit(size, room, true)
			size = at.Size()
		}
	}
	ebiten.SetWindowSize(max(1, size.X), max(1, size.Y))
	if c.Fullscreen {
		setFullscreen(true)
	}
}

// framePlace returns where the window is, or would be if it were not full screen.
func framePlace() image.Rectangle {
	return image.Rectangle{Max: image.Pt(ebiten.WindowSize())}.Add(image.Pt(ebiten.WindowPosition()))
}

// resized says that the window has a new size.
func (f *frame) resized() { f.unsettled = settleTicks }

// follow comes after each tick. It also tells m when the player enters or leaves
// full screen. Asking about that is a round trip to the display server, so it is
// done only when the size has lately changed. A browser answers at once.
func (f *frame) follow(w *runtime.Window, m *input.Manager) {
	if on := w.Fullscreen(); on != f.wanted {
		f.wanted = on
		setFullscreen(on)
		f.resized()
	}
	f.unsettled = max(f.unsettled-1, 0)
	if (f.unsettled%focusEvery == 1 || goruntime.GOOS == "js") && ebiten.IsFullscreen() != f.actual {
		if f.actual = !f.actual; f.actual != f.wanted {
			m.SetFullscreen(f.actual)
		}
	}
	if c := w.Cursor(); c != f.cursor {
		f.cursor = c
		ebiten.SetCursorMode(cursors[c].mode)
		ebiten.SetCursorShape(cursors[c].shape)
	}
}

// cursors is indexed by runtime.Cursor, and never written.
var cursors = [...]struct {
	mode  ebiten.CursorModeType
	shape ebiten.CursorShapeType
}{
	runtime.CursorArrow:      {ebiten.CursorModeVisible, ebiten.CursorShapeDefault},
	runtime.CursorHand:       {ebiten.CursorModeVisible, ebiten.CursorShapePointer},
	runtime.CursorText:       {ebiten.CursorModeVisible, ebiten.CursorShapeText},
	runtime.CursorCrosshair:  {ebiten.CursorModeVisible, ebiten.CursorShapeCrosshair},
	runtime.CursorMove:       {ebiten.CursorModeVisible, ebiten.CursorShapeMove},
	runtime.CursorNotAllowed: {ebiten.CursorModeVisible, ebiten.CursorShapeNotAllowed},
	runtime.CursorHidden:     {ebiten.CursorModeHidden, ebiten.CursorShapeDefault},
	runtime.CursorCaptured:   {ebiten.CursorModeCaptured, ebiten.CursorShapeDefault},
}
