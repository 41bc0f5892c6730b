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
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
	"github.com/hosanna-go/hosanna/modules/runtime/snapshot"
	"github.com/hosanna-go/hosanna/modules/runtime/telemetry"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// simulate starts a level with no game and no screen.
func simulate(t *testing.T, opts hs2d.LevelOptions, p hs2d.Gameplay) *hs2d.LevelScene {
	t.Helper()
	l := hs2d.NewLevelScene(p, opts)
	require.NoError(t, l.Simulate(hs2d.SimulateOptions{Size: image.Pt(640, 64), Seed: 1}))
	t.Cleanup(l.Exit)
	return l
}

// idle takes steps in which nobody holds anything.
func idle(t *testing.T, l *hs2d.LevelScene, steps int) {
	t.Helper()
	for range steps {
		require.NoError(t, l.Step(hs2d.StepInput{}))
	}
}

func TestUnsetCapacitiesDropNothing(t *testing.T) {
	for _, n := range []int{257, 300, 5000} {
		l := simulate(t, hs2d.LevelOptions{}, new(play))
		coins, shots := newGroup(l, 0), l.NewProjectiles(0, projectile.Kind{Life: time.Hour, Pierce: 2})
		sparks, keys := l.NewEmitter(0, particle.Effect{Life: time.Hour}), hs2d.NewPool[int](l, "keys", 0)
		ended := 0
		end := func() { ended++ }
		for i := range n {
			a := coins.Spawn(geom.V(float64(i*20), 0), "")
			l.Timers.After(step, end)
			l.Tweens.Float(&a.Rotation, 1, tween.Options{Duration: step, Done: end})
			shots.Fire(geom.Vec{}, geom.Vec{})
			sparks.Burst(geom.Vec{}, 1)
			keys.Add(i)
		}
		idle(t, l, 2)
		found := len(slices.Collect(coins.Overlapping(collision.Box(1e6, 10), geom.Vec{})))
		assert.Equal(t, []int{n, n, n, n, n, n, n}, []int{coins.Len(), found, l.Sprites.Len(), shots.Len(), sparks.Len(), keys.Len(), ended / 2})
	}
}

func TestSpritesAndCollidersFollowAGroupsCapacity(t *testing.T) {
	for _, n := range []int{5000, 20_000} {
		l := simulate(t, hs2d.LevelOptions{}, new(play))
		crowd, heroes := newGroup(l, n), newGroup(l, 1)
		assert.Empty(t, alloctest.Sites(1, func() {
			for i := range n {
				crowd.Spawn(geom.V(float64(i*20), 0), "")
			}
			heroes.Spawn(geom.Vec{}, "hero")
			_ = l.Step(hs2d.StepInput{})
		}))
		assert.Equal(t, [3]int{n, 1, n + 1}, [3]int{crowd.Len(), heroes.Len(), l.World.Len()})
		assert.False(t, crowd.Spawn(geom.Vec{}, "").Alive())
		assert.Equal(t, [2]int{1, 0}, [2]int{crowd.Gauge().Stats().Refused, l.Sprites.Gauge().Stats().Refused})
		idle(t, l, 1)
	}
}

func TestARefusalDuringStartIsAnError(t *testing.T) {
	for name, opts := range map[string]hs2d.LevelOptions{
		"string": {}, "sprites": {Sprites: 2}, "bodies": {Colliders: 2}, "timers": {Timers: 2}, "tweens": {Tweens: 2},
	} {
		r := newRig(t, hs2d.NewLevelScene(&play{start: func(l *hs2d.LevelScene) {
			g := newGroup(l, map[string]int{"string": 2}[name])
			for range 5 {
				g.Spawn(geom.Vec{}, "")
				l.Timers.After(step, func() {})
				l.Tweens.Float(new(float64), 1, tween.Options{})
			}
		}}, opts))
		require.ErrorContains(t, r.err(), fmt.Sprintf("%q refused 3 more than its capacity of 2", name))
	}
}

