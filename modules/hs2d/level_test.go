package hs2d_test

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

func TestLevelTakesTheSameStepsInAMinuteAtAnyTarget(t *testing.T) {
	for _, fixed := range []float64{60, 240} {
		for _, target := range []float64{1, 10, 30, 60} {
			r, l, _ := newLevel(t, hs2d.LevelOptions{FixedFPS: fixed})
			r.screen.SetClip(image.Rectangle{})
			require.NoError(t, r.SetTargetFPS(target))
			r.run(1) // a first tick is accepted whatever the target
			before := l.Steps()
			r.run(3600)
			assert.Equal(t, int(fixed)*60, l.Steps()-before, "%v steps a second at target %v", fixed, target)
		}
	}
}

func TestNoisyFramesAtTheStepRateTakeOneStepEach(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	for i := range 100 {
		r.Tick(step + time.Duration(i%2*4-2)*time.Millisecond)
		require.Equal(t, i+1, l.Steps())
	}
	assert.InDelta(t, 100*step, l.Time(), 100)
	assert.Equal(t, 1.0/60, l.Delta)
}

func TestOneSecondIsSixtyStepsForTimersAndTweens(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	var ends []int
	end := func() { ends = append(ends, l.Steps()+1) }
	l.Timers.Every(time.Second, end)
	l.Tweens.Float(new(float64), 1, tween.Options{Duration: time.Second, Done: end})
	r.run(180)
	assert.Equal(t, []int{60, 60, 120, 180}, ends)
}

func TestPressReachesExactlyOneStep(t *testing.T) {
	r, _, p := newLevel(t, hs2d.LevelOptions{})
	var story []string
	p.step = func(l *hs2d.LevelScene) {
		in := &l.Input
		story = append(story, fmt.Sprint(in.Pressed(input.Left), in.KeyPressed(input.KeyA), in.Down(input.Left), in.Direction().X, len(in.Events())))
	}
	r.keys.SetKey(input.KeyA, true)
	r.keys.SetKey(input.KeyA, false)
	r.Tick(time.Millisecond)
	require.Empty(t, story)
	r.Tick(3 * step)
	assert.Equal(t, []string{"true true true -1 4", "false false false 0 0", "false false false 0 0"}, story)
}

func TestPressOutlastsStoppedTimeAndACover(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	presses, most := 0, 0
	p.step = func(l *hs2d.LevelScene) {
		most = max(most, len(l.Input.Events()))
		if l.Input.Pressed(input.OK) {
			presses++
		}
	}
	require.NoError(t, l.SetTimeScale(0))
	for i := range 1000 {
		r.keys.SetMousePos(geom.V(float64(i), 0))
		r.set(input.OK, i > 900)
		r.run(1)
	}
	r.game.PushScene(menu{})
	r.run(1)
	r.game.PopScene()
	require.NoError(t, l.SetTimeScale(1))
	r.run(60)
	assert.Equal(t, 1, presses)
	assert.Less(t, most, 300)
}

func TestLevelThatLeavesOrIsCoveredInStepOneOfThreeGetsNoMore(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	p.step = func(l *hs2d.LevelScene) { l.Game.PushScene(menu{}) }
	r.Tick(3 * step)
	r.run(5)
	assert.Equal(t, 1, l.Steps())

	r.game.PopScene()
	p.step = func(l *hs2d.LevelScene) { l.Game.ReplaceScene(menu{}) }
	r.Tick(3 * step)
	r.Dispose()
	assert.Equal(t, 2, l.Steps())
	assert.Equal(t, 1, p.exits)
}

func TestLevelThatReplacesItselfStartsAfresh(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	var order []int
	l.Defer(func() { order = append(order, 1) })
	l.Defer(func() { order = append(order, 2) })
	l.Sprites.Add(0, sprite.Sprite{Frame: dot})
	l.Timers.After(2*step, func() { t.Error("a timer outlived its level") })
	p.step = func(l *hs2d.LevelScene) { p.step = nil; l.Game.ReplaceScene(l) }
	r.Tick(3 * step)
	assert.Equal(t, []int{2, 1}, order)
	assert.Equal(t, [3]int{1, 0, 0}, [3]int{p.exits, l.Steps(), len(r.screen.Quads)})
	r.run(5)
	assert.Equal(t, 5, l.Steps())
}

func TestTimersTweensAndThePictureFreezeUnderAMenu(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	fired := 0
	l.Timers.Every(5*step, func() { fired++ })
	_, s := l.Sprites.Add(0, sprite.Sprite{Frame: dot})
	l.Tweens.Float(&s.Pos.X, 600, tween.Options{Duration: 10 * step})
	r.Tick(4*step + step/4)
	frozen := slices.Clone(r.screen.Quads)
	assert.EqualValues(t, 225, frozen[0].X)

	r.game.PushScene(menu{})
	for i := range 50 {
		r.Tick(time.Duration(i) * time.Millisecond)
		require.Equal(t, frozen, r.screen.Quads)
	}
	assert.Zero(t, fired)
	r.game.PopScene()
	r.run(1)
	assert.EqualValues(t, 285, r.screen.Quads[0].X)
	assert.Equal(t, 1, fired)
}

