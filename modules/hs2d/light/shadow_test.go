package light_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// gridOf returns tiles of 16 units: # is solid and - is one-way.
func gridOf(rows ...string) *collision.Tiles {
	g := &collision.Tiles{Size: geom.V(16, 16), Columns: len(rows[0])}
	for _, row := range rows {
		for _, c := range row {
			g.Cells = append(g.Cells, map[rune]collision.Tile{'#': collision.Solid, '-': collision.OneWay}[c])
		}
	}
	return g
}

func randomGrid(r *rand.Rand, solid float64) *collision.Tiles {
	g := &collision.Tiles{Size: geom.V(16, float64(8+4*r.IntN(4))), Columns: 10, Cells: make([]collision.Tile, 100)}
	for i := range g.Cells {
		if r.Float64() < solid {
			g.Cells[i] = collision.Solid
		}
	}
	return g
}

func newSet(t *testing.T, opts light.Options) *light.Set {
	t.Helper()
	s, err := light.NewSet(opts)
	require.NoError(t, err)
	return s
}

// lit returns the light on a white screen.
func lit(t *testing.T, s *light.Set, view camera.View) *image.RGBA {
	t.Helper()
	screen, err := raster.New(int(view.Size.X), int(view.Size.Y))
	require.NoError(t, err)
	screen.Clear(gfx.White)
	s.Draw(screen, view)
	return screen.RGBA()
}

func cellOf(g *collision.Tiles, p geom.Vec) image.Point {
	return image.Pt(int(math.Floor(p.X/g.Size.X)), int(math.Floor(p.Y/g.Size.Y)))
}

// roomOf returns the open cells that can be reached from one with no diagonal step.
func roomOf(g *collision.Tiles, start image.Point) map[image.Point]bool {
	room := map[image.Point]bool{}
	var enter func(c image.Point)
	enter = func(c image.Point) {
		if !room[c] && g.TileAt(c.X, c.Y) != collision.Solid {
			room[c] = true
			for _, side := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
				enter(c.Add(side))
			}
		}
	}
	enter(start)
	return room
}

func TestNoLightLeavesAClosedRoom(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for round := range 150 {
		g := randomGrid(r, 0.42)
		g.Outside = collision.Solid
		// Half of the lights touch a side or a corner of their cell.
		place := func() float64 { return float64(r.IntN(10)) + []float64{0, 0.9999, r.Float64(), r.Float64()}[r.IntN(4)] }
		pos := geom.V(place(), place()).Mul(g.Size)
		home := cellOf(g, pos)
		g.Cells[home.Y*10+home.X] = collision.Empty
		room := roomOf(g, home)

		s := newSet(t, light.Options{Walls: g, Detail: 30 + r.IntN(60)})
		s.Add(light.Light{Pos: pos, Radius: 1000, Softness: []float64{-1, 0, 0.9}[round%3]})
		view := camera.View{Size: geom.V(100, 100), Zoom: 0.5, Offset: geom.V(r.Float64(), r.Float64()), Alpha: 1}
		picture, own := lit(t, s, view), 0
		for y := range 100 {
			for x := range 100 {
				p := view.ToWorld(geom.V(float64(x)+0.5, float64(y)+0.5))
				c, red := cellOf(g, p), picture.RGBAAt(x, y).R
				// Where two rooms touch at a point, the screen mixes their texels.
				corner := geom.V(math.Remainder(p.X, g.Size.X), math.Remainder(p.Y, g.Size.Y))
				if c == home {
					own = max(own, int(red))
				} else if red > 2 && !room[c] && g.TileAt(c.X, c.Y) != collision.Solid && corner.Len() > 5 {
					t.Fatalf("round %d: a light at %v gives %d to %v, in another room", round, pos, red, p)
				}
			}
		}
		require.Greater(t, own, 200, "round %d: the light's own cell", round)
	}
}

func TestShadowsAgreeWithRaysFromAllOverTheFlame(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var whole, none, part int
	for range 40 {
		g := randomGrid(r, 0.12)
		pos := geom.V(4.4+0.2*r.Float64(), 4.4+0.2*r.Float64()).Mul(g.Size)
		g.Cells[44] = collision.Empty
		s := newSet(t, light.Options{Walls: g})
		s.Add(light.Light{Pos: pos, Radius: 1e6})
		for range 60 {
			p, seen := geom.V(r.Float64(), r.Float64()).Mul(g.Size).Scale(10), 0
			if _, near := collision.SweepTiles(g, collision.Circle(3), p, geom.Vec{}); near {
				continue
			}
			// Rays that allow for the blur: from the flame's rim to either side of the point.
			aside := p.Sub(pos).Unit().Rotate(math.Pi / 2)
			const rays = 9
			for i := range rays {
				shift := aside.Scale(float64(i-rays/2) / (rays / 2))
				from, to := pos.Add(shift.Scale(0.4*min(g.Size.X, g.Size.Y))), p.Add(shift.Scale(2))
				if _, hit := collision.SweepTiles(g, collision.Shape{}, from, to.Sub(from)); !hit {
					seen++
				}
			}
			switch got := s.Brightness(p); {
			case seen == rays:
				whole++
				require.Greater(t, got, 0.9, "from %v to %v", pos, p)
			case seen == 0:
				none++
				require.Less(t, got, 0.1, "from %v to %v", pos, p)
			case got > 0.1 && got < 0.9:
				part++
			}
		}
	}
	assert.Greater(t, min(whole, none, part), 50)
}

