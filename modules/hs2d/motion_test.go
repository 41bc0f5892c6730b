package hs2d_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// tilesOf reads rows of square tiles: # is solid and = is one-way.
func tilesOf(size float64, rows ...string) *collision.Tiles {
	grid := &collision.Tiles{Size: geom.V(size, size), Columns: len(rows[0])}
	for _, c := range strings.Join(rows, "") {
		grid.Cells = append(grid.Cells, collision.Tile(strings.IndexRune(".#=", c)))
	}
	return grid
}

// walled returns a square room whose walls are one tile thick, and what is inside them.
func walled(tile float64, side int) (*collision.Tiles, geom.Rect) {
	wall := []string{strings.Repeat("#", side)}
	rows := slices.Concat(wall, slices.Repeat([]string{"#" + strings.Repeat(".", side-2) + "#"}, side-2), wall)
	return tilesOf(tile, rows...), geom.XYWH(0, 0, tile*float64(side), tile*float64(side)).Inset(tile)
}

// steps runs a level without drawing it.
func steps(l *hs2d.LevelScene, n int) {
	for until := l.Steps() + n; l.Steps() < until && !l.Env.Quitting(); {
		l.Update(step)
	}
}

func pushApart(a, b *named) {
	if push, ok := collision.Separate(a.Shape, a.Bounds().Center(), b.Shape, b.Bounds().Center()); ok {
		a.Pos, b.Pos = a.Pos.Add(push.Scale(0.5)), b.Pos.Sub(push.Scale(0.5))
	}
}

func TestActorInAFloorComesOutHoweverItGotThere(t *testing.T) {
	for _, floor := range []string{"####", "===="} {
		for _, depth := range []float64{0.01, 1.0 / 3, 1.9} {
			for name, sink := range map[string]func(*hs2d.Group[string], *named) *named{
				"spawned":    func(g *hs2d.Group[string], _ *named) *named { return g.Spawn(geom.V(30, 48+depth), "") },
				"teleported": func(_ *hs2d.Group[string], a *named) *named { a.Teleport(geom.V(30, 48+depth)); return a },
				"pushed":     func(_ *hs2d.Group[string], a *named) *named { a.Pos.Y += depth; return a },
				"offset":     func(_ *hs2d.Group[string], a *named) *named { a.Offset.Y += depth; return a },
				"grown":      func(_ *hs2d.Group[string], a *named) *named { a.Shape = collision.Box(10, 16+12*depth); return a },
			} {
				_, l, _ := newLevel(t, hs2d.LevelOptions{})
				g := hs2d.NewGroup[string](l, hs2d.GroupOptions{
					Shape: collision.Box(10, 16), Offset: geom.V(0, -8), Gravity: geom.V(0, 1150), Tiles: tilesOf(16, "....", "....", "....", floor),
				})
				a := g.Spawn(geom.V(30, 48), "")
				steps(l, 3)
				a = sink(g, a)
				for range 5 {
					steps(l, 1)
					require.True(t, a.Touching.Floor, "%s by %v in %s", name, depth, floor)
					require.InDelta(t, 0, a.Bounds().Max.Sub(geom.V(35, 48)).Len(), 1e-9, "%s by %v in %s", name, depth, floor)
				}
			}
		}
	}
}

func TestCrowdPushesNobodyThroughAWall(t *testing.T) {
	for _, c := range []struct{ tile, size float64 }{{16, 12}, {2, 8}, {1, 3}} {
		_, l, p := newLevel(t, hs2d.LevelOptions{})
		grid, room := walled(c.tile, int(128/c.tile))
		g := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(c.size, c.size), Tiles: grid})
		for range 200 {
			g.Spawn(geom.V(l.Between(30, 100), l.Between(30, 100)), "")
		}
		hs2d.OnOverlap(g, g, pushApart)
		p.step = func(*hs2d.LevelScene) {
			for a := range g.All() {
				a.Vel = geom.V(170, 64).Sub(a.Pos).Unit().Scale(150)
			}
		}
		for range 60 {
			steps(l, 1)
			for a := range g.All() {
				if room.Union(a.Bounds().Inset(1e-5)) != room {
					t.Fatalf("%+v: an actor is at %v", c, a.Pos)
				}
			}
		}
		assert.Zero(t, alloctest.Count(func() { steps(l, 5) }))
	}
}

func TestOnlyTeleportOrALongJumpCrossesAWall(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	a := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(8, 8), Tiles: tilesOf(16, "..#", "..#", "..#")}).Spawn(geom.V(20, 24), "")
	var xs []float64
	for _, do := range []func(){func() {}, func() { a.Pos.X = 60 }, func() { a.Teleport(geom.V(60, 24)) }, func() { a.Pos.X = 20 }, func() { a.Pos.X = -20 }} {
		do()
		steps(l, 1)
		xs = append(xs, a.Pos.X)
	}
	assert.Equal(t, []float64{20, 28, 60, 52, -20}, xs)
}

