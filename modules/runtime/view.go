package runtime

import (
	"cmp"
	"fmt"
	"image"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// MaxView is the longest that a side of the view can become, in the game's pixels.
const MaxView = 4096

// ResizeView changes the size of a game's screen, which must be a [gfx.Resizer] unless
// it has that size already. A host calls it before the game starts. From then on the
// runtime calls it for each input.KindView event.
func ResizeView(screen gfx.Screen, size image.Point) error {
	now := screen.Bounds().Max
	resizer, ok := screen.(gfx.Resizer)
	switch {
	case size == now:
		return nil
	case !ok:
		return fmt.Errorf("runtime: the view has changed size, and the screen, of type %T, has no Resize method", screen)
	case size.X > max(MaxView, now.X) || size.Y > max(MaxView, now.Y):
		return fmt.Errorf("runtime: the view is %d×%d; it can grow to at most %d a side", size.X, size.Y, MaxView)
	}
	return resizer.Resize(size.X, size.Y)
}

// followView resizes the screen to the input state's view. An event changes that,
// and so does going back to a snapshot.
func (r *GameRuntime) followView() {
	w := r.env.Window
	w.view = r.held.View()
	if err := ResizeView(r.env.Screen, cmp.Or(image.Pt(int(w.view.X), int(w.view.Y)), w.firstView)); err != nil {
		r.env.Quit(err)
	}
}
