//go:build e2e

package e2e

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/browser"
	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
)

// Where the controls are on a page of 390×720.
var (
	stickRight  = image.Pt(120, 640)
	jumpButton  = image.Pt(341, 626)
	pauseButton = image.Pt(195, 563)
)

func TestTouchControlsTextAndRumbleInABrowser(t *testing.T) {
	url := browser.Serve(t, browser.Build(t, "./testdata/phone"))
	open := func(t *testing.T, query string, device ...chromedp.EmulateViewportOption) *browser.Page {
		page := browser.New(t)
		page.Do(chromedp.EmulateViewport(390, 720, device...), chromedp.Navigate(url+query))
		page.WaitFor("running\n")
		return page
	}
	t.Run("controls show at a touch and press buttons", func(t *testing.T) {
		playByTouch(t, open(t, "", chromedp.EmulateTouch, chromedp.EmulateScale(2)))
	})
	t.Run("a phone's keyboard", func(t *testing.T) { typeOnAPhone(t, open(t, "", chromedp.EmulateTouch)) })
	t.Run("an input method at a low target", func(t *testing.T) { typeAtADesk(t, open(t, "?fps=10")) })
	t.Run("full screen", func(t *testing.T) { toggleFullscreen(t, open(t, "")) })
	t.Run("rumble", func(t *testing.T) { rumble(t, open(t, "")) })
}

// awaitLit waits until a point of the page is black or is not.
func awaitLit(t *testing.T, page *browser.Page, at image.Point, lit bool) {
	t.Helper()
	need.Until(t, "the colour at "+at.String(), func() bool {
		shot, err := png.Decode(bytes.NewReader(page.Screenshot()))
		require.NoError(t, err)
		at := at.Mul(shot.Bounds().Dx() / 390)
		return (gfx.ColorOf(shot.At(at.X, at.Y)) != gfx.Black) == lit
	})
}

func tap(page *browser.Page, at image.Point, until string) {
	page.Touch(at)
	page.WaitFor(until)
	page.Touch()
}

func playByTouch(t *testing.T, page *browser.Page) {
	awaitLit(t, page, image.Pt(195, 360), true)
	awaitLit(t, page, jumpButton, false)
	tap(page, image.Pt(195, 360), "pointer down at 160,90")
	page.WaitFor("pointer up")
	awaitLit(t, page, jumpButton, true)

	page.Touch(stickRight)
	page.WaitFor("Right down")
	page.Touch(stickRight, jumpButton)
	page.WaitFor("OK down")
	page.Touch()
	page.WaitFor("Right up")
	page.WaitFor("OK up")
	assert.Equal(t, 1, strings.Count(page.Console(), "pointer down"))

	page.SetKey("ArrowLeft", true)
	awaitLit(t, page, jumpButton, false)
	assert.NotContains(t, page.Console(), "GL_INVALID")
}

func stroke(page *browser.Page, code, key, text string, keyCode int64) {
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Code: code, Key: key, Text: text, WindowsVirtualKeyCode: keyCode}
	browser.Call(page, input.DispatchKeyEvent, event)
	event.Type, event.Text = input.DispatchKeyEventTypeKeyUp, ""
	browser.Call(page, input.DispatchKeyEvent, event)
}

func compose(page *browser.Page, text string) {
	end := int64(len([]rune(text)))
	browser.Call(page, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: end, SelectionEnd: end})
}

func commit(page *browser.Page, text string) {
	browser.Call(page, input.InsertText, input.InsertTextParams{Text: text})
}

// A phone shows its keyboard while this element has the focus.
const typing = `document.activeElement.tagName === "TEXTAREA"`

// awaitSession waits until text entry has begun at a gesture that is now made.
func awaitSession(page *browser.Page, gesture func()) {
	page.Until("window._ebitengine_textinput_x !== undefined")
	gesture()
	page.Until(typing + " && !window._ebitengine_textinput_ready")
}

func typeOnAPhone(t *testing.T, page *browser.Page) {
	tap(page, image.Pt(195, 360), "pointer down")
	page.WaitFor("pointer up")
	page.Touch(pauseButton)
	awaitSession(page, func() { page.Touch() })
	compose(page, "helo")
	page.WaitFor(`field "helo"`)
	commit(page, "hello")
	page.WaitFor(`field "hello"`)
	commit(page, "!")
	page.WaitFor(`field "hello!"`)
	stroke(page, "", "Backspace", "", 8)
	page.WaitFor(`field "hello!"` + "\n" + `field "hello"`)
	stroke(page, "", "Backspace", "", 8)
	stroke(page, "", "Enter", "\r", 13)
	page.WaitFor("entered")
	assert.Contains(t, page.Console(), `entered "hell"`)
	page.Until("!(" + typing + ")")
}

func typeAtADesk(t *testing.T, page *browser.Page) {
	page.SetKey("KeyP", true)
	awaitSession(page, func() { page.SetKey("KeyP", false) })
	for letter := range strings.SplitSeq("wasdx", "") {
		stroke(page, "Key"+strings.ToUpper(letter), letter, letter, int64(letter[0]-'a'+'A'))
	}
	page.WaitFor(`field "wasdx"`)
	stroke(page, "Backspace", "Backspace", "", 8)
	page.WaitFor(`field "wasdx"` + "\n" + `field "wasd"`)
	compose(page, "ねこ")
	page.WaitFor(`composing "ねこ"`)
	commit(page, "猫")
	page.WaitFor(`field "wasd猫"`)
	stroke(page, "Enter", "Enter", "\r", 13)
	page.WaitFor("entered")
	assert.Contains(t, page.Console(), `entered "wasd猫"`)
	assert.NotContains(t, page.Console(), "Up down", "W was a letter")
}

func toggleFullscreen(t *testing.T, page *browser.Page) {
	press := func(until string) {
		stroke(page, "KeyX", "x", "x", 'X')
		page.Until(until)
		browser.Evaluate[float64](page, "new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))")
	}
	press("document.fullscreenElement")
	browser.Evaluate[bool](page, "document.exitFullscreen(), true")
	page.WaitFor("fullscreen false")
	press("document.fullscreenElement")
	press("!document.fullscreenElement")
	assert.Equal(t, 1, strings.Count(page.Console(), "fullscreen"), "only the player's own change is an event")
}

func rumble(t *testing.T, page *browser.Page) {
	browser.Evaluate[bool](page, standInDevices+`
		var effects = [];
		pads = [{...pad(0, "red", 0, [0, 0, 0, 0]), vibrationActuator: {playEffect: (type, o) => effects.push([type, o.duration, o.strongMagnitude, o.weakMagnitude].join())}}];
		true`)
	page.Until("effects.length")
	assert.Equal(t, []string{"dual-rumble,200,1,0.5"}, browser.Evaluate[[]string](page, "effects"))
}
