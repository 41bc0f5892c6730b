// Package particle draws sparks, smoke and debris: many small pictures that move and
// fade, and never collide.
//
// An [Emitter] holds the particles of one [Effect]. It emits them in bursts, or in a
// [Stream] from a sprite. It has its own random source, so adding or tuning an effect
// never changes gameplay.
//
// A particle's position is computed from its age when it is drawn, so a step only
// removes those that have expired. A particle takes about 50 bytes, and an emitter
// allocates only when it grows.
package particle

import (
	"cmp"
	"iter"
	"math"
	"math/rand/v2"
	"time"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Emitter makes, keeps and draws the particles of one effect. Later particles
// cover earlier ones. At its Capacity it makes no more, and counts the refusals.
type Emitter struct {
	effect Effect
	looks  *looks `snapshot:"shallow"`
	random *rand.Rand
	gauge  pool.Gauge

	now, lastStep time.Duration
	// Both are in order of birth, but for streams within a step.
	// Ended particles stay until a sweep, for which
	// there is a quarter more room than the gauge's, so that sweeps are rare.
	particles []particle
	deaths    []time.Duration
	room      int

	sources []source
	owners  pool.Owners `snapshot:"shallow"`

	quads [runLength]gfx.Quad `snapshot:"-"`
	turns [runLength]turn     `snapshot:"-"`
}

type particle struct {
	start        geom.Vec
	born         time.Duration
	velX, velY   float32
	stagesPerSec float32
	spin         float32
}

// NewEmitter returns an emitter with no particles, whose randomness comes from seed.
func NewEmitter(effect Effect, seed uint64) (*Emitter, error) {
	effect.Name = cmp.Or(effect.Name, "particles")
	gauge, err := pool.NewGauge(effect.Name, effect.Capacity)
	if err = cmp.Or(err, effect.check()); err != nil {
		return nil, err
	}
	const firstRoom = 256
	gauge.Reserve(firstRoom)
	e := &Emitter{effect: effect, looks: newLooks(&effect), random: rand.New(rand.NewPCG(seed, seed)), gauge: gauge}
	e.admit(0)
	return e, nil
}

// admit makes room for as many of n particles as it may, and returns how many.
func (e *Emitter) admit(n int) int {
	n = e.gauge.Admit(n)
	if room := e.gauge.Room() + e.gauge.Room()/4; room > e.room {
		e.room, e.particles, e.deaths = room, pool.Fit(e.particles, room), pool.Fit(e.deaths, room)
	}
	return n
}

// Burst sends n particles from pos in all directions.
func (e *Emitter) Burst(pos geom.Vec, n int) { e.Spray(pos, 0, 2*math.Pi, n) }

// Spray sends n particles from pos in a fan: spread radians wide, centred on angle.
func (e *Emitter) Spray(pos geom.Vec, angle, spread float64, n int) {
	for range e.admit(n) {
		e.add(pos, e.launch(angle, spread), e.now)
	}
}

// launch returns a velocity within a fan.
func (e *Emitter) launch(angle, spread float64) geom.Vec {
	heading := angle + float64(spread*(e.random.Float64()-0.5))
	return geom.Polar(heading, e.jitter(e.effect.Speed, e.effect.SpeedJitter))
}

// Emit sends one particle from pos with a velocity in place of the effect's Speed.
func (e *Emitter) Emit(pos, vel geom.Vec) {
	if e.admit(1) == 1 {
		e.add(pos, vel, e.now)
	}
}

func (e *Emitter) jitter(value, jitter float64) float64 {
	return value * geom.Lerp(1, 1-jitter, e.random.Float64())
}

func (e *Emitter) add(pos, vel geom.Vec, born time.Duration) {
	if len(e.particles) == e.room {
		e.sweep()
	}
	if e.effect.Radius > 0 {
		pos = pos.Add(geom.Polar(2*math.Pi*e.random.Float64(), e.effect.Radius*math.Sqrt(e.random.Float64())))
	}
	life := max(1, time.Duration(e.jitter(float64(e.effect.Life), e.effect.LifeJitter)))
	p := particle{
		start: pos, born: born, velX: float32(vel.X), velY: float32(vel.Y),
		stagesPerSec: float32(stages * float64(time.Second) / float64(life)),
	}
	if e.effect.Spin > 0 {
		p.spin = float32(geom.Lerp(-e.effect.Spin, e.effect.Spin, e.random.Float64()))
	}
	e.particles, e.deaths = append(e.particles, p), append(e.deaths, born+life)
}

// sweep drops the particles that have ended.
func (e *Emitter) sweep() {
	kept := 0
	for i, death := range e.deaths {
		if death > e.now {
			e.particles[kept], e.deaths[kept] = e.particles[i], death
			kept++
		}
	}
	e.particles, e.deaths = e.particles[:kept], e.deaths[:kept]
}

// Step advances the emitter by one fixed step. Call it after the step's gameplay; a
// level does so for its own emitters.
func (e *Emitter) Step(delta time.Duration) {
	e.lastStep = max(delta, 0)
	e.flow()
	e.now += e.lastStep
	live, now := 0, e.now
	for _, death := range e.deaths {
		live += int(uint64(now-death) >> 63) // the sign, with no branch to mispredict
	}
	e.gauge.Release(e.Len() - live)
	if len(e.deaths) > 2*live {
		e.sweep()
	}
}

// Clear ends every particle.
func (e *Emitter) Clear() {
	e.gauge.Release(e.Len())
	e.particles, e.deaths = e.particles[:0], e.deaths[:0]
}

// Len returns the number of live particles.
func (e *Emitter) Len() int { return e.gauge.Stats().Len }

// Gauge returns the emitter's usage counts, including refusals.
func (e *Emitter) Gauge() *pool.Gauge { return &e.gauge }

// Positions yields where each live particle is after the latest step, those of earlier steps first.
func (e *Emitter) Positions() iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		for i, death := range e.deaths {
			if p := &e.particles[i]; death > e.now && !yield(p.at(e.effect.flightAt(e.now-p.born))) {
				return
			}
		}
	}
}

func (p *particle) at(f flight) geom.Vec {
	return p.start.Add(geom.V(float64(p.velX), float64(p.velY)).Scale(f.reach)).Add(f.fall)
}
