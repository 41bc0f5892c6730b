package loop

import "math"

// Interpolated holds a value at the last two fixed steps, so that it can be
// drawn anywhere between them. Make one with [NewInterpolated].
type Interpolated[T any] struct {
	previous, current T
	lerp              func(from, to T, alpha float64) T
}

// NewInterpolated returns a value at rest at initial. It blends with lerp, such
// as [Lerp] or [LerpAngle]; with a nil lerp it always shows the current value.
func NewInterpolated[T any](initial T, lerp func(from, to T, alpha float64) T) Interpolated[T] {
	return Interpolated[T]{previous: initial, current: initial, lerp: lerp}
}

// Push records the result of a step. Call it once in every step, moved or not.
func (v *Interpolated[T]) Push(value T) { v.previous, v.current = v.current, value }

// Reset jumps to value, with no frame drawn on the way: a teleport.
func (v *Interpolated[T]) Reset(value T) { v.previous, v.current = value, value }

// Current returns the value at the latest step.
func (v *Interpolated[T]) Current() T { return v.current }

// Previous returns the value at the step before the latest.
func (v *Interpolated[T]) Previous() T { return v.previous }

// At returns the value to draw: Previous at an alpha of 0 or less, Current at 1
// or more, and a blend in between.
func (v *Interpolated[T]) At(alpha float64) T {
	switch {
	case alpha >= 1 || v.lerp == nil:
		return v.current
	case alpha > 0:
		return v.lerp(v.previous, v.current, alpha)
	}
	return v.previous
}

// Lerp blends two numbers linearly.
func Lerp[T ~float32 | ~float64](from, to T, alpha float64) T {
	return from + T(float64(to-from)*alpha)
}

// LerpAngle blends two angles, in radians, the short way round. The result
// starts at from and is not wrapped into any range.
func LerpAngle[T ~float32 | ~float64](from, to T, alpha float64) T {
	turn := float64(to - from)
	turn -= float64(2 * math.Pi * math.Round(turn/(2*math.Pi)))
	return from + T(turn*alpha)
}
