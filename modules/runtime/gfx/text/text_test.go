package text_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

func newScreen(t *testing.T) *raster.Screen {
	screen, err := raster.New(240, 100)
	require.NoError(t, err)
	return screen
}

func newFont(t *testing.T, face font.Face) *text.Font {
	f, err := text.NewFont(face)
	require.NoError(t, err)
	return f
}

// goFace has whole advances, so that font.Drawer too sets it on whole pixels.
func goFace(t *testing.T) font.Face {
	outlines, err := opentype.Parse(goregular.TTF)
	require.NoError(t, err)
	face, err := opentype.NewFace(outlines, &opentype.FaceOptions{Size: 18, DPI: 72, Hinting: font.HintingFull})
	require.NoError(t, err)
	return face
}

// picture returns what draw leaves on a new screen, which must be something.
func picture(t *testing.T, draw func(gfx.Screen)) *image.RGBA {
	screen := newScreen(t)
	draw(screen)
	require.NotZero(t, slices.Max(screen.RGBA().Pix), "nothing was drawn")
	return screen.RGBA()
}

func written(t *testing.T, f *text.Font, s string, x, y float64, style text.Style) *image.RGBA {
	return picture(t, func(screen gfx.Screen) { f.Draw(screen, s, geom.V(x, y), style) })
}

// difference returns the most that any channel differs by.
func difference(a, b *image.RGBA) (most int) {
	for i := range a.Pix {
		most = max(most, int(a.Pix[i])-int(b.Pix[i]), int(b.Pix[i])-int(a.Pix[i]))
	}
	return most
}

type kerned struct{ font.Face }

func (kerned) Kern(left, right rune) fixed.Int26_6 {
	if left == 'A' && right == 'V' || left == 'é' && right == 'Ж' {
		return fixed.I(-3)
	}
	return 0
}

func TestTextLooksAsFontDrawerDrawsIt(t *testing.T) {
	const s, gold = "AVA jig, éЖΩ 世\xff!", gfx.Color(0xffd040ff)
	for name, face := range map[string]font.Face{"bitmap": basicfont.Face7x13, "outline": goFace(t), "kerned": kerned{goFace(t)}} {
		want := image.NewRGBA(newScreen(t).Bounds())
		drawer := font.Drawer{Dst: want, Src: image.NewUniform(gold), Face: face, Dot: fixed.P(10, 40)}
		drawer.DrawString(s)

		f := newFont(t, face)
		for range 2 { // the second time from the caches
			assert.LessOrEqual(t, difference(want, written(t, f, s, 10, 40, text.Style{Tint: gold.Tint(), VAlign: text.Baseline})), 2, name)
			assert.Equal(t, float64(font.MeasureString(face, s).Round()), f.Measure(s, text.Style{}).X, name)
		}
	}
}

func TestMeasureGivesTheBoxOfAllLines(t *testing.T) {
	f := text.Default()
	assert.Equal(t, 13.0, f.LineHeight())
	for s, want := range map[string]geom.Vec{
		"":                 geom.V(0, 13),
		"abc":              geom.V(21, 13),
		"a\nlonger\nb":     geom.V(42, 39),
		"a\n":              geom.V(7, 26),
		"\ufeffab\r\nc\a":  geom.V(14, 26),
		"a\tb":             geom.V(35, 13),
		"abcd\tb":          geom.V(63, 13),
		"\U0001F600\xff é": geom.V(28, 13),
	} {
		assert.Equal(t, want, f.Measure(s, text.Style{}), "%q", s)
		assert.Equal(t, want, f.MeasureBytes([]byte(s), text.Style{}), "%q", s)
	}
	assert.Equal(t, geom.V(28, 60), f.Measure("ab\nc", text.Style{Scale: 2, LineGap: 4}))
}

