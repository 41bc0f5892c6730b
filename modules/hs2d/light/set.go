package light

import (
	"cmp"
	"fmt"
	"image"
	"iter"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/pool"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// Options describes a [Set]. The zero Options is pitch dark, with no walls.
type Options struct {
	// Ambient and Walls are the first values of the set's fields of those names.
	Ambient gfx.Color
	Walls   collision.Grid
	// Detail is about how many texels the light map has along the longer side of the
	// screen, from 16 to 1,024 and 240 by default. Twice the detail takes up to four
	// times as long.
	Detail int
	// Capacity is the most lights at a time. With none, the set grows.
	Capacity int
}

// Set holds lights and draws them. Change its fields at any time.
type Set struct {
	// Ambient is the light that reaches everywhere, scaled by its alpha. Black hides
	// all that no light reaches, and white is daylight, in which the set draws nothing.
	Ambient gfx.Color
	// Walls, unless nil, casts shadows from its solid tiles and from its parts, but for
	// one-way ones. It is read in every frame.
	Walls collision.Grid

	lights *pool.Pool[Light]
	owners pool.Owners `snapshot:"shallow"`
	detail int
	spare  Light

	picture picture  `snapshot:"-"`
	probe   lightMap `snapshot:"-"` // of one texel, for At
}

// NewSet returns a set with no lights. In a level, use its NewLights instead.
func NewSet(opts Options) (*Set, error) {
	const least, most = 16, 1024
	detail := cmp.Or(opts.Detail, 240)
	if detail < least || detail > most {
		return nil, fmt.Errorf("light: Detail is %d; it must be from %d to %d, or 0", detail, least, most)
	}
	lights, err := pool.New[Light]("lights", opts.Capacity)
	if err != nil {
		return nil, err
	}
	s := &Set{Ambient: opts.Ambient, Walls: opts.Walls, lights: lights, detail: detail}
	s.probe.reserve(1)
	return s, nil
}

// Add puts a light in the world. The pointer is good until the light is removed. A
// full set returns the zero handle and a dummy light: changing it has no effect.
func (s *Set) Add(l Light) (pool.Handle, *Light) { return s.Attach(nil, l) }

// Attach is Add for a light that a sprite carries, such as an actor's or a
// projectile's. It is drawn wherever the sprite is, and is removed when that is gone.
func (s *Set) Attach(carrier *sprite.Sprite, l Light) (pool.Handle, *Light) {
	l.Color, l.Intensity, l.Softness = cmp.Or(l.Color, gfx.White), cmp.Or(l.Intensity, 1), cmp.Or(l.Softness, 0.3)
	l.carrier, l.life, l.tracked = carrier, pool.Life{}, false
	if carrier != nil {
		l.life, _ = s.owners.LifeOf(&carrier.Pos)
	}
	h, added := s.lights.Add(l)
	return h, s.orDummy(added)
}

// Get returns the light that h names. If there is none it returns a dummy, and a dev
// build names the stale handle.
func (s *Set) Get(h pool.Handle) *Light { return s.orDummy(s.lights.Get(h)) }

func (s *Set) orDummy(l *Light) *Light {
	if l == nil {
		s.spare = Light{}
		return &s.spare
	}
	return l
}

// Alive reports whether h still names a light.
func (s *Set) Alive(h pool.Handle) bool {
	l := s.lights.Find(h)
	return l != nil && !l.life.Gone()
}

// Remove takes a light out, if h still names one.
func (s *Set) Remove(h pool.Handle) {
	if s.lights.Alive(h) {
		s.lights.Free(h)
	}
}

// All yields every light, as [pool.Pool.All] does.
func (s *Set) All() iter.Seq2[pool.Handle, *Light] { return s.lights.All() }

// Len returns the number of lights. One whose sprite is gone counts until the next step.
func (s *Set) Len() int { return s.lights.Len() }

// Gauge returns the set's counts, refusals among them.
func (s *Set) Gauge() *pool.Gauge { return s.lights.Gauge() }

// LifeOf is [pool.Pool.LifeOf] for a pointer to a field of a light.
func (s *Set) LifeOf(pointer any) (pool.Life, bool) { return s.lights.LifeOf(pointer) }

// Guard lets Attach know the lives of a store's values. A level does this for all
// of its own.
func (s *Set) Guard(owner pool.Owner) { s.owners = append(s.owners, owner) }

// BeginStep notes how every light is, and removes those whose sprites are gone. Call
// it before the gameplay of each fixed step, as a level does.
func (s *Set) BeginStep() {
	for h, l := range s.lights.All() {
		if l.life.Gone() {
			s.lights.Free(h)
		} else {
			l.from, l.tracked = l.pose(), true
		}
	}
}

// At returns the opaque colour that the lights, as they are now, multiply a point of
// the floor by. It depends on no screen or camera and has the same bits on every
// platform, so gameplay can use it. It looks at each light, and at the tiles between
// the point and those that reach it.
func (s *Set) At(p geom.Vec) gfx.Color {
	m, ambient := &s.probe, rgbOf(s.Ambient)
	if !(p.Len() < far) {
		return gfx.RGB(ambient.bytes())
	}
	m.walls.use(s.Walls, 1)
	// As fine as a usual light map, whose texels blur the edges of shadows a little.
	m.texel = m.walls.cell.Scale(1.0 / 8)
	m.begin(p, image.Pt(1, 1))
	for _, l := range s.lights.All() {
		if b, ok := l.at(1, 1); ok {
			m.shine(&b)
		}
	}
	return gfx.RGB(ambient.with(m.sums[0]).bytes())
}

// Brightness returns how bright At is to the eye, from 0 for black to 1 for white.
func (s *Set) Brightness(p geom.Vec) float64 {
	c := s.At(p).NRGBA()
	return float64(299*int(c.R)+587*int(c.G)+114*int(c.B)) / (1000 * 255) // the luma of ITU-R BT.601
}
