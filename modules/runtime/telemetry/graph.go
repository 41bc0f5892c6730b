//go:build hosanna_dev && hosanna_telemetry

package telemetry

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// graph draws the latest frames on the screen, in a build with both tags. The
// driver has one, which a dev shortcut switches on. The zero value is ready to
// use, and allocates only in its first draw.
type graph struct {
	font  *text.Font
	quads []gfx.Quad
	line  []byte
}

const (
	graphWidth  = 160 // a pixel for each frame
	graphHeight = 48  // for two budgets

	graphPlate    gfx.Color = 0x10141cdc
	graphInterval gfx.Color = 0x3a4356ff
	graphLate     gfx.Color = 0xb8323fff
	graphBudget   gfx.Color = 0xffffffa0
)

// draw draws r's frames in the bottom-left corner, the newest on the right. Each
// is a column of its phases, in front of the time to the next frame, which is red
// if that came late. The line is the budget, and the key has the last window's
// averages in milliseconds.
//
//hosanna:release
func (g *graph) draw(screen gfx.Screen, r *Recorder) {
	if r == nil || r.flight.frameCount == 0 {
		return
	}
	if g.font == nil {
		g.font, g.quads, g.line = text.Default(), make([]gfx.Quad, 0, graphWidth*phaseCount), make([]byte, 0, 64)
	}
	clip := screen.Clip()
	screen.SetClip(screen.Bounds())
	defer screen.SetClip(clip)

	colors := [phaseHost]gfx.Color{0xb08cf2ff, 0x58a6f5ff, 0x45c795ff, 0xf2bb4eff}
	row, bottom := g.font.LineHeight(), float64(screen.Bounds().Dy())
	top := bottom - graphHeight - 3*row
	gfx.FillRect(screen, geom.XYWH(0, top, graphWidth, bottom-top), graphPlate)

	l := &r.flight
	budget := l.frame(l.frameCount).budget
	g.quads = g.quads[:0]
	column := func(x int, from, to time.Duration, c gfx.Color) {
		height := func(d time.Duration) float32 { return min(float32(d)/float32(2*budget), 1) * graphHeight }
		g.quads = append(g.quads, gfx.Quad{
			X: float32(x), Y: float32(bottom) - height(to), UX: 1, VY: height(to) - height(from), Tint: c.Tint(),
		})
	}
	for age := range min(l.frameCount, graphWidth) {
		f, x := l.frame(l.frameCount-age), graphWidth-1-age
		if f.late {
			column(x, 0, f.interval, graphLate)
		} else {
			column(x, 0, f.interval, graphInterval)
		}
		var sum time.Duration
		for id, c := range colors {
			column(x, sum, sum+f.phases[id], c)
			sum += f.phases[id]
		}
	}
	screen.DrawBatch(nil, g.quads)
	gfx.FillRect(screen, geom.XYWH(0, bottom-graphHeight/2-1, graphWidth, 1), graphBudget)

	write := func(cell int, name string, value float64, decimals int, c gfx.Color) {
		g.line = text.AppendFloat(append(g.line[:0], name...), value, decimals)
		pos := geom.V(float64(2+cell%2*graphWidth/2), top+float64(float64(cell/2)*row))
		g.font.DrawBytes(screen, g.line, pos, text.Style{Tint: c.Tint()})
	}
	s := r.frames.out
	write(0, "FPS ", s.FPS, 1, gfx.White)
	write(1, "max ", millis(s.FrameDeltaMax), 1, gfx.White)
	write(2, "svc ", millis(s.AverageServices), 2, colors[phaseServices])
	write(3, "upd ", millis(s.AverageUpdate), 2, colors[phaseUpdate])
	write(4, "rnd ", millis(s.AverageRender), 2, colors[phaseRender])
	write(5, "pre ", millis(s.AveragePresent), 2, colors[phasePresent])
}
