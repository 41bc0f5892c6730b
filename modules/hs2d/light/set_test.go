package light_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func TestALightFadesFromItsColourToTheAmbient(t *testing.T) {
	s := newSet(t, light.Options{})
	h, l := s.Add(light.Light{Pos: geom.V(10, 20), Radius: 100, Color: 0xff8040ff})
	assert.Equal(t, gfx.Color(0xff8040ff), s.At(l.Pos))
	assert.Equal(t, gfx.Color(0x6c361bff), s.At(geom.V(60, 20)), "27/64 at half the radius")
	s.Ambient = 0x204060ff
	assert.Equal(t, s.Ambient, s.At(geom.V(10, 120)))
	assert.Equal(t, gfx.Color(0xffa088ff), s.At(l.Pos))
	l.Intensity = 1e300
	assert.Equal(t, gfx.Color(0xffa088ff), s.At(geom.V(90, 20)), "never more than its colour")
	s.Ambient, l.Intensity = gfx.Black, 0.25
	assert.Equal(t, gfx.Color(0x402010ff), s.At(l.Pos))
	other, _ := s.Add(*l)
	assert.Equal(t, gfx.Color(0x703c1fff), s.At(l.Pos), "two fill 7/16 of the red")
	assert.InDelta(t, 0.283, s.Brightness(l.Pos), 0.001)
	s.Remove(other)

	s.Remove(h)
	s.Remove(h)
	assert.False(t, s.Alive(h))
	assert.Equal(t, s.Ambient, s.At(geom.V(10, 20)))
}

func TestAConeTurnsWithItsSprite(t *testing.T) {
	s := newSet(t, light.Options{})
	guard := &sprite.Sprite{Pos: geom.V(100, 100), Rotation: math.Pi / 2}
	s.Attach(guard, light.Light{Pos: geom.V(10, 0), Radius: 1e4, Spread: 1})
	for angle, want := range map[float64]float64{0: 1, 0.15: 1, -0.15: 1, 0.51: 0, -0.51: 0, math.Pi: 0} {
		assert.InDelta(t, want, s.Brightness(geom.V(100, 110).Add(geom.Polar(math.Pi/2+angle, 50))), 0.01, angle)
	}
	assert.InDelta(t, 0.5, s.Brightness(geom.V(100, 110).Add(geom.Polar(math.Pi/2+0.38, 50))), 0.2, "the sides fade")

	guard.Rotation, guard.FlipX = 0, true
	assert.Equal(t, gfx.White, s.At(geom.V(85, 100)))
	assert.Equal(t, gfx.Black, s.At(geom.V(95, 100)))
}

// middle returns where along x the drawn light is, on average.
func middle(t *testing.T, s *light.Set, alpha float64) float64 {
	t.Helper()
	view := camera.Fixed(geom.V(200, 4))
	view.Alpha = alpha
	picture, sum, moment := lit(t, s, view), 0.0, 0.0
	for x := range 200 {
		red := float64(picture.RGBAAt(x, 2).R)
		sum, moment = sum+red, moment+red*(float64(x)+0.5)
	}
	return moment / sum
}

func TestLightsGlideBetweenStepsAndEndWithTheirSprites(t *testing.T) {
	s := newSet(t, light.Options{})
	sprites, err := sprite.NewSet(0)
	require.NoError(t, err)
	s.Guard(sprites)
	step := func() { sprites.BeginStep(time.Millisecond); s.BeginStep() }

	h, lamp := s.Add(light.Light{Pos: geom.V(50, 0), Radius: 30})
	step()
	lamp.Pos.X = 70
	assert.InDelta(t, 55, middle(t, s, 0.25), 0.1)
	lamp.Pos.X = 150
	assert.InDelta(t, 150, middle(t, s, 0.25), 0.1, "a long way is a jump")
	s.Remove(h)

	id, hero := sprites.Add(0, sprite.Sprite{Pos: geom.V(40, 0)})
	h, _ = s.Attach(hero, light.Light{Pos: geom.V(5, 0), Radius: 30})
	step()
	hero.Pos.X = 120
	assert.InDelta(t, 105, middle(t, s, 0.75), 0.1)

	sprites.Remove(id)
	sprites.Add(0, sprite.Sprite{Pos: geom.V(120, 0)})
	assert.False(t, s.Alive(h))
	assert.Equal(t, gfx.Black, s.At(geom.V(120, 0)), "the slot's next sprite carries nothing")
	step()
	assert.Zero(t, s.Len())
}

