package hs2d_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

type named = hs2d.Actor[string]

func newGroup(l *hs2d.LevelScene, capacity int) *hs2d.Group[string] {
	return hs2d.NewGroup[string](l, hs2d.GroupOptions{Capacity: capacity, Sprite: sprite.Sprite{Frame: dot}, Shape: collision.Box(10, 10)})
}

func TestActorIsMovedAndDrawnBetweenStepsFromItsFirst(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	a := newGroup(l, 1).Spawn(geom.V(500, 0), "")
	a.Vel.X = 600
	r.Tick(0)
	assert.EqualValues(t, 500, r.screen.Quads[0].X)
	r.run(1)
	assert.EqualValues(t, 505, r.screen.Quads[0].X)
}

func TestActorSpawnedOrTeleportedInAStepMovesEvenlyFromThere(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	g := newGroup(l, 1)
	var a *named
	p.step = func(l *hs2d.LevelScene) {
		switch l.Steps() {
		case 0:
			a = g.Spawn(geom.V(100, 0), "")
			a.Vel.X = 600
		case 2:
			a.Teleport(geom.V(300, 0))
		case 4:
			a.Vel.X = 0
			a.Teleport(geom.V(500, 0))
		}
	}
	var xs []float32
	for range 5 {
		r.run(1)
		xs = append(xs, r.screen.Quads[0].X)
	}
	assert.Equal(t, []float32{105, 115, 305, 315, 500}, xs)
}

func TestKilledActorIsGoneAtOnceAndItsRoomIsFreedAfterTheStep(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	g := newGroup(l, 1)
	a := g.Spawn(geom.V(5, 5), "first")
	h := a.Handle()
	fade := l.Tweens.Float(&a.Pos.X, 600, tween.Options{Duration: time.Hour, Delay: 2 * step})
	p.step = func(*hs2d.LevelScene) {
		a.Kill()
		a.Kill()
		assert.Equal(t, geom.V(5, 5), a.Pos)
		assert.Nil(t, g.Get(h))
		assert.Empty(t, slices.Collect(g.All()))
		assert.Zero(t, g.Len()+l.World.Len())
	}
	r.run(1)
	assert.Empty(t, r.screen.Quads)
	assert.Zero(t, l.Sprites.Len())
	assert.False(t, l.Tweens.Running(fade))
	assert.NotPanics(t, func() { a.Pos.X++ })

	second := g.Spawn(geom.Vec{}, "second")
	assert.Same(t, second, g.Get(second.Handle()))
	assert.Nil(t, g.Get(h))
}

func TestRefusedSpawnIsHarmlessAndLeavesNothingBehind(t *testing.T) {
	for name, c := range map[string]struct {
		level    hs2d.LevelOptions
		capacity int
	}{
		"group":     {capacity: 1},
		"sprites":   {level: hs2d.LevelOptions{Sprites: 1}},
		"colliders": {level: hs2d.LevelOptions{Colliders: 1}},
	} {
		r, l, _ := newLevel(t, c.level)
		g := newGroup(l, c.capacity)
		g.Spawn(geom.V(7, 7), "in")
		out := g.Spawn(geom.Vec{}, "out")
		out.Pos, out.Vel = geom.V(9, 9), geom.V(100, 0)
		assert.False(t, out.Alive(), name)
		out.SetLayer(3)
		out.Kill()
		r.run(1)
		l.Render(r.screen) // without a dev build's notice on top
		assert.Equal(t, [3]int{1, 1, 1}, [3]int{g.Len(), l.Sprites.Len(), l.World.Len()}, name)
		assert.Equal(t, []gfx.Quad{gfx.At(dot.Src, geom.V(7, 7))}, r.screen.Quads, name)
	}
}

