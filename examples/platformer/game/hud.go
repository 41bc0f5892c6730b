package game

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

const fadeSteps = 16

// Render draws the scoreboard, the level's name as it starts, and the fades.
func (p *play) Render(screen gfx.Screen) {
	t := p.tally
	panel(screen, geom.XYWH(4, 3, 112, 16))
	p.entry(screen, geom.V(7, 5), coinIcon, "%02d/%02d", t.coins, t.offered)
	p.label(screen, geom.V(63, 8), "FALLS")
	p.font.Drawf(screen, geom.V(97, 8), text.Style{Tint: cream.Tint()}, "%d", t.falls)
	panel(screen, geom.XYWH(Width-57, 3, 53, 16))
	p.clock(screen, geom.V(Width-54, 5), t.steps)

	switch steps := p.l.Steps(); {
	case p.phase == cheering:
		p.banner(screen, "STAR FOUND!", p.elapsed())
	case steps < 130:
		p.banner(screen, p.maps[p.stage].Properties.String("title", ""), min(steps, 130-steps))
	}
	switch p.phase {
	case running:
		curtain(screen, p.elapsed())
	case dying:
		curtain(screen, dyingSteps-p.elapsed())
	case cheering:
		curtain(screen, cheeringSteps-p.elapsed())
	}
}

// banner drops a heading in from the top of the screen as steps grows.
func (a *assets) banner(screen gfx.Screen, heading string, steps int) {
	y := math.Round(geom.Lerp(-24, 30, tween.OutBack(min(1, float64(steps)/24))))
	panel(screen, geom.Around(geom.V(Width/2, y+7), geom.V(float64(12*len(heading)+20), 26)))
	a.write(screen, heading, y, 2, gold)
}

// curtain closes over the screen, in slats, as steps runs down to zero.
func curtain(screen gfx.Screen, steps int) {
	for x := 0; x < Width && steps < fadeSteps; x += fadeSteps {
		gfx.FillRect(screen, geom.XYWH(float64(x+steps/2), 0, float64(fadeSteps-steps), Height), ink)
	}
}

// panel is a dark plate with a rim and its corners cut.
func panel(screen gfx.Screen, r geom.Rect) {
	size := r.Size()
	gfx.FillRect(screen, geom.XYWH(r.Min.X+1, r.Min.Y, size.X-2, size.Y), ink)
	gfx.FillRect(screen, geom.XYWH(r.Min.X, r.Min.Y+1, size.X, size.Y-2), ink)
	gfx.FillRect(screen, r.Inset(1), rim)
	gfx.FillRect(screen, r.Inset(2), plate)
}

// write centres a line across the screen, over its shadow.
func (a *assets) write(screen gfx.Screen, s string, y, scale float64, c gfx.Color) {
	style := text.Style{Align: text.Center, Scale: scale, Tint: c.Tint(), Shadow: ink, ShadowOffset: geom.V(0, scale)}
	a.font.Draw(screen, s, geom.V(Width/2, y), style)
}

// label says what the figure beside it counts.
func (a *assets) label(screen gfx.Screen, pos geom.Vec, s string) {
	a.font.Draw(screen, s, pos, text.Style{Tint: mint.Tint()})
}

// entry draws an icon and its figure.
func (a *assets) entry(screen gfx.Screen, pos geom.Vec, icon int, format string, values ...any) {
	a.icons.Frame(icon).Draw(screen, pos)
	a.font.Drawf(screen, pos.Add(geom.V(15, 3)), text.Style{Tint: cream.Tint()}, format, values...)
}

func (a *assets) clock(screen gfx.Screen, pos geom.Vec, steps int) {
	seconds := steps / 60
	a.entry(screen, pos, clockIcon, "%02d:%02d", seconds/60, seconds%60)
}