func TestAlignmentPlacesEachLineAndTheWholeBlock(t *testing.T) {
	f := text.Default()
	for align, starts := range map[text.Align][2]float64{text.Left: {0, 0}, text.Center: {-14, -7}, text.Right: {-28, -14}} {
		for valign, top := range map[text.VAlign]float64{text.Top: 0, text.Middle: -14, text.Bottom: -28, text.Baseline: -11} {
			want := picture(t, func(screen gfx.Screen) {
				f.Draw(screen, "four", geom.V(100+starts[0], 50+top), text.Style{})
				f.Draw(screen, "up", geom.V(100+starts[1], 50+top+15), text.Style{})
			})
			got := written(t, f, "four\r\nup", 100, 50, text.Style{Align: align, VAlign: valign, LineGap: 2})
			assert.Zero(t, difference(want, got), "Align %d, VAlign %d", align, valign)
		}
	}
}

func TestWholeScaleEnlargesEveryPixelWhereverTheTextIs(t *testing.T) {
	f := text.Default()
	small, large := written(t, f, "Wig\n42", 0, 0, text.Style{}), written(t, f, "Wig\n42", 0.4, -0.3, text.Style{Scale: 3})
	for i := range 240 * 100 {
		x, y := i%240, i/240
		require.Equal(t, small.RGBAAt(x/3, y/3), large.RGBAAt(x, y), "at (%d, %d)", x, y)
	}
}

func TestLinearFilterMovesInkWithoutLosingAny(t *testing.T) {
	ink := func(picture *image.RGBA) (sum float64) {
		for _, channel := range picture.Pix {
			sum += float64(channel)
		}
		return sum
	}
	f, style := text.Default(), text.Style{Filter: gfx.FilterLinear}
	sharp, soft := written(t, f, "HELLO", 5, 5, style), written(t, f, "HELLO", 5.4, 5.4, style)
	assert.Greater(t, difference(sharp, soft), 50)
	assert.InEpsilon(t, ink(sharp), ink(soft), 0.01)
}

func TestAdditiveTextBrightens(t *testing.T) {
	f := text.Default()
	twice := picture(t, func(screen gfx.Screen) {
		for range 2 {
			f.Draw(screen, "A", geom.Vec{}, text.Style{Tint: gfx.RGB(50, 0, 0).Tint(), Blend: gfx.BlendAdd})
		}
	})
	assert.Zero(t, difference(twice, written(t, f, "A", 0, 0, text.Style{Tint: gfx.RGB(100, 0, 0).Tint()})))
}

func TestTextLongerThanABatchIsWhole(t *testing.T) {
	f, line := text.Default(), "0123456789abcdefghijklmnopqrstuvw"
	want := picture(t, func(screen gfx.Screen) {
		for i := range 7 {
			f.Draw(screen, line, geom.V(0, float64(13*i)), text.Style{})
		}
	})
	assert.Zero(t, difference(want, written(t, f, strings.Repeat(line+"\n", 7), 0, 0, text.Style{})))
}

func TestNothingIsDrawnAtNaNOrWhenFadedOut(t *testing.T) {
	f, screen := text.Default(), newScreen(t)
	f.Draw(screen, "A", geom.V(math.NaN(), 0), text.Style{})
	f.Draw(screen, "A", geom.Vec{}, text.Style{Scale: math.Inf(1)})
	f.Draw(screen, "A", geom.Vec{}, text.Style{Tint: gfx.Black.Fade(0).Tint()})
	f.DrawBytes(screen, nil, geom.Vec{}, text.Style{})
	assert.Zero(t, slices.Max(screen.RGBA().Pix))
}

