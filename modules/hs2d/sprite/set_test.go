package sprite_test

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
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/surface"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

const step = time.Second / 60

// stage is a set on a screen of 640×64 pixels.
type stage struct {
	*sprite.Set
	screen *drawtest.Screen
	view   camera.View
}

func newStage(t *testing.T, capacity int) *stage {
	t.Helper()
	set, err := sprite.NewSet(capacity)
	require.NoError(t, err)
	return &stage{set, drawtest.New(t, 640, 64), camera.Fixed(geom.V(640, 64))}
}

func (s *stage) draw(alpha float64) []gfx.Quad {
	s.screen.Clear(gfx.Black)
	s.view.Alpha = alpha
	s.Draw(s.screen, s.view)
	return s.screen.Quads
}

var dot = &sprite.Frame{Src: image.Rect(0, 0, 1, 1)}

func texture(t *testing.T, width, height int, colors ...gfx.Color) *gfx.Texture {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i, c := range colors {
		img.Set(i%width, i/width, c)
	}
	tex, err := gfx.NewTexture(img)
	require.NoError(t, err)
	return tex
}

func TestSpriteIsDrawnBetweenItsSteps(t *testing.T) {
	s := newStage(t, 1)
	h, _ := s.Add(0, sprite.Sprite{Frame: dot, Pos: geom.V(100, 10)})
	s.BeginStep(step)
	s.Get(h).Pos.X = 200
	assert.EqualValues(t, 125, s.draw(0.25)[0].X)
	s.BeginStep(step)
	assert.EqualValues(t, 200, s.draw(0.25)[0].X)
}

func TestSpawnedReusedOrTeleportedSpriteIsDrawnWhereItIs(t *testing.T) {
	s := newStage(t, 1)
	at500 := func(when string) { assert.EqualValues(t, 500, s.draw(0.5)[0].X, when) }
	s.BeginStep(step)
	h, _ := s.Add(0, sprite.Sprite{Frame: dot})
	s.Get(h).Pos.X = 500
	at500("spawned")

	s.Get(h).Pos.X = 0
	s.BeginStep(step)
	s.Get(h).Teleport(geom.V(500, 0))
	at500("teleported")

	s.Get(h).Pos.X = 0
	s.BeginStep(step)
	copied := *s.Get(h)
	copied.Pos.X = 500
	s.Remove(h)
	s.Add(0, copied)
	at500("reused")
}

func TestScaleAndRotationAreInterpolatedTheShortWay(t *testing.T) {
	s := newStage(t, 1)
	_, p := s.Add(0, sprite.Sprite{Frame: dot, Pos: geom.V(9, 9), Scale: geom.V(3, 3), Rotation: 2*math.Pi - 0.5})
	s.BeginStep(step)
	p.Scale, p.Rotation = geom.V(1, 1), 0.5
	q := s.draw(0.5)[0]
	assert.InDeltaSlice(t, []float32{2, 0, 0, 2}, []float32{q.UX, q.UY, q.VX, q.VY}, 1e-5)

	p.Scale, p.Rotation = geom.V(3, 3), 0
	s.BeginStep(step)
	p.Scale = geom.V(1, 1)
	assert.EqualValues(t, 2, s.draw(0.5)[0].UX, "on the way back to plain")
}

func TestSpriteFlipsTurnsScalesAndBlendsAboutItsPivot(t *testing.T) {
	const r, g, b, w, k gfx.Color = 0xff0000ff, 0x00ff00ff, 0x0000ffff, gfx.White, gfx.Black
	frame := sprite.Whole(texture(t, 2, 2, r, g, b, w))
	for name, c := range map[string]struct {
		sprite sprite.Sprite
		want   [5]gfx.Color // the four pixels around the pivot, and the next one out
	}{
		"plain":   {sprite.Sprite{}, [5]gfx.Color{r, g, b, w, k}},
		"flip x":  {sprite.Sprite{FlipX: true}, [5]gfx.Color{g, r, w, b, k}},
		"flip y":  {sprite.Sprite{FlipY: true}, [5]gfx.Color{b, w, r, g, k}},
		"turned":  {sprite.Sprite{Rotation: math.Pi / 2}, [5]gfx.Color{b, r, w, g, k}},
		"doubled": {sprite.Sprite{Scale: geom.V(2, 2)}, [5]gfx.Color{r, g, b, w, w}},
		"tinted":  {sprite.Sprite{Tint: r.Tint()}, [5]gfx.Color{r, k, k, r, k}},
		"hidden":  {sprite.Sprite{Hidden: true}, [5]gfx.Color{k, k, k, k, k}},
	} {
		s := newStage(t, 1)
		c.sprite.Frame, c.sprite.Pos = frame, geom.V(10, 10)
		s.Add(0, c.sprite)
		s.draw(1)
		at := s.screen.At
		assert.Equal(t, c.want, [5]gfx.Color{at(9, 9), at(10, 9), at(9, 10), at(10, 10), at(11, 11)}, name)
	}

	s := newStage(t, 2)
	s.Add(0, sprite.Sprite{Frame: dot, Tint: r.Tint()})
	s.Add(0, sprite.Sprite{Frame: dot, Tint: g.Tint(), Blend: gfx.BlendAdd})
	s.draw(1)
	assert.Equal(t, r|g, s.screen.At(0, 0))
}