func TestFollowedActorStaysOnOnePixelAt144Hz(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	hero := hs2d.NewGroup[int](l, hs2d.GroupOptions{Sprite: sprite.Sprite{Frame: dot}}).Spawn(geom.V(0.3, 0), 0)
	hero.Vel.X = 100
	l.Camera.Track(&hero.Pos)
	for range 500 {
		r.Tick(time.Second / 144)
		require.EqualValues(t, 320, r.screen.Quads[0].X)
	}
	hero.Kill()
	r.run(5)
	assert.InDelta(t, 347, l.Camera.Pos.X, 2, "the camera stays where the actor died")
}

func TestLayersInterleaveSpritesAndDrawablesInTheirSpaces(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{Background: 0x102030ff})
	at := geom.V(200, 10)
	drawable := func(layer sprite.Layer, name gfx.Color) {
		l.AddDrawable(layer, hs2d.DrawFunc(func(screen gfx.Screen, view camera.View) {
			gfx.FillRect(screen, view.RectToScreen(geom.Rect{Min: at, Max: at.Add(geom.V(1, 1))}), name)
		}))
	}
	drawable(255, 6)
	l.Sprites.Add(9, sprite.Sprite{Frame: dot, Pos: at, Tint: gfx.Color(5).Tint()})
	drawable(9, 3)
	drawable(9, 4)
	l.Sprites.Add(1, sprite.Sprite{Frame: dot, Pos: at, Tint: gfx.Color(2).Tint()})
	drawable(0, 1)
	l.SetSpace(1, camera.Parallax(0.5, 1))
	l.SetSpace(255, camera.ScreenSpace())
	l.Camera.Pos.X += 100
	r.run(1)

	assert.Equal(t, []gfx.Color{1, 2, 3, 4, 5, 6}, r.screen.Tints())
	var xs []float32
	for _, q := range r.screen.Quads {
		xs = append(xs, q.X)
	}
	assert.Equal(t, []float32{100, 150, 100, 100, 100, 200}, xs)
	assert.Equal(t, gfx.Color(0x102030ff), r.screen.At(0, 0))
}

func TestOverlayLevelShowsTheOneBelow(t *testing.T) {
	r, _, _ := newLevel(t, hs2d.LevelOptions{Background: gfx.White})
	r.game.PushScene(hs2d.NewLevelScene(new(play), hs2d.LevelOptions{Overlay: true, Background: 0x00000080}))
	r.run(1)
	assert.Equal(t, gfx.Color(0x7f7f7fff), r.screen.At(0, 0))
}

func TestSpriteShowsALevelsCachedSurface(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	color := gfx.White
	c := l.NewSurface(2, 2, func(s gfx.Screen) { s.Clear(color) })
	l.Sprites.Add(0, sprite.Sprite{Frame: sprite.Whole(c.Image())})
	r.run(1)
	color = 0xff0000ff
	r.run(1)
	assert.Equal(t, gfx.White, r.screen.At(0, 0))
	c.Invalidate()
	r.run(1)
	assert.Equal(t, color, r.screen.At(0, 0))
}

func TestEachLevelHasItsOwnReproducibleRandomness(t *testing.T) {
	draws := func(seed uint64) (numbers []uint64) {
		p := &play{start: func(l *hs2d.LevelScene) { numbers = append(numbers, l.Rand.Uint64()) }}
		r := newRigWith(t, runtime.Options{Seed: seed}, hs2d.NewLevelScene(p, hs2d.LevelOptions{}))
		r.game.ReplaceScene(r.game.Top())
		return numbers
	}
	first, again, other := draws(0), draws(0), draws(1)
	assert.Equal(t, first, again)
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(append(first, other...)))), 4)
}

