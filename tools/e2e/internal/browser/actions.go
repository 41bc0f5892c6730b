package browser

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Do runs actions of chromedp in the tab.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.Context, actions...))
}

// Evaluate returns the value of a JavaScript expression, or of its promise.
func Evaluate[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.Context, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	require.NoError(p.t, err)
	return value
}

// Inject runs a script before those of every page that is opened from now on.
func (p *Page) Inject(script string) {
	p.t.Helper()
	p.Do()
	_, err := chromedp.Call(p.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	require.NoError(p.t, err)
}

// SetKey presses or releases a key, named by its DOM code: Space, KeyP,
// ArrowLeft. The event is the browser's own, and goes where the focus is.
func (p *Page) SetKey(code string, down bool) {
	p.t.Helper()
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: code}
	if down {
		event.Type = input.DispatchKeyEventTypeKeyDown
	}
	_, err := chromedp.Call(p.Context, input.DispatchKeyEvent, event)
	require.NoError(p.t, err)
}

// Screenshot returns the viewport as a PNG.
func (p *Page) Screenshot() []byte {
	p.t.Helper()
	shot, err := chromedp.Run(p.Context, chromedp.CaptureScreenshot())
	require.NoError(p.t, err)
	return shot
}
