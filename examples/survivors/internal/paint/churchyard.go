package main

import (
	"fmt"
	"image"
	"strconv"
	"strings"
)

// The size of the map, in cells, and the first tile of each tileset.
const (
	columns, rows = 84, 62
	firstGround   = 1
	firstWall     = firstGround + 16*groundRows
	firstProp     = firstWall + 32
)

var (
	yard     = image.Rect(2, 3, columns-2, rows-2) // with its outer wall
	chapel   = image.Rect(32, 24, 53, 37)
	middle   = image.Pt(42, 30)
	braziers = []image.Point{{16, 14}, {68, 14}, {16, 47}, {68, 47}}

	// Walls, from one cell to another.
	walls = [][4]int{
		{32, 24, 39, 24}, {45, 24, 52, 24}, {32, 36, 38, 36}, {46, 36, 52, 36}, {32, 24, 32, 27}, {52, 24, 52, 27}, {32, 33, 32, 36}, {52, 33, 52, 36},
		{10, 9, 22, 9}, {10, 9, 10, 16}, {22, 9, 22, 12}, {13, 20, 22, 20}, {22, 17, 22, 20},
		{62, 9, 66, 9}, {70, 9, 74, 9}, {74, 9, 74, 20}, {62, 9, 62, 12}, {62, 20, 65, 20}, {71, 20, 74, 20},
		{10, 42, 13, 42}, {19, 42, 24, 42}, {10, 42, 10, 52}, {10, 52, 17, 52}, {24, 42, 24, 45},
		{62, 42, 65, 42}, {62, 42, 62, 45}, {71, 52, 74, 52}, {74, 48, 74, 52}, {71, 42, 74, 42},
		{30, 10, 30, 16}, {30, 16, 36, 16}, {48, 17, 55, 17}, {47, 43, 55, 43}, {55, 43, 55, 46}, {20, 26, 25, 26}, {59, 35, 65, 35},
	}
	graves = []image.Rectangle{image.Rect(33, 7, 39, 14), image.Rect(47, 7, 58, 15), image.Rect(57, 23, 66, 28), image.Rect(18, 34, 30, 39),
		image.Rect(46, 50, 60, 57), image.Rect(70, 24, 79, 38), image.Rect(6, 24, 14, 38)}
)

func walled(x, y int) bool {
	p := image.Pt(x, y)
	for _, w := range walls {
		if p.In(image.Rect(w[0], w[1], w[2]+1, w[3]+1)) {
			return true
		}
	}
	return p.In(yard) && !p.In(yard.Inset(1))
}

// Each of these says whether a material covers the top-left corner of a cell.

func wet(x, y int) bool { return inOval(x, y, 32, 50, 6, 4) || inOval(x, y, 35, 47, 3, 3) }

func paved(x, y int) bool {
	for _, b := range braziers {
		if inOval(x, y, b.X+1, b.Y+1, 3, 3) {
			return true
		}
	}
	return x > chapel.Min.X && x < chapel.Max.X && y > chapel.Min.Y && y < chapel.Max.Y && (chance(3, x/2, y/2) > 0 || inOval(x, y, 43, 31, 8, 5))
}

func trodden(x, y int) bool {
	near := func(v, to, along int) bool {
		return v-to-chance(2, along/5, to) >= 0 && v-to-chance(2, (along+2)/6, to, 1) <= 1
	}
	inside := x > 15 && x < 71 && y > 13 && y < 50
	return inside && (near(x, 42, y) || near(y, 30, x) || near(x, 16, y) && y > 21 || near(x, 67, y) || near(y, 14, x) && x < 29 || near(y, 47, x) && x > 41)
}

func corners(covers func(x, y int) bool, x, y int) (bits int) {
	for i := range 4 {
		if covers(x+i%2, y+i/2) {
			bits |= 1 << i
		}
	}
	return bits
}

func terrain(covers func(x, y int) bool, edges, whole, kinds int) func(x, y int) int {
	return func(x, y int) int {
		switch bits := corners(covers, x, y); bits {
		case 0:
			return 0
		case 15:
			return firstGround + 16*whole + chance(kinds, x, y)
		default:
			return firstGround + 16*edges + bits
		}
	}
}

func wallAt(x, y int) int {
	if !walled(x, y) {
		return 0
	}
	tile := firstWall + 16*(chance(5, x, y)/4)
	for i, d := range []image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		if walled(x+d.X, y+d.Y) {
			tile += 1 << i
		}
	}
	return tile
}

func lawn(x, y int) bool {
	return corners(wet, x, y)|corners(paved, x, y)|corners(trodden, x, y) == 0 && !walled(x, y)
}

