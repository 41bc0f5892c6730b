package text

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

func TestUnusableFontsAreRefusedWithTheCause(t *testing.T) {
	_, err := NewFont(nil)
	require.ErrorContains(t, err, "nil")
	_, err = NewFont(&basicfont.Face{})
	require.ErrorContains(t, err, "line height is 0 pixels; it must be from 1 to 512")
	for _, size := range []float64{0, -1, 513, math.NaN()} {
		_, err = Parse(goregular.TTF, size)
		require.ErrorContains(t, err, "must be from 1 to 512")
	}
	for _, data := range [][]byte{nil, []byte("not a font at all"), goregular.TTF[:300]} {
		_, err = Parse(data, 12)
		require.ErrorContains(t, err, "not a usable TrueType or OpenType font")
	}
}

// kernedGoFont returns Go Regular with one pair added: "AV" closes by a quarter of an em.
func kernedGoFont(t *testing.T) []byte {
	outlines, err := sfnt.Parse(goregular.TTF)
	require.NoError(t, err)
	a, err := outlines.GlyphIndex(nil, 'A')
	require.NoError(t, err)
	v, err := outlines.GlyphIndex(nil, 'V')
	require.NoError(t, err)
	table, err := binary.Append(nil, binary.BigEndian, []int16{
		0, 1, // version, subtables
		0, 20, 1, // version, length, horizontal
		1, 6, 0, 0, // pairs, and how to search them
		int16(a), int16(v), -int16(outlines.UnitsPerEm() / 4),
	})
	require.NoError(t, err)

	// The table goes at the end. Its record replaces that of gasp, in order of tags.
	const recordSize = 16
	data := append(slices.Clone(goregular.TTF), make([]byte, -len(goregular.TTF)&3)...)
	record, err := binary.Append([]byte("kern"), binary.BigEndian, []uint32{0, uint32(len(data)), uint32(len(table))})
	require.NoError(t, err)
	gasp := bytes.Index(data, []byte("gasp"))
	data = slices.Delete(data, gasp, gasp+recordSize)
	return append(slices.Insert(data, bytes.Index(data, []byte("loca")), record...), table...)
}

func TestParsedFontsKernInProportionToTheirSize(t *testing.T) {
	for _, size := range []float64{12, 40} {
		f, err := Parse(kernedGoFont(t), size)
		require.NoError(t, err)
		assert.Equal(t, size/4, f.Measure("VA", Style{}).X-f.Measure("AV", Style{}).X)
	}
}

func TestCachesStayBoundedHoweverManyRunesAreSeen(t *testing.T) {
	var runes []rune
	for r := range rune(maxCached + 100) {
		runes = append(runes, 0x20000+r)
	}
	f := Default()
	assert.Equal(t, float64(7*len(runes)), f.Measure(string(runes), Style{}).X)
	assert.Less(t, len(f.others), maxCached)
	assert.Less(t, len(f.otherKerns), maxCached)
}
