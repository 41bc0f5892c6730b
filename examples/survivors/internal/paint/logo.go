package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const capHeight = 44

// serif reports whether a point is in a stem's foot, which flares towards one row.
func serif(x, y, middle, half, row int) bool {
	d := abs(y - row)
	return d < 5 && abs(x-middle) <= half+[...]int{5, 5, 2, 1, 0}[d]
}

func inOval(x, y, cx, cy, rx, ry int) bool {
	dx, dy := (2*(x-cx)+1)*ry, (2*(y-cy)+1)*rx
	return dx*dx+dy*dy <= 4*rx*rx*ry*ry
}

func letterV(x, y int) bool {
	thick, thin := 9+y*14/capHeight, 38-y*14/capHeight
	return x >= thick-4 && x <= thin+1 && (x <= thick+5 || x >= thin-2) || serif(x, y, 10, 4, 0) || serif(x, y, 37, 1, 0)
}

func letterG(x, y int) bool {
	bowl := inOval(x, y, 21, 22, 21, 22) && !inOval(x, y, 24, 22, 14, 18) && x < 38 && (x < 30 || y < 12 || y > 30)
	return bowl || x >= 30 && x < 38 && y >= 24 && y < 39 || y >= 24 && serif(x, y, 34, 3, 24) || x >= 35 && x < 38 && y > 2 && y < 15
}

func letterL(x, y int) bool {
	return abs(x-9) <= 4 || serif(x, y, 9, 4, 0) || serif(x, y, 9, 4, capHeight-1) || x > 9 && x < 35 && (y > 39 || x+y > 66 || x > 32 && y > 30)
}

// gilded paints a letter as bevelled gold.
func gilded(width int, in func(x, y int) bool) picture {
	at := func(x, y int) bool { return x >= 0 && x < width && y >= 0 && y < capHeight && in(x, y) }
	return pixelart.Paint(width+1, capHeight+3, func(x, y int) gfx.Color {
		switch {
		case at(x, y) && (!at(x, y-1) || !at(x-1, y)):
			return shade(gold, 4-y/30)
		case at(x, y) && (!at(x+1, y) || !at(x, y+1)):
			return gold[1]
		case at(x, y):
			return gold.Dither(float64(88-y-y/22*8)/100, x, y)
		case at(x, y-1) || at(x-1, y-2) || at(x-1, y-3):
			return gold[0]
		}
		return gfx.Transparent
	})
}

// candle stands for the letter I.
func candle(seed int) picture {
	wax := pixelart.Ramp{0x8d7a88ff, 0xc9b4a8ff, 0xeedfc4ff, 0xfffbeaff}
	pic := pixelart.Paint(20, capHeight+3, func(x, y int) gfx.Color {
		drip := 3 + chance(13, seed, x/2)
		switch round := [...]int{1, 2, 2, 3, 2, 2, 2, 2, 1, 1, 0, 0}; {
		case x < 4 || x > 15 || y > 40 || y == 0 && (x == 4 || x == 15):
			return gfx.Transparent
		case y < drip:
			return shade(wax, round[x-4]+1)
		case y == drip:
			return shade(wax, round[x-4]-1)
		default:
			return wax[round[x-4]]
		}
	})
	return stamp(pic, both("...oyyyooo ...RrrrrrR .oyyyooooo oyoooorrrr RRRRRRRRRR nnnnnnnnnn .nnnnnnnnn"), 0, 40)
}

// candleFlame is a teardrop whose tip leans.
func candleFlame(lean int) picture {
	half := [...]int{1, 1, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 9, 8, 6, 3}
	pic := pixelart.Paint(16, 22, func(x, y int) gfx.Color {
		if y >= len(half) {
			return gfx.Transparent
		}
		depth := half[y] - abs(2*x-15-lean*(18-y)*(18-y)/80)
		if depth < 0 {
			return gfx.Transparent
		}
		return shade(pixelart.Ramp{palette['r'], palette['o'], palette['y'], gfx.White}, min(depth/2, y/4))
	})
	return stamp(pic, grid(".R nR nn nn nn nn"), 7, 16)
}

// logo is the word VIGIL, in one of three flickers.
func logo(flicker int) picture {
	const top = 21
	pic := blank(182, top+capHeight+3)
	stamp(pic, gilded(45, letterV), 0, top)
	stamp(pic, gilded(44, letterG), 74, top)
	stamp(pic, gilded(36, letterL), 145, top)
	for i, x := range []int{48, 121} {
		stamp(pic, candle(i), x, top)
	}
	pic = inked(inked(pic))
	for i, x := range []int{52, 125} {
		stamp(pic, candleFlame((flicker+i)%3-1), x, 1)
	}
	return pic
}
