package shape_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/fontfile"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/shape"
)

const red, blue gfx.Color = 0xff0000ff, 0x0000ffff

// amiri returns an Arabic font that comes with the typesetting module.
func amiri(t *testing.T, size float64) *text.Font {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f={{.Dir}}", "github.com/go-text/typesetting").Output()
	require.NoError(t, err)
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "font", "testdata", "Amiri-Regular.ttf"))
	require.NoError(t, err)
	f, err := shape.Parse(data, size)
	require.NoError(t, err)
	return f
}

func written(t *testing.T, f *text.Font, s string, style text.Style, density float64) *image.RGBA {
	pixels, err := raster.New(200, 80)
	require.NoError(t, err)
	screen, err := gfx.NewScaled(pixels)
	require.NoError(t, err)
	require.NoError(t, screen.SetDensity(density))
	f.Draw(screen, s, geom.V(0, 30/density), style)
	require.True(t, bytes.ContainsFunc(pixels.RGBA().Pix, func(r rune) bool { return r != 0 }), "nothing was drawn")
	return pixels.RGBA()
}

func lines(f *text.Font, s string, style text.Style) string {
	line, rest, more := f.CutLine(s, style)
	if more {
		return line + "|" + lines(f, rest, style)
	}
	return line
}

func TestRightToLeftTextIsReordered(t *testing.T) {
	sheet := image.NewRGBA(image.Rect(0, 0, 3, 1))
	for x, c := range []gfx.Color{red, blue, gfx.White} {
		sheet.Set(x, 0, c)
	}
	hebrew, err := text.NewBitmap(sheet, text.Grid{Width: 1, Height: 1, Advance: 7, Runes: "אבג"})
	require.NoError(t, err)
	plain := text.Default().WithFallback(hebrew)
	f := shape.Layout(plain)
	for logical, visual := range map[string]string{
		"אבג":           "גבא",
		"a אב 12 b":     "a 12 בא b",
		"אב (ג) 345!":   "!345 (ג) בא",
		"אב ab cd ג\r":  "ג ab cd בא",
		"אב גא בג אא ב": "אא גב אג בא\nב",
		"ab\n\nאב.":     "ab\n\n.בא",
	} {
		style := text.Style{Wrap: 77}
		assert.True(t, bytes.Equal(written(t, plain, visual, style, 1).Pix, written(t, f, logical, style, 1).Pix), logical)
	}
	assert.True(t, bytes.Equal(written(t, plain, "  א", text.Style{}, 1).Pix, written(t, f, "אבג", text.Style{Limit: 1}, 1).Pix))
}

func TestArabicLettersJoinAndKeepTheirDigest(t *testing.T) {
	f := amiri(t, 20)
	width := func(s string) float64 { return f.Measure(s, text.Style{}).X }
	assert.Less(t, width("ببببب"), 0.6*5*width("ب"), "joined forms are narrower")
	assert.Equal(t, width("كتب"), width("كَتَبَ"), "vowel marks take no room")
	assert.Equal(t, "مرحبا|بالعالم", lines(f, "مرحبا بالعالم", text.Style{Wrap: width("مرحبا بالعالم") - 2}))
	assert.Equal(t, uint32(0x05b6d2f1), crc32.ChecksumIEEE(written(t, f, "مَرْحَبًا 120 (office)", text.Style{}, 1).Pix))

	chain, base := text.Default().WithFallback(f), text.Style{VAlign: text.Baseline}
	assert.True(t, bytes.Equal(written(t, f, "سلام", base, 1).Pix, written(t, chain, "سلام", base, 1).Pix), "a fallback shapes too")
	sharp, large := written(t, chain, "ع", base, 2), written(t, amiri(t, 40), "ع", base, 1)
	assert.True(t, sameCorner(large, sharp), "a dense screen has the glyph of the larger font")
}

func sameCorner(small, large *image.RGBA) bool {
	corner := image.NewRGBA(small.Rect)
	draw.Draw(corner, corner.Rect, large, image.Point{}, draw.Src)
	return bytes.Equal(small.Pix, corner.Pix)
}

func TestShapedTextWithAChangingNumberAllocatesNothing(t *testing.T) {
	f, score := amiri(t, 12).WithFallback(text.Default()), 10000
	screen, err := raster.New(64, 64)
	require.NoError(t, err)
	assert.Zero(t, alloctest.Count(func() {
		for range 20 {
			score += 37
			f.Drawf(screen, geom.Vec{}, text.Style{Wrap: 50, Markup: true}, "النقاط [#ff0]%d[/] Жук", score)
		}
	}))
}

func TestThePlainFontsBreakLinesAsTheFullRulesDo(t *testing.T) {
	plain := text.Default()
	full := shape.Layout(plain)
	const samples = "aЖ7漢かカ한っー々、。「」（）()!?！,.:/-–—…\"“”«»%$€・\u00a0\u200b😀"
	for _, left := range samples {
		for _, right := range samples {
			for _, gap := range []string{"", " "} {
				// The pair may part only if the line does not have to break before it.
				s, style := "x 漢"+string(left)+gap+string(right)+"漢", text.Style{Wrap: float64(7 * (4 + len(gap)))}
				if !strings.ContainsAny(s, "“”«»\u200b") { // whose rules look further than a pair
					assert.Equal(t, lines(full, s, style), lines(plain, s, style))
				}
			}
		}
	}
	for _, s := range []string{"ここでまってて", "他说“你好”就走了", "dit « oui » et part", "she said “no” twice", "ab\u200bcdefg", "cafe\u0301 noir"} {
		for cells := 4; cells < 12; cells++ {
			style := text.Style{Wrap: float64(7 * cells)}
			assert.Equal(t, lines(full, s, style), lines(plain, s, style))
		}
	}
}

