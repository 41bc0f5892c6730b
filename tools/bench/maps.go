package main

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
)

const (
	mapTile    = 16 // pixels a side
	mapTileset = 32 // tiles a side
)

func mapCases() []benchCase {
	return append(mapWindowCases(),
		mapLoading("maps/load-csv", 100_000, csvMap),
		mapLoading("maps/load-json", 100_000, jsonMap),
		mapLoading("maps/load-chunks", 100_000, chunkedMap),
		mapLoading("maps/load-objects", 1000, objectMap),
	)
}

// mapLoading times a map of some number of cells or objects, from its file
// until it is ready to draw.
func mapLoading(name string, usual int, write func(size int) string) benchCase {
	return scaling(name, usual, 15, func(size int) (workload, error) {
		folder, err := mapFolder(write(size))
		var m *tiled.Map
		return workload{
			run: func() {
				if m, err = tiled.Load(folder, "map"); err == nil {
					tilemap.New(m, tilemap.Options{})
				}
			},
			check: func() error {
				if err != nil {
					return err
				}
				found := len(m.Layers[0].Objects)
				if cells := m.Layers[0].Cells; cells != nil {
					for range cells.All() {
						found++
					}
				}
				return same("cells and objects", found, size)
			},
		}, err
	})
}

// mapFolder holds a map and its sheet, whose later half of tiles have holes.
func mapFolder(content string) (fstest.MapFS, error) {
	const side = mapTile * mapTileset
	sheet := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		if x, y := i%side, i/side; y < side/2 || (x+y)%mapTile < 10 {
			copy(sheet.Pix[4*i:], []byte{byte(x / 2), byte(y / 2), byte(x * y), 255})
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, sheet)
	return fstest.MapFS{"map": {Data: []byte(content)}, "sheet.png": {Data: file.Bytes()}}, err
}

func xmlMap(attributes, layers string) string {
	return fmt.Sprintf(`<map tilewidth="%d" tileheight="%[1]d" %s><tileset firstgid="1" tilewidth="%[1]d" tileheight="%[1]d">`+
		`<image source="sheet.png"/></tileset>%[3]s</map>`, mapTile, attributes, layers)
}

// randomCells returns n cells from a range of ids, of which a share are not empty.
func randomCells(n, first, ids int, share float64) []uint32 {
	random, cells := rand.New(rand.NewPCG(uint64(first), uint64(100*share))), make([]uint32, n)
	for i := range cells {
		if random.Float64() < share {
			cells[i] = uint32(first + random.IntN(ids))
		}
	}
	return cells
}

func fullCells(n int) []uint32 { return randomCells(n, 1, mapTileset*mapTileset, 1) }

func commaSeparated(cells []uint32) []byte {
	var text []byte
	for _, gid := range cells {
		text = append(strconv.AppendUint(text, uint64(gid), 10), ',')
	}
	return text[:len(text)-1]
}

func csvLayer(cells []uint32) string {
	return fmt.Sprintf(`<layer><data encoding="csv">%s</data></layer>`, commaSeparated(cells))
}

func csvMap(cells int) string {
	return xmlMap(fmt.Sprintf(`width="1000" height="%d"`, cells/1000), csvLayer(fullCells(cells)))
}

func jsonMap(cells int) string {
	return fmt.Sprintf(`{"tilewidth":%d,"tileheight":%[1]d,"width":1000,"height":%d,"layers":[{"type":"tilelayer","data":[%s]}],`+
		`"tilesets":[{"firstgid":1,"tilewidth":%[1]d,"tileheight":%[1]d,"image":"sheet.png"}]}`, mapTile, cells/1000, commaSeparated(fullCells(cells)))
}

// chunkedMap is infinite, in compressed chunks of 20×20 cells.
func chunkedMap(cells int) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_ = binary.Write(w, binary.LittleEndian, fullCells(400)) // a buffer cannot fail
	_ = w.Close()
	var chunks strings.Builder
	for i := range cells / 400 {
		fmt.Fprintf(&chunks, `<chunk x="%d" y="%d" width="20" height="20">%s</chunk>`, i%50*20-500, i/50*20, base64.StdEncoding.EncodeToString(packed.Bytes()))
	}
	return xmlMap(`infinite="1"`, `<layer><data encoding="base64" compression="zlib">`+chunks.String()+`</data></layer>`)
}

func objectMap(objects int) string {
	var list strings.Builder
	for i, gid := range fullCells(objects) {
		fmt.Fprintf(&list, `<object id="%d" gid="%d" x="%d" y="%d"><properties><property name="hp" type="int" value="3"/></properties></object>`,
			i+1, gid, i*7919%10000, gid*9)
	}
	return xmlMap(`width="625" height="625"`, `<objectgroup>`+list.String()+`</objectgroup>`)
}
