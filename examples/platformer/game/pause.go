package game

import (
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// pause is a plain scene over the frozen level.
type pause struct{ *Game }

func (p *pause) String() string { return "pause" }
func (p *pause) Overlay() bool  { return true }

func (p *pause) HandleInputs(inputs []input.Event) {
	for _, e := range inputs {
		switch {
		case e.Pressed(input.Pause), e.Pressed(input.OK):
			p.scenes.PopScene()
			return
		case e.Pressed(input.Back):
			p.scenes.PopScene()
			p.scenes.ReplaceScene(p.title)
			return
		}
	}
}

func (p *pause) Render(screen gfx.Screen) {
	gfx.FillRect(screen, geom.XYWH(0, 0, Width, Height), ink.Fade(0.45))
	panel(screen, geom.XYWH(90, 58, Width-180, 66))
	p.write(screen, "PAUSED", 68, 2, gold)
	p.write(screen, "P TO PLAY ON", 94, 1, cream)
	p.write(screen, "ESC FOR THE TITLE", 107, 1, slate)
}
