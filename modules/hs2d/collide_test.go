package hs2d_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func discs(l *hs2d.LevelScene, radius, mass float64) *hs2d.Group[string] {
	return hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Circle(radius), Mass: mass})
}

func TestOnlyTheGroupsThatCollideAreSolidToEachOther(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	heroes, bats, rocks := discs(l, 6, 0), discs(l, 6, 0), discs(l, 10, hs2d.Immovable)
	hs2d.Collide(heroes, rocks)
	hs2d.Collide(bats, bats)
	pressed := map[string]bool{}
	hs2d.OnOverlap(heroes, rocks, func(hero, _ *named) { pressed[hero.Data] = true })
	rock := rocks.Spawn(geom.V(100, 0), "")
	walker, writer := heroes.Spawn(geom.Vec{}, "by Vel"), heroes.Spawn(geom.Vec{}, "by Pos")
	ghost, bat := heroes.Spawn(geom.Vec{}, "ghost"), bats.Spawn(geom.Vec{}, "")
	walker.Vel.X, ghost.Vel.X, bat.Vel.X, ghost.Ghost = 180, 180, 180, true
	for range 60 {
		writer.Pos.X += 3
		steps(l, 1)
		require.Less(t, walker.Pos.X, 84.5)
	}
	assert.InDelta(t, 84, walker.Pos.X, 0.5)
	assert.InDelta(t, 84, writer.Pos.X, 0.5)
	assert.InDelta(t, 180, ghost.Pos.X, 1e-9)
	assert.InDelta(t, 180, bat.Pos.X, 1e-9)
	assert.Equal(t, geom.V(100, 0), rock.Pos)
	assert.Equal(t, geom.V(180, 0), walker.Vel)
	assert.Equal(t, map[string]bool{"by Vel": true, "by Pos": true}, pressed)

	found, _ := heroes.Raycast(geom.V(95, 0), geom.V(-50, 0))
	assert.NotNil(t, found, "queries see where the crowd has left it")
	walker.Teleport(geom.V(130, 0))
	steps(l, 1)
	assert.InDelta(t, 133, walker.Pos.X, 1e-9)
}

func TestAFallEndsOnASolidActor(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	crates := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(16, 16), Gravity: geom.V(0, 900)})
	hs2d.Collide(crates, crates)
	ledge, crate := crates.Spawn(geom.V(0, 100), ""), crates.Spawn(geom.V(3, 0), "")
	ledge.Mass, ledge.Gravity = hs2d.Immovable, geom.Vec{}
	steps(l, 200)
	assert.InDelta(t, 84, crate.Pos.Y, 0.5)
	assert.InDelta(t, 3, crate.Pos.X, 1e-9)
	assert.InDelta(t, 0, crate.Vel.Y, 1)
	assert.True(t, crate.Touching.Floor)
	ledge.Kill()
	steps(l, 1)
	assert.False(t, crate.Touching.Floor)
}

func TestAStackStandsFirmAndRidesALift(t *testing.T) {
	for _, vel := range []geom.Vec{{}, {X: 40}, {X: -25, Y: -40}, {Y: 40}, {Y: -120}, {X: 10, Y: 90}} {
		_, l, _ := newLevel(t, hs2d.LevelOptions{})
		lifts := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(60, 8)})
		crates := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(12, 12), Gravity: geom.V(0, 900)})
		hs2d.Carry(lifts, crates).OneWay = true
		hs2d.Collide(crates, crates)
		lift := lifts.Spawn(geom.V(0, 4), "")
		var stack []*named
		for i := range 4 {
			stack = append(stack, crates.Spawn(geom.V(float64(i), -7-20*float64(i)), ""))
		}
		stack[3].Mass = 50
		steps(l, 60)
		lift.Vel = vel
		steps(l, 120)
		under := lift.Pos.Y + 2
		for i, crate := range stack {
			assert.InDelta(t, float64(i), crate.Pos.X-lift.Pos.X, 0.01, vel)
			assert.InDelta(t, 12, under-crate.Pos.Y, 0.31, vel)
			assert.True(t, crate.Touching.Floor, vel)
			under = crate.Pos.Y
		}
		stack[3].Vel.Y = -200
		steps(l, 1)
		assert.False(t, stack[3].Touching.Floor, "it has jumped")
	}
}

func TestARuleForAGroupNotYetMadeSaysSo(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	const message = "hs2d: the group is nil; make it with NewGroup in the gameplay's Start"
	var later *hs2d.Group[string]
	assert.PanicsWithValue(t, message, func() { hs2d.Collide(discs(l, 1, 0), later) })
	assert.PanicsWithValue(t, message, func() { hs2d.OnContact(later, later, nil, nil) })
}

