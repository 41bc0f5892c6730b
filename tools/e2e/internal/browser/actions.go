//go:build e2e

package browser

import (
	"image"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/tools/e2e/internal/need"
)

// Do runs actions of chromedp in the tab.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	require.NoError(p.t, chromedp.Do(p.Context, actions...))
}

// Call sends the tab a command of the DevTools protocol.
func Call[P, R any](p *Page, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	result, err := chromedp.Call(p.Context, command, params)
	require.NoError(p.t, err)
	return result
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
	Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

// SetKey presses or releases a key, named by its DOM code: Space, KeyP,
// ArrowLeft. The event is the browser's own, and goes where the focus is.
func (p *Page) SetKey(code string, down bool) {
	p.t.Helper()
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: code}
	if down {
		event.Type = input.DispatchKeyEventTypeKeyDown
	}
	Call(p, input.DispatchKeyEvent, event)
}

// Click presses and releases the left mouse button.
func (p *Page) Click(at image.Point) {
	p.t.Helper()
	for _, edge := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: edge, X: float64(at.X), Y: float64(at.Y), Button: "left", ClickCount: 1})
	}
}

// Touch puts fingers on the screen or moves them. With none, it lifts them all.
func (p *Page) Touch(fingers ...image.Point) {
	p.t.Helper()
	event := input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}}
	for i, at := range fingers {
		event.Type = "touchStart"
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: float64(at.X), Y: float64(at.Y), ID: new(float64(i))})
	}
	Call(p, input.DispatchTouchEvent, event)
}

// Hide brings a new tab to the front of the page's window, until show is called.
func (p *Page) Hide() (show func()) {
	p.t.Helper()
	other, err := chromedp.CallBrowser(p.Context, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"})
	require.NoError(p.t, err)
	activate := func(id target.ID, state string) {
		_, err := chromedp.CallBrowser(p.Context, target.ActivateTarget, target.ActivateTargetParams{TargetID: id})
		require.NoError(p.t, err)
		p.Until(`document.visibilityState === "` + state + `"`)
	}
	activate(other.TargetID, "hidden")
	return func() { activate(chromedp.FromContext(p.Context).Target.TargetID, "visible") }
}

// Until waits until a JavaScript expression is true.
func (p *Page) Until(condition string) {
	p.t.Helper()
	need.Until(p.t, condition, func() bool { return Evaluate[bool](p, "Boolean("+condition+")") })
}

// Screenshot returns the viewport as a PNG.
func (p *Page) Screenshot() []byte {
	p.t.Helper()
	shot, err := chromedp.Run(p.Context, chromedp.CaptureScreenshot())
	require.NoError(p.t, err)
	return shot
}
