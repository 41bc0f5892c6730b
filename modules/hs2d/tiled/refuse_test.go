package tiled_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

func TestOtherOrientationsAreRefusedByName(t *testing.T) {
	for _, name := range []string{"oblique", "round"} {
		for _, source := range []string{`<map orientation="` + name + `"/>`, `{"orientation":"` + name + `"}`} {
			_, err := tiled.Load(files{"m": source}.fs(), "m")
			assert.EqualError(t, err, `tiled: m: orientation is "`+name+`"; it must be one of orthogonal, isometric, staggered, hexagonal`)
		}
	}
}

func TestDamageIsNamedWithItsFile(t *testing.T) {
	layer := func(data string) string { return tmx(sheetXML + `<layer name="L">` + data + `</layer>`) }
	for source, want := range map[string]string{
		"":                         "the file is empty",
		"\x89PNG":                  "not a map in XML or JSON",
		"<tileset/>":               `holds a "tileset"; it must hold a map`,
		`{"type":"tileset"}`:       `holds a "tileset"`,
		"<map><data>\n\n</data><<": "line 3: invalid XML",
		"{\n\"layers\":[":          "line 2: invalid JSON",
		`<map tileheight="8"/>`:    "tilewidth is missing; it must be a whole number from 1 to 16384",

		layer(``):                       `layer "L": data is missing`,
		layer(`<data encoding="hex"/>`): `encoding is "hex"`,
		layer(`<data encoding="csv">1,2,3</data>`):   "data has 3 cells; its width and height give 4",
		layer(`<data>1,2,3,4,5</data>`):              "more than the 4 cells",
		layer(`<data>1,-2,3,4</data>`):               `value 2 of the data is "-2"`,
		layer(`<data>1,2,4294967297,4</data>`):       `value 3 of the data is "4294967297"`,
		tmx(`<layer><data>0,0,0,9</data></layer>`):   "cell (1, 1): tile 9 is in no tileset",
		layer(`<data encoding="base64">*</data>`):    "illegal base64",
		layer(`<data encoding="base64">AAAA</data>`): "data has 3 bytes; 4 cells need 16",

		layer(`<data encoding="base64" compression="lz4">AAAA</data>`):                                   `compression is "lz4"`,
		layer(`<data encoding="base64" compression="zlib">AAAA</data>`):                                  "zlib data",
		layer(`<data encoding="base64" compression="zstd">AAAAAAAA</data>`):                              "zstd data",
		layer(`<data encoding="base64" compression="gzip">` + pack("gzip", 1, 2, 3, 4)[:40] + `</data>`): "gzip data",

		tmx(`<group opacity="NaN"/>`):                                             `opacity is "NaN"; it must be a number`,
		tmx(`<group tintcolor="#12345"/>`):                                        `tintcolor is "#12345"`,
		tmx(`<group visible="maybe"/>`):                                           `visible is "maybe"`,
		tmx(`<objectgroup draworder="up"/>`):                                      "one of topdown, index",
		tmx(`<objectgroup><object id="4" gid="1"/></objectgroup>`):                "object 4: tile 1 is in no tileset",
		tmx(`<objectgroup><object template="none.tx"/></objectgroup>`):            "none.tx: file does not exist",
		tmx(`<objectgroup><object><polygon points="1"/></object></objectgroup>`):  `point 1 is "1"`,
		tmx(`<imagelayer><image source="level"/></imagelayer>`):                   "image level: image: unknown format",
		tmx(`<tileset name="T"><image source="sheet.png"/></tileset>`):            `tileset "T": tilewidth is missing`,
		tmx(`<properties><property name="p" type="int" value="x"/></properties>`): `property "p": value is "x"`,
	} {
		_, err := tiled.Load(files{"level": source}.fs(), "level")
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, "tiled: level: ")
	}
}

