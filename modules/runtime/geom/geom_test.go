package geom_test

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func Example() {
	ship, target := geom.V(10, 10), geom.V(40, 50)
	velocity := target.Sub(ship).Unit().Scale(100)
	fmt.Println(ship.Add(velocity.Scale(0.25)))
	// Output: {25 30}
}

// sample calls f with seeded pairs of numbers of many magnitudes.
func sample(f func(x, y float64)) {
	rng := rand.New(rand.NewPCG(1, 2))
	number := func() float64 { return math.Ldexp(float64(rng.Int32()-1<<30), rng.IntN(24)-44) }
	for range 20_000 {
		f(number(), number())
	}
}

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	near := func(want, got, tolerance float64, name string, x, y float64) {
		if want != got && !(math.Abs(want-got) <= tolerance) {
			t.Fatalf("%s(%v, %v) = %v, want %v", name, x, y, got, want)
		}
	}
	sample(func(x, y float64) {
		near(math.Sin(x), geom.Sin(x), 1e-15, "Sin", x, 0)
		near(math.Cos(x), geom.Cos(x), 1e-15, "Cos", x, 0)
		near(math.Sin(x*4000), geom.Sin(x*4000), 1e-15, "Sin", x*4000, 0)
		near(math.Atan2(y, x), geom.Atan2(y, x), 1e-15, "Atan2", y, x)
		near(math.Exp(x), geom.Exp(x), 1e-15*math.Exp(x), "Exp", x, 0)
		base := math.Abs(x)
		near(math.Log(base), geom.Log(base), 1e-15*math.Abs(math.Log(base)), "Log", base, 0)
		if want := math.Pow(base, y); want > 1e-300 {
			near(want, geom.Pow(base, y), 1e-12*want, "Pow", base, y)
		}
	})
}

func TestSpecialValuesAgreeWithPackageMath(t *testing.T) {
	same := func(want, got float64, name string, args ...float64) {
		t.Helper()
		if math.IsNaN(want) || math.IsInf(want, 0) || want == 0 {
			assert.Equal(t, fmt.Sprint(want+0), fmt.Sprint(got+0), "%s%v", name, args)
		} else {
			assert.InEpsilon(t, want, got, 1e-14, "%s%v", name, args)
		}
	}
	values := []float64{0, math.Copysign(0, -1), 1, -1, 2, -3, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range values {
		same(math.Sin(x), geom.Sin(x), "Sin", x)
		same(math.Exp(x), geom.Exp(x), "Exp", x)
		same(math.Log(x), geom.Log(x), "Log", x)
		for _, y := range values {
			same(math.Atan2(y, x), geom.Atan2(y, x), "Atan2", y, x)
			same(math.Pow(x, y), geom.Pow(x, y), "Pow", x, y)
		}
	}
	assert.Equal(t, 1024.0, geom.Pow(2, 10))
	assert.Equal(t, -1.0, geom.Pow(-1, 101))
	assert.InDelta(t, 1, geom.Polar(1e300, 1).Len(), 1e-15)
}

// Recordings depend on these bits. The same digest is checked with GOAMD64=v3
// and under wasm.
func TestResultsHaveTheSameBitsEverywhere(t *testing.T) {
	digest := fnv.New64a()
	sample(func(x, y float64) {
		v, w := geom.V(x, y), geom.V(y, 0.1)
		moved := v.Add(w.Scale(0.1)).Sub(v.Mul(w)).Lerp(w, 0.3).Rotate(x)
		require.NoError(t, binary.Write(digest, binary.LittleEndian, []float64{
			geom.Sin(x), geom.Cos(x), geom.Atan2(y, x), geom.Exp(x), geom.Log(math.Abs(x)), geom.Pow(math.Abs(x), y),
			moved.X, moved.Y, v.Dot(w), v.Cross(w), v.Len(),
		}))
	})
	assert.Equal(t, "1f3462ed8fb1eda4", fmt.Sprintf("%016x", digest.Sum64()))
}

func TestProductsAreNotFused(t *testing.T) {
	for _, a := range []float64{10} {
		// Fused, 1 - 10×0.1 would be -5.55e-17.
		assert.Zero(t, geom.V(1, 1).Sub(geom.V(a, a).Scale(0.1)))
		assert.Zero(t, geom.Lerp(-1, a-1, 0.1))
	}
}

func TestVectors(t *testing.T) {
	assert.Zero(t, geom.Vec{}.Unit())
	assert.Equal(t, geom.V(3, 4), geom.V(6, 8).Limit(5))
	assert.Equal(t, geom.V(6, 8), geom.V(6, 8).Limit(11))
	assert.Equal(t, geom.V(1, 0), geom.V(0.5, -0.5).Round())
	assert.InDelta(t, 1, geom.V(1, 0).Rotate(math.Pi/2).Y, 1e-15, "clockwise on screen")
	assert.InDelta(t, 2, geom.Polar(2, 7).Angle(), 1e-15)
	assert.Equal(t, []float64{3, -1, 2}, []float64{geom.Approach(1, 9, 2), geom.Approach(1, -9, 2), geom.Approach(1, 2, 5)})
}

func TestRectanglesHoldMinAndExcludeMax(t *testing.T) {
	r := geom.FromImage(image.Rect(0, 0, 4, 2))
	assert.Equal(t, r, geom.Around(r.Center(), r.Size()))
	assert.True(t, r.Contains(r.Min))
	assert.False(t, r.Contains(geom.V(4, 1)))
	assert.False(t, r.Overlaps(r.Add(geom.V(4, 0))))
	assert.True(t, r.Overlaps(r.Add(geom.V(3.9, 0))))
	assert.True(t, r.Inset(1).Empty())
	assert.True(t, geom.XYWH(math.NaN(), 0, 1, 1).Empty())
	assert.Equal(t, geom.XYWH(-1, 0, 5, 6), r.Union(geom.XYWH(-1, 5, 1, 1)))
	assert.Equal(t, geom.V(4, 0), r.Clamp(geom.V(9, -9)))
}

func TestBounceMirrorsOnlyWhatHeadsIntoTheSurface(t *testing.T) {
	floor := geom.V(0, -1)
	assert.Equal(t, geom.V(3, -4), geom.V(3, 4).Bounce(floor))
	assert.Equal(t, geom.V(3, -4), geom.V(3, -4).Bounce(floor))
	assert.Equal(t, geom.V(5, 0), geom.V(0, 5).Bounce(geom.V(1, -1).Unit()).Round())
}
