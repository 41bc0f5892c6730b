package hs2d_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// contactDiary writes down the contacts of two groups, and then runs what is set for each line.
func contactDiary(first, second *hs2d.Group[string], then map[string]func()) *diary {
	d := new(diary)
	write := func(sign string) func(a, b *named) {
		return func(a, b *named) {
			d.lines = append(d.lines, a.Data+sign+b.Data)
			if fn := then[a.Data+sign+b.Data]; fn != nil {
				fn()
			}
		}
	}
	hs2d.OnContact(first, second, write("+"), write("-"))
	return d
}

func TestAContactEndsBeforeTheNextBegins(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	heroes, zones := discs(l, 2, 0), discs(l, 10, 0)
	d := contactDiary(heroes, zones, nil)
	zones.Spawn(geom.V(100, 0), "bog")
	zones.Spawn(geom.V(200, 0), "ice")
	hero := heroes.Spawn(geom.V(200, 0), "h")
	steps(l, 5)
	assert.Equal(t, "h+ice", d.take())
	hero.Teleport(geom.V(100, 0))
	steps(l, 5)
	assert.Equal(t, "h-ice h+bog", d.take())
	hero.Ghost = true
	steps(l, 1)
	assert.Equal(t, "h-bog", d.take())

	hero.Ghost, hero.Vel.X = false, 200*60
	steps(l, 1)
	assert.Equal(t, "h+ice", d.take(), "in passing")
	steps(l, 1)
	assert.Equal(t, "h-ice", d.take())
}

func TestAContactEndsInTheStepOfAKillWhereverThatIs(t *testing.T) {
	_, l, p := newLevel(t, hs2d.LevelOptions{})
	heroes, coins := discs(l, 2, 0), discs(l, 2, 0)
	hero, coin := heroes.Spawn(geom.Vec{}, "h"), map[string]*named{}
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		coin[name] = coins.Spawn(geom.Vec{}, name)
	}
	d := contactDiary(heroes, coins, map[string]func(){
		"h+b": func() { coin["b"].Kill(); coin["c"].Kill() },
		"h-b": coin["a"].Kill,
	})
	steps(l, 1)
	assert.Equal(t, "h+a h+b h+d h+e h-b h-a", d.take())
	coin["d"].Kill() // between steps
	steps(l, 1)
	assert.Equal(t, "h-d", d.take())
	coins.Spawn(geom.Vec{}, "f") // in the slot of d
	steps(l, 1)
	assert.Equal(t, "h+f", d.take())
	p.step = func(*hs2d.LevelScene) { hero.Kill() }
	steps(l, 2)
	assert.Equal(t, "h-e h-f", d.take())
}

func TestOpenContactsAreExactlyTheOverlaps(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	random, balls := rand.New(rand.NewPCG(3, 4)), discs(l, 8, 0)
	open := map[[2]*named]bool{}
	hs2d.OnContact(balls, balls, func(a, b *named) {
		require.False(t, open[[2]*named{a, b}])
		open[[2]*named{a, b}] = true
	}, func(a, b *named) {
		require.True(t, open[[2]*named{a, b}])
		delete(open, [2]*named{a, b})
	})
	for range 60 {
		for balls.Len() < 50 {
			balls.Spawn(geom.V(random.Float64(), random.Float64()).Scale(60), "")
		}
		for a := range balls.All() {
			if a.Teleport(a.Pos.Add(geom.Polar(7*random.Float64(), 2))); random.IntN(20) == 0 {
				a.Kill()
			}
		}
		steps(l, 1)
		overlaps := 0
		for a := range balls.All() {
			for b := range balls.All() {
				if a != b && collision.Overlaps(a.Shape, a.Pos, b.Shape, b.Pos) {
					overlaps++
					require.NotEqual(t, open[[2]*named{a, b}], open[[2]*named{b, a}])
				}
			}
		}
		require.Len(t, open, overlaps/2)
	}
}

func TestARiderIsInContactWithItsPlatformUntilItJumps(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	lifts := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(40, 8)})
	heroes := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(8, 8), Gravity: geom.V(0, 600)})
	onLift := contactDiary(heroes, lifts, nil)
	hs2d.Carry(lifts, heroes)
	underHero := contactDiary(lifts, heroes, nil)
	lifts.Spawn(geom.V(0, 30), "lift").Vel = geom.V(10, 20)
	hero := heroes.Spawn(geom.V(0, 10), "hero")
	steps(l, 40)
	assert.Equal(t, []string{"hero+lift"}, onLift.lines)
	hero.Vel.Y = -200
	steps(l, 3)
	assert.Equal(t, []string{"hero+lift", "hero-lift"}, onLift.lines)
	assert.Equal(t, []string{"lift+hero", "lift-hero"}, underHero.lines)
}
