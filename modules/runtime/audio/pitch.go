package audio

import "fmt"

// The range of a voice's pitch, which is its speed: 2 is an octave higher, and
// takes half as long.
const (
	MinPitch = 1.0 / MaxPitch
	MaxPitch = 8
)

// unit is one frame, in the fixed point of steps and fractions.
const unit = 1 << 16

// lookAhead is how many frames interpolation reads past those that it uses up.
const lookAhead = 3

// SetPitch changes a voice's pitch, and with it its speed, to a value from
// [MinPitch] to [MaxPitch].
func (m *Mixer) SetPitch(v Voice, pitch float64) error {
	if err := checkPitch(pitch); err != nil {
		return err
	}
	m.control(v, func(s *slot) { s.step = stepOf(pitch) })
	return nil
}

func checkPitch(pitch float64) error {
	if pitch >= MinPitch && pitch <= MaxPitch {
		return nil
	}
	return fmt.Errorf("audio: pitch is %v; it must be from %v to %d", pitch, MinPitch, MaxPitch)
}

func stepOf(pitch float64) int32 {
	return int32(float64(min(max(pitch, MinPitch), MaxPitch)*unit) + 0.5)
}

// jitter returns a factor within the given part of 1, from a linear congruential
// generator with Knuth's constants.
func (m *Mixer) jitter(part float64) float64 {
	m.random = m.random*6364136223846793005 + 1442695040888963407
	return 1 + float64(part*float64(int32(m.random>>32))/(1<<31))
}

// resample fills out by Catmull-Rom interpolation. It starts the given fraction
// past the second frame of source, and moves by step.
func resample(out, source []float32, fraction, step int64) {
	for i := 0; i+1 < len(out); i, fraction = i+2, fraction+step {
		p, t := source[2*(fraction/unit):][:8], float32(fraction%unit)/unit
		out[i], out[i+1] = spline(p[0], p[2], p[4], p[6], t), spline(p[1], p[3], p[5], p[7], t)
	}
}

// spline rounds each product, so that no processor fuses it with a sum.
func spline(a, b, c, d, t float32) float32 {
	cubic := float32(3*(b-c)) + d - a
	square := float32(2*(a+c-b-b)) + float32(2*c) - b - d
	return b + float32(t/2*(c-a+float32(t*(square+float32(t*cubic)))))
}