func TestOrderIsByLayerThenByAgeThroughAnyChurn(t *testing.T) {
	type entry struct {
		handle pool.Handle
		layer  sprite.Layer
		tint   gfx.Color
	}
	random := rand.New(rand.NewPCG(3, 4))
	s := newStage(t, 40)
	var model []entry
	for i := range 2000 {
		layer := sprite.Layer(random.IntN(4) * 85)
		if at := random.IntN(40); at >= len(model) {
			h, _ := s.Add(layer, sprite.Sprite{Frame: dot, Tint: gfx.Color(i).Tint()})
			model = append(model, entry{h, layer, gfx.Color(i)})
		} else if e := model[at]; i%3 == 0 {
			require.True(t, s.SetLayer(e.handle, layer))
			model = append(slices.Delete(model, at, at+1), entry{e.handle, layer, e.tint})
		} else {
			require.True(t, s.Remove(e.handle))
			model = slices.Delete(model, at, at+1)
		}
		if i == 1000 {
			s.Clear()
			model = nil
		}
		slices.SortStableFunc(model, func(a, b entry) int { return cmp.Compare(a.layer, b.layer) })
		var want []gfx.Color
		for _, e := range model {
			want = append(want, e.tint)
		}
		s.Draw(s.screen, s.view)
		require.Equal(t, want, s.screen.Tints())
		s.screen.Quads = s.screen.Quads[:0]
	}
}

func TestCullingNeverChangesThePicture(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	s := newStage(t, 2000)
	for i := range 2000 {
		p := sprite.Sprite{Frame: sprite.Box(30, 6), Tint: gfx.Color(random.Uint32()).Tint()}
		p.Pos = geom.V(float64(random.IntN(900)-130), float64(random.IntN(400)-170))
		if i%2 == 0 {
			p.Rotation, p.Scale, p.FlipX = random.Float64()*7, geom.V(random.Float64()*3, -2), i%4 == 0
		}
		s.Add(0, p)
	}
	assert.Less(t, len(s.draw(1)), 600)
	culled := slices.Clone(s.screen.RGBA().Pix)

	// Drawn with room to spare on every side, and then shifted back.
	s.view.Offset, s.view.Size = geom.V(-256, -256), geom.V(2000, 2000)
	all := slices.Clone(s.draw(1))
	s.screen.Clear(gfx.Black)
	for _, q := range all {
		q.X, q.Y = q.X-256, q.Y-256
		s.screen.Draw(nil, q)
	}
	differing := 0
	for i, b := range s.screen.RGBA().Pix {
		if b != culled[i] {
			differing++
		}
	}
	assert.Less(t, differing, 16, "only the rounding of the shift may show")
}

func TestFramesOfOneImageShareABatch(t *testing.T) {
	sheet, err := sprite.NewSheet(texture(t, 2, 1), sprite.Grid{Width: 1, Height: 1})
	require.NoError(t, err)
	s := newStage(t, 1000)
	for i := range 600 {
		s.Add(0, sprite.Sprite{Frame: sheet.Frame(i % 2), Pos: geom.V(5, 5)})
	}
	s.Add(0, sprite.Sprite{Frame: dot})
	assert.Len(t, s.draw(1), 601)
	assert.Equal(t, 6, s.screen.Batches, "five runs from the sheet, and the dot")
}

func TestFullSetAndStaleHandlesHarmNothing(t *testing.T) {
	s := newStage(t, 1)
	stale, _ := s.Add(0, sprite.Sprite{Frame: dot})
	s.Remove(stale)
	s.Add(0, sprite.Sprite{Frame: dot, Pos: geom.V(7, 0)})
	refused, blank := s.Add(0, sprite.Sprite{Frame: dot})
	blank.Frame = dot
	for _, h := range []pool.Handle{stale, refused} {
		s.Get(h).Pos.X = 99
		assert.False(t, s.Alive(h))
		assert.False(t, s.SetLayer(h, 3))
		assert.False(t, s.Remove(h))
	}
	assert.Equal(t, []gfx.Quad{gfx.At(dot.Src, geom.V(7, 0))}, s.draw(1))
	assert.Equal(t, 1, s.Gauge().Stats().Refused)
}

