package window

import (
	"math"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// pair is two float32 as they lie in memory on the little-endian processors
// that Ebitengine runs on. Filling in a quad is bound by the number of stores,
// and pairs halve it.
type pair uint64

func pairOf(first, second float32) pair {
	return pair(math.Float32bits(first)) | pair(math.Float32bits(second))<<32
}

// vertex is an ebiten.Vertex. The limits are its custom values.
type vertex struct {
	dst, src pair
	color    vertexColor
	limits   area // the centres of the outermost texels that may be sampled
}

// This compiles only while the two are of one size.
var _ [unsafe.Sizeof(vertex{})]byte = [unsafe.Sizeof(ebiten.Vertex{})]byte{}

func ebitenVertices(quads []quadVertices) []ebiten.Vertex {
	return unsafe.Slice((*ebiten.Vertex)(unsafe.Pointer(unsafe.SliceData(quads))), 4*len(quads))
}

// vertexColor is premultiplied, each channel from 0 to 1.
type vertexColor struct{ redGreen, blueAlpha pair }

func colorOf(tint gfx.Tint) vertexColor {
	c := tint.Color().Premultiplied()
	const unit = 1.0 / 0xff
	return vertexColor{pairOf(unit*float32(c.R), unit*float32(c.G)), pairOf(unit*float32(c.B), unit*float32(c.A))}
}

// area is a box as its top-left and bottom-right corners.
type area struct{ from, to pair }

func (b box) area() area { return area{pairOf(b.left, b.top), pairOf(b.right, b.bottom)} }

// corners goes clockwise from the top left.
func (a area) corners() (_, _, _, _ pair) {
	across := (a.from ^ a.to) & math.MaxUint32
	return a.from, a.from ^ across, a.to, a.to ^ across
}

// quadVertices is those of one quad, in order around its edge.
type quadVertices [4]vertex

func (v *quadVertices) setDst(a area) { v[0].dst, v[1].dst, v[2].dst, v[3].dst = a.corners() }
func (v *quadVertices) setSrc(a area) { v[0].src, v[1].src, v[2].src, v[3].src = a.corners() }

func (v *quadVertices) setColor(c vertexColor) {
	v[0].color, v[1].color, v[2].color, v[3].color = c, c, c, c
}

func (v *quadVertices) setLimits(a area) {
	v[0].limits, v[1].limits, v[2].limits, v[3].limits = a, a, a, a
}
