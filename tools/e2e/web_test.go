//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"path"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	shooter "github.com/hosanna-go/hosanna/examples/shooter/game"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/browser"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/picture"
)

// bar is the width that the viewport has to spare on each side of the shooter.
const bar = 80

const site = root + "/dist/web"

// serveSite serves dist/web as a plain static host would: below a path, and knowing
// nothing of WebAssembly. It returns the index. Quirks answer for the files of their names.
func serveSite(t *testing.T, quirks map[string]http.HandlerFunc) string {
	t.Helper()
	require.FileExists(t, site+"/index.html", "run go tool mage build:web")
	files := http.StripPrefix("/my/games", http.FileServer(http.Dir(site)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if quirk := quirks[path.Base(r.URL.Path)]; quirk != nil {
			quirk(w, r)
			return
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/my/games/"
}

func newTab(t *testing.T) *browser.Page {
	t.Helper()
	page := browser.New(t)
	page.Do(chromedp.EmulateViewport(shooter.Width+2*bar, shooter.Height))
	return page
}

// followLink opens a game from the index.
func followLink(t *testing.T, game string) *browser.Page {
	t.Helper()
	index, page := serveSite(t, nil), newTab(t)
	page.Do(chromedp.Navigate(index))
	watcher := watch(t, page)
	watcher.look()
	watcher.keep("index")
	page.Do(chromedp.Click(chromedp.CSS(`a[href^="`+game+`"]`)), chromedp.WaitReady(chromedp.CSS("#status")))
	return page
}

func status(page *browser.Page) string {
	return browser.Evaluate[string](page, `document.getElementById("status").textContent`)
}

func lit(screen *image.RGBA, area image.Rectangle) float64 {
	return picture.Share(area, func(x, y int) bool { return !picture.Near(screen.RGBAAt(x, y), color.RGBA{}, 0) })
}

func TestTheShooterPlaysInABrowserBetweenBlackBars(t *testing.T) {
	page := followLink(t, "shooter")
	player := meet(t, page)
	player.play()

	window := player.look()
	assert.Zero(t, lit(window, image.Rect(0, 0, bar, shooter.Height)))
	assert.Zero(t, lit(window, image.Rect(bar+shooter.Width, 0, 2*bar+shooter.Width, shooter.Height)))
	assert.Empty(t, status(page))
	assert.NotContains(t, page.Console(), "playing in silence")
}

func TestAMinuteBetweenFramesDoesNotFastForwardTheGame(t *testing.T) {
	index, page := serveSite(t, nil), newTab(t)
	page.Inject(script(t, "clock.js"))
	page.Do(chromedp.Navigate(index + "shooter/?seed=1"))
	player := meet(t, page)

	run := func(frames int, gap time.Duration) {
		browser.Evaluate[bool](page, fmt.Sprintf("runFrames(%d, %d)", frames, gap.Milliseconds()))
	}
	position := func() (x int) {
		need.Until(t, "the ship shows", func() bool {
			run(2, 0)
			screen := player.screen()
			at, found := player.findShip(screen)
			x = at.X
			return found && !player.showsLogo(screen)
		})
		return x
	}
	const frames = 20
	fly := func(key string, gap time.Duration) int {
		from := position()
		page.SetKey(key, true)
		run(1, 0)
		run(frames-1, gap)
		page.SetKey(key, false)
		return position() - from
	}
	run(1, 0)
	player.tap("Space")

	usual := -fly("ArrowLeft", 0)
	require.Greater(t, usual, frames/2)
	require.Less(t, usual, shooter.Width/3, "the ship needs room to go twice as far")
	afterGap := fly("ArrowRight", time.Minute)
	t.Logf("%d frames took the ship %d pixels, and %d after the gap", frames, usual, afterGap)
	// A frame makes up for five steps at most, and each flight may be a step out.
	assert.Greater(t, afterGap, usual, "the game did not see the gap")
	assert.LessOrEqual(t, afterGap, usual*(frames+8)/frames)
}

func TestThePlatformerShowsItsTitleAndStartsInABrowser(t *testing.T) { startFromTitle(t, "platformer") }

func TestSurvivorsShowsItsTitleAndStartsInABrowser(t *testing.T) { startFromTitle(t, "survivors") }

func startFromTitle(t *testing.T, game string) {
	title := picture.Load(t, root+"/examples/"+game+"/game/testdata/title.png")
	page := followLink(t, game)
	page.Do(chromedp.EmulateViewport(int64(title.Rect.Dx()), int64(title.Rect.Dy())))
	watcher := watch(t, page)
	// The title is animated, so it is seldom exactly the picture that its tests keep.
	need.Until(t, "the title shows", func() bool { return picture.Difference(title, watcher.look(), 8) < 0.06 })
	watcher.keep("title")
	watcher.tap("Space")
	need.Until(t, "the title goes", func() bool { return picture.Difference(title, watcher.look(), 8) > 0.12 })
	watcher.keep("start")
	assert.Empty(t, status(page))
}
