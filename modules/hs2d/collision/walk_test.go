package collision_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// terrain is rows of characters, 16 units square, in solid rock.
type terrain []string

var terrainParts = map[byte][]collision.Part{
	'/':  {{Shape: polygon(0, 16, 16, 0, 16, 16)}},
	'\\': {{Shape: polygon(0, 0, 16, 16, 0, 16)}},
	'a':  {{Shape: polygon(0, 16, 16, 8, 16, 16)}}, // a gentle slope is ab, and down again cd
	'b':  {{Shape: polygon(0, 8, 16, 0, 16, 16, 0, 16)}},
	'c':  {{Shape: polygon(0, 0, 16, 8, 16, 16, 0, 16)}},
	'd':  {{Shape: polygon(0, 8, 16, 16, 0, 16)}},
	'p':  {{Shape: polygon(0, 15.3, 16, 8.4, 16, 16, 0, 16)}}, // ab by an unsteady hand
	'q':  {{Shape: polygon(0, 7.6, 15.2, 0.7, 16, 16, 0, 16)}},
	'7':  {{Shape: polygon(0, 0, 16, 0, 16, 16)}},
	'A':  {{Shape: polygon(4, 16, 8, 0, 12, 16)}},
	'_':  {{Shape: collision.Box(16, 8), Pos: geom.V(8, 12)}},
	'|':  {{Shape: collision.Box(0.01, 16), Pos: geom.V(8, 8)}},
	'o':  {{Shape: collision.Circle(6), Pos: geom.V(8, 8)}},
	'x':  {{Shape: collision.Box(14, 3).Turned(1), Pos: geom.V(8, 8)}},
	'r':  {{Shape: polygon(0, 15.5, 16, 0, 16, 16, 0, 16), OneWay: true}},
}

func (terrain) TileSize() geom.Vec { return geom.V(16, 16) }

func (g terrain) TileAt(column, row int) collision.Tile {
	if row < 0 || row >= len(g) || column < 0 || column >= len(g[row]) {
		return collision.Solid
	}
	if i := strings.IndexByte(" #=", g[row][column]); i >= 0 {
		return collision.Tile(i)
	}
	return collision.Shaped
}

func (g terrain) PartsAt(column, row int) []collision.Part { return terrainParts[g[row][column]] }

// inWall asks each solid cell and part by itself.
func (g terrain) inWall(shape collision.Shape, pos geom.Vec) bool {
	for row := int(pos.Y/16) - 2; row <= int(pos.Y/16)+2; row++ {
		for column := int(pos.X/16) - 2; column <= int(pos.X/16)+2; column++ {
			var parts []collision.Part
			switch g.TileAt(column, row) {
			case collision.Solid:
				parts = []collision.Part{{Shape: collision.Box(16, 16), Pos: geom.V(8, 8)}}
			case collision.Shaped:
				parts = g.PartsAt(column, row)
			}
			for _, p := range parts {
				if out, _ := collision.Separate(shape, pos, p.Shape, p.Pos.Add(geom.V(float64(column), float64(row)).Scale(16))); out.Len() > 1e-5 && !p.OneWay {
					return true
				}
			}
		}
	}
	return false
}

var hills = terrain{
	`                               `,
	`                               `,
	`     /\          ab#cd     r=\ `,
	`    /##\/\  pq#\/#####\   r  #\`,
	`  ab###########################`,
}

func dropped(g collision.Grid, shape collision.Shape, x float64) collision.Slid {
	return collision.Walk(g, shape, geom.V(x, 12), geom.V(0, 99), false)
}

func TestAWalkerKeepsItsSpeedAndItsFeetOnTheGround(t *testing.T) {
	for _, shape := range []collision.Shape{collision.Box(10, 14), collision.Box(3, 3), collision.Box(22, 20), collision.Circle(6), polygon(0, 6, -5, 0, 0, -6, 5, 0)} {
		for _, speed := range []float64{0.37, 2, -1, -2.9, 7, -13} {
			for _, gravity := range []float64{0, 0.3} {
				slid := dropped(hills, shape, map[bool]float64{true: 14, false: 480}[speed > 0])
				for x := slid.Pos.X + speed; x > 13 && x < 481; x += speed {
					slid = collision.Walk(hills, shape, slid.Pos, geom.V(speed, gravity), false)
					if !slid.Floor || slid.Left || slid.Right || math.Abs(slid.Pos.X-x) > 1e-6 || slid.Clip(geom.V(speed, 1)) != geom.V(speed, 0) {
						t.Fatalf("%v at %v should be at %v: %+v", shape, speed, x, slid)
					}
				}
			}
		}
	}
}

