package web

import "math"

// The values of a WheelEvent's deltaMode, besides 0 for pixels.
const (
	deltaLines = 1
	deltaPages = 2
)

// Notches converts one delta of a WheelEvent. A notch is three lines, one page,
// or from 100 to 120 pixels, depending on the browser and the system. A touchpad
// sends smaller deltas, which stay fractions.
func Notches(delta float64, deltaMode int) float64 {
	switch {
	case deltaMode == deltaLines:
		return delta / 3
	case deltaMode == deltaPages:
		return delta
	case math.Abs(delta) >= 100:
		return math.Round(delta / 110)
	}
	return delta / 120
}