func TestTilesOfSpritesLeaveNoSeamAndDoNotBleed(t *testing.T) {
	const tile gfx.Color = 0x00ff00ff
	atlas := texture(t, 48, 48, slices.Repeat([]gfx.Color{gfx.White}, 48*48)...)
	atlas.Write(image.Pt(16, 16), texture(t, 16, 16, slices.Repeat([]gfx.Color{tile}, 256)...).Pixels())
	frame := sprite.NewFrame(atlas, image.Rect(16, 16, 32, 32))
	for _, snap := range []bool{true, false} {
		s := newStage(t, 400)
		for i := range 400 {
			s.Add(0, sprite.Sprite{Frame: frame, FlipX: i%3 == 0, Pos: geom.V(float64(i%40*16-320), float64(i/40*16-80))})
		}
		c := camera.New(s.view.Size)
		c.Pos, c.Snap = geom.V(0.5, 0), snap
		require.NoError(t, c.SetZoom(1.3))
		s.view = c.View(1)
		s.draw(1)
		for i := range 640 * 64 {
			require.Equal(t, tile, s.screen.At(i%640, i/640), "snap %v, pixel %d, %d", snap, i%640, i/640)
		}
	}
}

func TestBackdropRepeatsWithoutSeamsAndDrifts(t *testing.T) {
	s := newStage(t, 1)
	b := sprite.Backdrop{Frame: sprite.Box(16, 16), Vel: geom.V(0, 10), RepeatX: true}
	s.view.Zoom, s.view.Offset, s.view.Time = 1.3, geom.V(-1e6-0.5, 0), time.Second
	b.Draw(s.screen, s.view)
	for x := range 640 {
		require.Equal(t, [2]gfx.Color{gfx.Transparent, gfx.White}, [2]gfx.Color{s.screen.At(x, 12), s.screen.At(x, 13)})
	}
	assert.LessOrEqual(t, len(s.screen.Quads), 32)
}

func TestABackdropKeepsTheEmptyEdgesOfATrimmedFrame(t *testing.T) {
	s := newStage(t, 1)
	frame := sprite.Box(4, 6)
	frame.Untrimmed = image.Rect(-3, -2, 13, 14)
	(&sprite.Backdrop{Frame: frame, RepeatX: true}).Draw(s.screen, s.view)
	for y := range 16 {
		for x := range 48 {
			require.Equal(t, image.Pt(x%16, y).In(image.Rect(3, 2, 7, 8)), s.screen.At(x, y) == gfx.White, "%d, %d", x, y)
		}
	}
}

func TestSetNeverAllocates(t *testing.T) {
	s := newStage(t, 300)
	assert.Zero(t, alloctest.Count(func() {
		for i := range 400 {
			s.Add(sprite.Layer(i), sprite.Sprite{Frame: dot, Rotation: float64(i % 2)})
		}
		s.BeginStep(step)
		s.draw(0.5)
		s.Clear()
	}))
}

func TestEachSpriteIsDrawnFromItsOwnImage(t *testing.T) {
	s := newStage(t, 640)
	surface, err := s.screen.NewSurface(1, 1)
	require.NoError(t, err)
	colors := []gfx.Color{0xff0000ff, 0x00ff00ff, 0x0000ffff, gfx.White}
	surface.Clear(colors[2])
	frames := []*sprite.Frame{sprite.Whole(texture(t, 1, 1, colors[0])), sprite.Whole(texture(t, 1, 1, colors[1])), sprite.Whole(surface), sprite.Box(1, 1)}
	random := rand.New(rand.NewPCG(7, 8))
	var want, got []gfx.Color
	for x := range 640 {
		i := random.IntN(len(frames))
		s.Add(0, sprite.Sprite{Frame: frames[i], Pos: geom.V(float64(x)+0.5, 0.5), FlipX: random.IntN(4) == 0})
		want = append(want, colors[i])
	}
	s.draw(1)
	for x := range 640 {
		got = append(got, s.screen.At(x, 0))
	}
	assert.Equal(t, want, got)
}

// A cached picture is painted when it is first drawn, which is in the middle of a layer.
func TestASpriteCanShowAMinimapOfItsOwnSet(t *testing.T) {
	for _, sorted := range []bool{false, true} {
		s := newStage(t, 0)
		s.SortByY(0, sorted)
		minimap, err := surface.New(s.screen, 16, 16, func(picture gfx.Screen) { s.Draw(picture, s.view) })
		require.NoError(t, err)
		s.Add(0, sprite.Sprite{Frame: sprite.Box(4, 4), Pos: geom.V(4, 4)})
		s.Add(0, sprite.Sprite{Frame: &sprite.Frame{Image: minimap.Image(), Src: minimap.Image().Bounds()}, Pos: geom.V(30, 30)})
		s.Add(0, sprite.Sprite{Frame: sprite.Box(4, 4), Pos: geom.V(55, 55)})
		s.Draw(s.screen, s.view)
		for _, at := range []int{4, 34, 55} {
			assert.Equal(t, gfx.White, s.screen.At(at, at), "at %d; sorted: %t", at, sorted)
		}
	}
}