func TestStandingOnASlopeGoesNowhereAndGivesItsNormal(t *testing.T) {
	box := collision.Box(4, 8)
	for x, want := range map[float64]struct{ pos, normal geom.Vec }{
		8:   {geom.V(8, 76), geom.V(0, -1)},
		42:  {geom.V(42, 70), geom.V(-1, -2).Unit()},
		104: {geom.V(104, 34), geom.V(1, -1).Unit()},
	} {
		slid := dropped(hills, box, x)
		for range 200 {
			slid = collision.Walk(hills, box, slid.Pos, geom.V(0, 0.3), false)
		}
		assert.Equal(t, x, slid.Pos.X)
		assert.InDelta(t, want.pos.Y, slid.Pos.Y, 1e-9)
		assert.InDelta(t, 0, slid.Normal().Sub(want.normal).Len(), 1e-12)
		jump := collision.Walk(hills, box, slid.Pos, geom.V(0, -1), false)
		assert.Equal(t, geom.Vec{}, jump.Normal())
		assert.InDelta(t, slid.Pos.Y-1, jump.Pos.Y, 1e-9)
	}
}

func TestSteepSlopesAndHalfTilesAreWallsAndLedgesAreNoSlopes(t *testing.T) {
	g, box := terrain{`       `, `       `, ` A  _  `}, collision.Box(4, 4)
	slid := collision.Walk(g, box, geom.V(4, 46), geom.V(30, 1), false)
	assert.Equal(t, collision.Slid{Pos: geom.V(18, 46), Floor: true, Right: true}, collision.Slid{Pos: slid.Pos.Round(), Floor: slid.Floor, Right: slid.Right})
	slid = collision.Walk(g, box, geom.V(27, 20), geom.V(0, 20), false)
	assert.True(t, !slid.Floor && slid.Pos.X > 27.5, "it slides down: %+v", slid)
	assert.Equal(t, collision.Slid{Pos: geom.V(62, 46), Floor: true, Right: true}, collision.Walk(g, box, geom.V(50, 46), geom.V(30, 1), false))
	assert.Equal(t, collision.Slid{Pos: geom.V(72, 38), Floor: true}, dropped(g, box, 72))
	assert.Equal(t, collision.Slid{Pos: geom.V(83, 38.25)}, collision.Walk(g, box, geom.V(81, 38), geom.V(2, 0.25), false))
}

func TestAOneWaySlopeHoldsOnlyFromAbove(t *testing.T) {
	g, box := terrain{`   `, ` r `, `   `}, collision.Box(4, 4)
	on := dropped(g, box, 24)
	assert.True(t, on.Floor && on.Platform && on.Pos.Y < 24)
	assert.Equal(t, geom.V(24, 46), collision.Walk(g, box, on.Pos, geom.V(0, 99), true).Pos)
	assert.Equal(t, geom.V(24, 6), collision.Walk(g, box, geom.V(24, 46), geom.V(0, -40), false).Pos)
	_, hit := collision.SweepTiles(g, box, geom.V(44, 28), geom.V(-40, 0))
	assert.False(t, hit)
}

func TestSlideGlancesOffSlantedAndRoundParts(t *testing.T) {
	g := terrain{`    /`, `   /#`, `  /##`, ` /###`}
	slid := collision.Slide(g, collision.Box(4, 4), geom.V(18, 58), geom.V(40, 0), false)
	assert.InDelta(t, 0, slid.Pos.Sub(geom.V(38, 38)).Len(), 1e-6)
	assert.InDelta(t, 0, slid.Clip(geom.V(2, 0)).Sub(geom.V(1, -1)).Len(), 1e-9)
	for _, way := range []geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		tree, pos := terrain{`   `, ` o `, `   `}, geom.V(25, 25).Sub(way.Scale(16))
		for range 40 {
			pos = collision.Slide(tree, collision.Circle(4), pos, way.Scale(1.5), false).Pos
		}
		assert.Greater(t, pos.Sub(geom.V(24, 24)).Dot(way), 12.0, way)
	}
}

