package window

import (
	"fmt"
	"sync"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/internal/web"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func openSession(c session.Config) (*session.Session, error) { return session.OpenPage(c) }

// webPage is the page around Ebitengine's canvas. It hears the events that
// Ebitengine does not, and mends those that it would get wrong.
type webPage struct {
	window, document, canvas js.Value

	polled          int64 // Ebitengine's tick at the last poll
	fingers         web.Fingers
	sending         bool     // the touch event under way is our own
	turning, turned geom.Vec // the wheel since the last poll, and before it
	leaving, left   bool     // the same for a loss of the focus

	time               loop.Clock
	away               bool // the page is hidden
	hiddenAt, timeAway time.Duration

	activation     js.Value // navigator.userActivation
	atGesture      func()
	wantFullscreen bool
}

// thePage is global because Ebitengine's canvas is.
var thePage = sync.OnceValue(func() *webPage {
	window := js.Global()
	p := &webPage{
		window: window, document: window.Get("document"), polled: -1,
		time: loop.NewMonotonicClock(), activation: window.Get("navigator").Get("userActivation"),
	}
	// Ebitengine appends its canvas to the body, and numbers it for the Tab key.
	canvases := p.document.Call("querySelectorAll", `body > canvas[tabindex="1"]`)
	p.canvas = canvases.Index(canvases.Length() - 1)
	p.away = p.hidden()
	p.watchPointers()
	p.watchGestures()
	listen(window, func(js.Value) { p.leaving = true }, "blur")
	listen(p.document, func(js.Value) { p.followVisibility() }, "visibilitychange")
	return p
})

// poll begins a tick, and reports whether the focus was lost since the last. A
// hidden tab has no frames, so it may have come back by now.
func (p *webPage) poll() (lostFocus bool) {
	if tick := ebiten.Tick(); tick != p.polled {
		p.polled = tick
		p.turned, p.turning = p.turning, geom.Vec{}
		p.left, p.leaving = p.leaving, false
		if p.fingers.Sampled() {
			p.sendTouches()
		}
	}
	return p.left
}

func (p *webPage) hidden() bool { return p.document.Get("hidden").Bool() }

func (p *webPage) followVisibility() {
	switch hidden := p.hidden(); {
	case hidden && !p.away:
		p.away, p.leaving, p.hiddenAt = true, true, p.time.Now()
		// Ebitengine answers this with one last frame, in which the game can pause
		// and save. A phone may close a hidden tab without another word.
		p.window.Call("dispatchEvent", p.window.Get("Event").New("resize"))
	case !hidden && p.away:
		p.timeAway += p.time.Now() - p.hiddenAt
		p.away = false
	}
}

// clock returns a clock that stands still while the page is hidden, so that no
// timer or sound runs out meanwhile.
func (p *webPage) clock() loop.Clock { return p }

// Now implements loop.Clock.
func (p *webPage) Now() time.Duration {
	if p.away {
		return p.hiddenAt - p.timeAway
	}
	return p.time.Now() - p.timeAway
}

// preparePads gives Ebitengine an empty list where pads are forbidden or unknown.
// It would panic at the first, and warn of the second in every frame.
func (p *webPage) preparePads() {
	navigator := p.window.Get("navigator")
	if try(func() { navigator.Call("getGamepads") }) != nil {
		navigator.Set("getGamepads", p.window.Get("Array"))
	}
}

// listen hears events at their target, after Ebitengine.
func listen(target js.Value, hear func(event js.Value), types ...string) {
	addListener(target, false, hear, types)
}

// intercept hears events on their way to their target, before Ebitengine.
func (p *webPage) intercept(hear func(event js.Value), types ...string) {
	addListener(p.window, true, hear, types)
}

func addListener(target js.Value, capture bool, hear func(event js.Value), types []string) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		hear(args[0])
		return nil
	})
	for _, name := range types {
		target.Call("addEventListener", name, listener, capture)
	}
}

// try returns what calls into JavaScript throw.
func try(calls func()) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("%v", thrown)
		}
	}()
	calls()
	return nil
}