func TestAStoreThatReachesItsCeilingEndsTheGameByName(t *testing.T) {
	r, l, p := newLevel(t, hs2d.LevelOptions{})
	crumbs := hs2d.NewPool[byte](l, "crumbs", 0)
	p.step = func(*hs2d.LevelScene) {
		for range pool.Ceiling/2 + 1 {
			crumbs.Add(0)
		}
	}
	r.Tick(3 * step)
	require.ErrorContains(t, r.err(), `"crumbs" has grown to its ceiling of 1048576`)
	assert.Equal(t, 2, l.Steps())
}

// swarm is a game whose every store swells and shrinks, in the middle of loops too.
type swarm struct {
	capacity int
	bugs     *hs2d.Group[int]
	shots    *hs2d.Projectiles
	sparks   *particle.Emitter
	hatch    func(*hs2d.Actor[int])
	story    hs2d.Hasher // of all that happens, in order
}

func (s *swarm) Start(l *hs2d.LevelScene) error {
	s.bugs = hs2d.NewGroup[int](l, hs2d.GroupOptions{Capacity: s.capacity, Shape: collision.Circle(2), Bounds: l.Screen()})
	s.shots = l.NewProjectiles(0, projectile.Kind{Capacity: s.capacity, Pierce: 1})
	s.sparks = l.NewEmitter(0, particle.Effect{Capacity: s.capacity, Life: time.Second / 2, Speed: 9})
	s.hatch = func(a *hs2d.Actor[int]) { s.spawn(l); a.Data++ }
	hs2d.OnOverlap(s.bugs, s.bugs, func(a, b *hs2d.Actor[int]) {
		s.story.Handle(a.Handle(), b.Handle())
		s.sparks.Burst(a.Pos, 3)
		s.spawn(l)
		a.Kill()
		b.Kill()
	})
	s.bugs.OnHit(s.shots, func(a *hs2d.Actor[int], _ *projectile.Projectile) {
		s.story.Handle(a.Handle())
		s.spawn(l)
		a.Kill()
	})
	return nil
}

func (s *swarm) spawn(l *hs2d.LevelScene) {
	a := s.bugs.Spawn(geom.V(l.Between(0, 640), l.Between(0, 64)), 0)
	a.Vel = geom.Polar(l.Between(0, 7), 20)
	a.After(time.Duration(l.Between(0, 3e9)), s.hatch)
	l.Tweens.Float(&a.Rotation, 1, tween.Options{Duration: time.Second})
}

func (s *swarm) Step(l *hs2d.LevelScene) {
	for range l.Rand.IntN(24) * (1 - l.Steps()/60%2) {
		s.spawn(l)
		s.shots.Fire(geom.V(l.Between(0, 640), 0), geom.V(0, l.Between(-600, 200)))
	}
	if a := s.bugs.Nearest(geom.Vec{}); a != nil {
		l.Camera.Track(&a.Pos)
	}
}

func (s *swarm) HashState(h *hs2d.Hasher) {
	h.Uint64(s.story.Sum())
	for pos := range s.sparks.Positions() {
		h.Vec(pos)
	}
}

func TestAGameWithUnsetCapacitiesPlaysAsOneWithHugeOnes(t *testing.T) {
	const huge, firstRoom = 20_000, 64
	for seed := range uint64(3) {
		small := new(swarm)
		unset := simulate(t, hs2d.LevelOptions{Seed: seed}, small)
		stated := simulate(t, hs2d.LevelOptions{Seed: seed, Sprites: huge, Colliders: huge, Tweens: huge, Timers: huge}, &swarm{capacity: huge})
		for i := range 200 {
			idle(t, unset, 1)
			idle(t, stated, 1)
			require.Equal(t, stated.Hash(), unset.Hash(), "seed %d, step %d", seed, i)
		}
		for _, g := range []*pool.Gauge{
			small.bugs.Gauge(), small.shots.Gauge(), small.sparks.Gauge(),
			unset.Sprites.Gauge(), unset.World.Gauge(), unset.Tweens.Gauge(), unset.Timers.Gauge(),
		} {
			assert.Greater(t, g.Stats().HighWater, firstRoom, g.Stats().Name)
		}
	}
}