func TestNumbersAreWrittenAsAsked(t *testing.T) {
	for want, got := range map[string][]byte{
		"0":                     text.AppendInt(nil, 0, 0),
		"x 000120":              text.AppendInt([]byte("x "), 120, 6),
		"-007":                  text.AppendInt(nil, -7, 3),
		"12345":                 text.AppendInt(nil, 12345, 2),
		"-2147483648":           text.AppendInt(nil, math.MinInt32, -1),
		strings.Repeat("0", 32): text.AppendInt(nil, 0, math.MaxInt),
		"16.67":                 text.AppendFloat(nil, 16.666, 2),
		"-0.10":                 text.AppendFloat(nil, -0.1, 2),
		"x 0.0":                 text.AppendFloat([]byte("x "), -0.04, 1),
		"-100":                  text.AppendFloat(nil, -99.9, -1),
		"NaN":                   text.AppendFloat(nil, math.NaN(), 1),
		"-Inf":                  text.AppendFloat(nil, math.Inf(-1), 1),
	} {
		assert.Equal(t, want, string(got))
	}

	f := text.Default()
	assert.Zero(t, difference(written(t, f, "-042\n2.50", 0, 0, text.Style{}), picture(t, func(screen gfx.Screen) {
		f.Drawf(screen, geom.Vec{}, text.Style{}, "%04d", -42)
		f.Drawf(screen, geom.V(0, 13), text.Style{}, "%.2f", 2.5)
	})))
}

func TestSteadyFramesDoNotAllocate(t *testing.T) {
	f, screen, long := newFont(t, goFace(t)), newScreen(t), strings.Repeat("Größe\tЖ\n", 100)
	style := text.Style{Align: text.Center, VAlign: text.Middle, Scale: 1.5}
	assert.Zero(t, alloctest.Count(func() {
		for frame := range 20 {
			var buf [32]byte
			label := text.AppendFloat(text.AppendInt(append(buf[:0], "Score "...), frame, 6), float64(frame)/3, 2)
			f.DrawBytes(screen, label, f.MeasureBytes(label, style), style)
			f.Draw(screen, long, f.Measure("ok", style), style)
			f.Drawf(screen, geom.Vec{}, style, "%s %099d", string(label[:2]), math.MinInt+frame)
			f.Drawf(screen, geom.Vec{}, style, "%.99f", float64(frame)-math.MaxFloat64)
		}
	}))
}

// blocks is a face in which every rune beyond ASCII is a square with an alpha of its own.
type blocks struct {
	font.Face
	side int
}

func shade(r rune) uint8 { return uint8(1 + r%255) }

func (b blocks) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	if r < 128 {
		return b.Face.Glyph(dot, r)
	}
	return image.Rect(0, 0, b.side, b.side), image.NewUniform(color.Alpha{A: shade(r)}), image.Point{}, fixed.I(7), true
}

// watched notes the largest atlas that is drawn from.
type watched struct {
	gfx.Screen
	largest int
}

func (w *watched) DrawBatch(img gfx.Image, quads []gfx.Quad) {
	w.largest = max(w.largest, img.Bounds().Dx(), img.Bounds().Dy())
	w.Screen.DrawBatch(img, quads)
}

func TestMoreGlyphsThanFitTheAtlasAreAllDrawn(t *testing.T) {
	f, screen := newFont(t, blocks{basicfont.Face7x13, 700}), newScreen(t)
	before := written(t, f, "ASCII", 0, 0, text.Style{})

	// Four fit at a time. Each covers the next one's place, so sums tell them apart.
	runes, watcher := []rune{0x4e00 - 0x4e00%255 + 255}, &watched{Screen: screen}
	for i := range 5 {
		runes = append(runes, runes[i]+1)
	}
	f.Draw(watcher, string(runes), geom.Vec{}, text.Style{VAlign: text.Baseline, Blend: gfx.BlendAdd})
	var sum uint8
	for i, r := range runes {
		sum += shade(r)
		assert.Equal(t, sum, screen.RGBA().RGBAAt(7*i, 0).A, "glyph %d", i)
	}
	assert.Equal(t, 2048, watcher.largest)
	assert.Zero(t, difference(before, written(t, f, "ASCII", 0, 0, text.Style{})))
}

func TestGlyphLargerThanTheAtlasIsLeftOut(t *testing.T) {
	f := newFont(t, blocks{basicfont.Face7x13, 5000})
	assert.Zero(t, difference(written(t, f, "a b", 0, 0, text.Style{}), written(t, f, "a世b", 0, 0, text.Style{})))
}
