package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const mistWidth, mistHeight = 384, 256

// haze is smooth noise from 0 to 255, in patches of some size, that repeats with the mist.
func haze(x, y, width, height int) int {
	corner := func(dx, dy int) int {
		return chance(256, (x/width+dx)%(mistWidth/width), (y/height+dy)%(mistHeight/height), width)
	}
	ease := func(a, b, at, of int) int { return a + (b-a)*at*at*(3*of-2*at)/(of*of*of) }
	return ease(ease(corner(0, 0), corner(1, 0), x%width, width), ease(corner(0, 1), corner(1, 1), x%width, width), y%height, height)
}

// mist is long banks of fog.
func mist() picture {
	veil := pixelart.Ramp{gfx.Transparent, 0xb8c8ff0c, 0xb8c8ff18, 0xb8c8ff24}
	return pixelart.Paint(mistWidth, mistHeight, func(x, y int) gfx.Color {
		return shade(veil, (3*haze(x, y, 96, 32)+haze(x, y, 32, 8)+(x+y)%2*30-480)/90)
	})
}
