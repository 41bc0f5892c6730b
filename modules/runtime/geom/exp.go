package geom

import "math"

// ln 2 in two parts. The first is short enough that its product with any
// binary exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power x, with a relative error under 1e-15.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = Clamp(x, -800, 800) // beyond these the result is 0 or +Inf anyway
	doublings := math.Floor(float64(x*math.Log2E) + 0.5)
	rest := x - float64(doublings*ln2High) - float64(doublings*ln2Low)
	sum := quartic(rest, 1.0/6227020800, 1.0/479001600, 1.0/39916800, 1.0/3628800, 1.0/362880)
	sum = cubic(rest, sum, 1.0/40320, 1.0/5040, 1.0/720)
	sum = cubic(rest, sum, 1.0/120, 1.0/24, 1.0/6)
	return math.Ldexp(cubic(rest, sum, 1.0/2, 1, 1), int(doublings))
}

// Log returns the natural logarithm of x, with a relative error under 1e-15.
// Zero gives -Inf, and a negative x gives NaN.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case !(x > 0):
		return math.NaN()
	case math.IsInf(x, 1):
		return x
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = float64(fraction*2), exponent-1
	}
	t := (fraction - 1) / (fraction + 1)
	small := float64(2*t*oddReciprocals(float64(t*t))) + float64(float64(exponent)*ln2Low)
	return float64(float64(exponent)*ln2High) + small
}

// Pow returns x to the power y, with a relative error under 1e-12. Whole
// powers up to 64 are products, so Pow(2, 10) is exactly 1024. A negative x
// with a fractional y gives NaN.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case whole && math.Abs(y) <= 64:
		return wholePower(x, int(y))
	case x == 1:
		return 1
	case x < 0 && whole:
		if math.Abs(math.Mod(y, 2)) == 1 {
			return -Pow(-x, y)
		}
		return Pow(-x, y)
	}
	return Exp(float64(y * Log(x)))
}

func wholePower(x float64, n int) float64 {
	if n < 0 {
		return 1 / wholePower(x, -n)
	}
	product := 1.0
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			product = float64(product * x)
		}
		x = float64(x * x)
	}
	return product
}