// withTables returns Go Regular with more tables, made from the numbers of A, of
// the full block and of all its glyphs.
func withTables(t *testing.T, tables func(a, block uint16, count int) map[string]any) []byte {
	outlines, err := sfnt.Parse(goregular.TTF)
	require.NoError(t, err)
	a, _ := outlines.GlyphIndex(nil, 'A')
	block, _ := outlines.GlyphIndex(nil, '█')
	file, err := fontfile.Read(goregular.TTF, 0)
	require.NoError(t, err)
	for tag, table := range tables(uint16(a), uint16(block), outlines.NumGlyphs()) {
		file.Tables[tag], err = binary.Append(nil, binary.BigEndian, table)
		require.NoError(t, err)
	}
	return file.Bytes()
}

func TestGlyphsInColourKeepItUnderATint(t *testing.T) {
	layered := withTables(t, func(a, block uint16, _ int) map[string]any {
		return map[string]any{
			"COLR": []uint16{0, 1, 0, 14, 0, 20, 1, a, 0, 1, block, 0},
			"CPAL": []uint16{0, 1, 1, 1, 0, 14, 0, 0x0000, 0xffff},
		}
	})
	pictured := withTables(t, func(a, _ uint16, count int) map[string]any {
		square, file := image.NewRGBA(image.Rect(0, 0, 50, 50)), bytes.NewBufferString("\x00\x00\x00\x00png ")
		draw.Draw(square, square.Rect, image.NewUniform(red), image.Point{}, draw.Src)
		require.NoError(t, png.Encode(file, square))
		table := []byte{0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, 12, 0, 50, 0, 72}
		for i := range count + 1 {
			offset := 4 + 4*(count+1)
			if i > int(a) {
				offset += file.Len()
			}
			table = binary.BigEndian.AppendUint32(table, uint32(offset))
		}
		return map[string]any{"sbix": append(table, file.Bytes()...)}
	})
	for name, data := range map[string][]byte{"layers": layered, "pictures": pictured} {
		f, err := shape.Parse(data, 20)
		require.NoError(t, err, name)
		picture := written(t, f, "A  █", text.Style{Tint: blue.Tint(), VAlign: text.Baseline}, 1)
		assert.Equal(t, []gfx.Color{red, blue}, []gfx.Color{gfx.ColorOf(picture.At(5, 25)), gfx.ColorOf(picture.At(32, 25))}, name)
	}
}

func TestUnusableFontsAreRefusedWithTheCause(t *testing.T) {
	hollow := withTables(t, func(_, _ uint16, count int) map[string]any { return map[string]any{"loca": make([]uint32, count+1)} })
	for want, data := range map[string][]byte{"is empty": nil, "WOFF2": []byte("wOF2...."), "not a usable": goregular.TTF[:300], "cannot be drawn": hollow} {
		_, err := shape.Parse(data, 12)
		require.ErrorContains(t, err, want)
	}
	_, err := shape.Parse(goregular.TTF, 0)
	require.ErrorContains(t, err, "must be from 1 to 512")
}

func TestAWOFFFileIsTheFontThatItPacks(t *testing.T) {
	file, err := fontfile.Read(goregular.TTF, 0)
	require.NoError(t, err)
	be := binary.BigEndian
	woff := append(be.AppendUint16([]byte("wOFF\x00\x01\x00\x00size"), uint16(len(file.Tables))), make([]byte, 30)...)
	start, tables := len(woff)+20*len(file.Tables), new(bytes.Buffer)
	for _, tag := range slices.Sorted(maps.Keys(file.Tables)) {
		at, table := tables.Len(), file.Tables[tag]
		w := zlib.NewWriter(tables)
		_, err = w.Write(table)
		require.NoError(t, err)
		require.NoError(t, w.Close())
		if tables.Len()-at >= len(table) {
			tables.Truncate(at)
			tables.Write(table)
		}
		woff, err = binary.Append(append(woff, tag...), be, []uint32{uint32(start + at), uint32(tables.Len() - at), uint32(len(table)), 0})
		require.NoError(t, err)
	}
	show := func(data []byte) []byte {
		f, err := shape.Parse(data, 14)
		require.NoError(t, err)
		return written(t, f, "Packed", text.Style{}, 1).Pix
	}
	assert.True(t, bytes.Equal(show(goregular.TTF), show(append(woff, tables.Bytes()...))))
}

func TestAnyMixtureIsCutIntoTheLinesThatAreMeasured(t *testing.T) {
	pieces := strings.Split("ab|fi| |  |\t|\n|\r|لا|بَ|אב|12|(|)|-|漢|っ|😀|\u0301|\u200d|\u200b|\u00ad|\u202e|\u2067|\u2069|\u2029|\u0085|\x00|\xff|\ufffc|[#f00]|[/]|[[", "|")
	screen, err := raster.New(8, 8)
	require.NoError(t, err)
	random, plain := rand.New(rand.NewPCG(3, 4)), text.Default()
	for _, f := range []*text.Font{plain, amiri(t, 12).WithFallback(plain)} {
		for range 1000 {
			s := ""
			for range random.IntN(16) {
				s += pieces[random.IntN(len(pieces))]
			}
			style := text.Style{Wrap: float64(random.IntN(60)), Markup: true, Limit: random.IntN(9)}
			f.Draw(screen, s, geom.Vec{}, style)
			count := 1.0
			for _, rest, more := f.CutLine(s, style); more; count++ {
				require.LessOrEqual(t, count, float64(len(s)), "%q never ends", s)
				_, rest, more = f.CutLine(rest, style)
			}
			if f == plain { // a shaped rest can join and run otherwise, once it is alone
				require.Equal(t, count*f.LineHeight(), f.Measure(s, style).Y, "%q at %v", s, style.Wrap)
			}
		}
	}
}