func TestAShadowsEdgeWidensWithDistanceAndSoftness(t *testing.T) {
	width := func(softness, x float64) (n int) {
		s := newSet(t, light.Options{Walls: gridOf("....", "....", "...#", "...#", "...#", "...#")})
		s.Add(light.Light{Pos: geom.V(8, 32), Radius: 1e6, Softness: softness})
		for y := -100.0; y < 100; y++ {
			if b := s.Brightness(geom.V(x, y)); b > 0.02 && b < 0.98 {
				n++
			}
		}
		return n
	}
	assert.LessOrEqual(t, width(-1, 200), 3)
	assert.Greater(t, width(0, 100), 8)
	assert.Greater(t, width(0, 200), 2*width(0, 100))
	assert.Greater(t, width(0.8, 100), 2*width(0, 100))
}

func TestShadowsDoNotJumpAsALightPassesTheLineOfAWall(t *testing.T) {
	s := newSet(t, light.Options{Walls: gridOf("........", "........", "..#####.")})
	_, l := s.Add(light.Light{Radius: 1e6})
	for _, p := range []geom.Vec{{X: 150, Y: 36}, {X: 150, Y: 28}, {X: 220, Y: 45}} {
		last := 1.0
		for y := -20.0; y < 40; y += 0.125 {
			l.Pos = geom.V(8, y)
			now := s.Brightness(p)
			require.InDelta(t, last, now, 0.05, "at %v, with the light at %v", p, l.Pos)
			last = now
		}
		assert.Less(t, last, 0.1)
	}
}

func TestTheNearFaceOfAWallIsLitAndTheFarOneIsNot(t *testing.T) {
	g := gridOf("#######", "#..##.#", "#..##.#", "#######")
	s := newSet(t, light.Options{Walls: g, Detail: 56})
	s.Add(light.Light{Pos: geom.V(32, 32), Radius: 1000})
	picture := lit(t, s, camera.Fixed(geom.V(112, 64)))
	for _, p := range []image.Point{{51, 32}, {12, 32}, {32, 12}, {32, 51}, {13, 13}} {
		assert.Greater(t, picture.RGBAAt(p.X, p.Y).R, uint8(220), p)
	}
	for x := 66; x < 112; x++ {
		assert.Zero(t, picture.RGBAAt(x, 32).R, x)
	}

	g.Cells[7+3], g.Cells[7+4] = collision.Empty, collision.OneWay
	s.Add(light.Light{Pos: geom.V(24, 24), Radius: 1000})
	assert.Greater(t, lit(t, s, camera.Fixed(geom.V(112, 64))).RGBAAt(88, 24).R, uint8(220), "through the new door")
}

func TestALightInAWallShinesFromItsNearestOpenSide(t *testing.T) {
	s := newSet(t, light.Options{Walls: gridOf("#...#", "#####", "#...#", "#####", "#####", "#####")})
	_, l := s.Add(light.Light{Radius: 500})
	above, below := geom.V(40, 8), geom.V(40, 40)
	for y, want := range map[float64][2]bool{18: {true, false}, 24: {false, true}, 30: {false, true}, 72: {}} {
		l.Pos = geom.V(40, y)
		assert.Equal(t, want, [2]bool{s.Brightness(above) > 0.5, s.Brightness(below) > 0.5}, y)
	}
	l.NoShadows = true
	assert.Greater(t, s.Brightness(above), 0.5)
}

func TestThePictureIsWhatAtSaysUnderAnyView(t *testing.T) {
	g := gridOf("........", "..#.....", "........", ".....##.", "........")
	s := newSet(t, light.Options{Ambient: 0x102030ff, Walls: g})
	s.Add(light.Light{Pos: geom.V(70, 30), Radius: 120, Color: 0xffa040ff, Softness: 0.6})
	s.Add(light.Light{Pos: geom.V(-90, 20), Radius: 260, Color: 0x2060ffff, Angle: 0.2, Spread: 1.2, Softness: 0.6})
	r := rand.New(rand.NewPCG(5, 6))
	for _, zoom := range []float64{0.6, 1, 1.37, 3, 20} {
		size := geom.V(float64(100+r.IntN(100)), float64(100+r.IntN(100)))
		view := camera.View{Size: size, Zoom: zoom, Offset: geom.V(64+r.Float64(), 42).Scale(zoom).Sub(size.Scale(0.5)), Alpha: 1}
		picture := lit(t, s, view)
		for range 300 {
			x, y := r.IntN(int(size.X)), r.IntN(int(size.Y))
			p := view.ToWorld(geom.V(float64(x)+0.5, float64(y)+0.5))
			if _, near := collision.SweepTiles(g, collision.Circle(10), p, geom.Vec{}); !near {
				want, got := s.At(p).NRGBA(), picture.RGBAAt(x, y)
				require.InDeltaSlice(t, []uint8{want.R, want.G, want.B, 255}, []uint8{got.R, got.G, got.B, got.A}, 12, "zoom %v, at %v", zoom, p)
			}
		}
	}
}