func TestAGridNotYetMadeSaysSo(t *testing.T) {
	var later *tilemap.Solids
	for name, use := range map[string]func(l *hs2d.LevelScene){
		"Tiles": func(l *hs2d.LevelScene) {
			hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(4), Tiles: later}).Spawn(geom.Vec{}, 0)
		},
		"Walls": func(l *hs2d.LevelScene) { l.NewLights(1, light.Options{Walls: later}) },
		"the grid": func(l *hs2d.LevelScene) {
			_, err := paths.NewMap(later, paths.Options{})
			l.Check(err)
		},
	} {
		r, l, _ := newLevel(t, hs2d.LevelOptions{})
		use(l)
		r.run(2)
		require.ErrorContains(t, r.err(), name+" is a nil *tilemap.Solids")
	}
	assert.PanicsWithValue(t, "tilemap: the Solids are nil; make them with NewSolids before anything is given them", func() {
		collision.Slide(later, collision.Circle(4), geom.Vec{}, geom.V(1, 0), false)
	})
}

func TestABadMassEndsTheGameAndNamesTheGroup(t *testing.T) {
	for _, mass := range []float64{-1, math.NaN()} {
		r, l, _ := newLevel(t, hs2d.LevelOptions{})
		bats := hs2d.NewGroup[int](l, hs2d.GroupOptions{Name: "bats", Shape: collision.Circle(4), Mass: mass})
		hs2d.Collide(bats, bats)
		bats.Spawn(geom.Vec{}, 0)
		r.run(2)
		assert.ErrorContains(t, r.err(), `the group "bats" has the Mass`)
	}
}

// siege is a horde that starts on one spot and chases a hero who cannot be stopped.
type siege struct {
	heroes, horde *hs2d.Group[int]
	hero          *hs2d.Actor[int]
	room          geom.Rect
}

func (s *siege) Start(l *hs2d.LevelScene) error {
	var walls *collision.Tiles
	walls, s.room = walled(4, 32)
	s.heroes = hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(12), Tiles: walls, Mass: hs2d.Immovable})
	s.horde = hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(4), Offset: geom.V(0.1, -0.3), Tiles: walls})
	hs2d.Collide(s.horde, s.horde)
	hs2d.Collide(s.heroes, s.horde)
	hs2d.OnContact(s.heroes, s.horde, func(hero, foe *hs2d.Actor[int]) { hero.Data++; foe.Data++ }, func(hero, _ *hs2d.Actor[int]) { hero.Data-- })
	s.hero = s.heroes.Spawn(geom.V(100, 90), 0)
	for range 80 {
		s.horde.Spawn(geom.V(9, 9), 0)
	}
	return nil
}

func (s *siege) Step(*hs2d.LevelScene) {
	s.hero.Vel = geom.V(-60, -50)
	for a := range s.horde.All() {
		a.Vel = s.hero.Pos.Sub(a.Pos).Unit().Scale(40)
	}
}

func TestACrushedCrowdStaysInItsRoomRewindsAndAllocatesNothing(t *testing.T) {
	s := new(siege)
	l := hs2d.NewLevelScene(s, hs2d.LevelOptions{})
	require.NoError(t, l.Simulate(hs2d.SimulateOptions{}))
	defer l.Exit()
	run := func(n int) (escaped int) {
		for range n {
			_ = l.Step(l.Input.Next())
			for a := range s.horde.All() {
				if room := s.room.Inset(3.9); !room.Contains(a.Bounds().Center()) {
					escaped++
				}
			}
		}
		return escaped
	}
	assert.Zero(t, run(50))
	require.Positive(t, s.hero.Data, "contacts")
	snap := hs2d.NewSnapshot(l)
	require.NoError(t, snap.Save())
	assert.Zero(t, run(70))
	assert.Equal(t, 120, l.Steps())
	assert.InDelta(t, 16, s.hero.Pos.X, 1e-9, "nobody holds the hero up")
	want := l.Hash()
	require.NoError(t, snap.Restore())
	assert.Zero(t, alloctest.Count(func() { run(35) })) // which calls it twice
	assert.Equal(t, want, l.Hash())
}

func ExampleCollide() {
	l := hs2d.NewLevelScene(new(play), hs2d.LevelOptions{})
	if err := l.Simulate(hs2d.SimulateOptions{}); err != nil {
		panic(err)
	}
	defer l.Exit()

	heroes := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(6), Mass: hs2d.Immovable})
	horde := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Circle(4)})
	hs2d.Collide(horde, horde)
	hs2d.Collide(heroes, horde)

	heroes.Spawn(geom.V(100, 0), 0)
	first, second := horde.Spawn(geom.V(50, 0), 0), horde.Spawn(geom.V(30, 0), 0)
	first.Vel.X, second.Vel.X = 60, 60
	for range 120 {
		if err := l.Step(l.Input.Next()); err != nil {
			panic(err)
		}
	}
	fmt.Printf("%.0f %.0f\n", first.Pos.X, second.Pos.X)
	// Output: 90 83
}
