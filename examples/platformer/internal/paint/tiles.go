package main

import (
	"strings"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const tile = 16

// The sides on which a tile of ground has more ground. Their sum is its column.
const (
	above = 1 << iota
	right
	below
	left
)

// tiles is the tileset: earth, masonry, things to stand on or to avoid, and plants.
func tiles() picture {
	var soil, walls []picture
	for joins := range 16 {
		soil = append(soil, ground(joins, earth, leaf, pebbles))
		walls = append(walls, ground(joins, stone, moss, bricks))
	}
	inlaid := func(base picture, rows string) picture {
		return compose(tile, tile, part{base, 0, 0}, part{grid(rows), 5, 6})
	}
	return atlas(tile, soil, walls,
		[]picture{
			inlaid(soil[15], ".bbb. bBBbb bbbbe .eee."), inlaid(soil[15], ".BBBB. B....B B.BB.B B.B..B B..BB. .B...."),
			inlaid(walls[15], ".t... mTt.. mtt.t .m.mt"), inlaid(walls[15], "ssssn s...n s.s.n s.nnn s...."),
			plank(1, tile), plank(0, tile), plank(0, tile-1), spikes(),
			waves(0), waves(4), waves(8), waves(12), waves(-1),
			grid(strings.Repeat("kBbek ", 7) + "keeek " + strings.Repeat("kBbek ", 8)),
		},
		[]picture{
			grid("..L....... ..G...L... L.G..G...L .GgG.G..G. .ggg.gg.g."), grid("...L...... ..G....L.. .LG..GG... .GgG.G..GL .ggg.gg.g."),
			flower(".w. w3w .w.", 0, leaf), flower(".w. w3w .w.", 1, leaf), flower(".p. R4R .R.", 0, leaf), flower(".p. R4R .R.", 1, leaf),
			inked(grid("...NNNN... .NNNSSSSs. NNSSSSSsss SSSSSsssss")),
			inked(grid("EEEEEEEEEEEE BBBBBBBwBBBb BBwwwwwwwBBb BBBBBBBwBBBb bbbbbbbbbbbb .....ee..... .....Bb..... .....Bb..... .....Bb.....")),
			grid("..E.......E..... .EEB.....EEB.... .EBB.....EBB.... BEBbBBBBBEBbBBBB bEBbbbbbbEBbbbbb .EBb.....EBb.... BEBbBBBBBEBbBBBB bEBbbbbbbEBbbbbb .EBb.....EBb.... .BBb.....BBb...."),
			torch("..3.. ..3.. .343. o3w3o o3w3o"), torch(".3... .33.. .343. o4w3o o3w4o"), torch("...o. ..3.. .334. o3w4o o4w3o"),
			flower(".p. p4p .p.", 0, moss), flower(".p. pwp .p.", 1, moss),
			grid(".MTT..... MTTTt.... ttttm.MT. ..N..TTtt ..N...N.. ..S...S.."),
			compose(tile, tile, part{grid(".t...m ..t..t .Tt..m ..t.Tt ..tT.m .t.... Tt.... .t.... ..t... ..T..."), 5, 0}),
		},
	)
}

// A texture says which lump a pixel is in, by the lump's middle, and its relief:
// 1 where it catches the light, and -1 in the crack around it.
type texture func(x, y int) (midX, midY, relief int)

func pebbles(x, y int) (midX, midY, relief int) {
	nearest, second := 1000, 1000
	for _, p := range [][2]int{{3, 2}, {11, 4}, {6, 9}, {14, 11}, {9, 15}} {
		dx, dy := wrap(p[0]-x, tile), wrap(p[1]-y, tile)
		if d := dx*dx + 2*dy*dy; d < nearest {
			nearest, second, midX, midY = d, nearest, x+dx, y+dy
		} else {
			second = min(second, d)
		}
	}
	switch {
	case second-nearest < 9:
		relief = -1
	case midY-y >= 1 && midX-x >= 0 && nearest < 14:
		relief = 1
	}
	return midX, midY, relief
}

func bricks(x, y int) (midX, midY, relief int) {
	across, down := (x+y/8*8+4)%tile, y%8
	switch {
	case across == 0 || down == 7:
		relief = -1
	case down == 0 || across == 1 || noise(x, y, 19) == 0:
		relief = 1
	}
	return x, y - down + 3, relief
}

// ground is a tile with an edge on each side that joins no other, and turf on
// top. It is lit near its edges and dark within.
func ground(joins int, body, turf pixelart.Ramp, lumps texture) picture {
	depth := func(x, y int) int {
		across, down := tile, tile
		for side, d := range map[int]int{left: x, right: tile - 1 - x} {
			if joins&side == 0 {
				across = min(across, d)
			}
		}
		for side, d := range map[int]int{above: y, below: tile - 1 - y} {
			if joins&side == 0 {
				down = min(down, d)
			}
		}
		return min(across, down, across+down-2)
	}
	return pixelart.Paint(tile, tile, func(x, y int) gfx.Color {
		down := y
		if joins&above != 0 {
			down = 2 * tile
		}
		return turfed(x, y, down, depth, body, turf, lumps)
	})
}

// turfed is a pixel of ground that lies so far down from the top of its turf.
func turfed(x, y, down int, depth func(x, y int) int, body, turf pixelart.Ramp, lumps texture) gfx.Color {
	fringe := int("5665445676544554"[x%tile] - '0')
	midX, midY, relief := lumps(x, y)
	switch d := depth(x, y); {
	case d < 0:
		return gfx.Transparent
	case d == 0:
		return ink
	case down <= fringe:
		return shade(turf, min(5-down+noise(x, y, 2)*(down/3), fringe-down+2, 4-down/2))
	case down == fringe+1:
		return turf[0]
	case depth(midX, midY) < 6:
		return shade(body, 3+relief+min(relief, 0))
	case depth(midX, midY) < 13:
		return shade(body, 2+relief)
	}
	return shade(body, 1+min(relief, 0))
}

// slopes is a gentle slope of two tiles and a steep one, above the tiles that go under them.
func slopes() picture {
	slope := func(width int) picture {
		depth := func(x, y int) int { return y - (tile - 1 - x*tile/width) }
		return pixelart.Paint(width, 2*tile, func(x, y int) gfx.Color { return turfed(x, y, depth(x, y), depth, earth, leaf, pebbles) })
	}
	return compose(3*tile, 2*tile, part{slope(2 * tile), 0, 0}, part{slope(tile), 2 * tile, 0})
}

// islet is a clod of the meadow that floats on a glowing crystal.
func islet() picture {
	const width = 3 * tile
	depth := func(x, y int) int {
		side := min(x, width-1-x)
		bottom := []int{7, 9, 10, 11, 11, 12, 13, 13, 14, 14, 15, 15, 15, 16, 16, 17, 17, 17, 18}[max(0, min(side, 18))]
		return min(side, y, side+y-2, bottom-y)
	}
	clod := pixelart.Paint(width, 20, func(x, y int) gfx.Color { return turfed(x, y, y, depth, earth, leaf, pebbles) })
	crystal := ringed(grid("IIIiiAAa IIiiiAAa .IiiAAa. .IiiAAa. ..iiAa.. ..iiAa.. ...ia..."), ink)
	shard := ringed(grid("IiAa IiAa .iA. .i.."), ink)
	vine := grid(".f. .g. Gg. .f. .g. .gG .f. G..")
	return compose(width, 26, part{shard, 13, 15}, part{shard, 29, 15}, part{crystal, 19, 17}, part{clod, 0, 0}, part{vine, 5, 7}, part{vine, 39, 9})
}

// plank is a one-way platform whose wood runs between two columns.
func plank(from, to int) picture {
	wood := grid("EEEEEEEEEEEEEEEB BBBBBBbbBBBBBBBb BeBBBBBBBBbbBeBb bbbbbbbbbbbbbbbe")
	return pixelart.Outline(pixelart.Paint(tile, tile, func(x, y int) gfx.Color {
		if x < from || x >= to {
			return gfx.Transparent
		}
		return pixelart.At(wood, x, y-1)
	}), ink)
}

func spikes() picture {
	spike := inked(pixelart.Paint(6, 9, func(x, y int) gfx.Color {
		return pixelart.At(grid("..p... ..R... ..IR.. ..IN.. .IINS. .INNS. .INSS. INNSSs NNSSss"), x, y)
	}))
	return compose(tile, 10, part{spike, 0, 0}, part{spike, 8, 0})
}

// waves is the surface of a pool, moved along by shift, or its depths if that is negative.
func waves(shift int) picture {
	return pixelart.Paint(tile, tile, func(x, y int) gfx.Color {
		if shift < 0 {
			return water[1]
		}
		switch d := y - int("4443333444555554"[(x+shift)%tile]-'0'); {
		case d < 0:
			return gfx.Transparent
		case d < 2:
			return water[4-d]
		case y == 9 && (x+tile-shift)%tile < 3:
			return water[3]
		}
		return water[1:3].Dither(float64(15-y)/6, x, y)
	})
}

func flower(head string, sway int, green pixelart.Ramp) picture {
	stems := pixelart.Palette{'f': green[1], 'g': green[2], 'G': green[3]}.Grid("..g...... ..g.G.... G.gG..... .Gg.....g ..f.....g ..f.....f")
	return compose(10, 9, part{stems, 0, 3}, part{grid(head), 1 + sway, 0}, part{grid(head), 7 - sway, 3})
}

func torch(flame string) picture {
	return compose(7, tile, part{grid(flame), 1, 0}, part{inked(grid("NNSSs .SSs. " + strings.Repeat("..B.. ", 9))), 0, 4}, part{grid("ro3or"), 1, 4})
}
