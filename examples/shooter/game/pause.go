package game

import (
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// The rows of the pause menu.
const (
	resumeRow = iota
	rateRow
	quitRow
	rowCount
)

// rates are the targets that the menu offers. Zero follows the display.
var rates = [...]int{0, 30, 60}

// noRate is saved until the player has chosen one.
const noRate = -1

// rateX is the middle of the frame rate, which has an arrow to each side.
const rateX = 170

func rowBox(row int) geom.Rect { return geom.XYWH(24, float64(136+22*row), Width-48, 22) }

// pauseMenu is a scene over the frozen fight.
type pauseMenu struct {
	game *Game
	row  int
}

func (m *pauseMenu) Enter(*hs2d.Game) error   { m.row = resumeRow; return nil }
func (m *pauseMenu) Overlay() bool            { return true }
func (m *pauseMenu) HashState(h *hs2d.Hasher) { h.Int(m.row) }
func (m *pauseMenu) String() string           { return "pause" }

func (m *pauseMenu) HandleInputs(inputs []input.Event) {
	for _, e := range inputs {
		tapped := e.Clicked() && m.point(e.Pos)
		switch ok := tapped || e.Pressed(input.OK); {
		case e.Pressed(input.Pause), e.Pressed(input.Back), ok && m.row == resumeRow:
			m.game.scenes.PopScene()
			return
		case ok && m.row == quitRow:
			m.game.scenes.PopScene()
			m.game.scenes.ReplaceScene(m.game.title)
			return
		case e.Repeated(input.Up):
			m.row = (m.row + rowCount - 1) % rowCount
		case e.Repeated(input.Down):
			m.row = (m.row + 1) % rowCount
		case m.row == rateRow && (e.Pressed(input.Left) || tapped && math.Abs(e.Pos.X-(rateX-36)) < 16):
			m.changeRate(-1)
		case m.row == rateRow && (e.Pressed(input.Right) || ok):
			m.changeRate(1)
		default:
			continue
		}
		m.game.sound.play(menuCue)
	}
}

// point moves to the row at pos, if there is one.
func (m *pauseMenu) point(pos geom.Vec) bool {
	for row := range rowCount {
		if rowBox(row).Contains(pos) {
			m.row = row
			return true
		}
	}
	return false
}

// changeRate steps through the rates, and saves the choice.
func (m *pauseMenu) changeRate(by int) {
	current := max(0, slices.Index(rates[:], int(m.game.env.TargetFPS()))) // -fps can give any other
	rate := rates[(current+by+len(rates))%len(rates)]
	m.game.setRate(rate)
	m.game.keptRate.Save(rate)
}

func (g *Game) setRate(rate int) {
	if err := g.env.SetTargetFPS(float64(rate)); err != nil {
		g.env.Quit(err)
	}
}

func (m *pauseMenu) Render(screen gfx.Screen) {
	pen := m.game.art.pen(screen)
	gfx.FillRect(screen, geom.XYWH(0, 0, Width, Height), ink.Fade(0.5))
	pen.band(96, 116, blue)
	pen.large().write(Width/2, 110, "PAUSED")
	gfx.FillRect(screen, rowBox(m.row).Inset(2), blue.Fade(0.35))

	for row, label := range [rowCount]string{"RESUME", "FRAME RATE", "QUIT TO TITLE"} {
		y, line := rowBox(row).Min.Y+7, pen.in(steel)
		if row == m.row {
			line = pen.in(gold)
		}
		line.aligned(text.Left).write(32, y, label)
		if row == rateRow {
			m.drawRate(line, y)
		}
	}
}

func (m *pauseMenu) drawRate(pen pen, y float64) {
	const x = rateX
	pen.write(x-36, y, "<")
	pen.write(x+36, y, ">")
	if target := m.game.env.TargetFPS(); target == 0 {
		pen.write(x, y, "DISPLAY")
	} else {
		pen.aligned(text.Right).writef(x-8, y, "%.0f", target)
		pen.aligned(text.Left).write(x, y, "FPS")
	}
}
