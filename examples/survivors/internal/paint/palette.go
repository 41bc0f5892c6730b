package main

import (
	"image"
	"image/draw"
	"maps"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

type picture = pixelart.Picture

// Everything is painted as by day, since the game's lights darken it.
const (
	ink  gfx.Color = 0x140f26ff
	dusk gfx.Color = 0x140f2660 // a shadow on the ground
)

var (
	stone  = pixelart.Ramp{0x2b2a45ff, 0x45466aff, 0x666b8fff, 0x9097b4ff, 0xc3c9dcff}
	turf   = pixelart.Ramp{0x2f5240ff, 0x3e6846ff, 0x4b784aff, 0x629050ff, 0x8cb05cff}
	soil   = pixelart.Ramp{0x46353aff, 0x64493fff, 0x765847ff, 0x8a6a51ff, 0xa88a68ff}
	paving = pixelart.Ramp{0x4a4250ff, 0x756a6cff, 0x887c78ff, 0x998c84ff, 0xb2a498ff}
	water  = pixelart.Ramp{0x1c2c5aff, 0x24457eff, 0x3468a4ff, 0x86c8e8ff}
	fir    = pixelart.Ramp{0x142c36ff, 0x1d4644ff, 0x2a6650ff, 0x468c5cff, 0x7ab870ff}
	maple  = pixelart.Ramp{0x451c3aff, 0x7d2a3cff, 0xb8472fff, 0xe57c34ff, 0xf9b74eff}
	gold   = pixelart.Ramp{0x63292bff, 0xb85a28ff, 0xf29a30ff, 0xffd25cff, 0xfff3b0ff}
)

var palette = pixelart.Palette{
	'k': ink, '1': stone[0], '2': stone[1], '3': stone[2], '4': stone[3], '5': stone[4],
	'w': 0xf8f3e2ff, 'W': 0xcdc3aeff, 'v': 0x8d8380ff, // bone
	's': 0xf7c59aff, 'S': 0xd48e6aff, // skin
	'a': 0xff7a5cff, 'b': 0xdc3c44ff, 'c': 0x8e2146ff, // cloth
	'm': 0xa86c3cff, 'M': 0x6d402dff, 'n': 0x40262bff, // wood
	'y': 0xfff3b0ff, 'o': 0xffc23cff, 'r': 0xf2702aff, 'R': 0xb03a26ff, // fire
	'g': 0xb4e07aff, 'G': 0x74b058ff, 'h': 0x3f7547ff, // rot
	'p': 0xc490f0ff, 'P': 0x8752c4ff, 'q': 0x4e2f82ff, // dusk
	'i': 0xe4fcffff, 'j': 0x8ce4f4ff, 'J': 0x479cd4ff, // frost
	'e': 0xff4d5eff, // eyes
}

func grid(rows string) picture { return palette.Grid(rows) }

// both draws a figure from its left half.
func both(half string) picture { return pixelart.Mirror(grid(half)) }

// dyed is the palette with cloth of another colour.
func dyed(light, middle, dark gfx.Color) pixelart.Palette {
	p := maps.Clone(palette)
	p['a'], p['b'], p['c'] = light, middle, dark
	return p
}

func blank(width, height int) picture { return image.NewNRGBA(image.Rect(0, 0, width, height)) }

// stamp lays a picture over another, which it returns.
func stamp(on, pic picture, x, y int) picture {
	draw.Draw(on, pic.Rect.Add(image.Pt(x, y)), pic, image.Point{}, draw.Over)
	return on
}

// inked gives a picture an outline, and the room for it.
func inked(pic picture) picture {
	return pixelart.Outline(stamp(blank(pic.Rect.Dx()+2, pic.Rect.Dy()+2), pic, 1, 1), ink)
}

func flipped(pic picture) picture {
	return pixelart.Paint(pic.Rect.Dx(), pic.Rect.Dy(), func(x, y int) gfx.Color { return pixelart.At(pic, pic.Rect.Dx()-1-x, y) })
}

func enlarged(pic picture, by int) picture {
	return pixelart.Paint(pic.Rect.Dx()*by, pic.Rect.Dy()*by, func(x, y int) gfx.Color { return pixelart.At(pic, x/by, y/by) })
}

func oval(width, height int, c gfx.Color) picture {
	return pixelart.Paint(width, height, func(x, y int) gfx.Color {
		if dx, dy := (2*x+1-width)*height, (2*y+1-height)*width; dx*dx+dy*dy <= width*width*height*height {
			return c
		}
		return gfx.Transparent
	})
}

// chance is a number below n that depends only on the others.
func chance(n int, of ...int) int {
	h := uint32(0x9e3779b9)
	for _, v := range of {
		h = (h ^ uint32(v)) * 0x85ebca6b
		h = (h ^ h>>15) * 0xc2b2ae35
		h ^= h >> 13
	}
	return int(h % uint32(n))
}

func abs(n int) int { return max(n, -n) }

// shade picks from a ramp, whose ends go on for ever.
func shade(r pixelart.Ramp, i int) gfx.Color { return r[max(0, min(len(r)-1, i))] }
