package gfx

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// mask has a bit for each pixel of a shape, so that the shape can be made of parts that
// overlap and still be drawn once. It is small enough for the stack, and so takes a large
// shape one band of rows at a time.
type mask struct {
	screen      Screen
	density     float64
	area        image.Rectangle // the pixels that the shape may cover
	top, bottom int             // of the band
	stride      int             // the words of a row, with a bit to spare
	words       [1024]uint64
}

// begin readies m for a shape that reaches no further than margin from some points.
func (m *mask) begin(screen Screen, points []geom.Vec, margin float64) {
	if len(points) == 0 {
		return
	}
	m.screen, m.density = Pixels(screen)
	box := boxOf(points).Inset(-margin)
	from, to, clip := box.Min.Scale(m.density), box.Max.Scale(m.density), m.screen.Clip()
	if size := to.Sub(from); size.X+size.Y < math.Inf(1) {
		m.area = image.Rect(
			pixelEdge(from.X, clip.Min.X, clip.Max.X), pixelEdge(from.Y, clip.Min.Y, clip.Max.Y),
			pixelEdge(to.X, clip.Min.X, clip.Max.X), pixelEdge(to.Y, clip.Min.Y, clip.Max.Y))
		m.bottom, m.stride = m.area.Min.Y, m.area.Dx()/64+1
	}
}

// next moves on to an empty band, and reports false if there are no more.
func (m *mask) next() bool {
	if m.area.Empty() || m.bottom == m.area.Max.Y {
		return false
	}
	m.top, m.bottom = m.bottom, min(m.bottom+len(m.words)/m.stride, m.area.Max.Y)
	clear(m.words[:(m.bottom-m.top)*m.stride])
	return true
}

func (m *mask) row(y int) []uint64 { return m.words[(y-m.top)*m.stride:][:m.stride] }

// rows returns the rows of the band whose centres lie between two points.
func (m *mask) rows(a, b geom.Vec) (top, bottom int) {
	top, bottom = pixelEdge(a.Y, m.top, m.bottom), pixelEdge(b.Y, m.top, m.bottom)
	return min(top, bottom), max(top, bottom)
}

// crossing returns the first bit of a row that is right of an edge, whichever way that runs.
func (m *mask) crossing(a, b geom.Vec, y int) int {
	if a.Y > b.Y {
		a, b = b, a
	}
	x := geom.Lerp(a.X, b.X, geom.Clamp((float64(y)+0.5-a.Y)/(b.Y-a.Y), 0, 1))
	return pixelEdge(x, m.area.Min.X, m.area.Max.X) - m.area.Min.X
}

func (m *mask) flip(y, x int) { m.row(y)[x/64] ^= 1 << (x % 64) }

// fillBetweenFlips sets each bit that has an odd number of set bits up to it in its row.
// A row has an even number in all, so nothing is carried over to the next.
func (m *mask) fillBetweenFlips() {
	var carry uint64
	for i, word := range m.words[:(m.bottom-m.top)*m.stride] {
		for shift := 1; shift < 64; shift *= 2 {
			word ^= word << shift
		}
		m.words[i] = word ^ carry
		carry = -(m.words[i] >> 63)
	}
}

// set sets the bits of a row from left up to right.
func (m *mask) set(y, left, right int) {
	for row := m.row(y); left < right; left += 64 - left%64 {
		row[left/64] |= (1<<min(right-left, 64) - 1) << (left % 64)
	}
}

// draw blends c over the band's pixels: one quad for each run in rows that are alike.
func (m *mask) draw(c Color) {
	for y := m.top; y < m.bottom; {
		row, height := m.row(y), 1
		for y+height < m.bottom && slices.Equal(row, m.row(y+height)) {
			height++
		}
		left, carry := 0, uint64(0)
		for i, word := range row {
			for changes := word ^ (word<<1 | carry); changes != 0; changes &= changes - 1 {
				bit := bits.TrailingZeros64(changes)
				if x := m.area.Min.X + 64*i + bit; word>>bit&1 == 1 {
					left = x
				} else {
					m.screen.Draw(nil, Quad{X: float32(left), Y: float32(y), UX: float32(x - left), VY: float32(height), Tint: c.Tint()})
				}
			}
			carry = word >> 63
		}
		y += height
	}
}
