//go:build e2e

package window

import (
	"fmt"
	"image"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// subject draws something to change. Nothing in it blends, so both screens begin alike
// as long as it lands on a transparent picture.
func (s stage) subject(on gfx.Screen) {
	s.each(func(i int, at geom.Vec) {
		on.Draw(s.sheet, sized([...]image.Rectangle{solidCell, softCell}[i%2], at, 16, 24))
		gfx.FillRect(on, geom.XYWH(at.X+20, at.Y+2, float64(1+i%4), float64(1+i%4)), gfx.White)
	})
	text.Default().Draw(on, "Effects", geom.V(50, 46), text.Style{Scale: 2, Tint: gfx.Color(0x60c0ffff).Tint()})
}

func effectScenes() (all []scene) {
	add := func(name string, shade int, e effect.Effect) {
		all = append(all, scene{"screen-" + name, shade, 0, func(s stage) {
			e := e
			s.subject(s.Screen)
			e.Apply(s.Screen)
		}}, scene{"layer-" + name, shade, 0, func(s stage) {
			e := e
			s.patchwork()
			s.SetClip(image.Rect(7, 3, sceneWidth-4, sceneHeight-9))
			s.subject(e.Begin(s.Screen))
			e.End(s.Screen)
		}})
	}
	add("grey", 2, effect.Effect{Color: gfx.Grayscale()})
	add("colours", 2, effect.Effect{Color: gfx.Hue(2).Then(gfx.Contrast(1.5)).Then(gfx.Invert()).Then(gfx.Tinted(0xffc08080))})
	for _, blur := range []float64{0.4, 2, 3, 7, 30, 1e9} {
		add(fmt.Sprint("blur-", blur), 3, effect.Effect{Blur: blur})
	}
	add("bloom", 3, effect.Effect{Bloom: effect.Bloom{Strength: 2, Threshold: 0.7}})
	everything := effect.Effect{Blur: 1, Color: gfx.Saturation(0.4), Fade: 0.3, Bloom: effect.Bloom{Strength: 1, Threshold: 0.4, Radius: 9}}
	add("everything", 3, everything)

	for mode := range gfx.ModeExclusion + 1 {
		all = append(all, scene{fmt.Sprint("mode-", mode), 2, 0, func(s stage) {
			s.patchwork()
			for half, fade := range []float64{0, 0.4} {
				e := effect.Effect{Mode: mode, Fade: fade}
				s.SetClip(image.Rect(half*sceneWidth/2, 0, (half+1)*sceneWidth/2, sceneHeight))
				s.subject(e.Begin(s.Screen))
				e.End(s.Screen)
			}
		}})
	}
	return append(all, scene{"effect-scaled-and-resized", 3, 0, func(s stage) {
		e := everything
		scaled, err := gfx.NewScaled(s.Screen)
		require.NoError(s.t, err)
		for _, shape := range [][3]float64{{50, 70, 3}, {sceneWidth / 2, sceneHeight / 2, 1}, {sceneWidth / 2, sceneHeight / 2, 2}} {
			require.NoError(s.t, scaled.Resize(int(shape[0]), int(shape[1])))
			require.NoError(s.t, scaled.SetDensity(shape[2]))
			scaled.Clear(gfx.Black)
			scaled.SetClip(image.Rect(3, 5, 91, 60))
			s.subject(e.Begin(scaled))
			e.End(scaled)
		}
	}})
}

func TestAPassThatBreaksTheRulesIsRefused(t *testing.T) {
	screen := newTestScreen(t, 8, 8)
	s := stage{Screen: screen, t: t}
	small, gone, foreign := s.surface(4, 4), s.surface(8, 8), stage{Screen: newTestScreen(t, 8, 8), t: t}.surface(8, 8)
	gone.Dispose()
	for i, from := range []gfx.Screen{nil, small, gone, foreign} {
		assert.False(t, screen.Process(gfx.Pass{Op: gfx.OpCopy, From: from, Area: screen.Bounds()}), i)
	}
	assert.True(t, screen.Process(gfx.Pass{Op: gfx.OpCopy, From: small, Area: small.Bounds()}))
}

func TestEffectsAllocateNothing(t *testing.T) {
	screen := newTestScreen(t, 64, 64)
	e := effect.Effect{Blur: 5, Color: gfx.Grayscale(), Mode: gfx.ModeOverlay, Bloom: effect.Bloom{Strength: 2}}
	// Ebitengine's own goroutines allocate now and then, so take the best frame.
	fewest := ^uint64(0)
	var before, after runtime.MemStats
	for range 12 {
		runtime.ReadMemStats(&before)
		e.Apply(screen)
		screen.Present()
		runtime.ReadMemStats(&after)
		fewest = min(fewest, after.Mallocs-before.Mallocs)
		nextFrame()
	}
	assert.Zero(t, fewest)
}
