package effect_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// counting is a raster screen that counts its living surfaces.
type counting struct {
	*raster.Screen
	surfaces []gfx.Surface
}

func (c *counting) NewSurface(width, height int) (gfx.Surface, error) {
	s, err := c.Screen.NewSurface(width, height)
	c.surfaces = append(c.surfaces, s)
	return s, err
}

func (c *counting) living() int {
	c.surfaces = slices.DeleteFunc(c.surfaces, func(s gfx.Surface) bool { return !c.Process(gfx.Pass{From: s}) })
	return len(c.surfaces)
}

func (c *counting) at(x, y int) color.RGBA { return c.RGBA().RGBAAt(x, y) }

func filled(t *testing.T, width, height int, c gfx.Color) *counting {
	t.Helper()
	screen, err := raster.New(width, height)
	require.NoError(t, err)
	screen.Clear(c)
	return &counting{Screen: screen}
}

func everything() *effect.Effect {
	return &effect.Effect{Blur: 3, Color: gfx.Hue(1), Mode: gfx.ModeOverlay, Fade: 0.2, Bloom: effect.Bloom{Strength: 2, Threshold: 0.5}}
}

func TestABlurredEdgeFollowsTheGaussianAtAnyWidthPlaceAndDensity(t *testing.T) {
	for _, density := range []float64{1, 1.5, 3} {
		for blur := 1.2; blur < 20; blur *= 1.17 {
			screen := filled(t, 200, 3, gfx.Black)
			scaled, err := gfx.NewScaled(screen)
			require.NoError(t, err)
			require.NoError(t, scaled.SetDensity(density))
			edge := 90 + 2*math.Floor(blur)
			gfx.FillRect(scaled, geom.XYWH(edge, 0, 200, 3), gfx.White)
			(&effect.Effect{Blur: blur}).Apply(scaled)
			worst := 0.0
			for x := range screen.Bounds().Dx() {
				want := 255 * (1 + math.Erf(((float64(x)+0.5)/density-edge)/blur/math.Sqrt2)) / 2
				worst = max(worst, math.Abs(float64(screen.at(x, 1).G)-want))
			}
			assert.Less(t, worst, 8.0, "blur %v at density %v", blur, density)
		}
	}
}

func TestABlurKeepsAFlatColourAndStaysWithinTheClip(t *testing.T) {
	const flat, outside gfx.Color = 0x4080c0a0, 0xff0000ff
	clip := image.Rect(3, 5, 30, 18)
	for _, blur := range []float64{1e-9, 0.5, 2, 5, 100, math.Inf(1)} {
		screen := filled(t, 37, 21, outside)
		screen.SetClip(clip)
		screen.Clear(flat)
		before := slices.Clone(screen.RGBA().Pix)
		(&effect.Effect{Blur: blur}).Apply(screen)
		assert.Equal(t, before, screen.RGBA().Pix, blur)
		assert.Equal(t, clip, screen.Clip())
	}
}

func TestBloomSpreadsWhatIsBrightAndDarkensNothing(t *testing.T) {
	const grey gfx.Color = 0x404040ff
	for _, layered := range []bool{false, true} {
		var glows []uint8
		for _, strength := range []float64{1, 3} {
			screen, e := filled(t, 64, 24, grey), &effect.Effect{Bloom: effect.Bloom{Strength: strength, Threshold: 0.6, Radius: 2}}
			var on gfx.Screen = screen
			if layered {
				on = e.Begin(screen)
			}
			gfx.FillRect(on, geom.XYWH(10, 0, 1, 24), 0xff0000ff)
			gfx.FillRect(on, geom.XYWH(40, 0, 9, 24), 0x909090ff)
			if layered {
				e.End(screen)
			} else {
				e.Apply(screen)
			}
			assert.Equal(t, grey.Premultiplied(), screen.at(39, 12))
			assert.Equal(t, color.RGBA{R: screen.at(12, 12).R, G: 0x40, B: 0x40, A: 0xff}, screen.at(12, 12))
			glows = append(glows, screen.at(12, 12).R-0x40)
		}
		assert.InDelta(t, 35, glows[0], 6) // a line's Gaussian, 1.5 to 2 pixels from its middle
		assert.InDelta(t, 3*glows[0], glows[1], 3)
	}
}

func TestALayerIsChangedAloneAndFadesAsOne(t *testing.T) {
	screen, e := filled(t, 3, 1, 0x0000ffff), &effect.Effect{Color: gfx.Invert(), Fade: 0.5}
	for range 2 {
		screen.Clear(0x0000ffff)
		layer := e.Begin(screen)
		gfx.FillRect(layer, geom.XYWH(1, 0, 2, 1), 0x00ffffff)
		gfx.FillRect(layer, geom.XYWH(2, 0, 1, 1), 0x00ffffff)
		e.End(screen)
		assert.Equal(t, []byte{0, 0, 255, 255, 128, 0, 127, 255, 128, 0, 127, 255}, screen.RGBA().Pix)
	}
}

func TestApplyWithAFadeMixesTheResultWithTheOriginal(t *testing.T) {
	screen := filled(t, 1, 1, gfx.White)
	(&effect.Effect{Color: gfx.Invert(), Fade: 0.75}).Apply(screen)
	assert.Equal(t, color.RGBA{191, 191, 191, 255}, screen.at(0, 0))
}

