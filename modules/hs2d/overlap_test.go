package hs2d_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

func TestAllRulesOfOnePairRunBeforeThoseOfTheNext(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	heroes, coins, d := discs(l, 2, 0), discs(l, 2, 0), new(diary)
	heroes.Spawn(geom.Vec{}, "h")
	a, _, _ := coins.Spawn(geom.Vec{}, "a"), coins.Spawn(geom.Vec{}, "b"), coins.Spawn(geom.Vec{}, "c")
	write := func(x, y *named) { d.lines = append(d.lines, x.Data+y.Data) }
	hs2d.OnOverlap(coins, heroes, write)
	steps(l, 1)
	assert.Equal(t, "ah bh ch", d.take())
	hs2d.OnOverlap(heroes, coins, func(hero, coin *named) {
		if write(hero, coin); coin == a {
			a.Kill()
			coins.Spawn(geom.Vec{}, "d")
		}
	})
	steps(l, 1)
	assert.Equal(t, "ha hb bh hc ch", d.take())
}

// The second world is told everything about every actor in every step, one call at a time.
func TestBodiesFollowTheirActorsWhateverTheGameChanges(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	random, open := rand.New(rand.NewPCG(5, 6)), &collision.Tiles{Size: geom.V(16, 16)}
	balls := hs2d.NewGroup[collision.Handle](l, hs2d.GroupOptions{Shape: collision.Circle(4)})
	plain := must(collision.NewWorld[pool.Handle](0))
	for range 150 {
		a := balls.Spawn(geom.V(random.Float64(), random.Float64()).Scale(200), 0)
		a.Data = must(plain.Add(collision.Body[pool.Handle]{}))
	}
	var got, want [][2]pool.Handle
	hs2d.OnOverlap(balls, balls, func(a, b *hs2d.Actor[collision.Handle]) { got = append(got, [2]pool.Handle{a.Handle(), b.Handle()}) })
	shapes := []collision.Shape{collision.Circle(4), collision.Circle(9), collision.Box(8, 8), collision.Box(20, 3).Turned(1)}
	for range 40 {
		var from []geom.Vec
		for a := range balls.All() {
			switch random.IntN(16) {
			case 0:
				a.Shape = shapes[random.IntN(len(shapes))]
			case 1:
				a.Ghost = !a.Ghost
			case 2:
				a.Tiles = [...]collision.Grid{nil, nil, open}[random.IntN(3)]
			case 3:
				a.Teleport(geom.V(random.Float64(), random.Float64()).Scale(200))
			case 4, 5, 6:
				a.Vel = geom.V(100, 100).Sub(a.Pos).Unit().Scale([...]float64{0, 60, 700, 5000}[random.IntN(4)])
			}
			from = append(from, a.Pos)
		}
		balls.Raycast(geom.Vec{}, geom.V(200, 200)) // which files some late, and withdraws ghosts
		got, want = got[:0], want[:0]
		steps(l, 1)
		for a := range balls.All() {
			body := collision.Body[pool.Handle]{Pos: a.Pos, Shape: a.Shape, Value: a.Handle()}
			if !a.Ghost {
				body.Layer, body.Mask = 1, 1
			}
			require.NoError(t, plain.Set(a.Data, body))
			require.NoError(t, plain.Travel(a.Data, a.Pos, a.Pos.Sub(from[0])))
			from = from[1:]
		}
		for a, b := range plain.Pairs() {
			want = append(want, [2]pool.Handle{a.Value, b.Value})
		}
		require.NotEmpty(t, want)
		require.Equal(t, want, got)
	}
}

// With no rule to rebuild the index, it is left to the queries, which treat few moves and many differently.
func TestQueriesFindActorsHoweverManyHaveMoved(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	random, groups := rand.New(rand.NewPCG(7, 8)), []*hs2d.Group[string]{discs(l, 4, 0), discs(l, 4, 0)}
	place := func() geom.Vec { return geom.V(random.Float64(), random.Float64()).Scale(200) }
	for i := range 400 {
		groups[i%2].Spawn(place(), "")
	}
	for round := range 60 {
		for _, g := range groups {
			share, speed := [...]float64{0, 0.03, 0.3, 1}[random.IntN(4)], [...]float64{450, 2000}[round/30]
			for a := range g.All() {
				if a.Vel = (geom.Vec{}); random.Float64() < share {
					a.Vel = place().Sub(a.Pos).Unit().Scale(speed)
				}
			}
		}
		steps(l, 1)
		for range 3 {
			g, probe, at := groups[random.IntN(2)], collision.Circle(30), place()
			var got, want []pool.Handle
			for a := range g.All() {
				if collision.Overlaps(probe, at, a.Shape, a.Pos) {
					want = append(want, a.Handle())
				}
			}
			for a := range g.Overlapping(probe, at) {
				got = append(got, a.Handle())
			}
			require.Equal(t, want, got)
		}
	}
}

func TestABodyOfTheGamesOwnOnAGroupsLayerIsInNoOverlap(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	balls, others, d := discs(l, 2, 0), discs(l, 2, 0), new(diary)
	balls.Spawn(geom.Vec{}, "a")
	balls.Spawn(geom.Vec{}, "b")
	for _, value := range []pool.Handle{0, 1000, others.Spawn(geom.V(50, 0), "c").Handle()} {
		must(l.World.Add(collision.Body[pool.Handle]{Shape: collision.Circle(2), Layer: balls.Layer(), Value: value}))
	}
	hs2d.OnOverlap(balls, balls, func(x, y *named) { d.lines = append(d.lines, x.Data+y.Data) })
	steps(l, 1)
	assert.Equal(t, "ab", d.take())
}
