package camera

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Shake shakes the view by up to strength screen pixels, fading out over the duration.
// It replaces a shake in progress, unless that one is currently stronger.
func (c *Camera) Shake(strength float64, duration time.Duration) {
	if duration > 0 && strength >= c.shake.amplitude() {
		c.shake.strength, c.shake.duration, c.shake.left = strength, duration, duration
	}
}

type shake struct {
	strength       float64
	duration, left time.Duration
	phase          time.Duration // runs on from one shake to the next, so that no two look alike
}

func (s *shake) step(delta time.Duration) {
	if s.left > 0 {
		s.left -= delta
		s.phase += delta
	}
}

func (s *shake) amplitude() float64 {
	if s.left <= 0 {
		return 0
	}
	return s.strength * float64(s.left) / float64(s.duration)
}

func (s *shake) offset() geom.Vec {
	if s.left <= 0 {
		return geom.Vec{}
	}
	// Two rates, in radians a second, whose pattern is slow to repeat.
	const rateX, rateY = 83, 107
	t := float64(s.phase) / float64(time.Second)
	return geom.V(geom.Sin(float64(t*rateX)), geom.Cos(float64(t*rateY))).Scale(s.amplitude())
}
