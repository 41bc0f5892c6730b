//go:build e2e

package e2e

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/browser"
)

// standInDevices gives the page pads and fingers that a script can work.
const standInDevices = `
	var pads = [];
	navigator.getGamepads = () => pads;
	var pad = (index, id, pressed, axes) => ({
		index, id, axes, mapping: "standard", connected: true,
		buttons: Array.from({length: 17}, (_, i) => ({pressed: i === pressed, value: +(i === pressed)})),
	});
	var touch = (type, ...points) => {
		const target = document.querySelector("canvas");
		const touches = points.map(([clientX, clientY], identifier) => new Touch({identifier, target, clientX, clientY}));
		target.dispatchEvent(new TouchEvent(type, {touches, targetTouches: touches, changedTouches: touches, cancelable: true}));
	};`

func TestTheWindowHostTakesQueryFlagsPadsAndTouchesOnADenseDisplay(t *testing.T) {
	page := browser.Open(t, browser.Build(t, "./testdata/inputs"))
	script := func(code string) string {
		result, err := chromedp.Run(page.Context, chromedp.Evaluate[string](code+"; location.href"))
		require.NoError(t, err)
		return result
	}
	page.WaitFor("running with seed")
	require.NoError(t, chromedp.Do(page.Context,
		chromedp.EmulateViewport(450, 400, chromedp.EmulateScale(2)),
		chromedp.Navigate(script("0")+"?seed=42&pixel-perfect&utm_source=a-link")))
	page.WaitFor("running with seed 42\n")

	// Whole multiples of the display's own pixels: 9 times, where the page's would give 8.
	file, err := chromedp.Run(page.Context, chromedp.CaptureScreenshot())
	require.NoError(t, err)
	shot, err := png.Decode(bytes.NewReader(file))
	require.NoError(t, err)
	for p, want := range map[image.Point]gfx.Color{{0, 174}: gfx.Black, {0, 175}: 0x0000ffff, {899, 624}: 0x0000ffff, {899, 625}: gfx.Black} {
		assert.Equal(t, want, gfx.ColorOf(shot.At(p.X, p.Y)), "at %v", p)
	}

	script(standInDevices)
	for _, step := range [][2]string{
		{`touch("touchstart", [45, 110], [405, 290])`, "pointer 1 down at 10,5\npointer 2 down at 90,45"},
		{`touch("touchend")`, "pointer 2 up"},
		{`pads = [pad(0, "red", 0, [0, 0, 0, -1])]`, "player 0 stick 1 at 0.0,-1.0\nplayer 0 OK down"},
		{`pads.push(pad(1, "blue", 9, [0.1, 0, 0, 0]))`, "player 1 Pause down"},
		{`pads[0] = null`, "player 0 stick 1 at 0.0,0.0\nplayer 0 OK up"},
		{`pads.push(pad(2, "red", 2, [0, 0, 0, 0]))`, "player 0 Action down"},
		{`pads[1] = pad(1, "blue", 1, [0, 0, 0, 0])`, "player 1 Back down"},
	} {
		script(step[0])
		page.WaitFor(step[1])
	}
	assert.Zero(t, page.Wait())
	assert.Contains(t, page.Console(), "disposed")
	assert.NotContains(t, page.Console(), "player 1 stick", "it stayed in its dead zone")
	assert.NotContains(t, page.Console(), "GL_INVALID")
}

func TestWebGLDrawsWhatTheRasterScreenDraws(t *testing.T) {
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -tags=e2e")
	wasm := browser.BuildTest(t, "github.com/hosanna-go/hosanna/modules/hosts/window")
	page := browser.Open(t, wasm, "-test.v", "-test.run=RasterScreen|Bleeds|ShareEdges")
	assert.Zero(t, page.Wait())
	assert.Contains(t, page.Console(), "--- PASS: TestTheWindowDrawsWhatTheRasterScreenDraws ")
	assert.NotContains(t, page.Console(), "GL_INVALID")
}
