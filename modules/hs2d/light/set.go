package light

import (
	"cmp"
	"fmt"
	"image"
	"iter"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/nilgrid"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// Options configures a [Set]. The zero value is pitch dark, with no walls.
type Options struct {
	// Ambient and Walls are the initial values of [Set.Ambient] and [Set.Walls].
	Ambient gfx.Color
	Walls   collision.Grid
	// Detail is the approximate size of the light map, in texels along the longer side of
	// the screen. It is from 16 to 1,024, and 240 by default. Doubling it gives crisper
	// shadows and takes up to four times as long.
	Detail int
	// Capacity is the most lights that the set can hold. If it is zero, the set grows.
	Capacity int
}

// Set holds lights and draws them. Change its fields at any time.
type Set struct {
	// Ambient is the light that reaches everywhere, scaled by its alpha. Black hides
	// whatever no light reaches. White is full daylight, in which the set draws nothing.
	Ambient gfx.Color
	// Walls, if it is not nil, casts shadows from its solid tiles and parts. One-way tiles
	// and parts cast none. It is read again in every frame.
	Walls collision.Grid

	lights *pool.Pool[Light]
	owners pool.Owners `snapshot:"shallow"`
	detail int
	spare  Light

	picture picture  `snapshot:"-"`
	probe   lightMap `snapshot:"-"` // of one texel, for At
}

// NewSet returns a set with no lights, for a game without levels. In a level, use the
// level's NewLights method, which also steps and draws the set.
func NewSet(opts Options) (*Set, error) {
	const least, most = 16, 1024
	detail := cmp.Or(opts.Detail, 240)
	if detail < least || detail > most {
		return nil, fmt.Errorf("light: Detail is %d; it must be from %d to %d, or 0", detail, least, most)
	}
	if err := nilgrid.Check("light: Walls", opts.Walls); err != nil {
		return nil, err
	}
	lights, err := pool.New[Light]("lights", opts.Capacity)
	if err != nil {
		return nil, err
	}
	s := &Set{Ambient: opts.Ambient, Walls: opts.Walls, lights: lights, detail: detail}
	s.probe.reserve(1)
	return s, nil
}

// Add puts a light in the world, and returns its handle and a pointer that is valid until
// the light is removed. If the set is full, it returns the zero handle and a dummy light:
// changing that has no effect.
func (s *Set) Add(l Light) (pool.Handle, *Light) { return s.Attach(nil, l) }

// Attach is [Set.Add] for a light that follows a sprite, such as an actor's or a
// projectile's. The light is removed when the sprite is gone; outside a level, that needs
// [Set.Guard].
func (s *Set) Attach(carrier *sprite.Sprite, l Light) (pool.Handle, *Light) {
	l.Color, l.Intensity, l.Softness = cmp.Or(l.Color, gfx.White), cmp.Or(l.Intensity, 1), cmp.Or(l.Softness, 0.3)
	l.carrier, l.life, l.tracked = carrier, pool.Life{}, false
	if carrier != nil {
		l.life, _ = s.owners.LifeOf(&carrier.Pos)
	}
	h, added := s.lights.Add(l)
	return h, s.orDummy(added)
}

// Get returns the light with handle h. If that light is gone, it returns a dummy, and a
// dev build reports the stale handle.
func (s *Set) Get(h pool.Handle) *Light { return s.orDummy(s.lights.Get(h)) }

func (s *Set) orDummy(l *Light) *Light {
	if l == nil {
		s.spare = Light{}
		return &s.spare
	}
	return l
}

// Alive reports whether the light with handle h still exists.
func (s *Set) Alive(h pool.Handle) bool {
	l := s.lights.Find(h)
	return l != nil && !l.life.Gone()
}

// Remove removes the light with handle h. It does nothing if that light is already gone.
func (s *Set) Remove(h pool.Handle) {
	if s.lights.Alive(h) {
		s.lights.Free(h)
	}
}

// All yields every light, as [pool.Pool.All] does.
func (s *Set) All() iter.Seq2[pool.Handle, *Light] { return s.lights.All() }

// Len returns the number of lights. A light whose sprite is gone is counted until the next
// step.
func (s *Set) Len() int { return s.lights.Len() }

// Gauge returns the set's usage counters, such as its peak size and the number of lights
// that it has refused.
func (s *Set) Gauge() *pool.Gauge { return s.lights.Gauge() }

// LifeOf implements [pool.Owner], so that a tween of a light's field ends when the light
// is removed.
func (s *Set) LifeOf(pointer any) (pool.Life, bool) { return s.lights.LifeOf(pointer) }

// Guard tells the set about a store of sprites, such as a [sprite.Set], so that lights
// attached to those sprites are removed with them. A level does this for its own stores.
func (s *Set) Guard(owner pool.Owner) { s.owners = append(s.owners, owner) }

// BeginStep saves each light's state for interpolation, and removes the lights whose
// sprites are gone. Call it at the start of each fixed step. A level does that for you.
func (s *Set) BeginStep() {
	for h, l := range s.lights.All() {
		if l.life.Gone() {
			s.lights.Free(h)
		} else {
			l.from, l.tracked = l.pose(), true
		}
	}
}

// At returns the colour of the light on a point of the floor, including the ambient light.
// It needs no screen or camera and gives the same result on every platform, so gameplay
// may use it. Each call looks at every light, and at the tiles between the point and the
// lights that reach it.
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

// Brightness returns the perceived brightness of [Set.At], from 0 for black to 1 for
// white.
func (s *Set) Brightness(p geom.Vec) float64 {
	c := s.At(p).NRGBA()
	return float64(299*int(c.R)+587*int(c.G)+114*int(c.B)) / (1000 * 255) // the luma of ITU-R BT.601
}