func TestActorThatIsShutInCannotOutgrowItsRoom(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	grid, _ := walled(16, 3)
	a := hs2d.NewGroup[string](l, hs2d.GroupOptions{Tiles: grid}).Spawn(geom.V(24, 24), "")
	for _, width := range []float64{8, 15, 17} {
		a.Shape = collision.Box(width, 8)
		steps(l, 1)
		assert.Equal(t, collision.Box(min(width, 15), 8), a.Shape)
		assert.Equal(t, geom.V(24, 24), a.Pos)
	}
}

// meddler is gameplay that does something both before and after the move.
type meddler struct{ play }

func (m *meddler) AfterStep(l *hs2d.LevelScene) { m.Step(l) }

func TestNoActorEndsAStepInOrBeyondASolidTile(t *testing.T) {
	for _, seed := range []uint64{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 32, 53, 59, 77, 137, 149, 307} { // the last graze corners
		r, m := rand.New(rand.NewPCG(seed, 7)), new(meddler)
		l := hs2d.NewLevelScene(m, hs2d.LevelOptions{})
		newRig(t, l)
		tile := []float64{16, 10.1, 4}[seed%3]
		side := int(200 / tile)
		grid, room := walled(tile, side)
		for range side * side / 12 {
			grid.Cells[(1+r.IntN(side-2))*side+1+r.IntN(side-2)] = collision.Tile(1 + r.IntN(2))
		}
		vec := func(most float64) geom.Vec { return geom.V(2*r.Float64()-1, 2*r.Float64()-1).Scale(most) }
		shape := func() collision.Shape {
			return []collision.Shape{collision.Circle(0.5 + tile*r.Float64()), collision.Box(1+2*tile*r.Float64(), 1+2*tile*r.Float64())}[r.IntN(2)]
		}
		anywhere := func() geom.Vec { return room.Center().Add(vec(room.Size().X/2 - 4*tile)) }
		g := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: shape(), Gravity: geom.V(0, 600)})
		hs2d.OnOverlap(g, g, pushApart)
		m.step = func(*hs2d.LevelScene) {
			for a := range g.All() {
				switch r.IntN(30) {
				case 0:
					a.Vel = vec(3000)
				case 1, 2, 3, 4:
					a.Pos = a.Pos.Add(vec(3 * tile))
				case 5:
					a.Shape = shape()
				case 6:
					a.Offset, a.Drop = vec(tile), !a.Drop
				case 7:
					a.Teleport(anywhere())
				}
			}
			if g.Len() < 30 {
				g.Spawn(anywhere(), "").Tiles = grid
			}
		}
		for range 150 {
			steps(l, 1)
			for a := range g.All() {
				inner := collision.Box(a.Shape.Size().X-1e-4, a.Shape.Size().Y-1e-4)
				if a.Shape.Radius() > 0 {
					inner = collision.Circle(a.Shape.Radius() - 1e-4)
				}
				if _, inside := collision.SweepTiles(grid, inner, a.Bounds().Center(), geom.Vec{}); inside || !room.Contains(a.Bounds().Center()) {
					t.Fatalf("seed %d, step %d: a %v is at %v", seed, l.Steps(), a.Shape, a.Bounds().Center())
				}
			}
		}
	}
}

func TestShotHitsAFastActorWhereTheyMeet(t *testing.T) {
	for _, c := range []struct{ shot, actor, size float64 }{{200, 900, 8}, {0, 5000, 3}, {-100, 700, 6}} {
		_, l, _ := newLevel(t, hs2d.LevelOptions{})
		g := hs2d.NewGroup[string](l, hs2d.GroupOptions{Shape: collision.Box(c.size, c.size)})
		shots, hits := l.NewProjectiles(0, projectile.Kind{Life: time.Minute}), 0
		g.OnHit(shots, func(_ *named, p *projectile.Projectile) {
			hits++
			gap := 200 + p.Pos.Y/100 - c.size/2
			assert.InDelta(t, gap*c.shot/(c.shot+c.actor), p.Pos.X, 1e-3)
		})
		for i := range 100 {
			y := 37 * float64(i)
			g.Spawn(geom.V(200+y/100, y), "").Vel.X = -c.actor
			shots.Fire(geom.V(0, y), geom.V(c.shot, 0))
		}
		steps(l, 60)
		assert.Equal(t, 100, hits, "%+v", c)
	}
}

