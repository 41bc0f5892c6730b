package tween

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Ease is an easing function. It maps the fraction of the time that has passed to the
// fraction of the change to apply. It maps 0 to 0 and 1 to 1, and may overshoot in
// between. The functions in this package give identical results on every platform.
type Ease func(t float64) float64

// Linear keeps one speed.
func Linear(t float64) float64 { return t }

// InQuad starts slowly.
func InQuad(t float64) float64 { return float64(t * t) }

// OutQuad ends slowly.
func OutQuad(t float64) float64 { return 1 - InQuad(1-t) }

// InOutQuad starts and ends slowly.
func InOutQuad(t float64) float64 { return inOut(InQuad, t) }

// InCubic starts more slowly than InQuad.
func InCubic(t float64) float64 { return float64(t * t * t) }

// OutCubic ends more slowly than OutQuad.
func OutCubic(t float64) float64 { return 1 - InCubic(1-t) }

// InOutCubic starts and ends more slowly than InOutQuad.
func InOutCubic(t float64) float64 { return inOut(InCubic, t) }

// InOutSine moves as a pendulum does; with Yoyo it makes things bob.
func InOutSine(t float64) float64 { return geom.Lerp(0.5, 0, geom.Cos(float64(t*math.Pi))) }

// InBack first moves backwards by a tenth of the distance.
func InBack(t float64) float64 {
	const pull = 1.70158
	return float64(t * t * (t + float64(pull*(t-1))))
}

// OutBack goes a tenth too far and comes back.
func OutBack(t float64) float64 { return 1 - InBack(1-t) }

// OutElastic arrives early and quivers to rest.
func OutElastic(t float64) float64 {
	const swings = 3
	return 1 - float64(InQuad(InQuad(1-t))*geom.Cos(float64(t*(2*math.Pi*swings))))
}

// OutBounce falls and bounces three times, each a quarter as high as the last.
func OutBounce(t float64) float64 {
	// In units of the first fall's time the bounces take 1, 1/2 and 1/4.
	x, half := float64(t*2.75), 1.0
	for x > half && half > 0.125 {
		x -= half
		half /= 2
		x -= half
	}
	return 1 - InQuad(half) + InQuad(x)
}

func inOut(in Ease, t float64) float64 {
	if t < 0.5 {
		return float64(in(t+t) / 2)
	}
	return 1 - float64(in(2-(t+t))/2)
}
