package sprite_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// film is sprites under a camera, on a screen so large that none leaves it.
type film struct {
	*camera.Camera
	reel
	space   camera.Space
	sprites []*sprite.Sprite
	batch   sprite.Batch
}

func newFilm() *film { return &film{Camera: camera.New(geom.V(20000, 20000))} }

// reel is a screen that only keeps batches.
type reel struct {
	gfx.Screen
	quads []gfx.Quad
}

func (r *reel) DrawBatch(_ gfx.Image, quads []gfx.Quad) { r.quads = append(r.quads, quads...) }

func (f *film) add(pos geom.Vec) *sprite.Sprite {
	s := &sprite.Sprite{Frame: &sprite.Frame{Src: image.Rect(0, 0, 8, 8)}, Pos: pos}
	s.Reset()
	f.sprites = append(f.sprites, s)
	return s
}

// step runs one step, and calls see for each of its frames with where the
// sprites are drawn and where they truly are.
func (f *film) step(frames int, move func(), see func(drawn, exact []geom.Vec)) {
	for _, s := range f.sprites {
		s.BeginStep(step)
	}
	move()
	f.Step(step)
	for frame := range frames {
		alpha := float64(frame+1) / float64(frames)
		f.Snap = false
		truth := f.View(alpha).In(f.space)
		f.Snap, f.quads = true, f.quads[:0]
		f.batch.Begin(&f.reel, f.View(alpha).In(f.space))
		for _, s := range f.sprites {
			f.batch.Add(s)
		}
		f.batch.End()
		var drawn, exact []geom.Vec
		for i, q := range f.quads {
			drawn, exact = append(drawn, geom.V(float64(q.X), float64(q.Y))), append(exact, truth.ToScreen(f.sprites[i].PosAt(alpha)))
		}
		see(drawn, exact)
	}
}

// honest returns a check that no sprite steps against its true motion, or strays from it.
func honest(t *testing.T, name string) func(drawn, exact []geom.Vec) {
	var wasDrawn, wasExact []geom.Vec
	return func(drawn, exact []geom.Vec) {
		for i := range wasDrawn {
			went, truly, off := drawn[i].Sub(wasDrawn[i]), exact[i].Sub(wasExact[i]), drawn[i].Sub(exact[i])
			if went.X != 0 && went.X*truly.X <= 0 || went.Y != 0 && went.Y*truly.Y <= 0 || max(math.Abs(off.X), math.Abs(off.Y)) > 1.01 {
				t.Fatalf("%s: sprite %d went from %v to %v, and truly from %v to %v", name, i, wasDrawn[i], drawn[i], wasExact[i], exact[i])
			}
		}
		wasDrawn, wasExact = drawn, exact
	}
}

func TestSpriteNeverTurnsBackUnderACameraOfAnotherSpeed(t *testing.T) {
	for _, speeds := range [][2]float64{{100, 85}, {100, 115}, {37, 36}, {-250, -231}} {
		for _, frames := range []int{1, 3} {
			f, check := newFilm(), honest(t, fmt.Sprint(speeds))
			hero, other := f.add(geom.V(0, 50)), f.add(geom.V(60, 50))
			f.Track(&hero.Pos)
			for range 200 {
				f.step(frames, func() { hero.Pos.X += speeds[0] / 60; other.Pos.X += speeds[1] / 60 }, func(drawn, exact []geom.Vec) {
					require.Equal(t, 10000.0, drawn[0].X)
					check(drawn, exact)
				})
			}
		}
	}
}

func TestSmoothingNeverTurnsSceneryBack(t *testing.T) {
	for _, speed := range []float64{35, 11, -90} {
		f, check := newFilm(), honest(t, fmt.Sprint(speed))
		hero := f.add(geom.V(0.4, 0))
		f.add(geom.V(100, 0))
		f.add(geom.V(-20.3, 0))
		f.Smoothing = 200 * time.Millisecond
		f.Track(&hero.Pos)
		for i := range 300 {
			f.step(2, func() { hero.Pos.X += speed / 60 * float64(1-i/150) }, check)
		}
	}
}

