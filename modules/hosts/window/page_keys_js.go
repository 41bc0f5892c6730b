package window

import (
	"strings"
	"syscall/js"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/web"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// promptStyle lets a click through to the canvas.
const promptStyle = `position: fixed; left: 50%; bottom: 12%; transform: translateX(-50%); margin: 0; padding: .5em 1.2em;
	border: 1px solid #fff6; border-radius: 2em; background: #000d; color: #fff; font: 16px/1.4 system-ui, sans-serif;
	white-space: nowrap; pointer-events: none`

// own takes charge of the keyboard, for a game that has the page to itself.
func (p *webPage) own(bindings *input.Bindings) {
	p.intercept(func(event js.Value) {
		if p.onCanvas(event) && keystroke(event).ForBrowser(bindings) {
			// Ebitengine calls this for every key. The game still hears of it.
			p.override(event, "preventDefault", p.window.Get("Function").Get("prototype"))
		}
	}, "keydown")

	p.focusCanvas()
	listen(p.window, func(js.Value) { p.focusCanvas() }, "focus")
	if !p.window.Get("top").Equal(p.window) {
		p.promptForFocus()
	}
}

func keystroke(event js.Value) web.Keystroke {
	key, _ := input.ParseKey(strings.TrimPrefix(strings.TrimPrefix(event.Get("code").String(), "Key"), "Digit")) // zero if unknown
	return web.Keystroke{Key: key, Control: event.Get("ctrlKey").Truthy(), Alt: event.Get("altKey").Truthy(), Meta: event.Get("metaKey").Truthy()}
}

// focusCanvas passes on the focus that the page has and nothing in it uses, as
// after a click on a frame that was still loading.
func (p *webPage) focusCanvas() {
	if p.document.Call("hasFocus").Bool() && p.document.Get("activeElement").Equal(p.document.Get("body")) {
		p.canvas.Call("focus")
	}
}

// promptForFocus asks for a click whenever the keys go to the page around a frame.
func (p *webPage) promptForFocus() {
	prompt := p.document.Call("createElement", "p")
	prompt.Set("id", "prompt")
	prompt.Set("textContent", "Click or tap to play")
	prompt.Get("style").Set("cssText", promptStyle)
	prompt.Set("hidden", p.document.Call("hasFocus"))
	p.document.Get("body").Call("append", prompt)
	listen(p.window, func(js.Value) { prompt.Set("hidden", false) }, "blur")
	listen(p.window, func(js.Value) { prompt.Set("hidden", true) }, "focus", "pointerdown")
}

// hasScreenKeyboard makes the same guess as Ebitengine's text input.
func (p *webPage) hasScreenKeyboard() bool {
	return p.window.Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
}
