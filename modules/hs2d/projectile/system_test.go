package projectile_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/drawtest"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

const step = time.Second / 60

const (
	walls collision.Layers = 1 << iota
	friends
)

// gallery is a system among bodies that have names, and a list of its hits.
type gallery struct {
	*projectile.System[string]
	world *collision.World[string]
	hits  []string
}

func newGallery(t *testing.T, kind projectile.Kind) *gallery {
	t.Helper()
	world, err := collision.NewWorld[string](8)
	require.NoError(t, err)
	shots, err := projectile.NewSystem(kind, world)
	require.NoError(t, err)
	g := &gallery{System: shots, world: world}
	shots.OnHit(walls, func(p *projectile.Projectile, hit collision.Hit[string]) {
		g.hits = append(g.hits, fmt.Sprintf("%s at %.0f", hit.Value, p.Pos.X))
	})
	return g
}

func (g *gallery) add(t *testing.T, name string, x, width float64, layer collision.Layers) {
	t.Helper()
	_, err := g.world.Add(collision.Body[string]{Pos: geom.V(x, 0), Shape: collision.Box(width, 100), Layer: layer, Value: name})
	require.NoError(t, err)
}

func (g *gallery) run(steps int) {
	for range steps {
		g.Step(step)
	}
}

func TestFastBulletHitsAThinWallOnce(t *testing.T) {
	for start := range 50 {
		g := newGallery(t, projectile.Kind{Shape: collision.Box(2, 2)})
		g.add(t, "friend", 100, 4, friends)
		g.add(t, "wall", 203, 4, walls)
		g.add(t, "behind", 210, 4, walls)
		g.Fire(geom.V(float64(start), 0), geom.V(3000, 0))
		g.run(10)
		require.Equal(t, []string{"wall at 200"}, g.hits)
		require.Zero(t, g.Len())
	}
}

func TestPiercingShotHitsEachBodyOnceInOrder(t *testing.T) {
	for _, speed := range []float64{100, 1e5} {
		g := newGallery(t, projectile.Kind{Pierce: 2})
		g.add(t, "d", 90, 20, walls)
		g.add(t, "c", 70, 20, walls)
		g.add(t, "b", 30, 20, walls)
		g.add(t, "a", 20, 20, walls)
		for range 2 { // the second shot takes the first one's slot
			g.hits = nil
			g.Fire(geom.Vec{}, geom.V(speed, 0))
			g.run(100)
			assert.Equal(t, []string{"a at 10", "b at 20", "c at 60"}, g.hits)
		}
	}
}

func TestTilesStopShotsAndShieldWhatIsBehind(t *testing.T) {
	g := newGallery(t, projectile.Kind{Pierce: 5})
	g.add(t, "before", 10, 2, walls)
	g.add(t, "behind", 60, 2, walls)
	g.OnTile(&collision.Tiles{Size: geom.V(16, 16), Columns: 3, Cells: []collision.Tile{2: collision.Solid}},
		func(p *projectile.Projectile, hit collision.TileHit) {
			g.hits = append(g.hits, fmt.Sprintf("tile %d at %.0f", hit.Column, p.Pos.X))
		})
	g.Fire(geom.V(0, 8), geom.V(6000, 0))
	g.run(2)
	assert.Equal(t, []string{"before at 9", "tile 2 at 32"}, g.hits)
	assert.Zero(t, g.Len())
}

func TestShotsEndWithTheirLifeOrOutsideTheirBounds(t *testing.T) {
	g := newGallery(t, projectile.Kind{Life: 10 * step, Bounds: geom.XYWH(-50, -50, 100, 100)})
	still := g.Fire(geom.Vec{}, geom.Vec{})
	g.Fire(geom.Vec{}, geom.V(0, 1000))
	g.run(9)
	assert.Equal(t, []*projectile.Projectile{still}, slices.Collect(g.All()))
	assert.Equal(t, 9*step, still.Age())
	g.run(1)
	assert.Zero(t, g.Len())
}

func TestHitMayRemoveAndFire(t *testing.T) {
	g := newGallery(t, projectile.Kind{Capacity: 1, Damage: 3})
	g.add(t, "mirror", 12, 4, friends)
	g.OnHit(friends, func(p *projectile.Projectile, hit collision.Hit[string]) {
		assert.Equal(t, 3, p.Damage)
		g.Remove(p)
		g.Fire(hit.At, hit.Normal.Scale(60)).Tag = 7
	})
	g.Fire(geom.Vec{}, geom.V(1000, 0))
	g.run(2)
	back := slices.Collect(g.All())
	require.Len(t, back, 1)
	assert.Equal(t, 7, back[0].Tag)
	assert.InDelta(t, 9, back[0].Pos.X, 1e-3)
}

func TestShotIsDrawnLeavingTheMuzzleAndPointsItsWay(t *testing.T) {
	g := newGallery(t, projectile.Kind{Sprite: sprite.Sprite{Frame: &sprite.Frame{Src: image.Rect(0, 0, 4, 1)}}, Aim: true, Gravity: geom.V(0, 8)})
	p := g.Fire(geom.V(10, 10), geom.V(8, 0))
	g.Step(time.Second)
	assert.Equal(t, geom.V(18, 18), p.Pos)
	assert.InDelta(t, math.Pi/4, p.Rotation, 1e-9)

	screen, view := drawtest.New(t, 32, 32), camera.Fixed(geom.V(32, 32))
	view.Alpha = 0.25
	g.Draw(screen, view)
	assert.Equal(t, [2]float32{12, 12}, [2]float32{screen.Quads[0].X, screen.Quads[0].Y})
}

func TestFullSystemRefusesVisibly(t *testing.T) {
	g := newGallery(t, projectile.Kind{Capacity: 1})
	first := g.Fire(geom.V(1, 1), geom.Vec{})
	refused := g.Fire(geom.V(2, 2), geom.Vec{})
	g.Remove(refused)
	assert.Equal(t, geom.V(1, 1), first.Pos)
	assert.Equal(t, pool.Stats{Name: "projectiles", Len: 1, Cap: 1, HighWater: 1, Refused: 1}, g.Gauge().Stats())
}

func TestBadKindIsNamed(t *testing.T) {
	for want, kind := range map[string]projectile.Kind{
		`Pierce of "laser" is 65; it must be from 0 to 64`: {Name: "laser", Pierce: 65},
		`Life of "projectiles" is -1s`:                     {Life: -time.Second},
		`Shape is Box(-1, 2)`:                              {Shape: collision.Box(-1, 2)},
		`capacity of "projectiles" is -1`:                  {Capacity: -1},
	} {
		_, err := projectile.NewSystem[int](kind, nil)
		require.ErrorContains(t, err, want)
	}
}

func TestSystemNeverAllocates(t *testing.T) {
	g := newGallery(t, projectile.Kind{Pierce: 1, Life: time.Second})
	g.add(t, "a", 50, 4, friends)
	g.add(t, "b", 90, 4, friends)
	hits := 0
	g.OnHit(friends, func(*projectile.Projectile, collision.Hit[string]) { hits++ })
	assert.Zero(t, alloctest.Count(func() {
		for range 200 {
			g.Fire(geom.Vec{}, geom.V(500, 0))
			g.Step(step)
		}
	}))
	assert.Greater(t, hits, 700)
}
