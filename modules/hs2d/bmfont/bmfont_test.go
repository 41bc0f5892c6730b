package bmfont_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"log"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/bmfont"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

const red, blue, white gfx.Color = 0xff0000ff, 0x0000ffff, gfx.White

const asText = `info face="Small Caps" size=-4 charset="" unicode=1 padding=0,0,0,0
common lineHeight=4 base=3 scaleW=2 scaleH=1 pages=2 packed=0
page id=0 file="first page.png"
page id=1 file="more\é&.png"
chars count=3
char id=-1   x=1 y=0 width=1 height=1 xoffset=0  yoffset=1 xadvance=1 page=1 chnl=15
char id=34   letter=""" x=0 y=0 width=2 height=1 xoffset=0  yoffset=1 xadvance=5 page=0 chnl=15
char id=1046 x=0 y=0 width=1 height=1 xoffset=-1 yoffset=1 xadvance=2 page=1 chnl=15
kernings count=1
kerning first=34 second=1046 amount=-1
`

const asXML = `<?xml version="1.0"?>
<font><!-- <char id="34" x="oops"/> -->
  <common lineHeight="4" base='3'/>
  <chars count="3">
    <char id="-1" letter="<" x="1" y="0" width="1" height="1" yoffset="1" xadvance="1" page="1" />
    <char id="34" letter=""" x="0" y="0" width="2" height="1"
          yoffset="1" xadvance="4.9"></char>
    <char id="1046" x="0" y="0" width="1" height="1" xoffset="-1" yoffset="1" xadvance="2" page="1"/>
  </chars>
  <pages><page id="0" file="first page.png"/><page id="1" file="more/&#233;&amp;.png"/></pages>
  <kernings><kerning first="34" second="1046" amount="-1"/></kernings>
</font>`

func asBinary() string {
	data := []byte("BMF\x03")
	for kind, content := range []any{
		1: []byte("\x04\x00 other facts"),
		2: []byte{4, 0, 3, 0, 2, 0, 1, 0, 2, 0, 0, 0, 4, 4, 4},
		3: []byte("first page.png\x00more/é&.png\x00"),
		4: []int16{-1, -1, 1, 0, 1, 1, 0, 1, 1, 0x0f01, 34, 0, 0, 0, 2, 1, 0, 1, 5, 0x0f00, 1046, 0, 0, 0, 1, 1, -1, 1, 2, 0x0f01},
		5: []int16{34, 0, 1046, 0, -1},
	} {
		if content != nil {
			data = binary.LittleEndian.AppendUint32(append(data, byte(kind)), uint32(binary.Size(content)))
			data, _ = binary.Append(data, binary.LittleEndian, content)
		}
	}
	return string(data)
}

func row(colors ...gfx.Color) *fstest.MapFile {
	picture := image.NewNRGBA(image.Rect(0, 0, len(colors), 1))
	for x, c := range colors {
		picture.SetNRGBA(x, 0, c.NRGBA())
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return &fstest.MapFile{Data: file.Bytes()}
}

func files(description string) fstest.MapFS {
	return fstest.MapFS{"fonts/a.fnt": {Data: []byte(description)}, "fonts/first page.png": row(red, blue), "fonts/more/é&.png": row(white, red)}
}

// secondRow returns seven pixels of a text.
func secondRow(t *testing.T, fsys fs.FS, s string) (colors []gfx.Color) {
	t.Helper()
	font, err := bmfont.Load(fsys, "fonts/a.fnt")
	require.NoError(t, err)
	screen, err := raster.New(8, 4)
	require.NoError(t, err)
	font.Draw(screen, s, geom.V(0, 3), text.Style{VAlign: text.Baseline})
	for x := range 7 {
		colors = append(colors, gfx.ColorOf(screen.RGBA().At(x, 1)))
	}
	return colors
}

func TestEveryFormGivesTheSameGlyphsPagesKerningAndStandIn(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(asXML)
	require.NoError(t, err)
	for name, description := range map[string]string{
		"text": asText, "XML": asXML, "binary": asBinary(), "UTF-16": wide,
		"Windows": strings.NewReplacer("\n", "\r\n", "é", "\xe9").Replace(asText),
		"BOM":     "\ufeff" + strings.Replace(asText, "id=-1", "id=0", 1),
	} {
		assert.Equal(t, []gfx.Color{red, blue, 0, white, 0, 0, red}, secondRow(t, files(description), `"Жz`), name)
	}
}

func TestGreyAndPackedPagesHoldCoverage(t *testing.T) {
	const chars = "\npage id=0 file=p.png\nchar id=97 x=0 y=0 width=2 height=1 yoffset=1 xadvance=2 chnl=4\n" +
		"char id=98 x=0 y=0 width=3 height=1 yoffset=1 xadvance=2 chnl=1"
	fsys := files("common lineHeight=4 base=3" + chars)
	fsys["fonts/p.png"] = row(gfx.Black, gfx.ColorOf(color.Gray{Y: 0x80}))
	assert.Equal(t, []gfx.Color{0, 0xffffff80, 0, 0xffffff80}, secondRow(t, fsys, "ab")[:4])

	fsys = files("common lineHeight=4 base=3 packed=1" + chars)
	fsys["fonts/p.png"] = row(0xff000000, 0x0000ff00)
	assert.Equal(t, []gfx.Color{white, 0, 0, white}, secondRow(t, fsys, "ab")[:4])
}

func TestBadDescriptionsAreNamed(t *testing.T) {
	with := func(old, changed string) string { return strings.Replace(asText, old, changed, 1) }
	for want, description := range map[string]string{
		"not a BMFont file":                   `{"chars": []}`,
		`line 7: char: width is "two"`:        with("width=2", "width=two"),
		"line 8: char: xadvance is missing":   with("xadvance=2", ""),
		"there is no page 7":                  with("page=0", "page=7"),
		"is outside the page":                 with("x=1 ", "x=2 "),
		"fonts/gone.png":                      with("first page", "gone"),
		"the line height is 0":                with("lineHeight=4", "lineHeight=0"),
		"its offset is (0,1) and its advance": with("xadvance=5", "xadvance=50000"),
		"distance fields":                     asText + "distanceField fieldType=msdf",
		"has no </font>":                      asXML[:300],
		"cut short":                           asBinary()[:60],
		"only version 3":                      "BMF\x02",
	} {
		_, err := bmfont.Load(files(description), "fonts/a.fnt")
		require.ErrorContains(t, err, want)
		require.ErrorContains(t, err, "fonts/a.fnt")
	}
	load := asset.NewLoader(files(asText))
	load.Font("fonts/a.fnt", 12)
	require.ErrorContains(t, load.Err(), "bmfont.Load")
}

func TestNoPartOfADescriptionPanics(t *testing.T) {
	fsys := files("")
	for _, whole := range []string{asText, asXML, asBinary()} {
		for i := range whole {
			for _, description := range []string{whole[:i], whole[:i] + whole[i+1:]} {
				fsys["fonts/a.fnt"].Data = []byte(description)
				font, err := bmfont.Load(fsys, "fonts/a.fnt")
				require.NotEqual(t, font == nil, err == nil)
			}
		}
	}
}

func ExampleLoad() {
	load := asset.NewLoader(files(asText))
	font := asset.Load(load, bmfont.Load, "fonts/a.fnt")
	if err := load.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(font.LineHeight())
	// Output: 4
}
