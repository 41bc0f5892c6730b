package text_test

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text/internal/fontfile"
)

func TestTheDefaultFontKeepsTheASCIIOfBasicfont(t *testing.T) {
	s := "世\xff"
	for r := '!'; r <= '~'; r++ {
		s += string(r)
	}
	style := text.Style{Wrap: 200}
	assert.Zero(t, difference(written(t, newFont(t, basicfont.Face7x13), s, 0, 0, style), written(t, text.Default(), s, 0, 0, style)))
}

func TestTheDefaultFontHasAGlyphOfItsOwnForEachLetter(t *testing.T) {
	f, seen := text.Default(), map[uint32]rune{}
	for _, r := range "世éÉßøŁőșğİệ’“„«…–€£¿αβΩάЖжёїЎ←▶★♥×" {
		assert.Equal(t, r != '世', f.Has(r), "%c", r)
		sum := crc32.ChecksumIEEE(written(t, f, string(r), 0, 0, text.Style{}).Pix)
		assert.NotContains(t, seen, sum, "%c looks like %c", r, seen[sum])
		seen[sum] = r
	}
	assert.Equal(t, 21.0, f.Measure("e\u0301\u202f♥\ufe0f", text.Style{}).X, "accents and selectors take no room")
	assert.Zero(t, difference(written(t, f, "1 2", 0, 0, text.Style{}), written(t, f, "1\u202f2", 0, 0, text.Style{})))
}

func TestEachRuneComesFromTheFirstFontThatHasIt(t *testing.T) {
	japanese, err := text.NewBitmap(swatches(), text.Grid{Width: 1, Height: 1, Advance: 9, Runes: "体力?"})
	require.NoError(t, err)
	regular := regularAt(t, 20)
	f, base := japanese.WithFallback(text.Default(), regular), text.Style{VAlign: text.Baseline}
	assert.Equal(t, regular.LineHeight(), f.LineHeight())
	for _, density := range []float64{1, 3} {
		screen, want := denseScreen(t, density)
		japanese.Draw(screen, "体世", geom.V(0, 30), base)
		text.Default().Draw(screen, "HP100", geom.V(18, 30), base)
		regular.Draw(screen, "∑", geom.V(53, 30), base)
		screen, got := denseScreen(t, density)
		f.Draw(screen, "体世HP100∑", geom.V(0, 30), base)
		assert.Zero(t, difference(want.RGBA(), got.RGBA()), density)
	}
}

func TestAnEmptyCellLeavesItsRuneToTheFallback(t *testing.T) {
	blank, err := text.NewBitmap(image.NewRGBA(image.Rect(0, 0, 100, 1)), text.Grid{Width: 1, Height: 1})
	require.NoError(t, err)
	assert.Equal(t, 15.0, blank.WithFallback(text.Default()).Measure("a b", text.Style{}).X)
}

func TestOutlinesAreFilledAsOpentypeFillsThem(t *testing.T) {
	outlines, err := opentype.Parse(goregular.TTF)
	require.NoError(t, err)
	for _, size := range []float64{11, 32, 48} {
		face, err := opentype.NewFace(outlines, &opentype.FaceOptions{Size: size, DPI: 72})
		require.NoError(t, err)
		// Where multiplies and adds are fused, opentype's own pixels are a little off.
		assert.LessOrEqual(t, difference(written(t, newFont(t, face), "Sg@é&", 0, 0, text.Style{}), written(t, regularAt(t, size), "Sg@é&", 0, 0, text.Style{})), 8)
	}
}

func TestGlyphsHaveTheSameDigestOnEveryPlatform(t *testing.T) {
	digest := crc32.NewIEEE()
	screen, err := raster.New(1200, 700)
	require.NoError(t, err)
	dense, err := gfx.NewScaled(screen)
	require.NoError(t, err)
	for size, s := range []string{32: "The quick brown fox jumps over 1,234,567,890 lazy dogs & éßЖΩ@§", 48: "BCDGJOPQRSU abcdefghjmnpqrstu 235689 ?{}%", 200: "∞‰ǽ"} {
		if s != "" {
			screen.Clear(0)
			regularAt(t, float64(size)).Draw(screen, s, geom.Vec{}, text.Style{Wrap: 1200})
			digest.Write(screen.RGBA().Pix)
		}
	}
	require.NoError(t, dense.SetDensity(1.7))
	regularAt(t, 300).Draw(dense, "@Ю", geom.Vec{}, text.Style{Outline: red}) // wider than a tile
	digest.Write(screen.RGBA().Pix)
	assert.Equal(t, uint32(0xa1e02a49), digest.Sum32())
}

// collection packs fonts with their tables out of order and off the multiples of four.
func collection(t *testing.T, fonts ...[]byte) []byte {
	be := binary.BigEndian
	data := append(be.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(fonts))), make([]byte, 4*len(fonts))...)
	for i, font := range fonts {
		file, err := fontfile.Read(font, 0)
		require.NoError(t, err)
		be.PutUint32(data[12+4*i:], uint32(len(data)))
		data = append(data, font[:12]...)
		var tables []byte
		start := len(data) + 16*len(file.Tables)
		for _, tag := range slices.Backward(slices.Sorted(maps.Keys(file.Tables))) {
			tables = append(tables, 0)
			data = be.AppendUint32(be.AppendUint32(append(data, tag+"sum."...), uint32(start+len(tables))), uint32(len(file.Tables[tag])))
			tables = append(tables, file.Tables[tag]...)
		}
		data = append(data, tables...)
	}
	return data
}

func TestEveryFontOfAnUntidyCollectionLoads(t *testing.T) {
	ttc := collection(t, goregular.TTF, gobold.TTF)
	second, err := text.FromCollection(ttc, 1)
	require.NoError(t, err)
	show := func(data []byte) *image.RGBA {
		f, err := text.Parse(data, 14)
		require.NoError(t, err)
		return written(t, f, "Tidy", 0, 0, text.Style{})
	}
	assert.Zero(t, difference(show(goregular.TTF), show(ttc)))
	assert.Zero(t, difference(show(gobold.TTF), show(second)))
	_, err = text.FromCollection(ttc, 2)
	require.ErrorContains(t, err, "the index is 2, and the number of fonts in the file is 2")
	for size := range 400 {
		_, err = text.Parse(ttc[:size], 14)
		require.Error(t, err)
	}
}

func TestOtherFormatsAreRefusedByName(t *testing.T) {
	emoji, err := fontfile.Read(goregular.TTF, 0)
	require.NoError(t, err)
	emoji.Tables["CBDT"] = emoji.Tables["glyf"]
	delete(emoji.Tables, "glyf")
	for want, data := range map[string][]byte{
		"a WOFF2 file": []byte("wOF2\x00\x01\x00\x00 and more"), "a WOFF file": []byte("wOFF\x00\x01\x00\x00 and more"),
		"shape.Parse reads fonts in colour": emoji.Bytes(),
	} {
		_, err := text.Parse(data, 12)
		require.ErrorContains(t, err, want)
	}
}
