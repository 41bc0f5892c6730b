package particle

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

const maxLife = time.Hour

// Effect describes one kind of particle. Only Life must be set.
type Effect struct {
	// Name appears in errors and in telemetry. It is "particles" by default.
	Name string
	// Capacity is the most particles alive at a time. At zero the emitter grows as
	// needed.
	Capacity int

	// Life is how long a particle lasts, up to an hour. Speed is its initial speed, in
	// units a second.
	Life  time.Duration
	Speed float64
	// LifeJitter and SpeedJitter, from 0 to 1, reduce each particle's Life and Speed by
	// a random fraction of up to that much.
	LifeJitter, SpeedJitter float64
	// Radius scatters the starting positions over a disc of that radius.
	Radius float64
	// Gravity is an acceleration, in units a second squared.
	Gravity geom.Vec
	// Drag slows particles exponentially: after t seconds, their speed has been
	// multiplied by exp(-Drag × t).
	Drag float64
	// Spin is the fastest that a particle turns, either way, in radians a second.
	Spin float64

	// Frames are shown in turn over a particle's life. Without any, it is a
	// square of one unit, which Scales can enlarge.
	Frames []*sprite.Frame
	// Colors and Scales are evenly spaced keyframes over a particle's life, and are
	// interpolated. Without any, it is untinted and unscaled.
	Colors []gfx.Color
	Scales []float64
	Blend  gfx.Blend
	Filter gfx.Filter
}

func (e *Effect) check() error {
	const most = 1e9
	errs := []error{
		e.checkRange("LifeJitter", e.LifeJitter, 0, 1),
		e.checkRange("SpeedJitter", e.SpeedJitter, 0, 1),
		e.checkRange("Speed", e.Speed, -most, most),
		e.checkRange("Radius", e.Radius, 0, most),
		e.checkRange("Gravity.X", e.Gravity.X, -most, most),
		e.checkRange("Gravity.Y", e.Gravity.Y, -most, most),
		e.checkRange("Drag", e.Drag, 0, most),
		e.checkRange("Spin", e.Spin, 0, most),
	}
	for _, scale := range e.Scales {
		errs = append(errs, e.checkRange("Scales element", scale, 0, most))
	}
	if e.Life <= 0 || e.Life > maxLife {
		errs = append(errs, fmt.Errorf("particle: Life of %q is %v; it must be above 0 and at most %v", e.Name, e.Life, maxLife))
	}
	if slices.Contains(e.Frames, nil) {
		errs = append(errs, fmt.Errorf("particle: Frames of %q holds nil", e.Name))
	}
	return errors.Join(errs...)
}

func (e *Effect) checkRange(field string, value, lo, hi float64) error {
	if value >= lo && value <= hi {
		return nil
	}
	return fmt.Errorf("particle: %s of %q is %v; it must be from %v to %v", field, e.Name, value, lo, hi)
}

// flight is what is common to all particles of one age: each is at
// start + velocity×reach + fall.
type flight struct {
	age   float64 // in seconds
	reach float64
	fall  geom.Vec
}

// flightAt solves dv/dt = Gravity − Drag×v for an age.
func (e *Effect) flightAt(since time.Duration) flight {
	age := ageOf(since)
	if e.Drag*age < 1e-5 { // where the general form would cancel to noise
		return flight{age, age, e.Gravity.Scale(age * age / 2)}
	}
	reach := (1 - geom.Exp(-float64(e.Drag*age))) / e.Drag
	return flight{age, reach, e.Gravity.Scale((age - reach) / e.Drag)}
}

func ageOf(since time.Duration) float64 { return float64(max(since, 0)) / float64(time.Second) }
