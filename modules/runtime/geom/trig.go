package geom

import "math"

// π/2 in two parts. The first has 31 significant bits, so its product with a
// count of quarter turns below 2²² is exact.
const (
	quarterHigh = 0x1.921fb544p0
	quarterLow  = math.Pi/2 - quarterHigh
	largeAngle  = 1 << 21
)

// Sin returns the sine of an angle. See [Sincos] for its accuracy.
func Sin(angle float64) float64 {
	sin, _ := Sincos(angle)
	return sin
}

// Cos returns the cosine of an angle. See [Sincos] for its accuracy.
func Cos(angle float64) float64 {
	_, cos := Sincos(angle)
	return cos
}

// Sincos returns the sine and cosine of an angle, within 1e-15 for angles up
// to two million radians. An infinite or NaN angle gives NaN.
func Sincos(angle float64) (sin, cos float64) {
	if !(math.Abs(angle) < largeAngle) {
		if angle = math.Mod(angle, 2*math.Pi); math.IsNaN(angle) {
			return math.NaN(), math.NaN()
		}
	}
	quarters := math.Floor(float64(angle*(2/math.Pi)) + 0.5)
	x := angle - float64(quarters*quarterHigh) - float64(quarters*quarterLow)
	xx := float64(x * x)
	sin = cubic(xx, -1.0/1307674368000, 1.0/6227020800, -1.0/39916800, 1.0/362880)
	sin = float64(x * quartic(xx, sin, -1.0/5040, 1.0/120, -1.0/6, 1))
	cos = quartic(xx, 1.0/20922789888000, -1.0/87178291200, 1.0/479001600, -1.0/3628800, 1.0/40320)
	cos = quartic(xx, cos, -1.0/720, 1.0/24, -1.0/2, 1)
	switch int(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of the point (x, y), in [-π, π] and within 1e-15.
// Zeros, infinities and NaN are treated as by [math.Atan2].
func Atan2(y, x float64) float64 {
	if math.IsNaN(x) || math.IsNaN(y) {
		return math.NaN()
	}
	var angle float64
	switch across, down := math.Abs(x), math.Abs(y); {
	case down == 0:
	case down == across:
		angle = math.Pi / 4
	case down < across:
		angle = atanUnit(down / across)
	default:
		angle = math.Pi/2 - atanUnit(across/down)
	}
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanUnit returns the arctangent of t in [0, 1]. Above tan(π/12) it measures
// from π/6, which keeps the series short.
func atanUnit(t float64) float64 {
	const sqrt3 = 1.7320508075688772935274463415
	var from float64
	if t > 2-sqrt3 {
		from, t = math.Pi/6, (float64(t*sqrt3)-1)/(t+sqrt3)
	}
	return from + float64(t*oddReciprocals(-float64(t*t)))
}

// oddReciprocals returns 1 + x/3 + x²/5 + …, to full precision for |x| < 0.072.
func oddReciprocals(x float64) float64 {
	sum := quartic(x, 1.0/25, 1.0/23, 1.0/21, 1.0/19, 1.0/17)
	sum = quartic(x, sum, 1.0/15, 1.0/13, 1.0/11, 1.0/9)
	return quartic(x, sum, 1.0/7, 1.0/5, 1.0/3, 1)
}

// cubic and quartic evaluate coefficients, highest power first, at x. A longer
// series goes on from one call's result as the next one's first coefficient.
func cubic(x, a, b, c, d float64) float64 {
	return float64((float64((float64(a*x)+b)*x)+c)*x) + d
}

func quartic(x, a, b, c, d, e float64) float64 { return float64(cubic(x, a, b, c, d)*x) + e }
