package particle_test

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const step = 10 * time.Millisecond

func newEmitter(t *testing.T, effect particle.Effect) *particle.Emitter {
	t.Helper()
	e, err := particle.NewEmitter(effect, 1)
	require.NoError(t, err)
	return e
}

func draw(screen *drawtest.Screen, e *particle.Emitter, alpha float64) []gfx.Quad {
	view := camera.Fixed(geom.FromImage(screen.Bounds()).Size())
	view.Alpha = alpha
	screen.Clear(gfx.Black)
	e.Draw(screen, view)
	return screen.Quads
}

func TestPathMatchesAFineIntegration(t *testing.T) {
	for _, drag := range []float64{0, 1e-9, 0.5, 6} {
		effect := particle.Effect{Life: time.Minute, Gravity: geom.V(-20, 300), Drag: drag}
		e := newEmitter(t, effect)
		e.Step(time.Hour)
		pos, vel := geom.V(1e7, 5), geom.V(80, -120)
		e.Emit(pos, vel)
		for range 100 {
			e.Step(step)
		}
		const dt = 1e-5
		for range 100_000 {
			vel = vel.Add(effect.Gravity.Sub(vel.Scale(drag)).Scale(dt))
			pos = pos.Add(vel.Scale(dt))
		}
		assert.InDelta(t, 0, slices.Collect(e.Positions())[0].Sub(pos).Len(), 0.01, "drag %v", drag)
	}
}

func TestParticleIsDrawnAtTheFramesInstantAndChangesOverItsLife(t *testing.T) {
	small, big := &sprite.Frame{Src: image.Rect(0, 0, 1, 1)}, &sprite.Frame{Src: image.Rect(0, 0, 2, 2)}
	e := newEmitter(t, particle.Effect{
		Life: time.Second, Frames: []*sprite.Frame{small, big}, Blend: gfx.BlendAdd,
		Scales: []float64{1, 5}, Colors: []gfx.Color{gfx.White, 0xff0000ff, gfx.Transparent},
	})
	screen := drawtest.New(t, 640, 8)
	e.Emit(geom.V(500, 0), geom.V(-400, 0))
	assert.EqualValues(t, 500, draw(screen, e, 0.5)[0].X, "before its first step")
	e.Step(step)
	q := draw(screen, e, 0.25)[0]
	assert.Equal(t, gfx.Quad{Src: small.Src, X: 499, UX: 1, VY: 1, Blend: gfx.BlendAdd}, q)

	e.Step(49 * step)
	q = draw(screen, e, 1)[0]
	assert.Equal(t, big.Src, q.Src)
	assert.InDelta(t, 6, q.UX, 0.05)
	c := q.Tint.Color().NRGBA()
	assert.InDeltaSlice(t, []uint8{255, 0, 0, 255}, []uint8{c.R, c.G, c.B, c.A}, 2)

	e.Step(50 * step)
	assert.Empty(t, draw(screen, e, 1))
}

func TestParticlesEndOnTimeAndKeepTheirOrder(t *testing.T) {
	e := newEmitter(t, particle.Effect{Life: 40 * step, LifeJitter: 0.9, Capacity: 50})
	random := rand.New(rand.NewPCG(1, 1))
	born := 0
	for range 2000 {
		for range random.IntN(6) {
			born++
			e.Emit(geom.V(float64(born), 0), geom.Vec{})
		}
		e.Step(step)
		live := slices.Collect(e.Positions())
		require.Len(t, live, e.Len())
		require.True(t, slices.IsSortedFunc(live, func(a, b geom.Vec) int { return cmp.Compare(a.X, b.X) }))
	}
	stats := e.Gauge().Stats()
	assert.Equal(t, 50, stats.HighWater)
	assert.Positive(t, stats.Refused)
	e.Step(39 * step)
	assert.Zero(t, e.Len())
}

func TestFullEmitterKeepsWhatItHas(t *testing.T) {
	e := newEmitter(t, particle.Effect{Life: time.Second, Capacity: 3})
	e.Burst(geom.V(1, 1), 2)
	e.Burst(geom.V(2, 2), 1_000_000_000)
	e.Burst(geom.V(3, 3), -4)
	assert.Equal(t, []geom.Vec{{X: 1, Y: 1}, {X: 1, Y: 1}, {X: 2, Y: 2}}, slices.Collect(e.Positions()))
	assert.Equal(t, 999_999_999, e.Gauge().Stats().Refused)
	e.Clear()
	assert.Empty(t, slices.Collect(e.Positions()))
	assert.Zero(t, e.Len())
}

