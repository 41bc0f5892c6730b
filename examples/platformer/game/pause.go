package game

import (
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// The rows of the pause menu.
const (
	resumeRow = iota
	volumeRow
	quitRow
	rowCount
)

func rowBox(row int) geom.Rect { return geom.XYWH(96, float64(72+20*row), Width-192, 20) }

// pause is a plain scene over the frozen level.
type pause struct {
	*Game
	row int
}

func (p *pause) Enter(*hs2d.Game) error { p.row = resumeRow; return nil }
func (p *pause) String() string         { return "pause" }
func (p *pause) Overlay() bool          { return true }

func (p *pause) HandleInputs(inputs []input.Event) {
	for _, e := range inputs {
		switch ok := e.Pressed(input.OK) || e.Clicked() && p.point(e.Pos); {
		case e.Pressed(input.Pause), e.Pressed(input.Back), ok && p.row == resumeRow:
			p.scenes.PopScene()
			return
		case ok && p.row == quitRow:
			p.scenes.PopScene()
			p.scenes.ReplaceScene(p.title)
			return
		case e.Repeated(input.Up):
			p.row = (p.row + rowCount - 1) % rowCount
		case e.Repeated(input.Down):
			p.row = (p.row + 1) % rowCount
		case p.row != volumeRow:
		case ok && p.kept.volume == 0:
			p.turn(fullVolume)
		case ok, e.Pressed(input.Left):
			p.turn(-volumeStep)
		case e.Pressed(input.Right):
			p.turn(volumeStep)
		}
	}
}

// turn changes the volume, and lets the player hear it.
func (p *pause) turn(by int) {
	p.kept.setVolume(p.env.Audio, p.kept.volume+by)
	p.sound(p.sounds.coin)
}

// point moves to the row at pos, if there is one.
func (p *pause) point(pos geom.Vec) bool {
	for row := range rowCount {
		if rowBox(row).Contains(pos) {
			p.row = row
			return true
		}
	}
	return false
}

func (p *pause) Render(screen gfx.Screen) {
	gfx.FillRect(screen, geom.XYWH(0, 0, Width, Height), ink.Fade(0.45))
	panel(screen, geom.XYWH(90, 42, Width-180, 96))
	p.write(screen, "PAUSED", 52, 2, gold)
	gfx.FillRect(screen, rowBox(p.row).Inset(2), rim)
	for row, label := range [rowCount]string{"RESUME", "SOUND", "QUIT TO TITLE"} {
		color := slate
		if row == p.row {
			color = cream
		}
		p.font.Draw(screen, label, rowBox(row).Min.Add(geom.V(8, 7)), text.Style{Tint: color.Tint()})
	}
	corner := rowBox(volumeRow).Max.Sub(geom.V(8, 5))
	for bar := range fullVolume / volumeStep {
		color, height := ink, float64(4+2*bar)
		if bar*volumeStep < p.kept.volume {
			color = gold
		}
		gfx.FillRect(screen, geom.XYWH(corner.X-float64(30-8*bar), corner.Y-height, 6, height), color)
	}
}
