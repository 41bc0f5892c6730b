package main

import (
	"math"
	"math/rand/v2"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// clouds is smooth noise from 0 to 1 that repeats with every unit of p. Its
// coarsest octave has the given number of cells across and down.
func clouds(p geom.Vec, across, down, octaves int, seed uint64) float64 {
	sum, total := 0.0, 0.0
	for weight := 1.0; octaves > 0; octaves, weight, across, down = octaves-1, float64(weight*0.55), 2*across, 2*down {
		at := p.Add(geom.V(8, 8)).Mul(geom.V(float64(across), float64(down)))
		corner := func(dx, dy int) float64 {
			cell := (int(at.X)+dx)%across<<16 | (int(at.Y)+dy)%down
			return chance(seed<<8|uint64(octaves), cell)
		}
		u, v := smooth(at.X-math.Floor(at.X)), smooth(at.Y-math.Floor(at.Y))
		sum += float64(weight * geom.Lerp(geom.Lerp(corner(0, 0), corner(1, 0), u), geom.Lerp(corner(0, 1), corner(1, 1), u), v))
		total += weight
	}
	return sum / total
}

// chance returns a number from 0 to 1 that depends only on its arguments.
func chance(seed uint64, n int) float64 {
	var source rand.PCG
	source.Seed(seed, uint64(n))
	source.Uint64()
	return float64(source.Uint64()>>40) / (1 << 24)
}

func smooth(t float64) float64 { return float64(t * t * geom.Lerp(3, 1, t)) }

// nebula is two clouds of gas and the farthest stars. It tiles both ways.
func nebula() pixelart.Picture {
	const width, height = 320, 640
	warm, cold := dusk.ramp(), deep.ramp()
	return pixelart.Paint(width, height, func(x, y int) gfx.Color {
		if star := chance(1, y*width+x); star < 0.003 {
			return iron.ramp().Shade(geom.Lerp(0.4, 200, star))
		}
		p := geom.V(float64(x)/width, float64(y)/height)
		p = p.Add(geom.V(clouds(p, 3, 6, 2, 2), clouds(p, 3, 6, 2, 3)).Mul(geom.V(0.25, 0.12)))
		a, b := geom.Lerp(-0.55, 1.05, clouds(p, 3, 5, 6, 4)), geom.Lerp(-0.5, 1.05, clouds(p, 3, 5, 6, 9))
		if (pixelart.Ramp{gfx.Black, gfx.White}).Dither(geom.Lerp(0.5, 4, a-b), x+1, y+2) == gfx.White {
			return warm.Dither(a, x, y)
		}
		return cold.Dither(b, x, y)
	})
}

// planet is a ringed giant, dim enough to fight over, above a long stretch of nothing.
func planet() pixelart.Picture {
	const width, height, radius, tilt = 220, 900, 52, 0.38
	air := append(deep.ramp(), 0x2a7c94ff, 0x4a9fa8ff)
	dust := append(dusk.ramp(), 0x94407aff)
	return pixelart.Paint(width, height, func(x, y int) gfx.Color {
		p := fromMiddle(x, y, width, 140).Scale(1.0 / radius)
		level := p.Rotate(tilt)
		orbit := level.Mul(geom.V(1, 3.8)).Len()
		if orbit > 1.35 && orbit < 2.05 && math.Abs(orbit-1.78) > 0.035 && (level.Y > 0 || p.Len() > 1) {
			brightness := geom.Lerp(0.35, 1.15, clouds(geom.V(orbit, 0), 12, 1, 2, 6))
			if level.Y < 0 && p.X > 0 && math.Abs(p.Cross(geom.V(0.96, 0.28))) < 1 && p.Len() < 1.4 {
				brightness /= 3
			}
			return dust.Dither(brightness, x, y)
		}
		if p.Len() > 1 {
			return air[7].Fade(falloff(p.Len()-1, 0.12) * 0.6)
		}
		depth := math.Sqrt(max(0, 1-p.Dot(p)))
		sun := max(0, p.Dot(geom.V(-0.66, -0.48))+float64(0.55*depth))
		bands := clouds(geom.V(level.X/4, geom.V(level.Y, depth).Dot(geom.V(0.5, -0.12))), 2, 10, 3, 7)
		return air.Dither(geom.Lerp(0.06, geom.Lerp(0.45, 1.5, bands), sun), x, y)
	})
}

// starSheet has two tiles of stars: far ones, and near ones that streak.
func starSheet() pixelart.Picture {
	const width, height = 256, 320
	tile := func(seed uint64, count int, p pixelart.Palette, grids ...string) pixelart.Picture {
		pic := pixelart.Paint(width, height, func(int, int) gfx.Color { return gfx.Transparent })
		for i := range count {
			star := p.Grid(grids[i%len(grids)])
			left, top := int(chance(seed, 2*i)*(width-8)), int(chance(seed, 2*i+1)*(height-8))
			for y := range star.Rect.Dy() {
				for x := range star.Rect.Dx() {
					pic.SetNRGBA(left+x, top+y, star.NRGBAAt(x, y))
				}
			}
		}
		return pic
	}
	s := steel.ramp()
	p := pixelart.Palette{'#': s[4], '+': s[2], '-': s[1], 'y': gold.ramp()[4], 'b': blue.ramp()[4]}
	return pixelart.Sheet(width, height,
		tile(11, 56, p, "+", "b", "+", "#", "+", "y", ".-. -#- .-.", "+"),
		tile(12, 14, p, "- - + + #", "- - - + + + b", "- + #"),
	)
}
