package main

import (
	"image"
	"image/draw"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

type picture = pixelart.Picture

const (
	ink   gfx.Color = 0x1f1633ff
	cream gfx.Color = 0xfff4ddff
)

// The materials. Shadows lean to violet and lights to yellow.
var (
	fur   = pixelart.Ramp{0x4a2b3aff, 0xb8452bff, 0xf07a2eff, 0xffad4fff}
	leaf  = pixelart.Ramp{0x1d4a48ff, 0x27704fff, 0x3f9e4dff, 0x7ccb4eff, 0xc6ec74ff}
	earth = pixelart.Ramp{0x3d2533ff, 0x553038ff, 0x7d4a3eff, 0xa66a48ff, 0xd19a62ff}
	stone = pixelart.Ramp{0x1f1d3bff, 0x2d2c52ff, 0x434673ff, 0x626b9aff, 0x8f9cc4ff}
	moss  = pixelart.Ramp{0x173f55ff, 0x1d6a72ff, 0x27a092ff, 0x5fd9b4ff, 0xb8f7d8ff}
	gold  = pixelart.Ramp{0x9a4f23ff, 0xe08c26ff, 0xffc93cff, 0xffee8cff, cream}
	water = pixelart.Ramp{0x1e3a78ff, 0x2b62b0ff, 0x3f9be0ff, 0x8fd8f5ff, 0xf0fbffff}
	berry = pixelart.Ramp{0x6b1f4aff, 0xb02e55ff, 0xe8505bff, 0xff8f80ff}

	dayHaze    = pixelart.Ramp{0x7d9fd4ff, 0x95bbe3ff, 0xb4d9eeff, 0xf0fbffff}
	dayWoods   = pixelart.Ramp{0x3f8585ff, 0x529b8fff, 0x6bb3a6ff, 0x86c7b6ff}
	nightHaze  = pixelart.Ramp{0x3a2f68ff, 0x4d3c7dff, 0x74508fff, 0x9a86c2ff}
	nightWoods = pixelart.Ramp{0x1f1f45ff, 0x282855ff, 0x35326aff, 0x443d7aff}
)

// grid draws a picture from characters.
func grid(rows string) picture {
	return pixelart.Palette{
		'k': ink, 'w': cream, 'c': 0xe3c3a4ff,
		'd': fur[0], 'r': fur[1], 'o': fur[2], 'y': fur[3],
		'f': leaf[1], 'g': leaf[2], 'G': leaf[3], 'L': leaf[4],
		'e': earth[1], 'b': earth[2], 'B': earth[3], 'E': earth[4],
		'n': stone[1], 's': stone[2], 'S': stone[3], 'N': stone[4],
		'm': moss[1], 't': moss[2], 'T': moss[3], 'M': moss[4],
		'1': gold[0], '2': gold[1], '3': gold[2], '4': gold[3],
		'a': water[1], 'A': water[2], 'i': water[3], 'I': water[4],
		'v': berry[0], 'q': berry[1], 'R': berry[2], 'p': berry[3],
	}.Grid(rows)
}

// part is a picture and the place of its top-left corner.
type part struct {
	picture
	x, y int
}

// compose lays parts over each other, the last on top.
func compose(width, height int, parts ...part) picture {
	pic := image.NewNRGBA(image.Rect(0, 0, width, height))
	for _, p := range parts {
		draw.Draw(pic, p.Rect.Add(image.Pt(p.x, p.y)), p.picture, image.Point{}, draw.Over)
	}
	return pic
}

// atlas sets pictures in rows of square cells, each at the bottom centre of its own.
func atlas(cell int, rows ...[]picture) picture {
	var parts []part
	columns := 0
	for y, row := range rows {
		columns = max(columns, len(row))
		for x, pic := range row {
			parts = append(parts, part{pic, x*cell + (cell-pic.Rect.Dx())/2, (y+1)*cell - pic.Rect.Dy()})
		}
	}
	return compose(columns*cell, len(rows)*cell, parts...)
}

// inked outlines a picture that stands on the ground.
func inked(pic picture) picture {
	return pixelart.Outline(compose(pic.Rect.Dx()+2, pic.Rect.Dy()+1, part{pic, 1, 1}), ink)
}

// ringed outlines a picture all the way round.
func ringed(pic picture, c gfx.Color) picture {
	return pixelart.Outline(compose(pic.Rect.Dx()+2, pic.Rect.Dy()+2, part{pic, 1, 1}), c)
}

func solid(pic picture, x, y int) bool { return pixelart.At(pic, x, y) != gfx.Transparent }

// noise returns a number below n that depends on a and b alone.
func noise(a, b, n int) int {
	h := uint32(a)*0x9e3779b1 + uint32(b)*0x85ebca6b + 0x27d4eb2f
	h = (h ^ h>>15) * 0x2c1b3c6d
	return int((h ^ h>>13) >> 4 % uint32(n))
}

// shade is the i-th shade of a ramp, or the nearest that it has.
func shade(r pixelart.Ramp, i int) gfx.Color { return r[max(0, min(len(r)-1, i))] }

// wrap returns the shortest way to go d on a circle of the given length.
func wrap(d, length int) int { return (d%length+length+length/2)%length - length/2 }

func abs(n int) int { return max(n, -n) }
