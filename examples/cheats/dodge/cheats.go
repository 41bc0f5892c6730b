//go:build hosanna_dev

package dodge

import (
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// cheats is what a developer has switched on. It outlasts a round.
type cheats struct {
	god, magnet bool
}

// step reads the cheats' keys and applies those that are on.
//
//hosanna:release
func (c *cheats) step(l *hs2d.LevelScene, g *Game) {
	c.god = c.god != l.Input.KeyPressed(input.KeyG)
	c.magnet = c.magnet != l.Input.KeyPressed(input.KeyM)
	if l.Input.KeyPressed(input.KeyC) {
		g.mines.Clear()
	}
	g.coin.Vel = geom.Vec{}
	if c.magnet {
		g.coin.Vel = g.player.Pos.Sub(g.coin.Pos).Unit().Scale(200)
	}
}

// damage returns the lives that a hit really costs.
//
//hosanna:release return hit
func (c *cheats) damage(hit int) int {
	if c.god {
		return 0
	}
	return hit
}

// draw lists the cheats along the bottom of the screen.
func (c *cheats) draw(screen gfx.Screen, font *text.Font, mines int) {
	pos := geom.V(4, Height-15)
	item := func(label string, on bool) {
		style := text.Style{Tint: gfx.Color(0x8890b0ff).Tint()}
		if on {
			style.Tint = gfx.Color(0x70ff90ff).Tint()
		}
		font.Draw(screen, label, pos, style)
		pos.X += font.Measure(label, style).X
	}
	item("[G]od mode  ", c.god)
	item("[M]agnet  ", c.magnet)
	item("[C]lear mines: ", false)
	font.Drawf(screen, pos, text.Style{Tint: mineColor.Tint()}, "%d", mines)
}
