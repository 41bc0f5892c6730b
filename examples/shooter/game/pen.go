package game

import (
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// pen draws the HUD and the title, in screen pixels.
type pen struct {
	screen gfx.Screen
	font   *text.Font
	style  text.Style
}

// pen returns a pen that centres small white text. Its shadow keeps it clear of
// any background.
func (a *art) pen(screen gfx.Screen) pen {
	return pen{screen, a.font, text.Style{Align: text.Center, Shadow: ink, ShadowOffset: geom.V(1, 1)}}
}

func (p pen) in(c gfx.Color) pen       { p.style.Tint = c.Tint(); return p }
func (p pen) aligned(a text.Align) pen { p.style.Align = a; return p }
func (p pen) large() pen               { p.style.Scale = 2; return p }

func (p pen) write(x, y float64, s string) { p.font.Draw(p.screen, s, geom.V(x, y), p.style) }

func (p pen) writef(x, y float64, format string, values ...any) {
	p.font.Drawf(p.screen, geom.V(x, y), p.style, format, values...)
}

// bar draws a gauge that is a fraction full.
func (p pen) bar(r geom.Rect, fraction float64, c gfx.Color) {
	gfx.FillRect(p.screen, r.Inset(-1), ink)
	gfx.FillRect(p.screen, r, slate.Fade(0.6))
	r.Max.X = geom.Lerp(r.Min.X, r.Max.X, max(0, fraction))
	gfx.FillRect(p.screen, r, c)
	r.Max.Y = r.Min.Y + 1
	gfx.FillRect(p.screen, r, gfx.White.Fade(0.5))
}

// band darkens a strip across the screen, between two coloured rules.
func (p pen) band(top, height float64, rule gfx.Color) {
	gfx.FillRect(p.screen, geom.XYWH(0, top, Width, height), ink.Fade(0.75*float64(rule.NRGBA().A)/0xff))
	gfx.FillRect(p.screen, geom.XYWH(0, top, Width, 1), rule)
	gfx.FillRect(p.screen, geom.XYWH(0, top+height-1, Width, 1), rule)
}

// pulse swings from 0 to 1 and back once in each period.
func pulse(now, period time.Duration) float64 {
	return geom.Lerp(0.5, 0, geom.Cos(2*math.Pi*float64(now%period)/float64(period)))
}
