package main

import (
	"errors"
	"math"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/popup"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// levelCases time what a level can be given besides plain actors.
func levelCases() []benchCase {
	return []benchCase{
		scaling("level/contacts", 1000, 15, contactsWorkload),
		scaling("level/riders", 100, 15, ridersWorkload),
		scaling("level/trails", 100, 15, trailsWorkload),
		scaling("level/popups", 25, 15, popupsWorkload),
		scaling("level/hash", 1000, 15, hashWorkload),
		scaling("scene/cross-fade", 640*360/2, 20, transitionWorkload(hs2d.CrossFade(6*runtimeTick))),
		scaling("scene/slide", 640*360/2, 20, transitionWorkload(hs2d.Slide(6*runtimeTick, input.Left))),
	}
}

// playing is the work of one frame of a level that has run for a second. count must
// have reached least by then.
func playing(play benchPlay, what string, count func(*quadCounter) int, least int) (workload, error) {
	screen := new(quadCounter)
	rt, err := runtime.New(runtime.Options{Screen: screen})
	if err != nil {
		return workload{}, err
	}
	rt.SetController(hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(play, hs2d.LevelOptions{})))
	frame := func() { rt.Tick(runtimeTick) }
	for range 60 {
		frame()
	}
	_, err = rt.Done()
	return workload{run: frame, check: func() error { return atLeast(what, count(screen), least) }, close: rt.Dispose}, err
}

func quadsOf(screen *quadCounter) int { return screen.quads }

// turnBack reverses a group every so often, which keeps it in its area.
func turnBack(l *hs2d.LevelScene, g *hs2d.Group[int]) {
	if l.Steps()%20 == 19 {
		for a := range g.All() {
			a.Vel = a.Vel.Scale(-1)
		}
	}
}

func contactsWorkload(size int) (workload, error) {
	var group *hs2d.Group[int]
	ended := 0
	return playing(benchPlay{
		start: func(l *hs2d.LevelScene) error {
			group = hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(4)})
			side := 14 * math.Sqrt(float64(size))
			for range size {
				group.Spawn(geom.V(l.Between(0, side), l.Between(0, side)), 0).Vel = geom.Polar(l.Between(0, 7), 60)
			}
			hs2d.OnContact(group, group, func(a, _ *hs2d.Actor[int]) { a.Data++ }, func(_, _ *hs2d.Actor[int]) { ended++ })
			return nil
		},
		step: func(l *hs2d.LevelScene) { turnBack(l, group) },
	}, "contacts that ended", func(*quadCounter) int { return ended }, size)
}

// ridersWorkload has as many moving platforms as riders, with one on each.
func ridersWorkload(size int) (workload, error) {
	var lifts, riders *hs2d.Group[int]
	return playing(benchPlay{
		start: func(l *hs2d.LevelScene) error {
			lifts = hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(32, 8)})
			riders = hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(10, 14), Gravity: geom.V(0, 900)})
			for i := range size {
				at := geom.V(float64(i%30*90), float64(i/30*90))
				lifts.Spawn(at, 0).Vel = geom.Polar(l.Between(0, 7), 40)
				riders.Spawn(at.Sub(geom.V(0, 13)), 0)
			}
			hs2d.Carry(lifts, riders)
			return nil
		},
		step: func(l *hs2d.LevelScene) { turnBack(l, lifts) },
	}, "riders on a platform", func(*quadCounter) (n int) {
		for a := range riders.All() {
			if a.Touching.Floor {
				n++
			}
		}
		return n
	}, size)
}

func trailsWorkload(size int) (workload, error) {
	var group *hs2d.Group[int]
	return playing(benchPlay{
		start: func(l *hs2d.LevelScene) error {
			group = hs2d.NewGroup[int](l, hs2d.GroupOptions{Sprite: sprite.Sprite{Frame: sprite.Box(4, 4)}})
			smoke := l.NewEmitter(0, particle.Effect{
				Capacity: 40 * size, Life: time.Second / 2, LifeJitter: 0.3, Speed: 10, Drag: 1,
				Colors: []gfx.Color{gfx.White, gfx.Transparent}, Scales: []float64{1, 3},
			})
			stream := &particle.Stream{Rate: 60, Spread: 1}
			for range size {
				a := group.Spawn(geom.V(l.Between(100, 1100), l.Between(100, 600)), 0)
				a.Vel = geom.Polar(l.Between(0, 7), 200)
				smoke.Track(a.Sprite, stream)
			}
			return nil
		},
		step: func(l *hs2d.LevelScene) { turnBack(l, group) },
	}, "quads", quadsOf, 20*size)
}

// popupsWorkload keeps about size numbers rising.
func popupsWorkload(size int) (workload, error) {
	var numbers *popup.Set
	return playing(benchPlay{
		start: func(l *hs2d.LevelScene) error {
			numbers = popup.New(l, 0, popup.Options{Capacity: 2 * size, Life: 25 * runtimeTick})
			return nil
		},
		step: func(l *hs2d.LevelScene) {
			for range size / 25 {
				numbers.Number(geom.V(l.Between(100, 1100), l.Between(100, 600)), gfx.White, "%d", 10+l.Rand.IntN(990))
			}
		},
	}, "quads", quadsOf, 2*size)
}

// hashWorkload is what a recording adds to each frame.
func hashWorkload(size int) (workload, error) {
	level, step, err := crowdOf(size, 0)()
	var hash uint64
	return workload{
		run: func() { hash = level.Hash() },
		check: func() error {
			step()
			return same("a step leaves the hash as it was", level.Hash() == hash, false)
		},
	}, err
}

// transitionWorkload is a frame between two empty levels, on a raster screen of some pixels.
func transitionWorkload(look hs2d.Transition) func(int) (workload, error) {
	return func(pixels int) (workload, error) {
		width := int(math.Sqrt(float64(pixels) * 16 / 9))
		screen, err := raster.New(width, pixels/width)
		if err != nil {
			return workload{}, err
		}
		rt, err := runtime.New(runtime.Options{Screen: screen})
		if err != nil {
			return workload{}, err
		}
		level := func(c gfx.Color) hs2d.Scene {
			idle := benchPlay{start: func(*hs2d.LevelScene) error { return nil }, step: func(*hs2d.LevelScene) {}}
			return hs2d.NewLevelScene(idle, hs2d.LevelOptions{Background: c})
		}
		game := hs2d.NewGame(rt.Env(), level(gfx.White))
		rt.SetController(game)
		rt.Tick(runtimeTick)
		game.With(look).ReplaceScene(level(gfx.Black))
		for range 3 {
			rt.Tick(runtimeTick)
		}
		_, err = rt.Done()
		return workload{
			run:   func() { rt.Tick(0) },
			check: func() error { return errors.Join(err, same("in transition", game.InTransition(), true)) },
			close: rt.Dispose,
		}, err
	}
}
