package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/bmp"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

// files is a folder. It gets a sheet of 4×2 tiles of 8×8 pixels as sheet.png.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{"sheet.png": {Data: []byte(blankPNG(32, 16))}}
	for name, content := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

func (f files) load(t *testing.T, name string) *tiled.Map {
	t.Helper()
	m, err := tiled.Load(f.fs(), name)
	require.NoError(t, err)
	return m
}

func blankPNG(width, height int) string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)))
	return file.String()
}

const (
	sheetXML  = `<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="sheet.png"/></tileset>`
	sheetJSON = `"tilesets":[{"firstgid":1,"tilewidth":8,"tileheight":8,"image":"sheet.png"}]`
)

// tmx and tmj return a map of 2×2 cells around some content.
func tmx(content string) string {
	return `<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">` + content + `</map>`
}

func tmj(content string) string {
	return `{"orientation":"orthogonal","width":2,"height":2,"tilewidth":8,"tileheight":8,` + content + `}`
}

func infinite(content string) string {
	return `<map infinite="1" tilewidth="8" tileheight="8">` + sheetXML + content + `</map>`
}

func load(t *testing.T, content string) *tiled.Map {
	t.Helper()
	return files{"m": content}.load(t, "m")
}

func glade(t *testing.T) *tiled.Map {
	t.Helper()
	m, err := tiled.Load(os.DirFS("testdata"), "maps/glade.tmx")
	require.NoError(t, err)
	return m
}

// pack returns cells in base64, compressed by a method.
func pack(method string, cells ...tiled.GID) string {
	var packed bytes.Buffer
	var w io.WriteCloser
	switch method {
	case "gzip":
		w = gzip.NewWriter(&packed)
	case "zlib":
		w = zlib.NewWriter(&packed)
	case "zstd":
		w, _ = zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1))
	}
	raw := make([]byte, 4*len(cells))
	for i, gid := range cells {
		binary.LittleEndian.PutUint32(raw[4*i:], uint32(gid))
	}
	if w == nil {
		return base64.StdEncoding.EncodeToString(raw)
	}
	_, _ = w.Write(raw)
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func TestXMLAndJSONGiveTheSameMap(t *testing.T) {
	fromJSON, err := tiled.Load(os.DirFS("testdata"), "maps/glade.tmj")
	require.NoError(t, err)
	// The map has cycles, which a failing assert.Equal would try to print.
	assert.True(t, assert.ObjectsAreEqual(glade(t), fromJSON))
}

func TestEveryEncodingGivesTheSameCells(t *testing.T) {
	cells := []tiled.GID{1, 0, 8 | tiled.FlipX, 3}
	sources := map[string]string{
		"elements":   tmx(sheetXML + `<layer><data> <tile gid="1"/><tile/><tile gid="2147483656"></tile><tile gid="3"/></data></layer>`),
		"csv":        tmx(sheetXML + "<layer><data encoding='csv'>\r\n\t1, 0,\r\n2147483656,3,\r\n</data></layer>"),
		"csv in XML": tmx(sheetXML + `<layer><data encoding="csv">1,0,<!-- row --><![CDATA[2147483656,]]>&#10;3</data></layer>`),
		"floats":     tmj(sheetJSON + `,"layers":[{"type":"tilelayer","data":[1.0,0.0,2.147483656e+09,3]}]`),
		"array":      tmj(sheetJSON + `,"layers":[{"type":"tilelayer","data":[1, 0, 2147483656, 3]}]`),
	}
	for _, method := range []string{"", "gzip", "zlib", "zstd"} {
		data := pack(method, cells...)
		sources["XML "+method] = tmx(sheetXML + fmt.Sprintf("<layer><data encoding='base64' compression=%q>\n %s\n %s\n</data></layer>", method, data[:7], data[7:]))
		sources["JSON "+method] = tmj(sheetJSON + fmt.Sprintf(`,"layers":[{"type":"tilelayer","encoding":"base64","compression":%q,"data":"%s"}]`,
			method, strings.ReplaceAll(data, "/", `\/`)))
		sources["chunks "+method] = infinite(fmt.Sprintf(`<layer><data encoding="base64" compression=%q><chunk width="2" height="1">%s</chunk><chunk y="1" width="2" height="1">%s</chunk></data></layer>`,
			method, pack(method, cells[:2]...), pack(method, cells[2:]...)))
	}
	for name, source := range sources {
		got := maps.Collect(load(t, source).Layers[0].Cells.All())
		assert.Equal(t, map[image.Point]tiled.GID{{0, 0}: 1, {0, 1}: cells[2], {1, 1}: 3}, got, name)
	}
}