func TestFlickerIsOnlyDrawn(t *testing.T) {
	s := newSet(t, light.Options{Detail: 16})
	s.Add(light.Light{Radius: 1e4, Flicker: 0.4})
	view, lo, hi := camera.Fixed(geom.V(2, 2)), uint8(255), uint8(0)
	for ; view.Time < 3*time.Second; view.Time += 30 * time.Millisecond {
		red := lit(t, s, view).Pix[0]
		lo, hi = min(lo, red), max(hi, red)
	}
	assert.InDelta(t, 165, lo, 13)
	assert.InDelta(t, 243, hi, 12)
	assert.Equal(t, gfx.White, s.At(geom.Vec{}))
}

func TestWildValuesDrawSomethingAtOnce(t *testing.T) {
	g := gridOf(".#", "..")
	s := newSet(t, light.Options{Ambient: 0x404040ff, Walls: g, Detail: 16})
	_, l := s.Add(light.Light{Radius: 50})
	view := camera.Fixed(geom.V(24, 12))
	fields := []*float64{
		&l.Pos.X, &l.Radius, &l.Intensity, &l.Angle, &l.Spread, &l.Flicker, &l.Softness, &g.Size.X, &view.Zoom, &view.Offset.Y,
	}
	for i, field := range fields {
		for _, wild := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, 1e11, 1e-3, 1e-300, 0, -5} {
			usual := *field
			*field = wild
			s.BeginStep()
			assert.GreaterOrEqual(t, lit(t, s, view).Pix[0], uint8(0x40), "field %d is %v", i, wild)
			assert.GreaterOrEqual(t, s.At(geom.V(wild, 3)).NRGBA().R, uint8(0x40), "field %d is %v", i, wild)
			*field = usual
		}
	}
	l.Pos, l.Radius = geom.V(-1e9, 1e9), 1e12
	assert.Greater(t, lit(t, s, view).Pix[0], uint8(250), "a sun")
}

// switchedOff is a screen that panics if it is drawn on.
type switchedOff struct{ *raster.Screen }

func (switchedOff) Drawing() bool            { return false }
func (switchedOff) Draw(gfx.Image, gfx.Quad) { panic("drawn on") }

func TestAScreenThatIsSwitchedOffGetsNoLightMap(t *testing.T) {
	screen, err := raster.New(8, 8)
	require.NoError(t, err)
	assert.NotPanics(t, func() { newSet(t, light.Options{}).Draw(switchedOff{screen}, camera.Fixed(geom.V(8, 8))) })
}

func TestBadOptionsAndAFullSet(t *testing.T) {
	_, err := light.NewSet(light.Options{Detail: 5})
	require.EqualError(t, err, "light: Detail is 5; it must be from 16 to 1024, or 0")
	_, err = light.NewSet(light.Options{Capacity: -1})
	require.ErrorContains(t, err, "lights")

	s := newSet(t, light.Options{Capacity: 1})
	s.Add(light.Light{})
	h, dummy := s.Add(light.Light{})
	dummy.Radius = 10
	assert.Zero(t, h)
	assert.Equal(t, gfx.Black, s.At(geom.Vec{}))
	assert.Equal(t, 1, s.Gauge().Stats().Refused)
}

func TestPlayDoesNotAllocateAtAnyZoom(t *testing.T) {
	g := gridOf(".#..", "....", "..#.")
	g.Outside = collision.Solid
	s := newSet(t, light.Options{Walls: g, Detail: 60})
	screen, err := raster.New(64, 36)
	require.NoError(t, err)
	view := camera.Fixed(geom.V(64, 36))
	s.Draw(screen, view)
	assert.Empty(t, alloctest.Sites(1, func() {
		for view.Zoom = camera.MinZoom; view.Zoom < camera.MaxZoom; view.Zoom *= 1.19 {
			s.BeginStep()
			h, _ := s.Add(light.Light{Pos: geom.V(8, 24), Radius: 50 / view.Zoom, Spread: 2, Flicker: 0.2})
			s.Draw(screen, view)
			s.At(geom.V(40, 20))
			s.Remove(h)
		}
	}))
}
