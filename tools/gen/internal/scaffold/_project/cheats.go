//go:build hosanna_dev

package main

import (
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Only a dev build has this file. After changing it, run go tool mage generate, which
// writes cheats_stub.go for all other builds.

// cheats is what a developer has switched on.
type cheats struct{ umbrella bool }

func (c *cheats) readKeys(l *hs2d.LevelScene) {
	if l.Input.KeyPressed(input.KeyU) {
		c.umbrella = !c.umbrella
	}
}

// damage returns the lives that a hit really costs.
//
//hosanna:release return hit
func (c *cheats) damage(hit int) int {
	if c.umbrella {
		return 0
	}
	return hit
}

func (c *cheats) draw(screen gfx.Screen, font *text.Font) {
	hint := "U opens the umbrella"
	if c.umbrella {
		hint = "U closes the umbrella"
	}
	font.Draw(screen, hint, geom.V(160, 164), text.Style{Align: text.Center, Shadow: gfx.Black})
}
