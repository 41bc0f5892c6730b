// Package geom supplies the vectors, rectangles and elementary functions of
// gameplay code.
//
// Every result has the same bits on every platform, which is what lets a
// recording made on one machine replay on another. Package math does not
// promise that for Sin, Cos, Atan2, Exp, Log and Pow, so use the ones here;
// math.Sqrt, Floor, Round, Abs and Mod are exact everywhere.
//
// The compiler may also fuse a*b + c into one instruction that rounds once
// instead of twice. The functions here are never fused, even when inlined. In
// your own code write float64(a*b) + c.
//
// X grows to the right and Y downwards, so angles, in radians, grow clockwise
// on screen. Nothing in the package allocates.
package geom

import (
	"math"
	"runtime"
)

// Vec is a point or a displacement.
type Vec struct{ X, Y float64 }

// V is shorthand for Vec{x, y}.
func V(x, y float64) Vec { return Vec{x, y} }

// Polar returns the vector with the given angle and length.
func Polar(angle, length float64) Vec {
	sin, cos := Sincos(angle)
	return Vec{cos, sin}.Scale(length)
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v multiplied by s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s)} }

// Mul multiplies v by w, axis by axis.
func (v Vec) Mul(w Vec) Vec { return Vec{float64(v.X * w.X), float64(v.Y * w.Y)} }

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the signed area of the parallelogram that v and w span. It is
// positive when w points clockwise of v.
func (v Vec) Cross(w Vec) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v at length 1. The zero vector stays zero.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length}
}

// Limit shortens v to the given length if it is longer.
func (v Vec) Limit(length float64) Vec {
	if v.Len() <= length {
		return v
	}
	return v.Unit().Scale(length)
}

// Angle returns the direction of v, in [-π, π].
func (v Vec) Angle() float64 { return Atan2(v.Y, v.X) }

// Rotate turns v clockwise about the origin.
func (v Vec) Rotate(angle float64) Vec {
	sin, cos := Sincos(angle)
	return Vec{v.Dot(Vec{cos, -sin}), v.Dot(Vec{sin, cos})}
}

// Bounce returns the velocity v after it meets a surface whose normal has length
// 1. If v already leads away from the surface it is unchanged, so a ball that
// still touches a wall does not bounce back into it.
func (v Vec) Bounce(normal Vec) Vec { return v.Sub(normal.Scale(2 * min(v.Dot(normal), 0))) }

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return Vec{Lerp(v.X, w.X, t), Lerp(v.Y, w.Y, t)} }

// Round moves v to the nearest whole coordinates. Halves go up on both sides
// of zero, so rounding commutes with a shift by whole pixels.
func (v Vec) Round() Vec { return Vec{math.Floor(v.X + 0.5), math.Floor(v.Y + 0.5)} }

// Lerp returns the number a fraction t of the way from a to b.
func Lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }

// Clamp returns the number in [lo, hi] that is nearest to x.
func Clamp(x, lo, hi float64) float64 {
	if runtime.GOARCH == "wasm" && lo < x && x < hi { // where min and max are calls
		return x
	}
	return max(lo, min(x, hi))
}

// Approach moves x towards target by at most step, and never past it.
func Approach(x, target, step float64) float64 { return Clamp(target, x-step, x+step) }
