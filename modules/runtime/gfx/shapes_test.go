package gfx_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/loop/alloctest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func ExampleFillArc() {
	screen, _ := raster.New(64, 64)
	icon, left := geom.V(32, 32), 0.25

	gfx.FillArc(screen, icon, 16, -math.Pi/2, -left*2*math.Pi, gfx.Black.Fade(0.6))
	gfx.StrokeArc(screen, icon, 20, 3, -math.Pi/2, (1-left)*2*math.Pi, gfx.White)

	arrow := []geom.Vec{{X: 2, Y: 2}, {X: 14, Y: 8}, {X: 2, Y: 14}, {X: 6, Y: 8}}
	gfx.FillPolygon(screen, arrow, gfx.RGB(255, 200, 0))
	gfx.StrokePolygon(screen, arrow, 1, gfx.Black)

	fmt.Println(screen.RGBA().At(26, 26), screen.RGBA().At(38, 26), screen.RGBA().At(9, 8))
	// Output: {0 0 0 153} {0 0 0 0} {255 200 0 255}
}

const halfWhite gfx.Color = 0xffffff80

// requireCovers fails unless draw blends halfWhite once on the pixels whose centres are
// inside, and on no others. It is asked about points near each centre, and where the
// answers differ either is right.
func requireCovers(t *testing.T, width, height int, draw func(gfx.Screen), inside func(geom.Vec) bool) {
	t.Helper()
	screen, err := raster.New(width, height)
	require.NoError(t, err)
	draw(screen)
	pixels := screen.RGBA()
	for y := range height {
		for x := range width {
			p, alpha := geom.V(float64(x)+0.5, float64(y)+0.5), pixels.RGBAAt(x, y).A
			right := func(dx, dy float64) bool { return inside(p.Add(geom.V(dx, dy))) == (alpha != 0) }
			if alpha > 0x80 || !right(0, 0) && !right(1e-3, 0) && !right(-1e-3, 0) && !right(0, 1e-3) && !right(0, -1e-3) {
				t.Fatalf("the pixel at %v has an alpha of %d", p, alpha)
			}
		}
	}
}

func TestAnArcCoversItsAnglesOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	angle := func() float64 { return []float64{float64(r.IntN(21)-10) * math.Pi / 4, 16*r.Float64() - 8}[r.IntN(2)] }
	for range 200 {
		center, radius, width := geom.V(float64(r.IntN(60))/2, float64(r.IntN(60))/2), 20*r.Float64(), 20*r.Float64()
		from, sweep := angle(), angle()
		requireCovers(t, 30, 30, func(s gfx.Screen) { gfx.StrokeArc(s, center, radius, width, from, sweep, halfWhite) }, func(p geom.Vec) bool {
			p = p.Sub(center)
			return p.Len() < radius && p.Len() > radius-width && math.Abs(math.Remainder(p.Angle()-from-sweep/2, 2*math.Pi)) < math.Abs(sweep)/2
		})
	}
}

func TestSlicesOfAPieMakeTheDisc(t *testing.T) {
	for n := 1; n <= 12; n++ {
		for _, center := range []geom.Vec{{X: 15, Y: 15}, {X: 15.5, Y: 15.5}} {
			pie, err := raster.New(31, 31)
			require.NoError(t, err)
			disc, err := raster.New(31, 31)
			require.NoError(t, err)
			gfx.FillCircle(disc, center, 14, halfWhite)
			for i := range n {
				slice := 2 * math.Pi / float64(n)
				gfx.FillArc(pie, center, 14, float64(i)*slice-math.Pi/2, slice, halfWhite)
			}
			require.True(t, slices.Equal(disc.RGBA().Pix, pie.RGBA().Pix), "%d slices about %v", n, center)
		}
	}
}

func encloses(corners []geom.Vec, p geom.Vec) (odd bool) {
	for i, a := range corners {
		if b := corners[(i+1)%len(corners)]; a.Y < p.Y != (b.Y < p.Y) && p.X > a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			odd = !odd
		}
	}
	return odd
}

func TestAPolygonCoversWhatItEnclosesOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 40 {
		width, height := 20+r.IntN(130), 20
		if round < 2 { // several bands
			width, height = 700, 110
		}
		corners := make([]geom.Vec, 3+r.IntN(9))
		for i := range corners {
			corners[i] = geom.V(float64(r.IntN(2*width+80))/2-20, float64(r.IntN(2*height+40))/2-10)
		}
		requireCovers(t, width, height, func(s gfx.Screen) { gfx.FillPolygon(s, corners, halfWhite) },
			func(p geom.Vec) bool { return encloses(corners, p) })
	}
}

