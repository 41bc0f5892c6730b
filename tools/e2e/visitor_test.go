//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/browser"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/picture"
)

// The cases share one build of a small game, on a page that does nothing but run it.
func TestTheWindowHostInABrowser(t *testing.T) {
	url := browser.Serve(t, browser.Build(t, "./testdata/tone"))
	for name, test := range map[string]func(*testing.T, string){
		"plays sound on plain http from a key that is still held": soundOnPlainHTTP,
		"leaves no gap in the sound under slow frames":            soundUnderSlowFrames,
		"is silent and stands still in a hidden tab":              hiddenTab,
		"hears the wheel and fingers and shares the keys":         devices,
		"asks for a click in a frame that forbids pads":           crossOriginFrame,
	} {
		t.Run(name, func(t *testing.T) { test(t, url) })
	}
}

func script(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(text)
}

// visit opens the tone game at twice its size, with ears.js listening.
func visit(t *testing.T, url string, scripts ...string) *browser.Page {
	t.Helper()
	page := browser.New(t)
	for _, s := range append(scripts, script(t, "ears.js")) {
		page.Inject(s)
	}
	page.Do(chromedp.EmulateViewport(200, 100, chromedp.EmulateTouch), chromedp.Navigate(url))
	page.WaitFor("running\n")
	return page
}

func soundOnPlainHTTP(t *testing.T, url string) {
	page := visit(t, strings.Replace(url, "127.0.0.1", browser.InsecureHost, 1)+"?fullscreen")
	require.False(t, browser.Evaluate[bool](page, "isSecureContext"))
	require.False(t, browser.Evaluate[bool](page, "loudness() > 0 || !!document.fullscreenElement"), "before any gesture")

	browser.Call(page, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyDown, Code: "KeyD", Key: "d", WindowsVirtualKeyCode: 'D', AutoRepeat: new(true),
	})
	page.Until("loudness() > 0.4")
	page.Until("document.fullscreenElement")
	assert.NotContains(t, page.Console(), "getGamepads")
}

// A busy machine may stall the page for longer than any queue lasts, so the test
// waits for one long stretch. With a gap in each few frames there is none.
func soundUnderSlowFrames(t *testing.T, url string) {
	page := visit(t, url+"?work=20ms")
	page.Click(image.Pt(10, 10))
	page.Until("longestTone >= 4")
}

func hiddenTab(t *testing.T, url string) {
	page := visit(t, url, `var skipped = 0; { const now = performance.now.bind(performance); performance.now = () => now() + skipped; }`)
	page.Click(image.Pt(10, 10))
	page.SetKey("KeyD", true)
	page.WaitFor("key D down")
	page.Until("loudness() > 0.4")

	show := page.Hide()
	page.WaitFor("key D up\nfocus false")
	// What was queued lasts a third of a second at most.
	page.Until(fmt.Sprint("soundTime() > ", browser.Evaluate[float64](page, "soundTime()")+0.5))
	assert.Zero(t, browser.Evaluate[float64](page, "loudness()"))
	browser.Evaluate[float64](page, "skipped = 3600e3")

	show()
	page.WaitFor("focus true")
	assert.Regexp(t, `focus true at \d{1,3} s`, page.Console(), "the hour away did not count")
	page.Until("loudness() > 0.4")
}