func TestRaysFindTheGroundThatAWalkerStandsOn(t *testing.T) {
	for x := 1.0; x < 490; x++ { // every seam among them
		slid := dropped(hills, collision.Box(0.001, 0), x)
		hit, ok := collision.SweepTiles(hills, collision.Shape{}, geom.V(x, 12), geom.V(0, 99))
		require.True(t, ok && hit.Normal.Y < 0 && math.Abs(hit.At.Y-slid.Pos.Y) < 0.02, "%v: %+v and %+v", x, hit, slid)
		again, ok := collision.SweepTiles(hills, collision.Shape{}, hit.At, geom.V(0, 1))
		require.True(t, ok && again.Time < 1e-5, "%v: %+v", x, again)
		_, ok = collision.SweepTiles(hills, collision.Shape{}, hit.At.Add(geom.V(0, -0.01)), geom.Vec{})
		require.False(t, ok, x)
	}
}

func TestNothingEndsInAPartOrPassesThroughOne(t *testing.T) {
	const kinds = `            #=/\abcdpq7A_oxr`
	r := rand.New(rand.NewPCG(5, 6))
	for round := range 150 {
		g := make(terrain, 6)
		for row := range g {
			cells := make([]byte, 11)
			for i := range cells {
				cells[i] = kinds[r.IntN(len(kinds))]
			}
			cells[5] = '|' // a thin wall down the middle
			g[row] = string(cells)
		}
		shape, move := anyShape(r, 10), [...]func(collision.Grid, collision.Shape, geom.Vec, geom.Vec, bool) collision.Slid{collision.Slide, collision.Walk}[round%2]
		pos, ok := collision.Eject(g, shape, geom.V(88, 48).Add(spread(r, 45)))
		require.True(t, ok && !g.inWall(shape, pos), round)
		side := shape.Bounds(pos).Center().X < 88
		for step := range 60 {
			delta := spread(r, [...]float64{1, 5, 5, 70}[r.IntN(4)]).Mul(geom.V(float64(min(r.IntN(5), 1)), float64(min(r.IntN(5), 1))))
			hit, blocked := collision.SweepTiles(g, shape, pos, delta)
			slid := move(g, shape, pos, delta, step%7 == 0)
			switch {
			case g.inWall(shape, slid.Pos), side != (shape.Bounds(slid.Pos).Center().X < 88), slid.Left && slid.Right:
				t.Fatalf("round %d: %v from %v by %v: %+v", round, shape, pos, delta, slid)
			case blocked && g.inWall(shape, hit.At), !blocked && g.inWall(shape, pos.Add(delta)):
				t.Fatalf("round %d: the sweep of %v from %v by %v: %+v", round, shape, pos, delta, hit)
			}
			pos = slid.Pos
		}
	}
}

func TestAShapeInASlopeLeavesByTheShortestWay(t *testing.T) {
	box := collision.Box(4, 4)
	on := dropped(hills, box, 74).Pos
	out, ok := collision.Eject(hills, box, on.Add(geom.V(0, 2)))
	assert.True(t, ok)
	assert.InDelta(t, 0, out.Sub(on.Add(geom.V(-1, 1))).Len(), 1e-9)

	_, ok = collision.Push(terrain{` #`, `##`, `o#`, `##`, `  `, `  `}, collision.Box(13, 13), geom.V(1, 33), geom.V(1, 33), false)
	assert.False(t, ok, "it crosses no wall")
}

func TestAnOverlayAddsToAGrid(t *testing.T) {
	box := collision.Box(4, 4)
	o := &collision.Overlay{Grid: terrain{`   `, `   `, `=/ `}, Parts: []collision.Part{{Shape: collision.Box(30, 2), Pos: geom.V(29, 34)}}}
	var landed [3]float64
	fall := func() {
		for i, x := range [...]float64{8, 28, 40} {
			landed[i] = dropped(o, box, x).Pos.Y
		}
	}
	fall()
	assert.Equal(t, [...]float64{30, 31, 31}, landed)
	o.Parts[0].Pos.Y = 40
	assert.Zero(t, alloctest.Count(fall))
	assert.InDeltaSlice(t, []float64{30, 32, 37}, landed[:], 1e-9)
}

func TestSplitFillsAnyOutlineOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for round := range 120 {
		var outline []geom.Vec
		for range 3 + r.IntN(10) {
			outline = append(outline, []geom.Vec{spread(r, 8), spread(r, 3).Round().Scale(3)}[round%2])
		}
		pieces, err := collision.Split(outline...)
		require.NoError(t, err)
		for range 40 {
			p, crossings, in := spread(r, 9), 0, 0
			for i, a := range outline {
				if b := outline[(i+1)%len(outline)]; (a.Y < p.Y) != (b.Y < p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
					crossings++
				}
			}
			for _, piece := range pieces {
				if collision.Overlaps(collision.Shape{}, p, piece, geom.Vec{}) {
					in++
				}
			}
			if in != crossings%2 {
				t.Fatalf("%v is in %d pieces of %v", p, in, outline)
			}
		}
	}
	steps, _ := collision.Split(corners(0, 16, 0, 8, 8, 8, 8, 0, 16, 0, 16, 16)...)
	assert.Len(t, steps, 2)
	_, err := collision.Split(make([]geom.Vec, 2049)...)
	assert.ErrorContains(t, err, "more than 2048 corners")
}

// Hills of any outline, cut up by Split and far from the origin, have no seam to catch on.
func TestAWalkerCrossesAnyHillsThatAreNotTooSteep(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for round := range 300 {
		origin := spread(r, [...]float64{100, 1e6}[round%2])
		outline := corners(0, 400, 0, 0)
		for at := (geom.Vec{}); at.X < 150; outline = append(outline, at) {
			at = at.Add(geom.V(1, spread(r, 1.7).Y*float64(min(r.IntN(4), 1))).Scale(0.1 + 20*r.Float64()))
		}
		pieces, err := collision.Split(append(outline, geom.V(outline[len(outline)-1].X, 400))...)
		require.NoError(t, err)
		g := &collision.Overlay{Grid: &collision.Tiles{Size: geom.V(16, 16)}}
		for _, piece := range pieces {
			g.Parts = append(g.Parts, collision.Part{Shape: piece, Pos: origin, OneWay: round%3 == 0})
		}
		shape, speed := [...]collision.Shape{collision.Box(10, 14), collision.Box(1, 1), collision.Circle(5)}[r.IntN(3)], 0.5+3*r.Float64()
		slid := collision.Walk(g, shape, origin.Add(geom.V(6, -40)), geom.V(0, 80), false)
		for slid.Pos.X < origin.X+140 {
			from := slid.Pos
			if slid = collision.Walk(g, shape, from, geom.V(speed, 0.25), false); !slid.Floor || math.Abs(slid.Pos.X-from.X-speed) > 1e-6 {
				t.Fatalf("round %d: %v from %v by %v: %+v", round, shape, from, speed, slid)
			}
		}
	}
}

func TestSlideLosesNothingAtTheSeamsOfADiagonalWall(t *testing.T) {
	g, r := terrain{`      /`, `     /#`, `    /##`, `   /###`, `  /####`, ` /#####`}, rand.New(rand.NewPCG(11, 12))
	wall := geom.V(1, -1).Unit()
	for range 200 {
		shape, move := anyShape(r, 8), geom.Polar(r.Float64()*0.7, 0.5+6*r.Float64())
		hit, _ := collision.SweepTiles(g, shape, geom.V(20, 60), geom.V(30, 30))
		for pos := hit.At; pos.Y > 30 && move.Dot(wall) > 0.2; {
			want := pos.Add(wall.Scale(move.Dot(wall)))
			if pos = collision.Slide(g, shape, pos, move, false).Pos; pos.Sub(want).Len() > 1e-5 {
				t.Fatalf("%v by %v is at %v, and not %v", shape, move, pos, want)
			}
		}
	}
}