func TestOneEffectCanBeNestedInItself(t *testing.T) {
	screen, e := filled(t, 3, 1, gfx.Black), &effect.Effect{Color: gfx.Brightness(0.5)}
	outer := e.Begin(screen)
	gfx.FillRect(outer, geom.XYWH(0, 0, 1, 1), 0xc80000ff)
	gfx.FillRect(e.Begin(outer), geom.XYWH(1, 0, 1, 1), 0xc80000ff)
	e.End(outer)
	e.End(screen)
	e.End(screen) // one too many
	assert.Equal(t, []byte{100, 0, 0, 255, 50, 0, 0, 255, 0, 0, 0, 255}, screen.RGBA().Pix)
}

func TestAnEffectThatChangesNothingMakesNoSurface(t *testing.T) {
	nan := math.NaN()
	for _, e := range []*effect.Effect{nil, {}, {Blur: nan, Fade: nan, Bloom: effect.Bloom{Strength: nan}}, {Blur: -1, Fade: -1, Color: gfx.Saturation(1)}} {
		screen := filled(t, 4, 4, gfx.White)
		e.Apply(screen)
		assert.Same(t, screen, e.Begin(screen))
		e.End(screen)
		assert.Empty(t, screen.surfaces)
		e.Dispose()
	}
}

func TestSurfacesFollowTheScreenAndEndWithDispose(t *testing.T) {
	e := everything()
	picture := func(e *effect.Effect, screen *counting) []byte {
		screen.Clear(0x204060ff)
		gfx.FillRect(screen, geom.XYWH(2, 2, 9, 5), 0xffe080ff)
		e.Apply(screen)
		return slices.Clone(screen.RGBA().Pix)
	}
	first, second := filled(t, 20, 12, 0), filled(t, 20, 12, 0)
	want := picture(e, first)
	held := first.living()
	assert.Equal(t, want, picture(e, second))
	assert.Zero(t, first.living())

	require.NoError(t, second.Resize(31, 9))
	assert.Equal(t, picture(everything(), filled(t, 31, 9, 0)), picture(e, second))
	assert.Equal(t, held, second.living())
	e.Dispose()
	assert.Zero(t, second.living())
	assert.Equal(t, want, picture(e, first))
}

func TestAScreenThatDefersItsQuadsGivesTheSamePicture(t *testing.T) {
	prompt, deferring := filled(t, 90, 150, 0x204060ff), filled(t, 90, 150, 0x204060ff)
	deferring.Defer(2)
	for _, screen := range []*counting{prompt, deferring} {
		e := everything()
		for y := range 3 {
			gfx.FillCircle(e.Begin(screen), geom.V(40, float64(50*y)), 30, 0xffe080ff)
			e.End(screen)
			gfx.FillRect(screen, geom.XYWH(9, float64(40*y), 60, 9), gfx.White)
			e.Apply(screen)
		}
	}
	assert.Equal(t, prompt.RGBA().Pix, deferring.RGBA().Pix)
}

// plain is a screen that is no Processor.
type plain struct{ gfx.Screen }

func TestAnotherKindOfScreenGetsWhatQuadsCanDo(t *testing.T) {
	for mode, want := range map[gfx.Mode]uint8{gfx.ModeNormal: 100, gfx.ModeOverlay: 100, gfx.ModeMultiply: 79, gfx.ModeAdd: 160} {
		screen, e := filled(t, 1, 1, 0x780000ff), everything()
		e.Mode, e.Fade = mode, 0.5
		e.Apply(plain{screen})
		e.Begin(plain{screen}).Clear(0x500000ff)
		e.End(plain{screen})
		assert.InDelta(t, want, screen.at(0, 0).R, 1, mode)
	}
}

// declining is a Processor that is switched off.
type declining struct{ *counting }

func (declining) Process(gfx.Pass) bool { return false }

func TestNoWorkIsDoneWhereNothingCanShow(t *testing.T) {
	off, clipped := filled(t, 4, 4, gfx.White), filled(t, 4, 4, gfx.White)
	clipped.SetClip(image.Rectangle{})
	for _, screen := range []gfx.Screen{declining{off}, clipped} {
		e := everything()
		e.Apply(screen)
		assert.Equal(t, screen, e.Begin(screen))
		e.End(screen)
	}
	assert.Empty(t, append(off.surfaces, clipped.surfaces...))
}

func TestASteadyFrameAllocatesNothingWhileTheNumbersChange(t *testing.T) {
	scaled, err := gfx.NewScaled(filled(t, 24, 16, gfx.White))
	require.NoError(t, err)
	require.NoError(t, scaled.SetDensity(1.5))
	e := everything()
	frame := func() {
		e.Begin(scaled).Clear(gfx.White)
		e.End(scaled)
		e.Apply(scaled)
	}
	frame()
	assert.Zero(t, alloctest.Count(func() {
		for i := range 300 {
			e.Blur, e.Color = float64(i)/9, gfx.Hue(float64(i)).Then(gfx.Contrast(2))
			frame()
		}
	}))
}
