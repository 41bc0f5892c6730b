package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// The size of the screen. Every backdrop repeats from side to side.
const width, height = 320, 180

// bands is a sky of flat bands that dither only where they meet.
func bands(shades pixelart.Ramp, x, y int) gfx.Color {
	const band = 22
	return shades.Dither(float64(y/band*8+max(0, y%band-band+8))/float64(8*(len(shades)-1)), x, y)
}

func within(x, y int, b ball) bool {
	dx, dy := wrap(x-b.x, width), y-b.y
	return dx*dx+dy*dy < b.radius*(b.radius-1)
}

func day() picture {
	blue := pixelart.Ramp{0x4a9fe8ff, 0x5fb2eeff, 0x78c5f2ff, 0x96d6f5ff, 0xb8e6f5ff, 0xdcf2eeff}
	return pixelart.Paint(width, height, func(x, y int) gfx.Color {
		switch {
		case within(x, y, ball{262, 44, 12}):
			return cream
		case within(x, y, ball{262, 44, 16}):
			return bands(blue, x, y).Lerp(cream, 0.5)
		case within(x, y, ball{262, 44, 23}):
			return bands(blue, x, y).Lerp(cream, 0.18)
		}
		return bands(blue, x, y)
	})
}

func night() picture {
	dusk := pixelart.Ramp{0x171436ff, 0x211a48ff, 0x31235cff, 0x4c2d6eff, 0x75397bff, 0xa84d7fff}
	return pixelart.Paint(width, height, func(x, y int) gfx.Color {
		moon := within(x, y, ball{250, 46, 16})
		star := func(x, y int) bool { return y < 90 && noise(x, y, 2500) == 0 }
		switch {
		case moon && (within(x, y, ball{245, 41, 4}) || within(x, y, ball{255, 51, 5}) || within(x, y, ball{244, 53, 3}) || !within(x, y, ball{247, 44, 16})):
			return 0xdcd3e0ff
		case moon || star(x, y):
			return cream
		case within(x, y, ball{250, 46, 21}):
			return bands(dusk, x, y).Lerp(cream, 0.14)
		case within(x, y, ball{250, 46, 29}):
			return bands(dusk, x, y).Lerp(cream, 0.05)
		case star(x-1, y) || star(x+1, y) || star(x, y-1) || star(x, y+1) || noise(y, x, 260+8*y) == 0:
			return stone[3+noise(x+y, 1, 2)]
		}
		return bands(dusk, x, y)
	})
}

func clouds() picture {
	puffs := []ball{{22, 40, 9}, {38, 34, 14}, {56, 38, 11}, {70, 42, 7}, {150, 20, 6}, {162, 16, 9}, {175, 21, 6}, {226, 68, 7}, {241, 63, 12}, {258, 67, 9}, {271, 70, 5}}
	floors := []int{44, 23, 72} // of the cloud in each third of the sky
	return pixelart.Paint(width, 80, func(x, y int) gfx.Color {
		c, floor := gfx.Transparent, floors[x*3/width]
		for _, b := range puffs {
			if within(x, y, b) && y <= floor && c != water[4] {
				c = 0xc9e6f7ff
				if within(x+2, y+4, b) && y < floor-1 {
					c = water[4]
				}
			}
		}
		return c
	})
}

// peaks is far mountains with snow on top, which fade into haze.
func peaks(haze pixelart.Ramp) picture {
	return pixelart.Paint(width, 130, func(x, y int) gfx.Color {
		c := gfx.Transparent
		for i, top := range [][2]int{{112, 22}, {290, 26}, {186, 2}, {52, 8}, {238, 36}, {140, 44}, {0, 42}} {
			dx, dy := wrap(x-top[0], width), y-top[1]
			if dy < abs(dx)*7/8+abs(wrap(dx+5*i, 22))/3-1 {
				continue
			}
			lit := dx < abs(wrap(dy+3*i, 18))-5+dy/5
			snow := y < 24+abs(wrap(x, 10))+noise(x/3, i, 3)
			switch {
			case snow && lit:
				c = haze[3]
			case snow:
				c = haze[2]
			case lit:
				c = haze[1:3].Dither(float64(y-62)/22, x, y)
			default:
				c = haze[:3].Dither(float64(y-46)/38, x, y)
			}
		}
		return c
	})
}

// woods is two ranks of firs on rolling ground.
func woods(shades pixelart.Ramp) picture {
	return pixelart.Paint(width, 130, func(x, y int) gfx.Color {
		c := gfx.Transparent
		for rank, spacing := range []int{10, 16} {
			dark := 2 - 2*rank
			for i := range width / spacing {
				at := i*spacing + noise(i, rank, 7)
				dx, dy := wrap(x-at, width), y-22*rank-abs(wrap(at+70*rank, 160))/5-noise(rank, i, 12)
				if half := dy/4 + dy%6/2; dy >= 0 && abs(dx) <= half {
					c = shades[dark]
					if dx < 0 && dx < 3-half && dy < 32 {
						c = shades[dark+1]
					}
				}
			}
		}
		return c
	})
}