func TestFilesLoadAsEditorsSaveThem(t *testing.T) {
	xml := tmx(`<layer name="Café"><data encoding="csv">` + "\n0,0,\n0,0\n</data></layer>")
	json := tmj("\n" + `"layers":[{"type":"group","name":"Café"}]`)
	declare := func(encoding string) string { return `<?xml version="1.0" encoding="` + encoding + `"?>` + "\n" + xml }
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	must := func(s string, err error) string {
		require.NoError(t, err)
		return s
	}
	for name, source := range map[string]string{
		"XML mark":     "\ufeff" + declare("UTF-8"),
		"JSON mark":    "\ufeff" + json,
		"CRLF":         strings.ReplaceAll(declare("utf-8"), "\n", "\r\n"),
		"blank lines":  "\n\n" + declare("UTF-8") + "\n\n",
		"doctype":      `<!DOCTYPE map SYSTEM "map.dtd"><!-- by hand -->` + xml,
		"Latin-1":      must(charmap.ISO8859_1.NewEncoder().String(declare("ISO-8859-1"))),
		"Windows-1252": must(charmap.Windows1252.NewEncoder().String(declare("windows-1252"))),
		"XML UTF-16":   must(utf16.String(declare("UTF-16"))),
		"JSON UTF-16":  must(utf16.String(json)),
	} {
		m, err := tiled.Load(files{"m": source}.fs(), "m")
		require.NoError(t, err, name)
		assert.Equal(t, "Café", m.Layers[0].Name, name)
	}
}

func TestPathsAreRelativeToTheFileThatHoldsThem(t *testing.T) {
	m := files{
		"a/b/m.tmx":    tmx(`<tileset firstgid="1" source="..\sets\t.tsj"/><objectgroup><object template="/kit/o.tj"/></objectgroup>`),
		"a/sets/t.tsj": `{"tilewidth":8,"tileheight":8,"image":"../../sheet.png"}`,
		"kit/o.tj":     `{"type":"template","tileset":{"firstgid":1,"source":"./x.tsx"},"object":{"gid":1}}`,
		"kit/x.tsx":    `<tileset tilewidth="16" tileheight="16"><image source="../sheet.png"/></tileset>`,
	}.load(t, "./a/b/m.tmx")
	own := m.Layers[0].Objects[0].Tile
	assert.Equal(t, image.Rect(0, 0, 16, 16), own.Src)
	assert.Same(t, m.Tile(1).Image, own.Image, "an image is read once")
}

func TestLoadStaysInsideItsFileSystem(t *testing.T) {
	_, err := tiled.Load(os.DirFS("testdata/maps"), "glade.tmx")
	assert.ErrorContains(t, err, "../art/tree.png: the path leads out of the file system")
}

func TestLoadFileFollowsAnyPath(t *testing.T) {
	tileset, err := filepath.Abs("testdata/art/ground.tsx")
	require.NoError(t, err)
	file := filepath.Join(t.TempDir(), "a map.tmx")
	require.NoError(t, os.WriteFile(file, []byte(tmx(`<tileset firstgid="1" source="`+tileset+`"/>`)), 0o600))
	t.Chdir("testdata/maps")
	for _, path := range []string{file, "glade.tmx", "../maps/glade.tmj"} {
		m, err := tiled.LoadFile(path)
		require.NoError(t, err)
		assert.Equal(t, "ground", m.Tilesets[len(m.Tilesets)-1].Name)
	}
	_, err = tiled.LoadFile(".")
	assert.ErrorContains(t, err, "not a regular file")
}

func TestImagesLoadInEveryFormat(t *testing.T) {
	img := image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.White})
	var asGIF, asJPEG, asBMP bytes.Buffer
	require.NoError(t, gif.Encode(&asGIF, img, nil))
	require.NoError(t, jpeg.Encode(&asJPEG, img, nil))
	require.NoError(t, bmp.Encode(&asBMP, img))
	const asWebP = "RIFF\x18\x00\x00\x00WEBPVP8L\x0c\x00\x00\x00\x2f\x00\x00\x00\x00\xe8\x7f\xff\xfb\xdf\xff\x00"
	white := color.RGBA{255, 255, 255, 255}
	for _, file := range []string{asGIF.String(), asJPEG.String(), asBMP.String(), asWebP} {
		m := files{"i": file, "m": tmx(`<imagelayer><image source="i"/></imagelayer><imagelayer><image format="any"><data encoding="base64">` +
			base64.StdEncoding.EncodeToString([]byte(file)) + `</data></image></imagelayer>`)}.load(t, "m")
		assert.Equal(t, white, m.Layers[0].Image.Pixels().RGBAAt(0, 0), "%.4q", file)
		assert.Equal(t, white, m.Layers[1].Image.Pixels().RGBAAt(0, 0), "embedded %.4q", file)
	}
}
