package main

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
)

// plan has a character for each cell: * is a bush, T a tree and # a fence.
var plan = strings.Fields(`
	**T****T*****T***T****
	*..............**....*
	*..............*...T.*
	*..............#######
	*..T...........#.....#
	*....................#
	*....................#
	*....................#
	*..............#.....#
	*..............#######
	*.........T....*.....*
	*..............**....*
	**********************`)

const (
	columns, rows = 22, 13
	treeTiles     = 3 // they come first, so the ground's tiles are numbered from the next
)

// layer has a tile's number for each cell, or zero.
type layer [rows][columns]int

func (l *layer) xml(id int, name string) string {
	var lines []string
	for _, row := range l {
		var cells []string
		for _, n := range row {
			cells = append(cells, strconv.Itoa(n))
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return fmt.Sprintf(" <layer id=\"%d\" name=%q width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">\n%s\n  </data>\n </layer>",
		id, name, columns, rows, strings.Join(lines, ",\n"))
}

// tileset is the distinct tiles that have been laid.
type tileset []picture

// lay cuts a picture into tiles, and puts them in a layer from a cell on.
func (t *tileset) lay(l *layer, pic picture, column, row int) {
	for y := range pic.Rect.Dy() / tile {
		for x := range pic.Rect.Dx() / tile {
			piece := stamp(blank(tile, tile), pic, -x*tile, -y*tile)
			i := slices.IndexFunc(*t, func(p picture) bool { return bytes.Equal(p.Pix, piece.Pix) })
			if i < 0 {
				i, *t = len(*t), append(*t, piece)
			}
			l[row+y][column+x] = treeTiles + 1 + i
		}
	}
}

// meadow returns the picture of the ground's tileset, and the map in Tiled's format.
func meadow() (picture, string) {
	var (
		tiles                          tileset
		ground, bedding, water, things layer
	)
	fenced := func(x, y int) bool { return x < columns && plan[y][x] == '#' }
	for y, line := range plan {
		for x, mark := range line {
			tiles.lay(&ground, lawn([]int{0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 2, 2, 3, 4}[pixelart.Noise(x, y, 14)]), x, y)
			switch mark {
			case '*':
				things[y][x] = 1 + pixelart.Noise(x, y, 4)/3
			case 'T':
				things[y][x] = 3
			case '#':
				tiles.lay(&things, fence(fenced(x-1, y), fenced(x+1, y), fenced(x, y-1), fenced(x, y+1)), x, y)
			}
		}
	}
	tiles.lay(&bedding, straw(5, 5), 16, 4)
	tiles.lay(&water, pond(4, 2), 3, 9)

	const across = 8
	down := (len(tiles) + across - 1) / across
	sheet := blank(across*tile, down*tile)
	for i, piece := range tiles {
		stamp(sheet, piece, i%across*tile, i/across*tile)
	}
	return sheet, fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" tilewidth="16" tileheight="16" infinite="0" nextlayerid="6" nextobjectid="4">
 <tileset firstgid="1" name="trees" tilewidth="40" tileheight="48" tilecount="3" columns="3">
  <tileoffset x="-12" y="0"/>
  <image source="trees.png" width="120" height="48"/>
 </tileset>
 <tileset firstgid="4" name="ground" tilewidth="16" tileheight="16" tilecount="%d" columns="%d">
  <image source="ground.png" width="%d" height="%d"/>
 </tileset>
%s
%s
%s
%s
 <objectgroup id="5" name="places">
  <object id="1" name="dog" x="40" y="112"><point/></object>
  <object id="2" name="field" x="80" y="48" width="128" height="88"/>
  <object id="3" name="pen" x="256" y="64" width="80" height="80"/>
 </objectgroup>
</map>
`, columns, rows, across*down, across, sheet.Rect.Dx(), sheet.Rect.Dy(),
		ground.xml(1, "grass"), bedding.xml(2, "straw"), water.xml(3, "water"), things.xml(4, "things"))
}
