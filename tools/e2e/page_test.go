//go:build e2e

package e2e

import (
	"bytes"
	"compress/gzip"
	"image"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/browser"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
)

func newPhone(t *testing.T) *browser.Page {
	t.Helper()
	page := browser.New(t)
	page.Do(chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
	return page
}

func shooterProgram(t *testing.T) []byte {
	t.Helper()
	packed, err := os.ReadFile(site + "/shooter/game.wasm.gz")
	require.NoError(t, err)
	return packed
}

func send(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(data) }
}

func TestTheIndexShowsEachGamesNameAndPictureAtAnyWidth(t *testing.T) {
	page := newPhone(t)
	watcher := watch(t, page)
	page.Do(chromedp.Navigate(serveSite(t, nil)))
	for _, size := range []image.Point{{390, 720}, {1280, 800}} {
		page.Do(chromedp.EmulateViewport(int64(size.X), int64(size.Y)))
		shown := browser.Evaluate[[]string](page, `[...document.links].filter(a => a.querySelector("img").naturalWidth > 100).map(a => a.querySelector("h2").textContent)`)
		assert.Subset(t, shown, []string{"Starling", "Foxfire"})
		assert.LessOrEqual(t, browser.Evaluate[int](page, "document.documentElement.scrollWidth"), size.X)
		watcher.look()
		watcher.keep(strconv.Itoa(size.X))
	}
}

func TestThePageShowsProgressAndFillsTheSafeAreaWhetherOrNotItsHostUnpacksTheGame(t *testing.T) {
	packed, page := shooterProgram(t), newPhone(t)
	watcher := watch(t, page)
	browser.Call(page, emulation.SetSafeAreaInsetsOverride, emulation.SetSafeAreaInsetsOverrideParams{
		Insets: &emulation.SafeAreaInsets{Top: new(int64(47)), Left: new(int64(10)), Bottom: new(int64(34))},
	})
	for _, encoding := range []string{"identity", "gzip"} {
		held := make(chan struct{})
		release := sync.OnceFunc(func() { close(held) })
		index := serveSite(t, map[string]http.HandlerFunc{"game.wasm.gz": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", encoding)
			_, _ = w.Write(packed[:len(packed)/2])
			<-held
			_, _ = w.Write(packed[len(packed)/2:])
		}})
		t.Cleanup(release)
		page.Do(chromedp.Navigate(index + "shooter/"))
		page.Until(`document.querySelector("progress").value > 0.4`)
		assert.Less(t, browser.Evaluate[float64](page, `document.querySelector("progress").value`), 0.7)
		assert.Equal(t, "Starling", browser.Evaluate[string](page, "document.title"))
		watcher.look()
		watcher.keep("half")
		release()
		page.Until(`document.querySelector("canvas")?.width === 380`)
		assert.Equal(t, []int{10, 47, 390, 686}, browser.Evaluate[[]int](page,
			`(box => [box.left, box.top, box.right, box.bottom])(document.querySelector("canvas").getBoundingClientRect())`), "the safe area")
		assert.Empty(t, status(page))
	}
}

func TestAPageWhoseGameCannotRunSaysWhyAndOffersAWayOn(t *testing.T) {
	packed, page := shooterProgram(t), newPhone(t)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	plain, err := io.ReadAll(unpacker)
	require.NoError(t, err)

	watcher := watch(t, page)
	type quirks = map[string]http.HandlerFunc
	expect := func(host quirks, query, sentence, details, onward string) {
		t.Helper()
		url := serveSite(t, host) + "shooter/"
		page.Do(chromedp.Navigate(url + query))
		need.Until(t, "the page says "+sentence, func() bool { return strings.Contains(status(page), sentence) })
		watcher.look()
		watcher.keep(sentence)
		assert.True(t, browser.Evaluate[bool](page, `(box => document.elementFromPoint(box.x + 30, box.y + 9).id === "onward")(document.getElementById("onward").getBoundingClientRect())`))
		assert.Equal(t, url+onward, browser.Evaluate[string](page, `document.getElementById("onward").href`))
		smallPrint := browser.Evaluate[string](page, `document.querySelector("pre").textContent`)
		assert.Contains(t, smallPrint, details)
		assert.NotContains(t, smallPrint, "Usage")
	}
	expect(quirks{"game.wasm.gz": http.NotFound}, "", "is missing", "game.wasm.gz: 404", "")
	expect(quirks{"wasm_exec.js": http.NotFound}, "?seed=3", "is missing", "wasm_exec.js", "?seed=3")
	expect(quirks{"game.wasm.gz": send(packed[:len(packed)/2])}, "", "cut short", "", "")
	expect(quirks{"game.wasm.gz": http.NotFound, "game.wasm": send(plain[:len(plain)/2])}, "", "cut short", "CompileError", "")
	expect(quirks{"game.wasm.gz": http.NotFound, "game.wasm": send(plain)}, "?frames=1", "has ended", "", "?frames=1")
	expect(nil, "?fps=abc", "a setting that the game cannot use", "-fps", "")
	expect(nil, "?png=x.png", "a setting that the game cannot use", "-png", "")
	expect(nil, "?version", "This is Starling: release build.", "", "")

	page.Inject("HTMLCanvasElement.prototype.getContext = () => null")
	expect(nil, "", "needs WebGL 2", "", "")
}