func TestFastActorsThatCrossOverlapOnce(t *testing.T) {
	for _, c := range []struct {
		speed, other float64
		written      bool
	}{{600, 0, false}, {600, -200, false}, {3000, -3000, false}, {900, 300, false}, {700, 0, true}} {
		_, l, p := newLevel(t, hs2d.LevelOptions{})
		opts := hs2d.GroupOptions{Shape: collision.Box(4, 4)}
		runners, others, met := hs2d.NewGroup[string](l, opts), hs2d.NewGroup[string](l, opts), map[float64]int{}
		hs2d.OnOverlap(runners, others, func(a, _ *named) { met[a.Pos.Y]++ })
		for i := range 100 {
			runners.Spawn(geom.V(0, 10*float64(i)), "")
			others.Spawn(geom.V(100.05+0.37*float64(i), 10*float64(i)), "").Vel.X = c.other
		}
		p.step = func(*hs2d.LevelScene) {
			for a := range runners.All() {
				if a.Vel.X = c.speed; c.written {
					a.Vel.X, a.Pos.X = 0, a.Pos.X+c.speed*l.Delta
				}
			}
		}
		steps(l, 40)
		require.Len(t, met, 100, "%+v", c)
		for _, n := range met {
			require.Equal(t, 1, n, "%+v", c)
		}
	}
}

func TestJumpingActorMeetsNothingOnTheWay(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	g := newGroup(l, 0)
	hs2d.OnOverlap(g, g, func(*named, *named) { t.Error("they met") })
	a := g.Spawn(geom.Vec{}, "")
	g.Spawn(geom.V(150, 0), "")
	for range 3 {
		a.Pos.X += 2
		steps(l, 1)
	}
	a.Pos.X = 300
	steps(l, 1)
	a.Teleport(geom.Vec{})
	steps(l, 1)
}

func TestQueriesSkipGhostsAndFindShapesInAGroupWithNone(t *testing.T) {
	_, l, _ := newLevel(t, hs2d.LevelOptions{})
	g := hs2d.NewGroup[string](l, hs2d.GroupOptions{})
	ghost, far, near := g.Spawn(geom.V(10, 0), ""), g.Spawn(geom.V(90, 0), ""), g.Spawn(geom.V(30, 0), "")
	g.Spawn(geom.V(40, 0), "no shape")
	ghost.Ghost, ghost.Shape, far.Shape, near.Shape = true, collision.Box(4, 4), collision.Box(4, 4), collision.Circle(5)
	assert.Same(t, near, g.Nearest(geom.Vec{}))
	assert.Equal(t, []*named{near}, slices.Collect(g.Overlapping(collision.Circle(50), geom.Vec{})))
	first, contact := g.Raycast(geom.Vec{}, geom.V(100, 0))
	assert.Same(t, near, first)
	assert.InDelta(t, 25, contact.At.X, 1e-9)
}

func TestActorAtNoPlaceEndsTheGameAndNamesItsGroup(t *testing.T) {
	box, grid := collision.Box(4, 4), tilesOf(16, ".")
	for name, c := range map[string]struct {
		opts  hs2d.GroupOptions
		spoil func(*named)
	}{
		"NaN":         {hs2d.GroupOptions{Shape: box}, func(a *named) { a.Pos.X = math.NaN() }},
		"no collider": {hs2d.GroupOptions{}, func(a *named) { a.Vel.Y = math.Inf(1) }},
		"bounded":     {hs2d.GroupOptions{Bounds: geom.XYWH(-9, -9, 99, 99)}, func(a *named) { a.Pos.Y = math.NaN() }},
		"on tiles":    {hs2d.GroupOptions{Shape: box, Tiles: grid}, func(a *named) { a.Gravity.Y = math.NaN() }},
		"far":         {hs2d.GroupOptions{Shape: box}, func(a *named) { a.Pos.X = 1e13 }},
		"bad shape":   {hs2d.GroupOptions{Shape: box}, func(a *named) { a.Shape = collision.Circle(-1) }},
	} {
		r, l, _ := newLevel(t, hs2d.LevelOptions{})
		c.opts.Name = "wasps"
		g := hs2d.NewGroup[string](l, c.opts)
		a := g.Spawn(geom.Vec{}, "")
		r.run(1)
		c.spoil(a)
		r.run(1)
		require.ErrorContains(t, r.err(), `the group "wasps"`, name)
		assert.Zero(t, g.Len()+l.World.Len(), name)
	}

	r, l, _ := newLevel(t, hs2d.LevelOptions{})
	assert.False(t, hs2d.NewGroup[int](l, hs2d.GroupOptions{Name: "wasps", Shape: box}).Spawn(geom.V(math.NaN(), 0), 0).Alive())
	r.run(1)
	require.ErrorContains(t, r.err(), `the group "wasps"`)
}