func TestALevelPlaysTheSameAfterGoingBackToBeforeItsStoresGrew(t *testing.T) {
	l := simulate(t, hs2d.LevelOptions{}, new(swarm))
	var saved []*snapshot.Snapshot
	var hashes []uint64
	for range 5 {
		s := snapshot.New(l)
		require.NoError(t, s.Save())
		idle(t, l, 25)
		saved, hashes = append(saved, s), append(hashes, l.Hash())
	}
	for _, i := range []int{0, 4, 1, 3, 0, 2} {
		require.NoError(t, saved[i].Restore())
		idle(t, l, 25)
		require.Equal(t, hashes[i], l.Hash(), "from snapshot %d", i)
	}
}

// hundred is a gameplay with 100 actors that touch each other.
func hundred(capacity int) *play {
	return &play{start: func(l *hs2d.LevelScene) {
		g := newGroup(l, capacity)
		hs2d.OnOverlap(g, g, func(_, _ *named) {})
		for i := range 100 {
			g.Spawn(geom.V(float64(i*9), 0), "").Vel.Y = 1
		}
	}}
}

func TestSpareRoomIsNoPartOfASnapshot(t *testing.T) {
	size := func(n int) int {
		l := simulate(t, hs2d.LevelOptions{Sprites: n, Colliders: n, Tweens: n, Timers: n}, hundred(n))
		idle(t, l, 2)
		s := snapshot.New(l)
		require.NoError(t, s.Save())
		return s.Len()
	}
	assert.Equal(t, size(100), size(100_000))
}

func TestShotsWithNoLifeOrBoundsNeitherJamNorLeak(t *testing.T) {
	for _, kind := range []projectile.Kind{{}, {Capacity: 100}, {Capacity: 5000}, {Gravity: geom.V(-50, 0)}} {
		p := new(play)
		l := simulate(t, hs2d.LevelOptions{FixedFPS: 10}, p)
		shots, targets, hits := l.NewProjectiles(0, kind), newGroup(l, 0), 0
		targets.OnHit(shots, func(*named, *projectile.Projectile) { hits++ })
		p.step = func(*hs2d.LevelScene) { shots.Fire(geom.V(300, 30), geom.V(0, -200)) }
		if kind.Gravity == (geom.Vec{}) {
			targets.Spawn(geom.V(9000, 30), "far")
			shots.Fire(geom.V(300, 30), geom.V(50, 0))
			hits--
		}
		idle(t, l, 3000)
		stats := shots.Gauge().Stats()
		assert.Equal(t, [2]int{0, 0}, [2]int{stats.Refused, hits}, "%+v", kind)
		assert.LessOrEqual(t, stats.HighWater, 512)
	}
}

func TestOnlyATelemetryBuildShowsEachGrowthInPlay(t *testing.T) {
	var coins *hs2d.Group[string]
	spawn := func(l *hs2d.LevelScene) {
		for i := range 100 {
			coins.Spawn(geom.V(float64(i*20), float64(l.Steps()*20)), "")
		}
	}
	p := &play{start: func(l *hs2d.LevelScene) { coins = newGroup(l, 0); spawn(l) }, step: spawn}
	r := newRig(t, hs2d.NewLevelScene(p, hs2d.LevelOptions{}))
	var got, want telemetry.PoolStats
	r.Env().Telemetry.OnWindow(func(w *telemetry.Window) {
		got = w.Pools[slices.IndexFunc(w.Pools, func(p telemetry.PoolStats) bool { return p.Name == "string" })]
	})
	r.run(2)
	p.step = nil
	r.run(60)
	if variant.Telemetry {
		want = telemetry.PoolStats{Name: "string", Capacity: 512, HighWater: 300, Growths: 2}
	}
	assert.Equal(t, want, got)
}
