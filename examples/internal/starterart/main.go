// Starterart paints the art of the project that gen new writes.
package main

import (
	"image"
	"image/draw"
	"log"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

//go:generate go run .

const project = "../../../tools/gen/internal/scaffold/_project"

func main() {
	if err := (pixelart.Files{"pond.png": pond(), "sprites.png": sprites()}).Write(project + "/art"); err != nil {
		log.Fatal(err)
	}
	if err := (pixelart.Files{"icon.png": icon()}).Write(project); err != nil {
		log.Fatal(err)
	}
}

var palette = pixelart.Palette{
	'k': 0x1a1230ff, 'b': 0x6a4a8cff, 'r': 0xf0605aff, 'W': 0xffffffff, 'w': 0xcfe6ffd0,
	'Y': 0xfffbd0ff, 'y': 0xffdf5eff, 'o': 0xf5a23cff, 'C': 0xd8f4ffff, 'c': 0x6cc4f5ff, 'd': 0x3a7fd0ff,
}

// firefly returns the hero with its wings up, and with them down.
func firefly() (up, down pixelart.Picture) {
	paint := func(grid string) pixelart.Picture {
		return pixelart.Outline(pixelart.Sheet(16, 16, palette.Grid(grid)), palette['k'])
	}
	return paint(`
		..www......r..
		.wwWww....b...
		.wwwWw...b..r.
		..wwww..rr.b..
		...www.rrrrr..
		..oybbbrrWkrr.
		.yYYybbrrWkrr.
		yYYYybbbrrrr..
		yYYYybbb......
		oyyyo.b.b.....
		.ooo..........`), paint(`
		...........r..
		..........b...
		.........b..r.
		wwww....rr.b..
		wWWwww.rrrrr..
		.wwwwwwrrWkrr.
		.yYYybbrrWkrr.
		yYYYybbbrrrr..
		yYYYybbb......
		oyyyo.b.b.....
		.ooo..........`)
}

// sprites returns two frames of the firefly, two of a spark, a raindrop and a halo.
func sprites() pixelart.Picture {
	up, down := firefly()
	halo := pixelart.Paint(16, 16, func(x, y int) gfx.Color {
		dx, dy := 2*x-15, 2*y-15
		fade := max(256-dx*dx-dy*dy, 0)
		return 0xffc84000 | gfx.Color(fade*fade/600)
	})
	return pixelart.Sheet(16, 16, up, down,
		palette.Grid(`...o... ...y... ..yYy.. oyYWYyo ..yYy.. ...y... ...o...`),
		palette.Grid(`....... .o...o. ..yYy.. ..YWY.. ..yYy.. .o...o. .......`),
		palette.Grid(`..c.. ..c.. .ccd. .Ccd. cCccd cCccd cccdd .ddd.`),
		halo)
}

// ridge returns a height that rolls smoothly from one random value to the next.
func ridge(x, width, height int) int {
	t := x % width
	ease := t * t * (3*width - 2*t)
	from, to := pixelart.Noise(x/width, width, height), pixelart.Noise(x/width+1, width, height)
	return from + (to-from)*ease/(width*width*width)
}

var dusk = pixelart.Ramp{0x100c2aff, 0x1a1540ff, 0x282058ff, 0x3e2b6cff, 0x5e3878ff, 0x8c4a7cff, 0xc4667aff}

const shore = 140

func sky(x, y int) gfx.Color {
	within := func(cx, cy, r int) bool { return (x-cx)*(x-cx)+(y-cy)*(y-cy) < r*r }
	pine := x / 7
	switch {
	case shore-y < 4+ridge(x, 50, 7)+pixelart.Noise(pine, 3, 9)-3*max(x%7-3, 3-x%7)+6:
		return 0x1c1840ff
	case shore-y < 14+ridge(x, 46, 26)+ridge(x, 11, 4):
		return 0x3a2a62ff
	case within(250, 44, 15) && !within(243, 39, 14):
		return 0xfff2d0ff
	case y < 90 && pixelart.Noise(x, y, 420+y*8) == 0:
		return []gfx.Color{0x6f68a8ff, 0x9a92ccff, 0xc8c4f0ff}[pixelart.Noise(y, x, 3)]
	}
	return dusk.Dither(float64(y*y)/(125*125), x, y)
}

func pond() pixelart.Picture {
	return pixelart.Paint(320, 180, func(x, y int) gfx.Color {
		// The reeds lean, and stand taller towards the sides.
		stem := x + (180-y)*(180-y)/500
		tall := max(stem-160, 160-stem)/4 - 14 + pixelart.Noise(stem/5, 1, 22)
		if above := 180 - y; above < 3+ridge(x, 9, 5) || stem%5 == 0 && above < tall || stem%5 < 2 && tall > 24 && above > tall-8 && above < tall-1 {
			return 0x0b0a1eff
		}
		if y < shore {
			return sky(x, y)
		}
		depth := y - shore
		if glint := x - 252 + pixelart.Noise(0, y, 13) - 6; y%3 == 0 && depth > 8 && max(glint, -glint) < 2+pixelart.Noise(1, y, 7) {
			return 0xd8b8a8ff
		}
		if pixelart.Noise((x+pixelart.Noise(2, y, 30))/12, y, 16) == 0 {
			return 0x584488ff
		}
		if depth < 6+pixelart.Noise((x+y*3)/6, y, 4) {
			return 0x1c1840ff
		}
		return dusk.Dither(float64(56-depth)/90, x, y)
	})
}

func icon() pixelart.Picture {
	tile := pixelart.Paint(64, 64, func(x, y int) gfx.Color {
		if dx, dy := max(14-x, x-49, 0), max(14-y, y-49, 0); dx*dx+dy*dy > 150 {
			return 0
		}
		return dusk.Shade(float64(y+16) / 80)
	})
	up, _ := firefly()
	large := pixelart.Paint(48, 48, func(x, y int) gfx.Color { return pixelart.At(up, x/3, y/3) })
	draw.Draw(tile, large.Rect.Add(image.Pt(8, 9)), large, image.Point{}, draw.Over)
	return tile
}
