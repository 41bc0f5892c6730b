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
	var line [16]byte
	panel(screen, geom.XYWH(4, 3, 90, 16))
	p.entry(screen, geom.V(7, 5), coinIcon, fraction(line[:0], t.coins, t.offered))
	p.entry(screen, geom.V(62, 5), foxIcon, text.AppendInt(line[:0], t.falls, 2))
	panel(screen, geom.XYWH(Width-57, 3, 53, 16))
	p.entry(screen, geom.V(Width-54, 5), clockIcon, clock(line[:0], t.steps))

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
	a.font.Draw(screen, s, geom.V(Width/2, y+scale), text.Style{Align: text.Center, Scale: scale, Tint: ink.Tint()})
	a.font.Draw(screen, s, geom.V(Width/2, y), text.Style{Align: text.Center, Scale: scale, Tint: c.Tint()})
}

// entry draws an icon and its figure.
func (a *assets) entry(screen gfx.Screen, pos geom.Vec, icon int, figure []byte) {
	f := a.icons.Frame(icon)
	screen.Draw(f.Image, gfx.At(f.Src, pos))
	a.font.DrawBytes(screen, figure, pos.Add(geom.V(15, 3)), text.Style{Tint: cream.Tint()})
}

func fraction(dst []byte, n, of int) []byte {
	return text.AppendInt(append(text.AppendInt(dst, n, 2), '/'), of, 2)
}

func clock(dst []byte, steps int) []byte {
	seconds := steps / 60
	return text.AppendInt(append(text.AppendInt(dst, seconds/60, 2), ':'), seconds%60, 2)
}
