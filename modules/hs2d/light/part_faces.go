package light

import (
	"image"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// lightParts is lightFaces for the cells that are partly filled. The light of the floor
// soaks into their parts, and fades over about the depth of a tile.
func (m *lightMap) lightParts(cells image.Rectangle, per image.Point) {
	w := &m.walls
	if !w.anyShaped {
		return
	}
	m.buried = m.buried[:len(m.sums)]
	clear(m.buried)
	// each visits the cells that are not empty and their first texels, forwards for 1 and backwards for -1.
	each := func(direction int, visit func(cell image.Point, first int)) {
		for i := range cells.Dx() * cells.Dy() {
			if direction < 0 {
				i = cells.Dx()*cells.Dy() - 1 - i
			}
			if at := image.Pt(i%cells.Dx(), i/cells.Dx()); w.tile(at.Add(cells.Min)) != collision.Empty {
				visit(at.Add(cells.Min), (at.Y*per.Y+1)*m.size.X+at.X*per.X+1)
			}
		}
	}
	each(1, func(cell image.Point, first int) {
		for y := 0; y < per.Y && w.solid(cell); y++ {
			m.bury(first+y*m.size.X, span{0, per.X})
		}
		for _, p := range w.partsAt(cell) {
			m.buryPart(&p, first, per)
		}
	})
	for _, direction := range [...]int{1, -1} {
		each(direction, func(cell image.Point, first int) {
			if m.soaks(cell, first, per) {
				m.soak(first, per, direction)
			}
		})
	}
	each(1, func(cell image.Point, first int) {
		if m.soaks(cell, first, per) {
			m.limitToFloor(first, per)
		}
	})
}

// soaks reports whether a cell is partly filled, or is solid and joined to a part beside
// it, as in the middle of a slanted wall.
func (m *lightMap) soaks(cell image.Point, first int, per image.Point) bool {
	if tile := m.walls.tile(cell); tile != collision.Solid || !m.walls.anyShaped {
		return tile == collision.Shaped
	}
	for _, to := range neighbours {
		beside := func(to, n int) int { return [...]int{-1, n / 2, n}[to+1] }
		if m.walls.tile(cell.Add(to)) == collision.Shaped && m.buried[first+beside(to.Y, per.Y)*m.size.X+beside(to.X, per.X)] {
			return true
		}
	}
	return false
}

// bury marks some texels of a row as within a wall, and darkens them.
func (m *lightMap) bury(row int, s span) {
	for i := row + s.lo; i < row+s.hi; i++ {
		m.buried[i], m.sums[i] = true, rgb{}
	}
}

// buryPart marks the texels of one cell that are in a part.
func (m *lightMap) buryPart(p *collision.Part, first int, per image.Point) {
	if p.OneWay {
		return
	}
	var room [collision.MaxCorners]geom.Vec
	pos, r := p.Pos.Sub(m.texel.Scale(0.5)), p.Shape.Radius() // from the first texel
	corners := p.Shape.AppendCorners(room[:0], pos)
	for row := range per.Y {
		y, left, right := float64(float64(row)*m.texel.Y), math.Inf(1), math.Inf(-1)
		if down := y - pos.Y; math.Abs(down) < r {
			half := math.Sqrt((r - down) * (r + down))
			left, right = pos.X-half, pos.X+half
		}
		for i, a := range corners {
			if b := corners[(i+1)%len(corners)]; a.Y <= y != (b.Y <= y) {
				x := geom.Lerp(a.X, b.X, (y-a.Y)/(b.Y-a.Y))
				left, right = min(left, x), max(right, x)
			}
		}
		m.bury(first+row*m.size.X, span{0, per.X}.between(left/m.texel.X-1e-6, right/m.texel.X+1e-6))
	}
}

// soak has each buried texel of a cell take most of its brightest neighbour's light.
func (m *lightMap) soak(first int, per image.Point, direction int) {
	if direction < 0 {
		first += (per.Y-1)*m.size.X + per.X - 1
	}
	depth := max(m.walls.cell.X, m.walls.cell.Y)
	across, down := float32(m.texel.X/depth), float32(m.texel.Y/depth)
	for y := range per.Y {
		for x := range per.X {
			if i := first + (y*m.size.X+x)*direction; m.buried[i] {
				beside, above := m.sums[i-1].max(m.sums[i+1]), m.sums[i-m.size.X].max(m.sums[i+m.size.X])
				m.sums[i] = m.sums[i].max(beside.faded(across)).max(above.faded(down))
			}
		}
	}
}

// limitToFloor keeps the light in a cell's parts from spilling on to dark floor beside them.
func (m *lightMap) limitToFloor(first int, per image.Point) {
	for y := range per.Y {
		for i := first + y*m.size.X; i < first+y*m.size.X+per.X; i++ {
			for _, next := range [...]int{i - 1, i + 1, i - m.size.X, i + m.size.X} {
				if m.buried[i] && !m.buried[next] {
					m.sums[i] = m.sums[i].min(m.sums[next])
				}
			}
		}
	}
}

// faded returns what is left of a light that has soaked through some part of a tile.
func (c rgb) faded(part float32) rgb {
	fade := func(x float32) float32 { return x - float32(part*(float32(x*0.5)+0.7)) }
	return rgb{fade(c.r), fade(c.g), fade(c.b)}
}
