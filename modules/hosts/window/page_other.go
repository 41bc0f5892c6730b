//go:build !js

package window

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/loop"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func openSession(c session.Config) (*session.Session, error) { return session.Open(c) }

// webPage is the page around a game. A desktop has none, and needs nothing
// between its devices and Ebitengine.
type webPage struct{}

func thePage() webPage { return webPage{} }

func (webPage) preparePads()            {}
func (webPage) hasScreenKeyboard() bool { return false }
func (webPage) own(*input.Bindings)     {}
func (webPage) poll() (lostFocus bool)  { return false }
func (webPage) wheel() geom.Vec         { return geom.V(ebiten.Wheel()) }
func (webPage) clock() loop.Clock       { return loop.NewMonotonicClock() }

func setFullscreen(on bool) { ebiten.SetFullscreen(on) }