func devices(t *testing.T, url string) {
	page := visit(t, url, script(t, "clock.js"), `var kept = {}; addEventListener("keydown", e => kept[e.code] = !e.defaultPrevented)`)
	// expect runs frames, of which there are none otherwise, and checks all that they print.
	seen := len(page.Console())
	expect := func(frames int, lines string) {
		t.Helper()
		browser.Evaluate[bool](page, fmt.Sprintf("runFrames(%d, 0)", frames))
		browser.Evaluate[bool](page, `console.log("end", ++window.ends), true`)
		page.WaitFor(fmt.Sprintf("end %d\n", browser.Evaluate[int](page, "ends")))
		console := page.Console()
		assert.Equal(t, lines, strings.Join(regexp.MustCompile(`(?m)^(wheel|pointer|key) .*`).FindAllString(console[seen:], -1), "; "))
		seen = len(console)
	}
	browser.Evaluate[int](page, "window.ends = 0")
	expect(1, "")

	for delta, want := range map[image.Point]string{{100, 120}: "wheel -1,-1", {-240, -30}: "wheel 2,0.25"} {
		browser.Evaluate[bool](page, `window.turned = false, addEventListener("wheel", () => turned = true), true`)
		browser.Call(page, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: 9, Y: 9, DeltaX: float64(delta.X), DeltaY: float64(delta.Y)})
		page.Until("turned")
		expect(2, want)
	}

	browser.Evaluate[bool](page, `window.lifts = 0, ["touchend", "touchcancel"].forEach(type => addEventListener(type, () => lifts++)), true`)
	page.Touch(image.Pt(40, 20))
	page.Touch()
	page.Touch(image.Pt(160, 80))
	page.Until("lifts === 1")
	expect(4, "pointer 1 down at 20,10; pointer 1 up at 20,10; pointer 1 down at 80,40")
	browser.Call(page, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchCancel", TouchPoints: []*input.TouchPoint{}})
	page.Until("lifts === 2")
	expect(1, "pointer 1 up at 80,40")

	browser.Evaluate[string](page, `document.body.style.overflow = "hidden", document.querySelector("canvas").style.translate = "30px 10px"`)
	page.Touch(image.Pt(70, 30))
	page.Touch()
	page.Until("lifts === 3")
	expect(2, "pointer 1 down at 20,10; pointer 1 up at 20,10")
	page.Click(image.Pt(130, 70))
	expect(2, "pointer 0 down at 50,30; pointer 0 up at 50,30")

	// With no virtual key code, the browser does nothing about a key that it keeps.
	const alt, control = 1, 2
	for code, modifiers := range map[string]int64{"F5": 0, "F11": 0, "F12": 0, "KeyR": control, "ArrowLeft": alt, "ArrowDown": 0, "Space": 0} {
		browser.Call(page, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Code: code, Modifiers: modifiers})
		page.SetKey(code, false)
		name := strings.TrimPrefix(code, "Key")
		expect(1, "key "+name+" down; key "+name+" up")
	}
	assert.Equal(t, map[string]bool{"F5": true, "F11": true, "KeyR": true, "ArrowLeft": true, "F12": false, "ArrowDown": false, "Space": false},
		browser.Evaluate[map[string]bool](page, "kept"))
}

func crossOriginFrame(t *testing.T, url string) {
	portal := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><body style="margin: 0; background: #000">
			<iframe src="%s?fullscreen" allow="gamepad 'none'" width="400" height="200" style="border: 0"></iframe>`, url)
	}))
	t.Cleanup(portal.Close)
	page := browser.New(t)
	page.Do(chromedp.EmulateViewport(400, 260), chromedp.Navigate(portal.URL))
	page.WaitFor("running\n")

	watcher := watch(t, page)
	awaitPrompt := func(what string, want bool) {
		need.Until(t, what, func() bool {
			screen := watcher.look()
			blue := picture.Share(image.Rect(0, 0, 400, 200), func(x, y int) bool { return picture.Near(screen.RGBAAt(x, y), color.RGBA{B: 255}, 0) })
			return blue > 0.5 && blue < 1 == want
		})
		watcher.keep(what)
	}
	awaitPrompt("the prompt shows", true)
	page.Click(image.Pt(200, 160))
	awaitPrompt("a click on the prompt removes it", false)
	watcher.tap("KeyD")
	page.WaitFor("key D down")
	page.Click(image.Pt(200, 240))
	awaitPrompt("a click outside brings it back", true)
}
