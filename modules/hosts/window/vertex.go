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
	limits   area // the part of the image that may be sampled
}

// This compiles only while the two are of one size.
var _ [unsafe.Sizeof(vertex{})]byte = [unsafe.Sizeof(ebiten.Vertex{})]byte{}

func ebitenVertices(quads []quadVertices) []ebiten.Vertex {
	return unsafe.Slice((*ebiten.Vertex)(unsafe.Pointer(unsafe.SliceData(quads))), 4*len(quads))
}

// vertexColor is what a texel is multiplied by: premultiplied, each channel from 0 to 1.
// A vertex has no room for a flash, so twice its bytes are added to red, green and blue.
type vertexColor struct{ redGreen, blueAlpha pair }

func colorOf(tint gfx.Tint, flash gfx.Color) vertexColor {
	const unit = 1.0 / 0xff
	c := tint.Color().Premultiplied()
	r, g, b, a := unit*float32(c.R), unit*float32(c.G), unit*float32(c.B), unit*float32(c.A)
	if flash != 0 {
		f := flash.Premultiplied()
		kept := 1 - unit*float32(f.A)
		r, g, b = r*kept+2*float32(f.R), g*kept+2*float32(f.G), b*kept+2*float32(f.B)
	}
	return vertexColor{pairOf(r, g), pairOf(b, a)}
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
