package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const logoWidth, logoHeight = 232, 104

// logo is the game's name in slanted chrome, over a winged crest.
func logo() pixelart.Picture {
	crest := hull{
		polygon(blue, 2, 6, 8, 62, 14, 52, 26, 6, 32),
		polygon(red, 2, 6, -20, 82, -34, 70, -18, 6, 0),
		polygon(red, 3, 6, -26, 40, -38, 104, -48, 88, -35, 42, -27, 6, -12),
		polygon(gold, 4, 0, -51, 7, -34, 24, -28, 10, -20, 14, 24, 0, 51),
		polygon(cyan, 3, 0, -37, 5, -28, 0, -19),
	}.draw(logoWidth, logoHeight, pose{})

	const top = 38
	letters := lettering(top)
	chrome := append(pixelart.Ramp{gfx.White}, cyan.ramp()[4], blue.ramp()[4], blue.ramp()[3], blue.ramp()[2])
	word := pixelart.Paint(logoWidth, logoHeight, func(x, y int) gfx.Color {
		down := float64(y - top)
		switch {
		case !filled(letters, x, y):
			for depth := 1; depth <= 4; depth++ {
				if filled(letters, x-depth/2, y-depth) {
					return violet.ramp()[2-depth/2]
				}
			}
			return gfx.Transparent
		case !filled(letters, x, y-1) || !filled(letters, x-1, y):
			return gfx.White
		case down < 16:
			return chrome.Dither(down/15, x, y)
		}
		return gold.ramp().Dither(geom.Lerp(0.3, 1, (down-16)/14), x, y)
	})
	word = pixelart.Outline(pixelart.Outline(word, ink), ink)
	return pixelart.Paint(logoWidth, logoHeight, func(x, y int) gfx.Color {
		if filled(word, x, y) {
			return pixelart.At(word, x, y)
		}
		return pixelart.At(crest, x, y)
	})
}

// lettering is the mask of the word STARLING, 30 pixels tall.
func lettering(top float64) pixelart.Picture {
	type letter struct {
		width         float64
		outline, hole []float64
	}
	word := []letter{
		{24, []float64{5, 0, 24, 0, 24, 7, 8, 7, 8, 11, 19, 11, 24, 16, 24, 25, 19, 30, 0, 30, 0, 23, 16, 23, 16, 18, 5, 18, 0, 13, 0, 5}, nil},
		{24, []float64{0, 0, 24, 0, 24, 7, 16, 7, 16, 30, 8, 30, 8, 7, 0, 7}, nil},
		{24, []float64{7, 0, 17, 0, 24, 7, 24, 30, 16, 30, 16, 22, 8, 22, 8, 30, 0, 30, 0, 7}, []float64{10, 7, 14, 7, 16, 9, 16, 15, 8, 15, 8, 9}},
		{24, []float64{0, 0, 19, 0, 24, 5, 24, 14, 20, 18, 24, 23, 24, 30, 16, 30, 16, 26, 11, 20, 8, 20, 8, 30, 0, 30}, []float64{8, 7, 16, 7, 16, 13, 8, 13}},
		{21, []float64{0, 0, 8, 0, 8, 23, 21, 23, 21, 30, 0, 30}, nil},
		{8, []float64{0, 0, 8, 0, 8, 30, 0, 30}, nil},
		{25, []float64{0, 0, 8, 0, 17, 15, 17, 0, 25, 0, 25, 30, 17, 30, 8, 15, 8, 30, 0, 30}, nil},
		{24, []float64{5, 0, 24, 0, 24, 7, 8, 7, 8, 23, 16, 23, 16, 19, 12, 19, 12, 13, 24, 13, 24, 25, 19, 30, 5, 30, 0, 25, 0, 5}, nil},
	}
	return pixelart.Paint(logoWidth, logoHeight, func(x, y int) gfx.Color {
		p := geom.V(float64(x)+0.5, float64(y)+0.5-top)
		p.X += float64(p.Y/4) - 19
		for _, l := range word {
			if polygon(steel, 0, l.outline...).holds(p) && (l.hole == nil || !polygon(steel, 0, l.hole...).holds(p)) {
				return gfx.White
			}
			p.X -= l.width + 4
		}
		return gfx.Transparent
	})
}
