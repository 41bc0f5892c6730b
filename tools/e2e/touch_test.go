//go:build e2e

package e2e

import (
	"image"
	"math"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	shooter "github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/browser"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/picture"
)

// phone plays with a finger where a player would press a key. A headless twin of
// the game says where the picture and the controls are.
type phone struct {
	*browser.Page
	twin *gametest.Game
}

func newTwin(t *testing.T, saves store.Memory) *gametest.Game {
	t.Helper()
	game := shooter.New()
	config := game.Config()
	config.Store = saves
	twin := gametest.New(t, config, game.Setup)
	twin.Resize(390, 720)
	twin.Run(2)
	return twin
}

func (p phone) pictureArea() image.Rectangle { return p.twin.Placement().Rect }

func (p phone) control(b input.Button) image.Point {
	at, _ := p.twin.Runtime().Env().Window.TouchPanel().Find(b)
	return image.Pt(int(math.Round(at.X)), int(math.Round(at.Y)))
}

func (p phone) SetKey(code string, down bool) {
	switch {
	case !down:
		p.Touch()
	case !p.twin.Runtime().Env().Window.TouchPanel().Shown():
		p.Touch(image.Pt(195, 360))
		p.twin.TapAt(geom.V(shooter.Width/2, shooter.Height/2))
		p.twin.Run(2)
	default:
		p.Touch(p.control(map[string]input.Button{
			"Space": input.OK, "KeyP": input.Pause, "ArrowLeft": input.Left, "ArrowRight": input.Right, "ArrowUp": input.Up,
		}[code]))
	}
}

func TestTheShooterPlaysByTouchPausesInAHiddenTabAndKeepsItsBestScoreOverAReload(t *testing.T) {
	page := newPhone(t)
	page.Do(chromedp.Navigate(serveSite(t, nil) + "shooter/?seed=1"))
	player := meet(t, phone{page, newTwin(t, store.Memory{})})
	player.start()

	const best = `atob(localStorage["hosanna/%53tarling/best"] ?? "")`
	player.SetKey("Space", true)
	page.Until(best + " > 0")
	player.SetKey("Space", false)

	show := page.Hide()
	show()
	player.awaitPause(time.Second / 2)

	page.Do(chromedp.Reload())
	// The title's line of the best score is what a twin with that score has, and one with none lacks.
	with := newTwin(t, store.Memory{"best": []byte(browser.Evaluate[string](page, best))})
	want, without := with.Picture(), newTwin(t, store.Memory{}).Picture()
	require.Positive(t, picture.Difference(want, without, 0))
	player.device = phone{page, with}
	player.await("the title shows the best score", func(screen *image.RGBA) bool {
		return picture.Share(want.Rect, func(x, y int) bool {
			c := want.RGBAAt(x, y)
			return c != without.RGBAAt(x, y) && !picture.Near(screen.RGBAAt(x, y), c, shotTolerance)
		}) == 0
	})
	player.play()
	assert.Empty(t, status(page))
}
