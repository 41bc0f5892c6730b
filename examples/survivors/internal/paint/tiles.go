package main

import (
	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const (
	cell       = 16
	wallHeight = 12 // of a wall's face
)

// The rows of ground.png, of 16 tiles each. In the rows of edges, the bits of a
// tile's column say which of its corners the material covers.
const (
	grassRow = iota
	dirtEdges
	pavingEdges
	waterEdges
	dirtRow
	pavingRow
	waterRow
	litterRow
	groundRows
)

func grass(x, y, seed int) gfx.Color {
	root := func(x, y int) bool { return x > 0 && x < cell-1 && y > 2 && y < cell && chance(60, x, y, seed) == 0 }
	switch {
	case root(x+1, y+2), root(x-1, y+3):
		return turf[3+chance(3, seed)/2]
	case root(x+1, y+1), root(x-1, y+1), root(x-1, y+2):
		return turf[3]
	case root(x, y), root(x+1, y), root(x-1, y), chance(14, x/2, y, seed, 1) == 0:
		return turf[1]
	}
	return turf[2]
}

func dirt(x, y, seed int) gfx.Color {
	pebble := func(y int) bool { return y > 0 && y < cell-1 && chance(70, x/2, y, seed) == 0 }
	switch {
	case pebble(y):
		return soil[4]
	case pebble(y - 1), chance(22, x/3, y, seed, 1) == 0:
		return soil[1]
	case chance(9, x/3, y, seed, 2) == 0:
		return soil[3]
	}
	return soil[2]
}

func flagstones(x, y, seed int) gfx.Color {
	joint := [2]int{0, 6}[y/8]
	split := joint + 7 + chance(3, seed, y/8)
	inner := x > joint && x < split
	tone := 2
	if inner {
		tone = 1 + chance(3, seed, y/8, 1)
	}
	switch {
	case y%8 == 7 || x == joint || x == split:
		if chance(7, x/3, y/3, seed) == 0 {
			return turf[1]
		}
		return paving[0].Lerp(paving[1], 0.4)
	case y%8 == 0 && x != joint+1 && x != split+1:
		tone++
	case chance(18, x, y, seed) == 0:
		tone--
	}
	return paving[max(1, tone)]
}

// ripples has a seed for each of its frames.
func ripples(x, y, seed int) gfx.Color {
	if phase := (seed + chance(4, x/8, y)) % 4; chance(11, x/8, y, 1) == 0 && abs(x%8-3) < [...]int{0, 2, 3, 1}[phase] {
		return water[2]
	}
	return water[1]
}

// depth is how far a pixel lies in a material that covers some corners of a tile.
func depth(corners, x, y int) int {
	u, v := 2*x+1, 2*y+1
	weight := corners&1*(32-u)*(32-v) + corners>>1&1*u*(32-v) + corners>>2&1*(32-u)*v + corners>>3&1*u*v
	return weight - 512 + chance(110, x/2, y/2) - 55
}

func groundTiles() picture {
	litter := []string{
		".w...... wow...w. .w...wow .h....w. ......h.", ".p...... pip..... .p....j. .h...jij ......j. ......h.",
		".bbb.... bwbab... cbbbc.bb ..W..cwb ..w...W.", "w.....w. .wwwww.. W.vvv.W.", ".www. wwwww wkwkw .WwW. .v.v.",
		".43.... 4332... 2221.43 .....21", "r....... rR...o.. ....or.. ........ ..Rr...R ...R..rr", "...or... R....... rr....r. ......R. ..o..... .rr.....",
		"g...g.. G.g.G.g .GG.GG. .hGGGh. ..hhh..", "...hG.. .RrhrR. RrorroR RrorrrR .RRRRR.", ".y..... .o...y. .w...o. .W...w. vWv.vWv",
	}
	pic := pixelart.Paint(16*cell, groundRows*cell, func(px, py int) gfx.Color {
		x, y, n := px%cell, py%cell, px/cell
		edge := func(inside, rim, outerRim gfx.Color) gfx.Color {
			switch d := depth(n, x, y); {
			case d > 70:
				return inside
			case d > 0:
				return rim
			case d > -70:
				return outerRim
			}
			return gfx.Transparent
		}
		switch py / cell {
		case grassRow:
			return grass(x, y, n)
		case dirtEdges:
			return edge(dirt(x, y, n), soil[1], turf[1])
		case pavingEdges:
			return edge(flagstones(x, y, n), paving[1], dusk)
		case waterEdges:
			return edge(water[1].Lerp(water[2], float64(260-min(260, depth(n, x, y)))/190), water[3], soil[0])
		case dirtRow:
			return dirt(x, y, n)
		case pavingRow:
			return flagstones(x, y, n)
		case waterRow:
			return ripples(x, y, n)
		}
		return gfx.Transparent
	})
	for i, rows := range litter {
		stamp(pic, grid(rows), i*cell+2+chance(6, i), litterRow*cell+2+chance(7, i, 1))
	}
	return pic
}

const litterKinds = 11

// The bits of a wall tile's column, which say on which sides the wall goes on.
const (
	north = 1 << iota
	east
	south
	west
)

// wallTiles has two rows, the second with ivy. A tile is taller than its cell.
func wallTiles() picture {
	const height = cell + wallHeight
	return pixelart.Paint(16*cell, 2*height, func(px, py int) gfx.Color {
		x, y, joins, ivy := px%cell, py%height, px/cell, py >= height
		side := cell
		if joins&west == 0 {
			side = x
		}
		if joins&east == 0 {
			side = min(side, cell-1-x)
		}
		leaves := chance(5, (x+y%2)/2, y/2, joins)
		switch brickRow := (y - cell) / 4; {
		case y >= cell && joins&south != 0:
			return gfx.Transparent
		case side == 0, y == 0 && joins&north == 0, y == height-1:
			return ink
		case ivy && leaves > 0 && abs(x-8)+abs(y-15)*2/3 < 5+leaves/2:
			return fir[leaves]
		case y >= cell && (y%4 == 0 || (x+brickRow*4)%8 == 0):
			return stone[0]
		case y >= cell:
			return stone[1].Lerp(stone[2], float64(chance(3, (x+brickRow*4)/8, brickRow, joins)+2-y%4)/3)
		case y == cell-1 && joins&south == 0, y == 1 && joins&north == 0, side == 1 && x == 1:
			return stone[4]
		case side == 1, y%8 == 0 && joins&(north|south) != 0, x == 8 && joins&(east|west) != 0, chance(20, x/2, y, joins) == 0:
			return stone[2]
		}
		return stone[3]
	})
}