// brawl fills a level with every kind of thing, all coming and going.
func brawl(l *hs2d.LevelScene, p *play) (kills *int) {
	kills = new(int)
	look := sprite.Sprite{Frame: dot}
	foes := hs2d.NewGroup[int](l, hs2d.GroupOptions{Sprite: look, Shape: collision.Circle(6), Bounds: l.Screen()})
	shots := l.NewProjectiles(1, projectile.Kind{Sprite: look, Life: time.Second, Pierce: 1})
	sparks := l.NewEmitter(2, particle.Effect{Life: 100 * time.Millisecond, Speed: 50})
	kill := func(a *hs2d.Actor[int]) {
		a.Kill()
		sparks.Burst(a.Pos, 5)
		l.Camera.Shake(2, step*5)
		*kills++
	}
	foes.OnHit(shots, func(a *hs2d.Actor[int], _ *projectile.Projectile) { kill(a) })
	hs2d.OnOverlap(foes, foes, func(a, _ *hs2d.Actor[int]) { kill(a) })
	l.Timers.Every(3*step, func() { shots.Fire(geom.V(0, l.Between(0, 64)), geom.V(900, 0)) })
	p.step = func(l *hs2d.LevelScene) {
		a := foes.Spawn(geom.V(l.Between(0, 640), l.Between(0, 64)), 0)
		a.Vel = geom.Polar(l.Between(0, 7), 40)
		l.Tweens.Vec(&a.Scale, geom.V(2, 2), tween.Options{Duration: time.Second})
		for near := range foes.Overlapping(collision.Circle(20), a.Pos) {
			near.Data++
		}
	}
	return kills
}

func TestStateDependsOnStepsAloneNotOnFramesOrRendering(t *testing.T) {
	hashAt300 := func(frame time.Duration, scale float64, drawsRandomly bool) (hash uint64) {
		r, l, p := newLevel(t, hs2d.LevelOptions{})
		kills := brawl(l, p)
		require.NoError(t, l.SetTimeScale(scale))
		if drawsRandomly {
			p.render = func() { l.Rand.Uint64() }
		}
		l.Timers.After(300*step, func() { hash = r.game.StateHash() })
		for hash == 0 {
			r.Tick(frame)
		}
		require.Greater(t, *kills, 50)
		require.NotEqual(t, hash, r.game.StateHash())
		return hash
	}
	want := hashAt300(step, 1, false)
	assert.Equal(t, want, hashAt300(time.Second/144, 1, true))
	assert.Equal(t, want, hashAt300(time.Second/25, 0.25, false))
	assert.Equal(t, want, hashAt300(step, 4, false))
}

// scored is a gameplay with state of its own, that listens in every frame.
type scored struct {
	play
	score  int
	covers []bool
}

func (s *scored) HashState(h *hs2d.Hasher)          { h.Int(s.score) }
func (s *scored) HandleInputs(inputs []input.Event) { s.score += len(inputs) }
func (s *scored) AfterStep(*hs2d.LevelScene)        { s.score = -1 }
func (s *scored) Cover()                            { s.covers = append(s.covers, true) }
func (s *scored) Uncover()                          { s.covers = append(s.covers, false) }

func TestGameplaysOptionalMethodsAreCalled(t *testing.T) {
	s := new(scored)
	r := newRig(t, hs2d.NewLevelScene(s, hs2d.LevelOptions{}))
	before := r.game.StateHash()
	r.set(input.OK, true)
	r.Tick(0)
	assert.NotEqual(t, before, r.game.StateHash())
	r.game.PushScene(menu{})
	r.game.PopScene()
	assert.Equal(t, []bool{true, false}, s.covers)
	r.run(1)
	assert.Equal(t, -1, s.score)
}

func TestBusyLevelWithAPauseMenuNeverAllocates(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	kills := brawl(l, p)
	assert.Zero(t, alloctest.Count(func() {
		for i := range 600 {
			r.set(input.OK, i%7 < 3)
			r.run(1)
			r.game.StateHash()
			switch i % 100 {
			case 50:
				r.game.PushScene(menu{})
			case 60:
				r.game.PopScene()
			}
		}
	}))
	assert.Greater(t, *kills, 300)
}

func TestBadLevelEndsTheGameWithTheCause(t *testing.T) {
	for want, opts := range map[string]hs2d.LevelOptions{
		"FixedFPS is -1":              {FixedFPS: -1},
		`capacity of "sprites" is -5`: {Sprites: -5},
		`level *hs2d_test.play: timer: pool: the capacity of "timers" is -1`: {Timers: -1},
	} {
		r, _, p := newLevel(t, opts)
		require.ErrorContains(t, r.err(), want)
		assert.Zero(t, p.exits)
	}
	require.ErrorContains(t, newRig(t, hs2d.NewLevelScene(nil, hs2d.LevelOptions{})).err(), "gameplay is nil")

	r, l, p := newLevel(t, hs2d.LevelOptions{})
	require.NoError(t, l.SetTimeScale(2))
	require.ErrorContains(t, l.SetTimeScale(-1), "TimeScale is -1")
	require.NoError(t, r.SetTargetFPS(60))
	r.run(1)
	assert.Equal(t, 2, l.Steps())
	r.game.PushScene(l)
	require.ErrorContains(t, r.err(), "already on the stack")
	assert.Equal(t, 1, p.exits)
}

func TestLevelThatQuitsInStepOneOfThreeGetsNoMore(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	p.step = func(l *hs2d.LevelScene) { l.Env.Quit(nil) }
	r.Tick(3 * step)
	assert.Equal(t, 1, l.Steps())
}
