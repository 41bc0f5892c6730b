package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const tile, treeWidth, treeHeight = 16, 40, 48

var (
	grass  = pixelart.Ramp{0x4f9446ff, 0x62a84eff, 0x6cb454ff, 0x86c862ff}
	leaves = pixelart.Ramp{0x1f5238ff, 0x2a6a3eff, 0x3a8444ff, 0x56a04aff, 0x82c05aff}
	plants = pixelart.Palette{
		'g': grass[0], 'G': grass[3], 'W': 0xfffdf4ff, 'y': 0xffd84aff, 'r': 0xe8524aff, 'n': ink,
		'L': 0xe0b47cff, 'b': 0xb07c4cff, 'B': 0x7a4e34ff, 'd': 0x4c3028ff, 's': shadow,
	}
)

// lawn returns a tile of grass: plain for kind 0, and then with tufts or flowers.
func lawn(kind int) picture {
	pic := pixelart.Paint(tile, tile, func(x, y int) gfx.Color {
		if pixelart.Noise(x+kind*tile, y, 22) == 0 {
			return grass[1]
		}
		return grass[2]
	})
	details := []string{".", "G...G g.G.g .g.g.", ".G. Gg. g.g", ".W..... WyW.... .W...W. .g..WyW .....W. .....g.", ".r... rnr.. .r..y .g..g"}
	return stamp(pic, plants.Grid(details[kind]), 2+kind, 9-kind)
}

// patch returns a rounded area of some tiles with a ragged edge. The function
// colours each pixel, and is told how far inside the edge it lies.
func patch(columns, rows, radius int, fill func(x, y, depth int) gfx.Color) picture {
	width, height := columns*tile, rows*tile
	return pixelart.Paint(width, height, func(x, y int) gfx.Color {
		dx, dy := max(radius-x, x-(width-1-radius), 0), max(radius-y, y-(height-1-radius), 0)
		depth := radius - pixelart.Noise(x/3, y/3, 2)
		for distance := 0; distance*distance < dx*dx+dy*dy; distance++ {
			depth--
		}
		if depth < 0 {
			return gfx.Transparent
		}
		return fill(x, y, depth)
	})
}

func straw(columns, rows int) picture {
	return patch(columns, rows, 10, func(x, y, depth int) gfx.Color {
		switch stalk := pixelart.Noise((x+y%2)/3, y, 14); {
		case depth < 2:
			return 0xb4ac58ff
		case stalk == 0:
			return 0xf2d884ff
		case stalk == 1:
			return 0xc49c50ff
		}
		return 0xd8b862ff
	})
}

func pond(columns, rows int) picture {
	return patch(columns, rows, 14, func(x, y, depth int) gfx.Color {
		switch {
		case depth < 1:
			return grass[0]
		case depth < 3:
			return 0xc8b078ff
		case depth < 5 && y < tile:
			return 0x3a78b0ff
		case depth < 4, pixelart.Noise((x+3*y)/5, y, 16) == 0:
			return 0xa8e0f0ff
		}
		return 0x54a4d8ff
	})
}

// fence returns a post, with rails towards the neighbours that it has.
func fence(left, right, up, down bool) picture {
	pic := blank(tile, tile)
	across := plants.Grid("LLLLLLLL bbbbbbbb dddddddd ........ LLLLLLLL bbbbbbbb dddddddd ........ ........ ssssssss")
	along := plants.Grid("dLbds dLbds dLbds dLbds dLbds dLbds dLbds dLbds")
	if left {
		stamp(pic, across, 0, 5)
	}
	if right {
		stamp(pic, across, 8, 5)
	}
	if up {
		stamp(pic, along, 6, 0)
	}
	stamp(pic, plants.Grid(".dddd.. dLLLLd. dLLLbd. dbbbBd. dLbbBd. dLbbBd. dLbbBd. dLbBBd. dLbbBd. dLbbBd. dbbBBds dBBBBds sddddss"), 5, 2)
	if down {
		stamp(pic, along, 6, 9)
	}
	return pic
}

// foliage returns round clumps of leaves, lit from the top left. Each is an x, a y and a radius.
func foliage(fruit gfx.Color, clumps ...[3]int) picture {
	return pixelart.Outline(pixelart.Paint(treeWidth, treeHeight, func(x, y int) (c gfx.Color) {
		for _, clump := range clumps {
			dx, dy, r := x-clump[0], y-clump[1], clump[2]
			if dx*dx+dy*dy < r*r-pixelart.Noise(x/2, y/2, r) {
				c = leaves.Shade(float64(11*r-3*dx-7*dy+r*pixelart.Noise(x/2, y/2, 5)-2*r) / float64(20*r))
				if fruit != gfx.Transparent && pixelart.Noise(x/2, y/2+7, 26) == 0 {
					c = fruit
				}
			}
		}
		return c
	}), 0x183c2eff)
}

// trees returns two bushes and an apple tree.
func trees() picture {
	bush := func(fruit gfx.Color, clumps ...[3]int) picture {
		return stamp(stamp(blank(treeWidth, treeHeight), oval(26, 8, shadow), 7, 40), foliage(fruit, clumps...), 0, 0)
	}
	tree := stamp(blank(treeWidth, treeHeight), oval(32, 10, shadow), 4, 38)
	stamp(tree, plants.Grid(`
		.dBBBBBd. .dBBBBBd. .dbBBBBd. .dbbBBBd. .dbbbBBd. .dbBbBBd. .dbbbBBd. .dbbbBBd.
		.dbbBBBd. .dbbbBBd. .dbbbBBd. dbbbbBBBd dbbBbbBBd .dd.ddd..`), 16, 31)
	return pixelart.Sheet(treeWidth, treeHeight,
		bush(gfx.Transparent, [3]int{20, 33, 9}, [3]int{14, 39, 7}, [3]int{26, 39, 7}),
		bush(0xf8e0ecff, [3]int{16, 34, 8}, [3]int{25, 35, 8}, [3]int{19, 40, 7}),
		stamp(tree, foliage(plants['r'], [3]int{20, 12, 11}, [3]int{10, 21, 9}, [3]int{30, 21, 9}, [3]int{20, 25, 10}), 0, 0))
}
