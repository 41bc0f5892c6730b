package text_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

const red, green, blue gfx.Color = 0xff0000ff, 0x00ff00ff, 0x0000ffff

// swatches is four glyphs of one pixel each, away from the origin.
func swatches() image.Image {
	sheet := image.NewNRGBA(image.Rect(5, 5, 7, 7))
	for i, c := range []gfx.Color{gfx.White, red, green, blue} {
		sheet.Set(5+i%2, 5+i/2, c)
	}
	return sheet
}

func topRow(picture *image.RGBA, n int) (colors []gfx.Color) {
	for x := range n {
		colors = append(colors, gfx.ColorOf(picture.At(x, 0)))
	}
	return colors
}

func TestBitmapGlyphsKeepTheirColoursAndAQuestionMarkStandsIn(t *testing.T) {
	f, err := text.NewBitmap(swatches(), text.Grid{Width: 1, Height: 1, Runes: "aé?b"})
	require.NoError(t, err)
	assert.Equal(t, []gfx.Color{blue, red, 0, green, gfx.White}, topRow(written(t, f, "bé za", 0, 0, text.Style{}), 5))
}

func TestBitmapCellsRunFromTheSpaceByDefault(t *testing.T) {
	f, err := text.NewBitmap(swatches(), text.Grid{Width: 1, Height: 1, Advance: 2})
	require.NoError(t, err)
	assert.Equal(t, []gfx.Color{blue, 0, 0, 0, red}, topRow(written(t, f, "#$!", 0, 0, text.Style{}), 5))
}

func TestBadBitmapGridIsNamed(t *testing.T) {
	for want, grid := range map[string]text.Grid{
		"is 3×1; it must be from 1×1 to 2×2": {Width: 3, Height: 1},
		"is 0×0":                             {},
		"Advance is -1":                      {Width: 1, Height: 1, Advance: -1},
		"5 runes; the picture has only 4":    {Width: 1, Height: 1, Runes: "abcde"},
	} {
		_, err := text.NewBitmap(swatches(), grid)
		require.ErrorContains(t, err, want)
	}
	_, err := text.NewBitmap(nil, text.Grid{})
	require.ErrorContains(t, err, "picture is nil")
}
