package window

import (
	"image"
	"math"
	"unsafe"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// quadBits is the coordinates of a quad, as the bits of each float32.
type quadBits struct{ x, y, ux, uy, vx, vy uint32 }

// This compiles only while a quad has all six together.
var _ [unsafe.Offsetof(quadBits{}.vy)]byte = [unsafe.Offsetof(gfx.Quad{}.VY) - unsafe.Offsetof(gfx.Quad{}.X)]byte{}

func bitsOf(q *gfx.Quad) *quadBits { return (*quadBits)(unsafe.Pointer(&q.X)) }

// floatTable has the bits, as a float32, of every coordinate of a texel.
type floatTable [gfx.MaxSize + 1]uint32

func (t *floatTable) init() {
	for i := range t {
		t[i] = math.Float32bits(float32(i))
	}
}

// texel returns where a point of a picture is among its texels.
func (t *floatTable) texel(s *source, p image.Point) pair {
	return pair(t[p.X+s.origin.X]) | pair(t[p.Y+s.origin.Y])<<32
}
