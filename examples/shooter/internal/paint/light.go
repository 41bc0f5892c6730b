package main

import (
	"math"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// shotSheet has the player's bolt and seeker, and the enemies' orb, ember and
// needle. They point right, and are drawn by adding light.
func shotSheet() pixelart.Picture {
	shot := func(m material, length, width float64) pixelart.Picture {
		return pixelart.Paint(24, 16, func(x, y int) gfx.Color {
			away := fromMiddle(x, y, 24, 16).Mul(geom.V(1/length, 1/width)).Len()
			if away < 1 {
				return m.ramp().Shade(geom.Lerp(1.35, 0.4, away))
			}
			return m.ramp()[2].Fade(falloff(away-1, 1))
		})
	}
	return pixelart.Sheet(24, 16, shot(cyan, 6, 1.6), shot(green, 4.5, 2), shot(pink, 4, 4), shot(fire, 3.7, 3.7), shot(pink, 6, 2.4))
}

// falloff goes from 1 to 0 as distance grows to reach, quickly at first.
func falloff(distance, reach float64) float64 {
	left := max(0, 1-float64(distance/reach))
	return left * left
}

// lightSheet has a glow, a ring and a bubble, in white for the game to tint.
func lightSheet() pixelart.Picture {
	light := func(strength func(radius float64) float64) pixelart.Picture {
		return pixelart.Paint(64, 64, func(x, y int) gfx.Color { return gfx.White.Fade(strength(fromMiddle(x, y, 64, 64).Len())) })
	}
	rim := func(at, inside, outside float64) pixelart.Picture {
		return light(func(r float64) float64 { return falloff(max((at-r)/inside, (r-at)/outside), 1) })
	}
	return pixelart.Sheet(64, 64, light(func(r float64) float64 { return falloff(r, 32) }), rim(30, 7, 2), rim(18, 9, 2))
}

// blastSheet is a fireball that swells, cools and breaks up.
func blastSheet() pixelart.Picture {
	const size, count = 40, 10
	var frames []pixelart.Picture
	for i := range count {
		t := float64(i) / (count - 1)
		radius := geom.Lerp(8, 19, math.Sqrt(t))
		frames = append(frames, pixelart.Paint(size, size, func(x, y int) gfx.Color {
			p := fromMiddle(x, y, size, size).Scale(1 / radius)
			billow := clouds(p.Scale(0.3).Add(geom.V(0.5, 0.5)), 8, 8, 2, 5)
			edge := geom.V(p.Len(), billow).Dot(geom.V(1, -0.6)) + 0.36
			heat := geom.V(billow, edge).Dot(geom.V(0.9, geom.Lerp(-0.8, 0.35, t))) + geom.Lerp(1, -0.6, t)
			if edge > 1 || heat < 0.12 {
				return gfx.Transparent
			}
			return fire.ramp().Shade(heat)
		}))
	}
	return pixelart.Sheet(size, size, frames...)
}
