package light_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// openGround has tiles of 16 units, and none is solid.
type openGround struct{}

func (openGround) TileSize() geom.Vec             { return geom.V(16, 16) }
func (openGround) TileAt(_, _ int) collision.Tile { return collision.Empty }

// among returns one strong light among some parts.
func among(t *testing.T, at geom.Vec, softness float64, parts ...collision.Part) (*light.Set, collision.Grid) {
	t.Helper()
	grid := &collision.Overlay{Grid: openGround{}, Parts: parts}
	s := newSet(t, light.Options{Walls: grid, Detail: 128})
	s.Add(light.Light{Pos: at, Radius: 2000, Softness: softness})
	return s, grid
}

func TestShadowsOfPartsAgreeWithRays(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 9))
	anywhere := func() geom.Vec { return geom.V(random.Float64(), random.Float64()).Scale(128) }
	wedge, err := collision.Polygon(geom.V(0, 0), geom.V(30, -9), geom.V(12, 20))
	require.NoError(t, err)
	dark, bright := 0, 0
	for range 20 {
		from := anywhere()
		s, grid := among(t, from, -1,
			collision.Part{Shape: collision.Circle(9), Pos: anywhere()},
			collision.Part{Shape: collision.Box(50, 8).Turned(random.Float64() * 7), Pos: anywhere()},
			collision.Part{Shape: collision.Box(20, 9), Pos: anywhere()},
			collision.Part{Shape: wedge, Pos: anywhere()})
		hits := func(shape collision.Shape, a, b geom.Vec) bool {
			_, hit := collision.SweepTiles(grid, shape, a, b.Sub(a))
			return hit
		}
		margin := collision.Circle(3)
		for range 60 {
			p := anywhere()
			if hits(margin, from, from) || hits(margin, p, p) {
				continue
			}
			aside := geom.V(from.Y-p.Y, p.X-from.X).Unit().Scale(3)
			if !hits(margin, from, p) {
				bright++
				require.Greater(t, s.Brightness(p), 0.95, "from %v to %v", from, p)
			} else if hits(collision.Shape{}, from, p) && hits(collision.Shape{}, from, p.Add(aside)) && hits(collision.Shape{}, from, p.Sub(aside)) {
				dark++
				require.Less(t, s.Brightness(p), 0.05, "from %v to %v", from, p)
			}
		}
	}
	assert.Greater(t, min(dark, bright), 100)
}

func TestAPartCastsTheShadowThatTilesOfItsShapeWould(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 6))
	tiles := gridOf("........", "........", "........", "...##...")
	cell := tiles.TileSize()
	block := geom.Rect{Min: cell.Scale(3), Max: cell.Mul(geom.V(5, 4))}
	parts := &collision.Overlay{Grid: gridOf("."), Parts: []collision.Part{{Shape: collision.Box(2*cell.X, cell.Y), Pos: block.Center()}}}
	for range 400 {
		from, p := geom.V(random.Float64(), random.Float64()).Mul(cell).Scale(8), geom.V(random.Float64(), random.Float64()).Mul(cell).Scale(8)
		if near := block.Inset(-0.1); near.Contains(from) || near.Contains(p) {
			continue
		}
		s := newSet(t, light.Options{Walls: tiles})
		s.Add(light.Light{Pos: from, Radius: 2000, Softness: 0.8})
		want := s.Brightness(p)
		s.Walls = parts
		require.InDelta(t, want, s.Brightness(p), 0.02, "from %v to %v", from, p)
	}
}

func TestAPartInManyCellsHidesHalfOfTheFlameAtItsEdge(t *testing.T) {
	s, _ := among(t, geom.V(0.3, 40), 0.5, collision.Part{Shape: collision.Box(0.5, 70), Pos: geom.V(40, 75)})
	assert.InDelta(t, 0.5, s.Brightness(geom.V(100, 40)), 0.05)
}

func TestARingOfDiamondsKeepsLightIn(t *testing.T) {
	diamond, err := collision.Polygon(geom.V(0, -8), geom.V(16, 0), geom.V(0, 8), geom.V(-16, 0))
	require.NoError(t, err)
	var ring []collision.Part
	for i := range 25 {
		if x, y := i%5-2, i/5-2; max(x, -x, y, -y) == 2 {
			ring = append(ring, collision.Part{Shape: diamond, Pos: geom.V(float64(x-y)*16, float64(x+y)*8)})
		}
	}
	for _, from := range []geom.Vec{{}, {X: 30, Y: 3}, {X: -9, Y: -18.5}} {
		s, _ := among(t, from, 0.9, ring...)
		assert.Greater(t, s.Brightness(geom.V(-10, 5)), 0.9)
		for i := range 200 {
			p := geom.Polar(float64(i)*0.0315, 95)
			require.Less(t, s.Brightness(p), 0.01, "from %v to %v", from, p)
		}
	}
}

func TestAPartsNearFaceIsLitAndDrawingItDoesNotAllocate(t *testing.T) {
	s, _ := among(t, geom.V(8, 64), 0, collision.Part{Shape: collision.Box(30, 200).Turned(0.2), Pos: geom.V(64, 64)})
	view := camera.Fixed(geom.V(128, 128))
	picture := lit(t, s, view)
	assert.Greater(t, picture.RGBAAt(53, 64).R, uint8(150))
	assert.Less(t, picture.RGBAAt(80, 64).R, uint8(5))
	assert.Less(t, picture.RGBAAt(100, 64).R, uint8(5))
	screen, err := raster.New(128, 128)
	require.NoError(t, err)
	assert.Zero(t, alloctest.Count(func() { s.Draw(screen, view); s.At(geom.V(99, 9)) }))
}

func TestTheFaceOfASlantedWallIsLitEvenlyAcrossItsSolidCells(t *testing.T) {
	tiles := gridOf(".......", "......#", ".....##", "....###", "...####", "..#####", ".######")
	cell := tiles.TileSize()
	slope, err := collision.Polygon(geom.V(7, 0).Mul(cell), cell.Scale(7), geom.V(0, 7).Mul(cell))
	require.NoError(t, err)
	s := newSet(t, light.Options{Walls: &collision.Overlay{Grid: tiles, Parts: []collision.Part{{Shape: slope}}}})
	s.Add(light.Light{Radius: 5000})
	picture := lit(t, s, camera.Fixed(cell.Scale(7)))
	least, most := uint8(255), uint8(0)
	for x := 2 * int(cell.X); x < 5*int(cell.X); x++ {
		red := picture.RGBAAt(x, int(7.5*cell.Y)-x).R
		least, most = min(least, red), max(most, red)
	}
	assert.Greater(t, least, uint8(60))
	assert.Less(t, most-least, uint8(20))
}

func TestALightInAPart(t *testing.T) {
	above, below := geom.V(40, 0), geom.V(40, 80)
	post, _ := among(t, geom.V(40, 40), 0, collision.Part{Shape: collision.Box(6, 6), Pos: geom.V(40, 41)})
	assert.Greater(t, min(post.Brightness(above), post.Brightness(below)), 0.95, "a lamp post")
	wall, _ := among(t, geom.V(40, 40), 0, collision.Part{Shape: collision.Box(90, 10), Pos: geom.V(40, 40)})
	assert.Greater(t, wall.Brightness(below), 0.95)
	assert.Less(t, wall.Brightness(above), 0.05)
	ledge, _ := among(t, above, 0, collision.Part{Shape: collision.Box(90, 10), Pos: geom.V(40, 40), OneWay: true})
	assert.Greater(t, ledge.Brightness(below), 0.95)
}
