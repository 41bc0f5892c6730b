package text_test

import (
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func TestAShadowIsACopyUnderTheTextThatFadesWithIt(t *testing.T) {
	f, tint := text.Default(), gfx.White.Fade(0.6).Tint()
	for offset, at := range map[geom.Vec]geom.Vec{{}: geom.V(2, 2), geom.V(0, 3): geom.V(0, 3)} {
		want := picture(t, func(screen gfx.Screen) {
			f.Draw(screen, "Hi", at, text.Style{Scale: 2, Tint: red.Fade(0.6).Tint()})
			f.Draw(screen, "Hi", geom.Vec{}, text.Style{Scale: 2, Tint: tint})
		})
		got := written(t, f, "Hi", 0, 0, text.Style{Scale: 2, Tint: tint, Shadow: red, ShadowOffset: offset})
		assert.Zero(t, difference(want, got))
	}
}

func TestAnOutlineIsTheTextSweptOverADisc(t *testing.T) {
	f := text.Default()
	for width := 1; width <= 4; width++ {
		want := picture(t, func(screen gfx.Screen) {
			for i := range 81 {
				if x, y := i%9-4, i/9-4; x*x+y*y <= width*(width+1) {
					f.Draw(screen, "Wé.\njig", geom.V(float64(20+2*x), float64(20+2*y)), text.Style{Scale: 2, Tint: red.Tint()})
				}
			}
			f.Draw(screen, "Wé.\njig", geom.V(20, 20), text.Style{Scale: 2})
		})
		assert.Zero(t, difference(want, written(t, f, "Wé.\njig", 20, 20, text.Style{Scale: 2, Outline: red, OutlineWidth: width})), width)
	}
}

func marked(t *testing.T) (*text.Font, *gfx.Texture) {
	f := text.Default()
	icons, err := gfx.NewTexture(swatches())
	require.NoError(t, err)
	require.NoError(t, f.SetIcon("gem", icons, image.Rect(0, 1, 2, 2)))
	require.NoError(t, f.SetColor("sky", blue))
	return f, icons
}

func TestMarkupColoursNestAndIconsKeepTheirOwn(t *testing.T) {
	f, icons := marked(t)
	want := picture(t, func(screen gfx.Screen) {
		for i, c := range []gfx.Color{green, red, blue, red} {
			f.Draw(screen, "x", geom.V(float64(7*i), 0), text.Style{Tint: c.Fade(0.6).Tint()})
		}
		icon := gfx.At(image.Rect(0, 1, 2, 2), geom.V(28, 6))
		icon.Tint = gfx.White.Fade(0.6).Tint()
		screen.Draw(icons, icon)
		f.Draw(screen, "x", geom.V(0, 13), text.Style{Tint: red.Fade(0.6).Tint()})
		f.Draw(screen, "[sky] [no] [#ff] [", geom.V(7, 13), text.Style{Tint: green.Fade(0.6).Tint()})
	})
	const s = "x[#f00]x[sky]x[/]x[gem]\nx[/][/][[sky] [no] [#ff] ["
	style := text.Style{Markup: true, Tint: green.Fade(0.6).Tint()}
	assert.Zero(t, difference(want, written(t, f, s, 0, 0, style)))
	assert.Zero(t, difference(want, written(t, f.WithFallback(text.Default()), s, 0, 0, style)))
	assert.Equal(t, 25, f.Count(s, style))
	assert.Equal(t, f.Measure(s, text.Style{}), f.Measure(text.Escape(s), style))

	require.ErrorContains(t, f.SetColor("#a", red), `the name is "#a"`)
	require.ErrorContains(t, f.SetIcon("big", icons, image.Rect(0, 0, 3, 3)), "not within the picture")
	require.ErrorContains(t, f.SetIcon("none", nil, image.Rect(0, 0, 1, 1)), "nil texture")
}

func TestMarksTakeNoRoomInAWrappedLine(t *testing.T) {
	f, _ := marked(t)
	assert.Equal(t, []string{"a [#ff0000]red", "[sky]sea[gem]", "b"},
		linesOf(f, "a [#ff0000]red [sky]sea[gem]\nb", text.Style{Markup: true, Wrap: 35}))
}

func TestALimitRevealsTextWhereItWillStand(t *testing.T) {
	f, style := text.Default(), text.Style{Wrap: 50, Align: text.Right, Markup: true, Limit: 6}
	assert.Zero(t, difference(written(t, f, "Who\ngo  ", 60, 0, text.Style{Align: text.Right}), written(t, f, "[#fff]Who goes", 60, 0, style)))
	assert.Equal(t, geom.V(28, 26), f.Measure("Who goes", style))
	style.Limit = -1
	screen := newScreen(t)
	f.Draw(screen, "Who", geom.V(60, 0), style)
	assert.Zero(t, difference(newScreen(t).RGBA(), screen.RGBA()))
}

func TestEveryStyleAllocatesNothingOnceWarm(t *testing.T) {
	pixels, _ := marked(t)
	f, long := pixels.WithFallback(regularAt(t, 12)), strings.Repeat("[sky]Größe[/] [gem] ∑ ", 100)
	screen, _ := denseScreen(t, 2)
	assert.Zero(t, alloctest.Count(func() {
		for i := range 5 {
			f.Draw(screen, long, geom.Vec{}, text.Style{Markup: true, Outline: red, Shadow: blue, Wrap: 90, Limit: 50 * i})
		}
	}))
}