func TestTilesThatATilesetHasLostAreWarnedOfAndTheRestLoads(t *testing.T) {
	m := files{"m": tmx(sheetXML + `<layer name="L"><data>1,9,2,12</data></layer><objectgroup><object id="4" gid="9"/></objectgroup>`)}.load(t, "m")
	require.Len(t, m.Warnings, 2)
	require.ErrorContains(t, m.Warnings[0], `tiled: m: layer "L": cell (1, 0), the first of 2: tile 9 is in no tileset`)
	require.ErrorContains(t, m.Warnings[1], "tiled: m: object 4: tile 9 is in no tileset")
	assert.Equal(t, tiled.GID(9), m.Layers[0].Cells.At(1, 0))
	assert.Nil(t, m.Object(4).Tile)
}

func TestImageWithASoundHeaderAndDamagedPixelsIsNamed(t *testing.T) {
	_, err := tiled.Load(files{"m": tmx(`<imagelayer><image source="i"/></imagelayer>`), "i": claimSize(9, 9)}.fs(), "m")
	assert.ErrorContains(t, err, "tiled: m: image i: png:")
}

func TestMissingFileIsNamedAndIsErrNotExist(t *testing.T) {
	_, err := tiled.Load(files{"m": tmx(`<tileset source="a/t"/>`), "a/t": `<tileset><image source="gone.png"/></tileset>`}.fs(), "m")
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "a/t: image a/gone.png")
}

func TestFilesThatReferToEachOtherInACircleAreRefused(t *testing.T) {
	for _, template := range []string{`<template><object template="o"/></template>`, `<template><tileset source="t"/><object/></template>`} {
		_, err := tiled.Load(files{
			"m": tmx(`<tileset source="t"/>`),
			"t": `<tileset><tile id="0"><objectgroup><object template="./o"/></objectgroup></tile></tileset>`,
			"o": template,
		}.fs(), "m")
		require.ErrorContains(t, err, "refers back to itself")
	}
}

// claimSize returns a PNG file whose header gives another size.
func claimSize(width, height uint32) string {
	file := []byte(blankPNG(1, 1))
	binary.BigEndian.PutUint32(file[16:], width)
	binary.BigEndian.PutUint32(file[20:], height)
	binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
	return string(file)
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestRefusalPastALimitIsSmall(t *testing.T) {
	bomb := func(method string) files {
		return files{"m": tmx(fmt.Sprintf(`<layer><data encoding="base64" compression=%q>%s</data></layer>`, method, pack(method, make([]tiled.GID, 1<<21)...)))}
	}
	chain := files{"m": tmx(`<objectgroup><object template="0"/></objectgroup>`)}
	for i := range 2 * tiled.MaxDepth {
		chain[fmt.Sprint(i)] = fmt.Sprintf(`<template><object template="%d"/></template>`, i+1)
	}
	var keyed strings.Builder
	for key := range 5 {
		fmt.Fprintf(&keyed, `<imagelayer><image source="i" trans="%06d"/></imagelayer>`, key)
	}
	for _, c := range []struct {
		files
		want string
	}{
		{files{"m": tmx(`<layer width="100000" height="100000"><data/></layer>`)}, "10000000000 cells are over the limit"},
		{files{"m": tmx(strings.Repeat(`<group><layer width="4096" height="4096"><data/></layer></group>`, 5))}, "cells are over the limit"},
		{files{"m": tmx(`<layer width="8000" height="8000"><data>1</data></layer>`)}, "data has 1 cells"},
		{files{"m": infinite(`<layer><data><chunk width="65536" height="65536"/></data></layer>`)}, "cells are over the limit"},
		{files{"m": infinite(`<layer><data><chunk x="2147483647" width="1" height="1">1</chunk></data></layer>`)}, "from -16777216 to 16777216"},
		{bomb("gzip"), "more than the 16 bytes"},
		{bomb("zlib"), "more than the 16 bytes"},
		{bomb("zstd"), "more than the 16 bytes"},
		{files{"m": tmx(strings.Repeat("<group>", 10000))}, "levels of nesting are over the limit"},
		{files{"m": tmj(`"layers":` + strings.Repeat("[", 10000))}, "levels of nesting are over the limit"},
		{files{"m": "<map " + strings.Repeat(`a="" `, tiled.MaxAttributes+1) + "/>"}, "attributes are over the limit"},
		{files{"m": tmj(strings.Repeat(`"":0,`, tiled.MaxAttributes))}, "attributes are over the limit"},
		{chain, "levels of nesting are over the limit"},
		{files{"m": tmx(strings.Repeat("<a/>", tiled.MaxElements))}, "elements are over the limit"},
		{files{"m": tmj(`"layers":[` + strings.Repeat("{},", tiled.MaxElements))}, "elements are over the limit"},
		{files{"m": tmx(`<imagelayer><image source="i"/></imagelayer>`), "i": claimSize(16000, 16000)}, "16000×16000"},
		{files{"m": tmx(`<tileset tilewidth="1" tileheight="1"><image source="i"/></tileset>`), "i": claimSize(1025, 1024)}, "tiles are over the limit"},
		{files{"m": tmx(keyed.String()), "i": claimSize(8192, 8192)}, "pixels of images are over the limit"},
	} {
		fsys := c.fs()
		var err error
		spent := allocatedBy(func() { _, err = tiled.Load(fsys, "m") })
		require.ErrorContains(t, err, c.want)
		assert.Less(t, spent, uint64(2<<20+3*len(c.files["m"])), c.want)
	}
}

func TestInheritedPropertiesCountAsElements(t *testing.T) {
	var many strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&many, `<property name="%d"/>`, i)
	}
	_, err := tiled.Load(files{
		"o": `<template><object><properties>` + many.String() + `</properties></object></template>`,
		"m": tmx(`<objectgroup>` + strings.Repeat(`<object template="o"><properties><property name="own"/></properties></object>`, 2000) + `</objectgroup>`),
	}.fs(), "m")
	assert.ErrorIs(t, err, tiled.ErrLimit)
}