// propAt returns what stands in a cell, or -1.
func propAt(x, y int) int {
	p := image.Pt(x, y)
	switch {
	case !p.In(yard):
		if (x+y)%2 == 0 && y != yard.Max.Y {
			return pine + chance(7, x, y)/6
		}
		return -1
	case p == image.Pt(46, 20), p == image.Pt(39, 20):
		return angel
	case (abs(x-middle.X) == 7) && abs(y-middle.Y) == 3:
		return pillar
	case p == image.Pt(28, 23), p == image.Pt(56, 39), p == image.Pt(37, 41):
		return redTree
	case p == image.Pt(55, 22), p == image.Pt(29, 40), p == image.Pt(26, 21):
		return pine
	case !lawn(x, y) || !p.In(yard.Inset(2)):
		return -1
	}
	for _, g := range graves {
		if p.In(g) && x%3 == 0 && y%3 == 0 && chance(6, x, y) > 0 {
			return chance(3, x, y, 1)
		}
	}
	if x%4 == 2 && y%4 == 2 && !p.In(chapel.Inset(-5)) && !walled(x, y-1) && chance(5, x, y) == 0 {
		return pine + chance(2, x, y, 2)
	}
	return -1
}

// churchyard returns the map, as Tiled would save it.
func churchyard() string {
	var out strings.Builder
	layers, objects := 0, 0
	layer := func(name string, at func(x, y int) int) {
		lines := make([]string, rows)
		for y := range rows {
			cells := make([]string, columns)
			for x := range columns {
				cells[x] = strconv.Itoa(at(x, y))
			}
			lines[y] = strings.Join(cells, ",")
		}
		layers++
		fmt.Fprintf(&out, " <layer id=\"%d\" name=%q width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">\n%s\n</data>\n </layer>\n",
			layers, name, columns, rows, strings.Join(lines, ",\n"))
	}
	point := func(class string, p image.Point) {
		objects++
		fmt.Fprintf(&out, "  <object id=\"%d\" type=%q x=\"%d\" y=\"%d\"><point/></object>\n", objects, class, p.X*cell+cell/2, p.Y*cell+cell/2)
	}
	layer("grass", func(x, y int) int { return firstGround + chance(16, x, y) })
	layer("paths", terrain(trodden, dirtEdges, dirtRow, 16))
	layer("paving", terrain(paved, pavingEdges, pavingRow, 16))
	layer("ground", func(x, y int) int {
		if lawn(x, y) && chance(9, x, y, 3) == 0 {
			return firstGround + 16*litterRow + chance(litterKinds, x, y, 4)
		}
		if corners(paved, x, y) == 15 && chance(7, x, y, 5) == 0 {
			return firstGround + 16*litterRow + [...]int{3, 5, 6, 7, 10, 10}[chance(6, x, y, 6)] // nothing grows on stone
		}
		return terrain(wet, waterEdges, waterRow, 1)(x, y)
	})
	out.WriteString(" <group id=\"10\" name=\"standing\">\n")
	layer("walls", wallAt)
	out.WriteString(" <objectgroup id=\"11\" name=\"props\">\n")
	for i := range columns * rows {
		if x, y := i%columns, i/columns; propAt(x, y) >= 0 {
			objects++
			fmt.Fprintf(&out, "  <object id=\"%d\" gid=\"%d\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
				objects, firstProp+propAt(x, y), x*cell+cell/2, (y+1)*cell, propWidth, propHeight)
		}
	}
	out.WriteString(" </objectgroup>\n </group>\n <objectgroup id=\"12\" name=\"places\">\n")
	point("start", middle.Add(image.Pt(-2, 1)))
	point("fire", middle)
	point("sexton", middle.Add(image.Pt(2, 0)))
	for _, b := range braziers {
		point("brazier", b)
	}
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="16" tileheight="16" infinite="0" nextlayerid="13" nextobjectid="%d">
%s%s </objectgroup>
</map>
`, columns, rows, objects+1, tilesets(), out.String())
}

func tilesets() string {
	var out strings.Builder
	open := func(first int, name, more string, width, height, across, down int) {
		fmt.Fprintf(&out, " <tileset firstgid=\"%d\" name=%q tilewidth=\"%d\" tileheight=\"%d\" tilecount=\"%d\" columns=\"%d\"%s>\n", first, name, width, height, across*down, across, more)
		fmt.Fprintf(&out, "  <image source=\"%s.png\" width=\"%d\" height=\"%d\"/>\n", name, width*across, height*down)
	}
	solid := func(tile int, inside string) {
		fmt.Fprintf(&out, "  <tile id=\"%d\" type=\"solid\">%s</tile>\n", tile, inside)
	}

	open(firstGround, "ground", "", cell, cell, 16, groundRows)
	for _, bits := range []int{3, 5, 7, 10, 11, 12, 13, 14} {
		solid(16*waterEdges+bits, "")
	}
	var frames strings.Builder
	for i := range 4 {
		fmt.Fprintf(&frames, `<frame tileid="%d" duration="300"/>`, 16*waterRow+i)
	}
	solid(16*waterRow, "<animation>"+frames.String()+"</animation>")
	out.WriteString(" </tileset>\n")

	open(firstWall, "walls", "", cell, cell+wallHeight, 16, 2)
	for tile := range 32 {
		solid(tile, "")
	}
	out.WriteString(" </tileset>\n")

	open(firstProp, "props", ` objectalignment="bottom"`, propWidth, propHeight, propKinds, 1)
	for tile := range propKinds {
		solid(tile, fmt.Sprintf(`<objectgroup><object id="1" x="%d" y="%d" width="10" height="6"/></objectgroup>`, propWidth/2-5, propHeight-8))
	}
	return out.String() + " </tileset>\n"
}