func TestSprayFillsItsFanTheSameWayEachRun(t *testing.T) {
	spray := func() []geom.Vec {
		e := newEmitter(t, particle.Effect{Life: time.Minute, Speed: 100, SpeedJitter: 0.5})
		e.Spray(geom.Vec{}, 1, 0.5, 500)
		e.Step(time.Second)
		return slices.Collect(e.Positions())
	}
	var angles, distances []float64
	for _, p := range spray() {
		angles, distances = append(angles, p.Angle()), append(distances, p.Len())
	}
	assert.InDeltaSlice(t, []float64{0.75, 1.25}, []float64{slices.Min(angles), slices.Max(angles)}, 0.01)
	assert.InDeltaSlice(t, []float64{50, 100}, []float64{slices.Min(distances), slices.Max(distances)}, 1)
	first, second := spray(), spray()
	assert.Equal(t, first, second)
}

func TestRadiusScattersAndSpinTurns(t *testing.T) {
	e := newEmitter(t, particle.Effect{Life: time.Second, Radius: 10, Spin: 3})
	e.Burst(geom.V(20, 20), 200)
	farthest := 0.0
	for p := range e.Positions() {
		farthest = max(farthest, p.Sub(geom.V(20, 20)).Len())
	}
	assert.InDelta(t, 9.75, farthest, 0.25)
	screen := drawtest.New(t, 40, 40)
	before := draw(screen, e, 1)[0]
	e.Step(step)
	assert.NotEqual(t, before.UY, draw(screen, e, 1)[0].UY)
}

func TestBadEffectIsNamed(t *testing.T) {
	for want, effect := range map[string]particle.Effect{
		`Life of "smoke" is 0s`:                                  {Name: "smoke"},
		`LifeJitter of "particles" is 2; it must be from 0 to 1`: {Life: step, LifeJitter: 2},
		`Drag of "particles" is NaN`:                             {Life: step, Drag: math.NaN()},
		`capacity of "particles" is -1`:                          {Life: step, Capacity: -1},
		`Frames of "particles" holds nil`:                        {Life: step, Frames: []*sprite.Frame{nil}},
	} {
		_, err := particle.NewEmitter(effect, 0)
		require.ErrorContains(t, err, want)
	}
}

func TestEmitterNeverAllocates(t *testing.T) {
	e := newEmitter(t, particle.Effect{Life: 20 * step, LifeJitter: 0.5, Speed: 50, Drag: 1, Capacity: 200})
	screen := drawtest.New(t, 32, 32)
	assert.Zero(t, alloctest.Count(func() {
		for range 200 {
			e.Burst(geom.V(16, 16), 20)
			e.Step(step)
			draw(screen, e, 0.5)
		}
	}))
}

func TestEachParticleIsDrawnFromItsOwnFramesImage(t *testing.T) {
	var frames []*sprite.Frame
	for _, c := range []gfx.Color{0xff0000ff, 0x00ff00ff} {
		img := image.NewRGBA(image.Rect(0, 0, 1, 1))
		img.Set(0, 0, c)
		texture, err := gfx.NewTexture(img)
		require.NoError(t, err)
		frames = append(frames, &sprite.Frame{Image: texture, Src: img.Rect})
	}
	e := newEmitter(t, particle.Effect{Life: 2 * time.Second, Frames: frames})
	for x := range 700 {
		e.Emit(geom.V(float64(x), 0), geom.Vec{})
		if x == 299 || x == 9 {
			e.Step(1100 * time.Millisecond)
		}
	}
	screen := drawtest.New(t, 640, 1)
	assert.Len(t, draw(screen, e, 1), 632, "ten have ended, and those well off the screen are culled")
	for x, want := range map[int]gfx.Color{9: gfx.Black, 10: 0x00ff00ff, 299: 0x00ff00ff, 300: 0xff0000ff, 639: 0xff0000ff} {
		assert.Equal(t, want, screen.At(x, 0), "x = %d", x)
	}
}
