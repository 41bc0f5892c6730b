package gfx

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

const fullTurn = 2 * math.Pi

// FillCircle blends c over a disc. It costs a quad for each visible row of
// pixels, so draw many circles from a texture instead.
func FillCircle(screen Screen, center geom.Vec, radius float64, c Color) {
	StrokeArc(screen, center, radius, radius, 0, fullTurn, c)
}

// StrokeCircle draws a ring of the given width just inside a circle. It costs
// up to two quads for each visible row of pixels.
func StrokeCircle(screen Screen, center geom.Vec, radius, width float64, c Color) {
	StrokeArc(screen, center, radius, width, 0, fullTurn, c)
}

// FillArc blends c over a slice of a disc, as of a pie. Its angles are those of [StrokeArc].
func FillArc(screen Screen, center geom.Vec, radius, from, sweep float64, c Color) {
	StrokeArc(screen, center, radius, radius, from, sweep, c)
}

// StrokeArc draws a part of the ring that [StrokeCircle] draws. It begins at the angle
// from, where 0 points right and −π/2 up, and runs clockwise for sweep radians, or
// anticlockwise if sweep is negative. A full turn or more draws the whole ring once.
// Arcs that meet at an angle neither overlap nor leave a seam.
func StrokeArc(screen Screen, center geom.Vec, radius, width, from, sweep float64, c Color) {
	screen, density := Pixels(screen)
	center, radius, width = center.Scale(density), float64(radius*density), float64(width*density)
	clip := screen.Clip()
	bottom := min(center.Y+radius, float64(clip.Max.Y))
	fans, n := fansOf(from, sweep)
	fill := func(left, right, y float64) {
		x0, x1 := pixelEdge(center.X+left, clip.Min.X, clip.Max.X), pixelEdge(center.X+right, clip.Min.X, clip.Max.X)
		if left < right && x0 < x1 {
			screen.Draw(nil, Quad{X: float32(x0), Y: float32(y), UX: float32(x1 - x0), VY: 1, Tint: c.Tint()})
		}
	}
	for y := math.Floor(max(center.Y-radius, float64(clip.Min.Y))); y < bottom; y++ {
		dy := y + 0.5 - center.Y
		outer, inner := halfChord(radius, dy), halfChord(radius-width, dy)
		depth := larger(math.Abs(dy), 1e-9) // a row through the centre is just above it
		for _, f := range fans[:n] {
			if f.below != (dy > 0) {
				continue
			}
			left, right := larger(-outer, float64(f.left*depth)), smaller(outer, float64(f.right*depth))
			if inner == 0 {
				fill(left, right, y)
				continue
			}
			fill(left, smaller(right, -inner), y)
			fill(larger(left, inner), right, y)
		}
	}
}

// larger and smaller are max and min but for the sign of zero. In WebAssembly those are calls.
func larger(a, b float64) float64 {
	if a > b || math.IsNaN(a) {
		return a
	}
	return b
}

func smaller(a, b float64) float64 { return -larger(-a, -b) }

// fan is the part of an arc that is above its centre, or below it.
type fan struct {
	below       bool
	left, right float64 // the x of its sides, one unit above or below the centre
}

// fansOf cuts an arc into n fans, wherever it is level with its centre.
func fansOf(from, sweep float64) (fans [3]fan, n int) {
	if math.Abs(sweep) >= fullTurn {
		from, sweep = 0, fullTurn
	} else if sweep < 0 {
		from, sweep = from+sweep, -sweep
	}
	// In half turns, an angle that is meant to be level is close to a whole number.
	halves := func(angle float64) float64 {
		if h := angle / math.Pi; math.Abs(h-math.Round(h)) > 1e-12 {
			return h
		}
		return math.Round(angle / math.Pi)
	}
	start, end := halves(from), halves(from+sweep)
	for half := math.Floor(start); half < end && start < end && n < len(fans); half++ {
		// The side nearer to the start is on the right below the centre, and on the left above.
		first, last := cotangent(start-half), cotangent(end-half)
		if fans[n] = (fan{false, -first, -last}); math.Remainder(half, 2) == 0 {
			fans[n] = fan{true, last, first}
		}
		n++
	}
	return fans, n
}

// cotangent takes its angle in half turns, and is infinite outside the first.
func cotangent(halves float64) float64 {
	if halves <= 0 || halves >= 1 {
		return math.Copysign(math.Inf(1), 0.5-halves)
	}
	sin, cos := geom.Sincos(float64(halves * math.Pi))
	return cos / sin
}

// halfChord returns half the width of a circle at a distance from its centre.
func halfChord(radius, distance float64) float64 {
	if math.Abs(distance) >= radius {
		return 0
	}
	return math.Sqrt((radius - distance) * (radius + distance))
}

// pixelEdge returns the first pixel, from lo up to hi, whose centre is past x. As in a
// [Quad], x has the precision of a float32, so two ways to work it out seldom disagree.
func pixelEdge(x float64, lo, hi int) int {
	if !(x > float64(lo)) {
		return lo
	}
	if x >= float64(hi) {
		return hi
	}
	return int(float64(float32(x)) + 0.5)
}
