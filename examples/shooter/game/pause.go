package game

import (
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
		switch ok := e.Pressed(input.OK); {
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
		case m.row == rateRow && (ok || e.Pressed(input.Right)):
			m.changeRate(1)
		case m.row == rateRow && e.Pressed(input.Left):
			m.changeRate(-1)
		default:
			continue
		}
		m.game.sound.play(menuCue)
	}
}

// changeRate steps through the targets. Zero follows the display.
func (m *pauseMenu) changeRate(by int) {
	env, rates := m.game.env, []float64{0, 30, 60}
	current := max(0, slices.Index(rates, env.TargetFPS())) // -fps can give any other
	if err := env.SetTargetFPS(rates[(current+by+len(rates))%len(rates)]); err != nil {
		env.Quit(err)
	}
}

func (m *pauseMenu) Render(screen gfx.Screen) {
	const top, spacing = 142, 18
	pen := m.game.art.pen(screen)
	gfx.FillRect(screen, geom.XYWH(0, 0, Width, Height), ink.Fade(0.5))
	pen.band(96, 112, blue)
	pen.large().write(Width/2, 110, "PAUSED")
	gfx.FillRect(screen, geom.XYWH(24, float64(top+spacing*m.row-4), Width-48, 15), blue.Fade(0.35))

	for row, label := range [rowCount]string{"RESUME", "FRAME RATE", "QUIT TO TITLE"} {
		y, line := float64(top+spacing*row), pen.in(steel)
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
	const x = 170
	pen.write(x-36, y, "<")
	pen.write(x+36, y, ">")
	if target := m.game.env.TargetFPS(); target == 0 {
		pen.write(x, y, "DISPLAY")
	} else {
		pen.aligned(text.Right).writef(x-8, y, "%.0f", target)
		pen.aligned(text.Left).write(x, y, "FPS")
	}
}
