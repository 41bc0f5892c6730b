package pixelart_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/examples/internal/pixelart"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func palette() pixelart.Palette {
	return pixelart.Palette{'#': gfx.White, 'o': gfx.Black, '~': 0x3399ff40}
}

func Example() {
	arrow := pixelart.Mirror(pixelart.Palette{'#': gfx.White}.Grid(`
		..#
		.##
		###`))
	fmt.Println(pixelart.Sheet(8, 8, arrow, arrow).Bounds())
	// Output: (0,0)-(16,8)
}

func TestPicturesAreMirroredOutlinedAndSetInCells(t *testing.T) {
	p := palette()
	assert.Equal(t, p.Grid("#..# .~~."), pixelart.Mirror(p.Grid("#. .~")))
	assert.Equal(t, p.Grid(".o. o#o .o."), pixelart.Outline(p.Grid("... .#. ..."), gfx.Black))
	assert.Equal(t, p.Grid("...... .#.ooo ......"), pixelart.Sheet(3, 3, p.Grid("#"), p.Grid("ooo")))
}

func TestAMistakeInADrawingIsNamed(t *testing.T) {
	p := palette()
	assert.PanicsWithValue(t, `pixelart: row 2, "#", has 1 characters; the first has 2`, func() { p.Grid("## #") })
	assert.PanicsWithValue(t, `pixelart: 'x', in row 1, is not in the palette`, func() { p.Grid("#x") })
	assert.PanicsWithValue(t, `pixelart: the grid is empty`, func() { p.Grid(" ") })
	assert.PanicsWithValue(t, `pixelart: frame 0 is (2,1); a cell is (1,1)`, func() { pixelart.Sheet(1, 1, p.Grid("##")) })
}

func TestARampRoundsOrDithersAndStopsAtItsEnds(t *testing.T) {
	ramp := pixelart.Ramp{gfx.Black, gfx.White}
	for brightness, want := range map[float64]gfx.Color{-3: gfx.Black, 0.4: gfx.Black, 0.6: gfx.White, 3: gfx.White} {
		assert.Equal(t, want, ramp.Shade(brightness))
	}
	grey := pixelart.Paint(4, 2, func(x, y int) gfx.Color { return ramp.Dither(0.5, x, y) })
	assert.Equal(t, palette().Grid("o#o# #o#o"), grey)
}

func TestCheckNamesFilesThatAreStaleOrMissing(t *testing.T) {
	p, dir := palette(), t.TempDir()
	files := pixelart.Files{"clear.png": p.Grid("#~."), "solid.png": p.Grid("#o")}
	require.NoError(t, files.Write(dir))
	require.NoError(t, files.Check(dir))

	files["solid.png"], files["new.png"] = p.Grid("o#"), p.Grid("#")
	err := files.Check(dir)
	require.ErrorContains(t, err, "solid.png: it differs")
	require.ErrorContains(t, err, "new.png")
	assert.NotContains(t, err.Error(), "clear.png")
}
