package hs2d_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func TestABystanderThatACallbackPushesStaysOutOfTheWall(t *testing.T) {
	for name, arrange := range map[string]func(g *hs2d.Group[int], shots *hs2d.Projectiles, tiles collision.Grid, push func()){
		"overlap": func(g *hs2d.Group[int], _ *hs2d.Projectiles, _ collision.Grid, push func()) {
			g.Spawn(geom.V(40, 40), 0)
			hs2d.OnOverlap(g, g, func(_, _ *hs2d.Actor[int]) { push() })
		},
		"hit": func(g *hs2d.Group[int], shots *hs2d.Projectiles, _ collision.Grid, push func()) {
			g.OnHit(shots, func(*hs2d.Actor[int], *projectile.Projectile) { push() })
		},
		"tile": func(_ *hs2d.Group[int], shots *hs2d.Projectiles, tiles collision.Grid, push func()) {
			shots.OnTile(tiles, func(*projectile.Projectile, collision.TileHit) { push() })
		},
	} {
		l := simulate(t, hs2d.LevelOptions{}, new(play))
		tiles := &collision.Tiles{Size: geom.V(8, 8), Columns: 8, Cells: make([]collision.Tile, 64), Outside: collision.Solid}
		g := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(4, 4), Tiles: tiles})
		bystander, shots := g.Spawn(geom.V(6, 6), 0), l.NewProjectiles(0, projectile.Kind{})
		g.Spawn(geom.V(40, 40), 0)
		shots.Fire(geom.V(30, 40), geom.V(6000, 0))
		arrange(g, shots, tiles, func() { bystander.Pos.X -= 9 })
		idle(t, l, 1)
		assert.Equal(t, geom.V(2, 6), bystander.Pos, name)
	}
}

func TestQueriesFindATeleportedActorAtOnce(t *testing.T) {
	l := simulate(t, hs2d.LevelOptions{}, new(play))
	g := hs2d.NewGroup[int](l, hs2d.GroupOptions{Shape: collision.Box(4, 4), Offset: geom.V(0, 10)})
	a := g.Spawn(geom.V(10, 0), 0)
	for _, x := range []float64{200, -35.5} {
		idle(t, l, 1)
		was := a.Pos.X
		a.Teleport(geom.V(x, 0))
		there, _ := g.Raycast(geom.V(x, 5), geom.V(0, 10))
		left, _ := g.Raycast(geom.V(was, 5), geom.V(0, 10))
		assert.Same(t, a, there)
		assert.Nil(t, left)
	}
}

func TestShotsThatAreNowhereDoNotJamTheirSystem(t *testing.T) {
	l := simulate(t, hs2d.LevelOptions{}, new(play))
	shots := l.NewProjectiles(0, projectile.Kind{Capacity: 8})
	for range 40 {
		shots.Fire(geom.V(5, 5), geom.V(math.NaN(), 0))
		idle(t, l, 1)
	}
	assert.Zero(t, shots.Gauge().Stats().Refused)
}