func TestNothingReversesUnderAnyCameraUnlessItTrulyDoes(t *testing.T) {
	for seed := range uint64(60) {
		random, f, check := rand.New(rand.NewPCG(seed, 1)), newFilm(), honest(t, fmt.Sprint("seed ", seed))
		vec := func(most float64) geom.Vec { return geom.V(random.Float64()*2-1, random.Float64()*2-1).Scale(most) }
		moves := make([]geom.Vec, 8) // of the first sprites; the rest are scenery
		for range 12 {
			f.add(f.Pos.Add(vec(100)))
		}
		require.NoError(t, f.SetZoom([]float64{1, 2, 1.1, 0.37}[seed%4]))
		f.Smoothing, f.DeadZone = time.Duration(random.IntN(3))*130*time.Millisecond, geom.V(20, 9).Scale(float64(random.IntN(2)))
		if seed%3 == 0 {
			f.space = camera.Parallax(2*random.Float64(), 1)
		}
		if seed%5 == 0 {
			f.Bounds = geom.Around(f.Pos, f.Size.Scale(1/f.Zoom()).Add(geom.V(60, 60)))
		}
		f.Track(&f.sprites[0].Pos)
		zoom, frames := 1.0, 1+random.IntN(3)
		for range 400 {
			f.step(frames, func() {
				for i := range moves {
					if random.IntN(30) == 0 {
						moves[i] = vec([]float64{0.1, 2}[random.IntN(2)]).Mul(geom.V(float64(random.IntN(2)), float64(random.IntN(2))))
					}
					f.sprites[i].Pos = f.sprites[i].Pos.Add(moves[i])
				}
				if random.IntN(150) == 0 {
					f.Shake(3, time.Second/3)
				}
				require.NoError(t, f.SetZoom(f.Zoom()*zoom))
				if random.IntN(60) == 0 {
					zoom = []float64{1, 1, 1.002, 0.998}[random.IntN(4)]
				}
			}, check)
		}
	}
}

func TestSpritesAtRestNeverShiftAgainstEachOther(t *testing.T) {
	for _, zoom := range []float64{1, 3, 1.1} {
		f := newFilm()
		hero, walker := f.add(geom.Vec{}), f.add(geom.V(3, 0))
		f.add(geom.V(10.3, 0))
		f.add(geom.V(40.8, 0))
		require.NoError(t, f.SetZoom(zoom))
		f.Track(&hero.Pos)
		apart := map[[2]float64]bool{}
		for i := range 300 {
			f.step(2, func() {
				if hero.Pos.X += 0.37; i < 20 {
					walker.Pos.X += 0.23
				}
			}, func(drawn, _ []geom.Vec) {
				if i > 30 {
					apart[[2]float64{drawn[2].X - drawn[1].X, drawn[3].X - drawn[2].X}] = true
				}
			})
		}
		assert.Len(t, apart, 1, "zoom %v", zoom)
	}
}

func TestScaleThatChangesSignMirrorsAtOnce(t *testing.T) {
	for _, c := range []struct{ from, to, want geom.Vec }{
		{geom.V(1, 1), geom.V(-1, 1), geom.V(-8, 8)},
		{geom.V(2, -2), geom.V(2, 2), geom.V(16, 16)},
		{geom.V(-1, 1), geom.V(3, 1), geom.V(16, 8)},
		{geom.V(-1, 1), geom.V(0, 1), geom.V(-4, 8)},
	} {
		s := newStage(t, 1)
		_, p := s.Add(0, sprite.Sprite{Frame: sprite.Box(8, 8), Pos: geom.V(30, 30), Scale: c.from})
		s.BeginStep(step)
		p.Scale = c.to
		q := s.draw(0.5)[0]
		assert.Equal(t, c.want, geom.V(float64(q.UX), float64(q.VY)), "%v to %v", c.from, c.to)
	}
}

