package light

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/pool"
)

// lightMap adds up lights at a lattice of points in the world, its texels.
type lightMap struct {
	origin geom.Vec // the centre of the first texel
	texel  geom.Vec // from one to the next
	size   image.Point
	walls  walls

	sums   []rgb     // row by row, without the ambient light
	shade  []float32 // how much of the current light is hidden, 1 or more being all
	buried []bool    // in a wall; set only if there are parts
}

func (m *lightMap) reserve(texels int) {
	m.sums, m.shade = pool.Fit(m.sums, texels), pool.Fit(m.shade, texels)
	m.buried = pool.Fit(m.buried, texels)
}

// begin makes the map dark.
func (m *lightMap) begin(origin geom.Vec, size image.Point) {
	m.reserve(size.X * size.Y)
	m.origin, m.size, m.sums, m.shade = origin, size, m.sums[:size.X*size.Y], m.shade[:size.X*size.Y]
	clear(m.sums)
}

// patch is the part of a light map that one light may reach.
type patch struct {
	*lightMap
	columns, rows span
	origin        geom.Vec // the map's, from the light
}

// span is the columns or rows from lo up to hi.
type span struct{ lo, hi int }

// between returns the part of s from one place to another, both in texels.
func (s span) between(from, to float64) span { return s.from(from).upTo(to) }

// from and upTo compare before they convert, since x may be too large for an int.
func (s span) from(x float64) span {
	if x >= float64(s.hi) {
		s.lo = s.hi
	} else if x > float64(s.lo) {
		s.lo = int(x) + 1
	}
	return s
}

func (s span) upTo(x float64) span {
	if x < float64(s.lo) {
		s.hi = s.lo
	} else if x < float64(s.hi) {
		s.hi = int(x) + 1
	}
	return s
}

// without returns s less any end of it that t covers.
func (s span) without(t span) span {
	if t.lo <= s.lo {
		s.lo = min(max(s.lo, t.hi), s.hi)
	} else if t.hi >= s.hi {
		s.hi = min(s.hi, t.lo)
	}
	return s
}

// at returns where a texel is, from the light.
func (p *patch) at(column, row int) geom.Vec {
	return geom.V(float64(column), float64(row)).Mul(p.texel).Add(p.origin)
}

// within returns the texels of s that are no further than reach from the light,
// along an axis on which the first is at origin.
func within(s span, origin, texel, reach float64) span {
	return s.between((-reach-origin)/texel, (reach-origin)/texel)
}

// chord returns the columns of a row that lie within a radius of the light.
func (p *patch) chord(row int, radius float64) span {
	y := p.at(0, row).Y
	return within(p.columns, p.origin.X, p.texel.X, math.Sqrt(max(0, (radius-y)*(radius+y))))
}

func (p *patch) shadeOf(row int, s span) []float32 { return p.shade[row*p.size.X:][s.lo:s.hi] }

// shine adds one light.
func (m *lightMap) shine(b *beam) {
	p := m.patchOf(b)
	shadows := b.shadows && m.walls.grid != nil
	if shadows && !p.empty() {
		var open bool
		if b.pos, open = m.walls.clearOf(b.pos); open {
			b.pos, open = m.walls.clearOfParts(b.pos)
		}
		if !open {
			return
		}
		p = m.patchOf(b)
	}
	if p.empty() {
		return
	}
	for row := p.rows.lo; row < p.rows.hi; row++ {
		clear(p.shadeOf(row, p.columns))
	}
	if shadows {
		p.castShadows(b)
	}
	if b.spread > 0 && b.spread < 2*math.Pi {
		p.narrow(b)
	}
	p.add(b)
}

func (m *lightMap) patchOf(b *beam) patch {
	o := m.origin.Sub(b.pos)
	return patch{m, within(span{0, m.size.X}, o.X, m.texel.X, b.radius), within(span{0, m.size.Y}, o.Y, m.texel.Y, b.radius), o}
}

func (p *patch) empty() bool { return p.columns.lo == p.columns.hi || p.rows.lo == p.rows.hi }

// narrow shades what lies outside a cone, whose sides fade.
func (p *patch) narrow(b *beam) {
	const fading = 0.3 // the most of each side that fades, in radians
	half, ahead := b.spread/2, geom.Polar(b.angle, 1)
	outer := geom.Cos(half)
	steepness := 1 / max(geom.Cos(half-min(half*0.6, fading))-outer, 1e-12)
	for row := p.rows.lo; row < p.rows.hi; row++ {
		chord := p.chord(row, b.radius)
		shade := p.shadeOf(row, chord)
		for i, hidden := range shade {
			if at := p.at(chord.lo+i, row); hidden < 1 && at != (geom.Vec{}) {
				inside := smooth(float32((at.Dot(ahead)/math.Sqrt(at.Dot(at)) - outer) * steepness))
				shade[i] = 1 - float32(inside*(1-hidden))
			}
		}
	}
}

// add adds all of a light that is not shaded.
func (p *patch) add(b *beam) {
	color, boost, step := b.color, b.boost, float32(p.texel.X/b.radius)
	for row := p.rows.lo; row < p.rows.hi; row++ {
		chord := p.chord(row, b.radius)
		shade := p.shadeOf(row, chord)
		sums := p.sums[row*p.size.X+chord.lo:][:len(shade)]
		at := p.at(chord.lo, row)
		x, y := float32(at.X/b.radius), float32(at.Y/b.radius)
		rest := 1 - float32(y*y)
		for i, hidden := range shade {
			// The cube of 1 − distance² is round at the centre, and ends with no visible rim.
			if f := rest - float32(x*x); hidden < 1 && f > 0 {
				if f = float32(f * f * f); boost > 1 {
					f = float32(f*boost) / (float32(f*boost) + (1 - f))
				}
				sums[i] = sums[i].with(color.times(f * (1 - hidden)))
			}
			x += step
		}
	}
}

// smooth rises from 0 to 1 as t does, level at both ends.
func smooth(t float32) float32 {
	if t <= 0 {
		return 0
	}
	if t >= 1 {
		return 1
	}
	return float32(t * t * (3 - (t + t)))
}
