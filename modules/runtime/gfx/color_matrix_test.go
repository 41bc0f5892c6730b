package gfx_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

func ExampleColorMatrix() {
	sepia := gfx.Grayscale().Then(gfx.Tinted(0xffe0b0ff))
	fmt.Println(sepia.Apply(gfx.RGB(0, 255, 0)).NRGBA())
	// Output: {182 160 126 255}
}

func TestColorMatricesGiveTheRightColours(t *testing.T) {
	const c gfx.Color = 0xc8643280 // 200, 100, 50
	for name, test := range map[string]struct {
		matrix gfx.ColorMatrix
		want   gfx.Color
	}{
		"zero":          {gfx.ColorMatrix{}, c},
		"grey":          {gfx.Grayscale(), 0x76767680},
		"saturation":    {gfx.Saturation(0.5), 0x9f6d5480},
		"brightness":    {gfx.Brightness(1.5), 0xff964b80},
		"contrast":      {gfx.Contrast(3), 0xff2d0080},
		"invert":        {gfx.Invert(), 0x379bcd80},
		"tint":          {gfx.Tinted(0xff0033ff), 0xc8000a80},
		"part of tint":  {gfx.Tinted(0x00000033), 0xa0502880},
		"order":         {gfx.Invert().Then(gfx.Brightness(0.2)), 0x0b1f2980},
		"other order":   {gfx.Brightness(0.2).Then(gfx.Invert()), 0xd7ebf580},
		"no clamp":      {gfx.Brightness(4).Then(gfx.Brightness(0.25)), c},
		"lerp":          {gfx.ColorMatrix{}.Lerp(gfx.Brightness(0), 0.5), 0x64321980},
		"hues add":      {gfx.Hue(1).Then(gfx.Hue(2*math.Pi - 1)), c},
		"hue":           {gfx.Hue(2 * math.Pi / 3), 0x079d3980},
		"hue has luma":  {gfx.Hue(2).Then(gfx.Grayscale()), 0x76767680},
		"not a number":  {gfx.Brightness(math.NaN()), 0x00000080},
		"beyond reason": {gfx.Brightness(math.Inf(1)), 0xffffff80},
	} {
		assert.Equal(t, test.want, test.matrix.Apply(c), name)
	}
}

func TestMatricesThatChangeNothingAreZero(t *testing.T) {
	for i, m := range []gfx.ColorMatrix{
		gfx.Saturation(1), gfx.Brightness(1), gfx.Contrast(1), gfx.Hue(0), gfx.Tinted(gfx.White), gfx.Tinted(0xff000000),
		gfx.Invert().Then(gfx.Invert()), gfx.ColorMatrix{}.Lerp(gfx.Grayscale(), 0),
	} {
		assert.Zero(t, m, i)
	}
}
