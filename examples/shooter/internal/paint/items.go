package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// itemSheet has the pick-ups in the order of the game's items, and then the
// HUD's icons for a life and a bomb.
func itemSheet() pixelart.Picture {
	p := pixelart.Palette{
		'#': gfx.White, 's': steel.ramp()[3], 'b': blue.ramp()[3], 'c': cyan.ramp()[3],
		'y': gold.ramp()[4], 'o': gold.ramp()[2], 'g': green.ramp()[4], 'G': green.ramp()[2],
	}
	icon := func(half string) pixelart.Picture {
		return pixelart.Outline(pixelart.Sheet(18, 18, pixelart.Mirror(p.Grid(half))), ink)
	}
	capsule := func(m material, half string) pixelart.Picture {
		shell := hull{polygon(m, 3, 0, -8, 4, -8, 8, -4, 8, 4, 4, 8, 0, 8), oval(iron, 1, 0, 0, 5.4, 5.4)}.draw(18, 18, pose{})
		sign := icon(half)
		return pixelart.Paint(18, 18, func(x, y int) gfx.Color {
			if filled(sign, x, y) {
				return pixelart.At(sign, x, y)
			}
			return pixelart.At(shell, x, y)
		})
	}
	gem := hull{polygon(green, 3, 0, -6, 4.5, 0, 0, 6)}.draw(18, 18, pose{glare: 0.15})
	return pixelart.Sheet(18, 18,
		gem,
		capsule(gold, "..# .#y #y. ..# .#y #y."),
		capsule(blue, "### #cc #cc #cc .#c ..#"),
		capsule(green, "g.# .g# ### ### .g# g.#"),
		icon("...# ...# ..sc b.s# bbs# bbs# b..s"),
		icon("..G .Gg Gg# Gg# .Gg ..G"),
	)
}
