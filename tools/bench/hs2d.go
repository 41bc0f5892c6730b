package main

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

func hs2dCases() []benchCase {
	return append(slices.Concat(particleCases(), spriteCases()),
		scaling("pool/churn", 10_000, 15, poolChurn),
		scaling("scene/push-pop", 100, 15, sceneChanges),
		scaling("sprite/frame", 10_000, 15, spriteFrame(false)),
		// Churn scatters the order of drawing over the pool, which at 100,000
		// sprites, or 10 MB, no longer fits the cache.
		scaling("sprite/churn-in-layers", 1000, 15, spriteFrame(true)),
		scaling("sprite/churn-past-the-cache", 10_000, 15, spriteFrame(true)),
		crowdCase(10_000, 1.5),
		crowdCase(100_000, 2.5),
		underWasm(crowdCase(10_000, 2)),
		scaling("actor/frame", 1000, 15, actorFrame(60)),
		scaling("actor/fast", 1000, 15, actorFrame(900)),
		scaling("tween/step", 1000, 15, tweenStep),
		scaling("projectile/step", 1000, 15, projectileStep),
	)
}

// quadCounter is a screen of 1280×720 that only counts, to time what comes before it.
type quadCounter struct {
	gfx.Screen
	quads int
}

func (*quadCounter) Bounds() image.Rectangle                   { return image.Rect(0, 0, 1280, 720) }
func (c *quadCounter) Clip() image.Rectangle                   { return c.Bounds() }
func (*quadCounter) SetClip(image.Rectangle)                   {}
func (c *quadCounter) Clear(gfx.Color)                         { c.quads = 0 }
func (c *quadCounter) Draw(gfx.Image, gfx.Quad)                { c.quads++ }
func (c *quadCounter) DrawBatch(_ gfx.Image, quads []gfx.Quad) { c.quads += len(quads) }
func (*quadCounter) Present()                                  {}

func poolChurn(size int) (workload, error) {
	p, err := pool.New[geom.Vec]("points", size)
	if err != nil {
		return workload{}, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	refill := func() {
		for p.Len() < size {
			p.Add(geom.Vec{})
		}
	}
	refill()
	visited := 0
	return workload{
		run: func() {
			visited = 0
			for h := range p.All() {
				if visited++; random.IntN(4) == 0 {
					p.Free(h)
				}
			}
			refill()
		},
		check: func() error { return same("values visited", visited, size) },
	}, nil
}

// benchPlay is a gameplay made of two functions.
type benchPlay struct {
	start func(*hs2d.LevelScene) error
	step  func(*hs2d.LevelScene)
}

func (p benchPlay) Start(l *hs2d.LevelScene) error { return p.start(l) }
func (p benchPlay) Step(l *hs2d.LevelScene)        { p.step(l) }

// levelFrames is the work of one frame of a level, which must draw want quads.
func levelFrames(play benchPlay, opts hs2d.LevelOptions, want int) (workload, error) {
	screen := new(quadCounter)
	rt, err := runtime.New(runtime.Options{Screen: screen})
	if err != nil {
		return workload{}, err
	}
	rt.SetController(hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(play, opts)))
	_, err = rt.Done()
	return workload{
		run:   func() { rt.Tick(time.Second / 60) },
		check: func() error { return same("quads", screen.quads, want) },
		close: rt.Dispose,
	}, err
}

// spriteFrame moves every sprite. With churn it also replaces a tenth of them
// in each step, at random, over all the layers.
func spriteFrame(churn bool) func(size int) (workload, error) {
	return func(size int) (workload, error) {
		frame, handles := sprite.Box(32, 32), make([]pool.Handle, size)
		add := func(l *hs2d.LevelScene, i int) {
			var layer sprite.Layer
			if churn {
				layer = sprite.Layer(l.Rand.Uint32())
			}
			handles[i], _ = l.Sprites.Add(layer, sprite.Sprite{Frame: frame, Pos: geom.V(l.Between(0, 1280), l.Between(0, 720))})
		}
		return levelFrames(benchPlay{
			start: func(l *hs2d.LevelScene) error {
				for i := range handles {
					add(l, i)
				}
				return nil
			},
			step: func(l *hs2d.LevelScene) {
				sway := float64(l.Steps()%2*2 - 1)
				for _, s := range l.Sprites.All() {
					s.Pos.X += sway
				}
				for n := 0; churn && n < size/10; n++ {
					i := l.Rand.IntN(size)
					l.Sprites.Remove(handles[i])
					add(l, i)
				}
			},
		}, hs2d.LevelOptions{Sprites: size}, size)
	}
}

