package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// ball is a clump of leaves or of cloud.
type ball struct{ x, y, radius int }

// foliage draws clumps lit from the top left, each over those before it.
func foliage(width, height int, leaves pixelart.Ramp, clumps ...ball) picture {
	return pixelart.Outline(pixelart.Paint(width, height, func(x, y int) gfx.Color {
		c := gfx.Transparent
		// Whole tufts of pixels take one shade, so that the light falls on leaves.
		row := (y + abs(x%4-2)) / 3
		tuftX, tuftY := (x+row*2)/4*4-row*2+2, row*3
		for _, b := range clumps {
			if dx, dy := x-b.x, y-b.y; dx*dx+dy*dy < b.radius*(b.radius-noise(x/2, y/2, 3)) {
				light := 22 - (6*(tuftX-b.x)+14*(tuftY-b.y))/b.radius + noise(tuftX, tuftY, 7)
				c = shade(leaves, light/10)
			}
		}
		return c
	}), leaves[0])
}

func tree(leaves, bark pixelart.Ramp) picture {
	trunk := pixelart.Paint(72, 88, func(x, y int) gfx.Color {
		dx, half := x-36, 4+max(0, y-78)*max(0, y-78)/16
		switch {
		case y > 40 && abs(dx) <= half:
			return shade(bark, min((y-44)/5, 2-dx*3/(2*half)-noise(x, y/5, 4)/3))
		case y > 40 && y < 66 && abs(abs(dx)-(66-y)) < 3:
			return bark[1]
		}
		return gfx.Transparent
	})
	crown := foliage(72, 60, leaves, ball{36, 16, 15}, ball{21, 24, 14}, ball{51, 25, 14}, ball{12, 40, 11},
		ball{60, 41, 11}, ball{36, 32, 14}, ball{25, 44, 11}, ball{47, 45, 10})
	return compose(72, 88, part{pixelart.Outline(trunk, bark[0]), 0, 0}, part{crown, 0, 0})
}

func bush(leaves pixelart.Ramp) picture {
	return foliage(40, 18, leaves, ball{19, 12, 11}, ball{9, 16, 8}, ball{30, 16, 9})
}

// column is a broken pillar, overgrown at its foot.
func column() picture {
	shaft := pixelart.Paint(24, 56, func(x, y int) gfx.Color {
		switch {
		case y >= 50 && x > 1 && x < 22:
			return shade(stone, 3-x/15-(y-49)/2%2)
		case x < 5 || x > 18 || y < 1+abs(x-8)/2+noise(x/2, 0, 3):
			return gfx.Transparent
		case y%14 == 7:
			return stone[1]
		}
		return stone[" 34324323212211"[x-4]-'0']
	})
	return compose(24, 56, part{pixelart.Outline(shaft, stone[0]), 0, 0}, part{foliage(24, 10, moss, ball{7, 9, 6}), 0, 46})
}