func TestOverlapsReachTheirRuleWithTheGroupsInOrder(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	coins, heroes, rocks := newGroup(l, 0), newGroup(l, 0), newGroup(l, 0)
	coins.Spawn(geom.V(9, 0), "coin")
	coins.Spawn(geom.V(50, 0), "far")
	coins.Spawn(geom.V(0, 0), "ghost").Ghost = true
	coins.Spawn(geom.V(50, 50), "offset").Offset = geom.V(-50, -50)
	heroes.Spawn(geom.Vec{}, "ann")
	heroes.Spawn(geom.Vec{}, "bo")
	rocks.Spawn(geom.Vec{}, "rock")
	must(l.World.Add(collision.Body[pool.Handle]{Shape: collision.Circle(5), Layer: 1, Mask: collision.AllLayers}))
	var got []string
	hs2d.OnOverlap(heroes, coins, func(hero, coin *named) {
		got = append(got, hero.Data+" takes "+coin.Data)
		coin.Kill()
	})
	hs2d.OnOverlap(heroes, heroes, func(a, b *named) { got = append(got, a.Data+" meets "+b.Data) })
	r.run(2)
	assert.Equal(t, []string{"ann takes coin", "ann takes offset", "ann meets bo", "ann meets bo"}, got)
}

func TestShotsPassAnActorThatTheFirstKilledOrMadeAGhost(t *testing.T) {
	for _, react := range []func(*named){(*named).Kill, func(a *named) { a.Ghost = true }} {
		r, l, _ := newLevel(t, hs2d.LevelOptions{})
		g, shots := newGroup(l, 0), l.NewProjectiles(0, projectile.Kind{})
		g.Spawn(geom.V(100, 0), "")
		hits := 0
		g.OnHit(shots, func(a *named, _ *projectile.Projectile) { hits++; react(a) })
		for range 3 {
			shots.Fire(geom.Vec{}, geom.V(3000, 0))
		}
		r.run(5)
		assert.Equal(t, [2]int{1, 2}, [2]int{hits, shots.Len()})
	}
}

func TestActorFallsOntoTilesWalksAndDropsOutOfBounds(t *testing.T) {
	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	floor := &collision.Tiles{Size: geom.V(16, 16), Columns: 10, Cells: append(make([]collision.Tile, 20), slices.Repeat([]collision.Tile{collision.OneWay}, 10)...)}
	g := hs2d.NewGroup[string](l, hs2d.GroupOptions{
		Shape: collision.Box(14, 14), Offset: geom.V(0, -7), Gravity: geom.V(0, 900), Tiles: floor, Bounds: l.Screen(),
	})
	a := g.Spawn(geom.V(10, 10), "")
	a.Vel.X = 120
	r.run(60)
	assert.InDelta(t, 130, a.Pos.X, 1e-9)
	assert.Equal(t, [2]float64{32, 32}, [2]float64{a.Pos.Y, a.Bounds().Max.Y})
	assert.Equal(t, geom.V(120, 0), a.Vel)
	assert.True(t, a.Touching.Floor)

	a.Vel.X, a.Drop = 0, true
	r.run(60)
	assert.Zero(t, g.Len())
}

func TestQueriesFindOnlyTheGroupsOwnActors(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	others, g := newGroup(l, 0), newGroup(l, 0)
	others.Spawn(geom.V(20, 0), "other")
	far, near := g.Spawn(geom.V(90, 0), "far"), g.Spawn(geom.V(50, 0), "near")
	assert.Same(t, near, g.Nearest(geom.Vec{}))
	assert.Equal(t, []*named{near}, slices.Collect(g.Overlapping(collision.Circle(50), geom.Vec{})))
	hit, contact := g.Raycast(geom.V(200, 0), geom.V(-200, 0))
	assert.Same(t, far, hit)
	assert.Equal(t, geom.V(1, 0), contact.Normal)

	g.Clear()
	hit, _ = g.Raycast(geom.V(200, 0), geom.V(-200, 0))
	assert.Nil(t, hit)
	assert.Nil(t, g.Nearest(geom.Vec{}))
}

func TestASweepPassesThroughThoseWhoHaveJustBecomeGhosts(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	bricks := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(4, 4)})
	bricks.Spawn(geom.V(10, 0), 1).Ghost = true
	bricks.Spawn(geom.V(20, 0), 2).Ghost = true
	last := bricks.Spawn(geom.V(30, 0), 3)
	brick, hit := bricks.Sweep(collision.Circle(1), geom.Vec{}, geom.V(100, 0))
	assert.Same(t, last, brick)
	assert.InDelta(t, 27, hit.At.X, 0.01)

	last.Ghost, last.Pos.X = true, math.NaN()
	brick, _ = bricks.Raycast(geom.Vec{}, geom.V(100, 0))
	assert.Nil(t, brick)
}