func TestPolygonsThatShareAnEdgeLeaveNoSeam(t *testing.T) {
	rim := []geom.Vec{{X: -9.5, Y: -9.5}, {X: 10.5, Y: -3}, {X: 40.5, Y: -19.5}, {X: 33.3, Y: 10.5}, {X: 30.5, Y: 30.5}, {X: -7, Y: 29}}
	requireCovers(t, 20, 20, func(s gfx.Screen) {
		for i, corner := range rim {
			gfx.FillPolygon(s, []geom.Vec{{X: 10.5, Y: 10.5}, corner, rim[(i+1)%len(rim)]}, halfWhite)
		}
	}, func(geom.Vec) bool { return true })
}

func TestAnOutlineIsEvenAndHasPointedCorners(t *testing.T) {
	// An L, turned, whose outline is the difference of a larger L and a smaller one.
	ell := func(grown, angle float64) (corners []geom.Vec) {
		for _, c := range [][4]float64{{-30, -30, -1, -1}, {0, -30, 1, -1}, {0, 0, 1, -1}, {30, 0, 1, -1}, {30, 30, 1, 1}, {-30, 30, -1, 1}} {
			corners = append(corners, geom.V(c[0]+c[2]*grown, c[1]+c[3]*grown).Rotate(angle).Add(geom.V(45.5, 45.5)))
		}
		return corners
	}
	for i, angle := range []float64{0, 0.3, math.Pi / 4, math.Pi / 2, 2.5} {
		width := 1 + 2.5*float64(i)
		corners, outer, inner := ell(0, angle), ell(width/2, angle), ell(-width/2, angle)
		if i%2 == 1 {
			corners = append(corners, corners[0])
			slices.Reverse(corners)
		}
		requireCovers(t, 90, 90, func(s gfx.Screen) { gfx.StrokePolygon(s, corners, width, halfWhite) },
			func(p geom.Vec) bool { return encloses(outer, p) && !encloses(inner, p) })
	}
	assert.Equal(t, "....... ....... ..####. ..####. ..####. ....... .......", coverage(t, func(s gfx.Screen, c gfx.Color) {
		gfx.StrokePolygon(s, []geom.Vec{{X: 2, Y: 3.5}, {X: 6, Y: 3.4}, {X: 6, Y: 3.6}}, 2.6, c)
		s.SetClip(image.Rect(6, 0, 7, 7))
		s.Clear(gfx.Transparent)
	}), "a sharp corner is cut off")
}

func TestShapesWithWildNumbersDrawNothing(t *testing.T) {
	for _, wild := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		assert.NotContains(t, coverage(t, func(s gfx.Screen, c gfx.Color) {
			corners := []geom.Vec{{X: 1, Y: 1}, {X: 6, Y: 1}, {X: 6, Y: 6}, {X: wild, Y: 6}}
			for _, corners := range [][]geom.Vec{nil, corners[:1], corners} {
				gfx.FillPolygon(s, corners, c)
				gfx.StrokePolygon(s, corners, 2, c)
			}
			gfx.StrokePolygon(s, corners[:3], wild, c)
			gfx.FillArc(s, geom.V(3, 3), 3, wild, 1, c)
			gfx.FillArc(s, geom.V(wild, 3), 3, 0, 1, c)
			gfx.FillArc(s, geom.V(3, 3), 3, 1, math.NaN(), c)
			gfx.FillArc(s, geom.V(3, 3), 3, 1, 0, c)
		}), "#", wild)
	}
	assert.NotContains(t, coverage(t, func(s gfx.Screen, c gfx.Color) {
		gfx.FillPolygon(s, []geom.Vec{{X: -1e15, Y: -1e15}, {X: 1e15, Y: -1e15}, {Y: 1e15}}, c)
	}), ".", "a huge one costs only what is seen")
}

func TestShapesUseEveryPixelOfAScaledScreenAndDoNotAllocate(t *testing.T) {
	draw := func(s gfx.Screen, scale float64) {
		corners := []geom.Vec{geom.V(1, 1).Scale(scale), geom.V(9, 2).Scale(scale), geom.V(3, 8).Scale(scale)}
		gfx.FillPolygon(s, corners, halfWhite)
		gfx.StrokePolygon(s, corners, scale/2, halfWhite)
		gfx.StrokeArc(s, corners[1], 6*scale, scale, 1, 2, halfWhite)
	}
	want, err := raster.New(40, 40)
	require.NoError(t, err)
	draw(want, 4)
	pixels, err := raster.New(10, 10)
	require.NoError(t, err)
	scaled, err := gfx.NewScaled(pixels)
	require.NoError(t, err)
	require.NoError(t, scaled.SetDensity(4))
	draw(scaled, 1)
	assert.True(t, slices.Equal(want.RGBA().Pix, pixels.RGBA().Pix))
	assert.Zero(t, alloctest.Count(func() { draw(scaled, 1) }))
}