// actorFrame moves colliding actors in an area that grows with their number. Above
// a speed of 480 they outrun their size, and are swept.
func actorFrame(speed float64) func(size int) (workload, error) {
	return func(size int) (workload, error) { return actorsAt(speed, size) }
}

func actorsAt(speed float64, size int) (workload, error) {
	var group *hs2d.Group[int]
	return levelFrames(benchPlay{
		start: func(l *hs2d.LevelScene) error {
			group = hs2d.NewGroup[int](l, hs2d.GroupOptions{Capacity: size, Sprite: sprite.Sprite{Frame: sprite.Box(8, 8)}, Shape: collision.Circle(4)})
			side := 20 * math.Sqrt(float64(size))
			for range size {
				group.Spawn(geom.V(l.Between(0, side), l.Between(0, side)), 0).Vel = geom.Polar(l.Between(0, 7), speed)
			}
			hs2d.OnOverlap(group, group, func(a, _ *hs2d.Actor[int]) { a.Data++ })
			l.Camera.Pos = geom.V(side/2, side/2)
			return l.Camera.SetZoom(0.25)
		},
		step: func(*hs2d.LevelScene) {
			for a := range group.All() {
				a.Vel = a.Vel.Scale(-1)
			}
		},
	}, hs2d.LevelOptions{Sprites: size, Colliders: size}, size)
}

// countingScene counts how often it has entered.
type countingScene struct{ entered int }

func (s *countingScene) Enter(*hs2d.Game) error   { s.entered++; return nil }
func (*countingScene) HandleInputs([]input.Event) {}
func (*countingScene) Update(time.Duration)       {}
func (*countingScene) Render(gfx.Screen)          {}

func sceneChanges(size int) (workload, error) {
	rt, err := runtime.New(runtime.Options{Screen: new(quadCounter)})
	if err != nil {
		return workload{}, err
	}
	scene := new(countingScene)
	game := hs2d.NewGame(rt.Env(), new(countingScene))
	rt.SetController(game)
	return workload{
		run: func() {
			for range size {
				game.PushScene(scene)
			}
			rt.Tick(time.Second / 60)
			for range size {
				game.PopScene()
			}
		},
		check: func() error { return same("entries and depth", [2]int{scene.entered, game.Depth()}, [2]int{size, 1}) },
		close: rt.Dispose,
	}, nil
}

func tweenStep(size int) (workload, error) {
	tweens, err := tween.NewSet(size)
	if err != nil {
		return workload{}, err
	}
	points := make([]geom.Vec, size)
	for i := range points {
		tweens.Vec(&points[i], geom.V(1, 1), tween.Options{
			Duration: time.Duration(100+i%900) * time.Millisecond, Ease: tween.InOutQuad, Repeat: tween.Forever, Yoyo: true,
		})
	}
	return workload{
		run:   func() { tweens.Step(time.Second / 60) },
		check: func() error { return same("a point stood still", slices.Contains(points, geom.Vec{}), false) },
	}, nil
}

// projectileStep keeps size shots flying among a tenth as many bodies, in an
// area that grows with them.
func projectileStep(size int) (workload, error) {
	world, err := collision.NewWorld[int](size)
	if err != nil {
		return workload{}, err
	}
	random, side := rand.New(rand.NewPCG(3, 4)), 30*math.Sqrt(float64(size))
	anywhere := func() geom.Vec { return geom.V(random.Float64(), random.Float64()).Scale(side) }
	for range size / 10 {
		if _, err := world.Add(collision.Body[int]{Pos: anywhere(), Shape: collision.Box(16, 16), Layer: 1}); err != nil {
			return workload{}, err
		}
	}
	shots, err := projectile.NewSystem(projectile.Kind{Capacity: size, Shape: collision.Circle(1), Life: time.Second}, world)
	if err != nil {
		return workload{}, err
	}
	hits := 0
	shots.OnHit(1, func(*projectile.Projectile, collision.Hit[int]) { hits++ })
	return workload{
		run: func() {
			for shots.Len() < size {
				shots.Fire(anywhere(), geom.Polar(7*random.Float64(), 600))
			}
			shots.Step(time.Second / 60)
		},
		check: func() error {
			return errors.Join(same("some hit", hits > 0, true), same("shots in flight", shots.Len(), size-hits))
		},
	}, nil
}
