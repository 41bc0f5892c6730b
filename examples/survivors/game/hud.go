package game

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func (g *Game) style(c gfx.Color, align text.Align) text.Style {
	return text.Style{Tint: c.Tint(), Align: align, Outline: ink.Fade(float64(c.NRGBA().A) / 0xff)}
}

// bar draws a gauge that is a fraction full.
func bar(screen gfx.Screen, r geom.Rect, fraction float64, c gfx.Color) {
	gfx.FillRect(screen, r.Inset(-1), ink)
	gfx.FillRect(screen, r, plum)
	r.Max.X = math.Ceil(geom.Lerp(r.Min.X, r.Max.X, geom.Clamp(fraction, 0, 1)))
	gfx.FillRect(screen, r, c)
	gfx.FillRect(screen, geom.XYWH(r.Min.X, r.Min.Y, r.Size().X, 1), gfx.White.Fade(0.4))
}

// drawLabels draws what belongs to a place: health, the sexton's prompt, and the way to each cold brazier.
func (n *night) drawLabels(screen gfx.Screen, view camera.View) {
	if n.ended > 0 || n.game.scenes.Depth() > 1 {
		return
	}
	g, prompt := n.game, "!"
	style := g.style(gold, text.Center)
	style.Scale, style.VAlign = 2, text.Bottom
	for _, h := range n.party {
		at, d := view.ToScreen(h.PosAt(view.Alpha)), &h.Data
		if gauge := geom.XYWH(at.X-9, at.Y+5, 18, 2); d.Health > 0 {
			bar(screen, gauge, float64(d.Health)/float64(n.fullHealth()), [...]gfx.Color{blood, frost}[d.player])
		} else {
			bar(screen, gauge, 1-float64(d.down)/reviveTime, moss)
		}
		gfx.FillRect(screen, geom.XYWH(at.X-9, at.Y+8, float64(18*d.dash/dashRest), 1), bone)
		if n.canTalk(h) {
			prompt, style.Scale = g.say("Talk"), 1
		}
	}
	if bob := float64(view.Time / (400 * ms) % 2); !n.Met || n.soupReady() {
		g.font.Draw(screen, prompt, view.Scenery().ToScreen(n.sexton.Pos).Sub(geom.V(0, 22+bob)), style)
	}
	for i, b := range n.braziers {
		if at := view.ToScreen(b.Pos); n.Met && !n.Lit[i] && !view.Rect().Contains(b.Pos) {
			pin := geom.XYWH(16, 44, Width-32, Height-84).Clamp(at).Round()
			way := at.Sub(pin).Unit()
			arrow := [...]geom.Vec{pin.Add(way.Scale(13)), pin.Add(way.Rotate(0.5).Scale(9)), pin.Add(way.Rotate(-0.5).Scale(9))}
			gfx.FillPolygon(screen, arrow[:], gold)
			g.icons[torch].Draw(screen, pin)
		}
	}
}

// Render draws the level, the clock, the count of the slain and the gifts.
func (n *night) Render(screen gfx.Screen) {
	g := n.game
	bar(screen, geom.XYWH(1, 1, Width-2, 3), float64(n.Light)/float64(n.needed()), sky)
	g.font.Drawf(screen, geom.V(6, 8), g.style(frost, text.Left), g.say("Level %d"), n.Level)
	g.font.Drawf(screen, geom.V(Width-18, 8), g.style(bone, text.Right), "%d", n.Slain)
	g.things.Frame("skull").Draw(screen, geom.V(Width-9, 14))

	large, sign := g.style(bone, text.Center), "moon"
	if large.Scale = 2; n.won() {
		sign = "sun"
	}
	g.font.Drawf(screen, geom.V(Width/2, 5), large, "%d:%02d", n.Clock/hour, n.Clock%hour/second)
	g.things.Frame(sign).Draw(screen, geom.V(Width/2-27, 17))

	x := 13.0
	for held, rank := range n.Gifts {
		if rank > 0 {
			gfx.FillRect(screen, geom.XYWH(x-9, Height-26, 19, 22), ink.Fade(0.6))
			g.icons[held].Draw(screen, geom.V(x, Height-17))
			for i := range rank {
				gfx.FillRect(screen, geom.XYWH(x-7+float64(3*i), Height-8, 2, 2), gold)
			}
			x += 21
		}
	}
	if k := n.monsters.Get(n.king); k != nil {
		bar(screen, geom.XYWH(Width/2-70, 30, 140, 3), float64(k.Data.Health)/float64(n.toughness(king)), moss)
	}
	if since := n.Clock % hour; since < 4*second && !n.won() && g.scenes.Depth() == 1 {
		large.Tint, large.Outline = gold.Fade(float64(min(since, 4*second-since))/20).Tint(), ink.Fade(float64(min(since, 4*second-since))/20)
		g.font.Draw(screen, g.say(hours[n.Clock/hour].name), geom.V(Width/2, 48), large)
	}
}