func TestSpritesEdgeToEdgeLeaveNoSeamAtAnyScaleAndZoom(t *testing.T) {
	for _, c := range []struct{ scale, zoom float64 }{{2, 1.1}, {1, 1.1}, {1.1, 1}, {0.7, 3}, {3, 0.43}, {-1.5, 1.25}} {
		for _, snap := range []bool{true, false} {
			s, cam := newStage(t, 400), camera.New(geom.V(640, 64))
			cam.Snap, cam.Pos = snap, geom.V(320/c.zoom+20, 0)
			require.NoError(t, cam.SetZoom(c.zoom))
			for i, x := 0, 0.0; x < 640/c.zoom+60; i++ {
				width := []int{32, 32, 14, 21}[i%4]
				p := sprite.Sprite{Frame: sprite.Box(width, 200), Scale: geom.V(c.scale, c.scale), FlipX: i%3 == 0, Tint: gfx.White.Fade(0.5).Tint()}
				if i%5 == 0 {
					p.Frame, p.Rotation = sprite.Box(200, width), math.Pi/2
				}
				p.Pos.X, x = x+float64(width)*math.Abs(c.scale)/2, x+float64(width)*math.Abs(c.scale)
				s.Add(0, p)
			}
			for i := range 60 {
				s.BeginStep(step)
				cam.Pos.X += 0.25
				cam.Step(step)
				moving := i >= 30
				for _, p := range s.All() {
					if moving {
						p.Pos.X += 0.13
					}
				}
				s.view = cam.View(1)
				s.screen.SetClip(image.Rect(0, 32, 640, 33))
				s.draw(1)
				for x := range 640 {
					if at := s.screen.At(x, 32); at == gfx.Black || !moving && at != s.screen.At(0, 32) {
						t.Fatalf("%+v, snap %v, step %d: pixel %d is %v", c, snap, i, x, at)
					}
				}
			}
		}
	}
}

func TestMovingSpriteKeepsItsSizeAtAFractionalZoom(t *testing.T) {
	s := newStage(t, 1)
	s.view.Snap, s.view.Zoom = true, 1.1
	_, p := s.Add(0, sprite.Sprite{Frame: sprite.Box(32, 32), Scale: geom.V(2, 2)})
	for range 50 {
		s.BeginStep(step)
		p.Pos.X += 0.7
		require.EqualValues(t, 71, s.draw(0.5)[0].UX)
	}
}

func TestSpriteThatWrapsRoundTheScreenIsNotDrawnOnTheWay(t *testing.T) {
	for _, scale := range []float64{1, 2} {
		s := newStage(t, 1)
		_, p := s.Add(0, sprite.Sprite{Frame: dot, Pos: geom.V(639, 10), Scale: geom.V(scale, 1)})
		s.BeginStep(step)
		p.Pos.X = 1
		assert.EqualValues(t, 1, s.draw(0.5)[0].X)
	}
}

func TestAssignedAnimationStartsFromItsBeginning(t *testing.T) {
	first, last := sprite.Box(1, 1), sprite.Box(2, 2)
	walk, err := sprite.NewAnimation(sprite.Loop, time.Second, dot)
	require.NoError(t, err)
	fall, err := sprite.NewAnimation(sprite.Once, time.Second, first, last)
	require.NoError(t, err)
	s := newStage(t, 1)
	_, p := s.Add(0, sprite.Sprite{Animation: walk})
	s.BeginStep(time.Minute)
	p.Animation = fall
	assert.False(t, p.Finished())
	s.BeginStep(step)
	assert.Same(t, first, p.Frame)
}

func TestAScaleThatWasNeverSetIsOne(t *testing.T) {
	widths := func(s *sprite.Sprite, scales ...float64) (drawn []float32) {
		var batch sprite.Batch
		s.Frame, s.Pos = sprite.Box(8, 8), geom.V(20, 20)
		for _, scale := range scales {
			var screen reel
			s.BeginStep(step)
			s.Scale = geom.V(scale, scale)
			batch.Begin(&screen, camera.Fixed(geom.V(64, 64)))
			batch.Add(s)
			batch.End()
			drawn = append(drawn, screen.quads[0].UX)
		}
		return drawn
	}
	assert.Equal(t, []float32{8, 8, 16, 0}, widths(new(sprite.Sprite), 0, 0, 2, 0))
	reset := new(sprite.Sprite)
	reset.Reset()
	assert.Equal(t, []float32{0, 24}, widths(reset, 0, 3))
}