func TestOversizedFileIsRefusedUnread(t *testing.T) {
	name := filepath.Join(t.TempDir(), "huge.tmx")
	require.NoError(t, os.WriteFile(name, nil, 0o600))
	require.NoError(t, os.Truncate(name, tiled.MaxBytes+1))
	var err error
	assert.Less(t, allocatedBy(func() { _, err = tiled.LoadFile(name) }), uint64(1<<20))
	assert.ErrorIs(t, err, tiled.ErrLimit)
}

func FuzzLoad(f *testing.F) {
	folder := files{}
	for _, name := range []string{"maps/glade.tmx", "maps/glade.tmj", "art/ground.tsx", "art/crate.tx", "art/ground.png", "art/tree.png", "art/sky.png"} {
		data, err := os.ReadFile("testdata/" + name)
		require.NoError(f, err)
		folder[name] = string(data)
	}
	for _, name := range []string{"maps/glade.tmx", "maps/glade.tmj"} {
		f.Add(folder[name], folder["art/ground.tsx"], folder["art/crate.tx"])
	}
	for _, method := range []string{"", "gzip", "zlib", "zstd"} {
		f.Add(tmj(fmt.Sprintf(`"infinite":true,"tilesets":[{"firstgid":1,"source":"../art/ground.tsx"}],"layers":[{"type":"tilelayer","compression":%q,
			"chunks":[{"x":-1,"width":2,"height":1,"data":%q}]},{"type":"objectgroup","objects":[{"template":"../art/crate.tx"}]}]`, method, pack(method, 1, 2))),
			`{"tilewidth":8,"tileheight":8,"image":"ground.png","tiles":{"0":{"animation":[{"tileid":1,"duration":5}]}},"tileproperties":{"0":{"a":{"b":[1]}}}}`,
			`{"object":{"polygon":[{"x":1,"y":2}],"text":{"text":"a"}}}`)
	}
	fsys := folder.fs()
	f.Fuzz(func(t *testing.T, source, tileset, template string) {
		fsys["maps/glade.tmx"].Data, fsys["art/ground.tsx"].Data, fsys["art/crate.tx"].Data = []byte(source), []byte(tileset), []byte(template)
		m, err := tiled.Load(fsys, "maps/glade.tmx")
		if err != nil {
			require.ErrorContains(t, err, "maps/glade.tmx")
			return
		}
		for _, l := range m.Layers {
			if l.Kind != tiled.TileLayer {
				continue
			}
			for at, gid := range l.Cells.All() {
				require.True(t, m.Tile(gid) != nil || m.Warnings != nil)
				require.Equal(t, gid, l.Cells.At(at.X, at.Y))
			}
		}
	})
}
