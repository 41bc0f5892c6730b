package main

import (
	"errors"
	"image"
	"math"
	"math/rand/v2"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/crowd"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func hordeCases() []benchCase {
	packed := func(size int) (workload, error) { return hordeStep(size, true) }
	return []benchCase{
		{name: "horde/packed", peer: "itself spread out, no walls", unit: "ns", target: atMost(3), slow: true, setup: func() (trial, error) {
			heap, err := packed(10_000)
			spread, err2 := hordeStep(10_000, false)
			return trial{
				ours: timed(1, heap.run), peer: timed(1, spread.run),
				check: func() error { return errors.Join(heap.check(), spread.check()) },
			}, errors.Join(err, err2)
		}},
		scaling("horde/packed", 1000, 12, packed),
		scaling("horde/all-on-one-point", 1000, 12, hordeOnOnePoint),
	}
}

// horde is enemies who follow a flow field to a hero, who paces about and cannot be
// stopped. Unless it is packed, it has no walls, and stays spread out by stepping
// back after each step forwards.
type horde struct {
	size    int
	packed  bool
	field   *paths.Field
	hero    *hs2d.Actor[int]
	enemies *hs2d.Group[int]
}

const hordeTiles, hordeTile = 128, 16

func (h *horde) Start(l *hs2d.LevelScene) error {
	random, middle := rand.New(rand.NewPCG(7, 8)), geom.V(1, 1).Scale(hordeTiles*hordeTile/2)
	tiles := &collision.Tiles{Size: geom.V(hordeTile, hordeTile), Columns: hordeTiles, Cells: make([]collision.Tile, hordeTiles*hordeTiles)}
	var walls collision.Grid
	if h.packed {
		for range len(tiles.Cells) / 16 {
			tiles.Cells[random.IntN(len(tiles.Cells))] = collision.Solid
		}
		walls = tiles
	}
	ground, err := paths.NewMap(tiles, paths.Options{Bounds: image.Rect(0, 0, hordeTiles, hordeTiles), Radius: ballRadius})
	if err != nil {
		return err
	}
	h.field = paths.NewField(ground, 1)
	h.field.SetGoals(middle)
	h.field.Step(paths.All)

	heroes := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(6), Tiles: walls, Mass: hs2d.Immovable})
	h.enemies = hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(ballRadius), Tiles: walls})
	h.hero = heroes.Spawn(middle, 0)
	hs2d.Collide(h.enemies, h.enemies)
	hs2d.Collide(heroes, h.enemies)
	hs2d.OnOverlap(heroes, h.enemies, func(hero, _ *hs2d.Actor[int]) { hero.Data++ })

	// A sunflower's spiral, as dense as a settled heap, in no order.
	places := newCrowd(h.size).pos
	for i, seed := 0, 0.0; h.packed && i < len(places); seed++ {
		if pos := middle.Add(geom.Polar(2.39996*seed, 3.4*math.Sqrt(seed+8))); ground.Clear(pos, pos) {
			places[i] = pos
			i++
		}
	}
	for _, i := range random.Perm(h.size) {
		h.enemies.Spawn(places[i], 0)
	}
	return nil
}

func (h *horde) Step(l *hs2d.LevelScene) {
	h.hero.Vel = geom.Polar(float64(l.Steps())/20, 30)
	h.field.SetGoals(h.hero.Pos)
	h.field.Step(2000)
	speed := 60.0
	if !h.packed && l.Steps()%2 == 1 {
		speed = -speed
	}
	for a := range h.enemies.All() {
		a.Vel = h.field.Direction(a.Pos).Scale(speed)
	}
}

func hordeStep(size int, packed bool) (workload, error) {
	h := &horde{size: size, packed: packed}
	l := hs2d.NewLevelScene(h, hs2d.LevelOptions{})
	err := l.Simulate(hs2d.SimulateOptions{})
	return workload{
		run: func() { err = l.Step(l.Input.Next()) },
		check: func() error {
			return errors.Join(err, same("enemies", h.enemies.Len(), size), same("the hero is bitten", h.hero.Data > 0 || !packed, true))
		},
	}, err
}

func hordeOnOnePoint(size int) (workload, error) {
	var solver crowd.Solver
	bodies := make([]crowd.Body, size)
	return workload{
		run: func() {
			for i := range bodies {
				bodies[i] = crowd.Body{Shape: collision.Circle(ballRadius)}
			}
			solver.Step(bodies, nil)
		},
		check: func() error { return same("they part", bodies[0].Pos != bodies[1].Pos, true) },
	}, nil
}
