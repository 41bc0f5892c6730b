package window

import (
	"cmp"
	_ "embed" // the shaders
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// batchQuads is how many quads go to Ebitengine at a time. It copies them three
// times, so few enough to stay in the cache are the fastest, and it joins
// successive parts into one draw call.
const batchQuads = 512

// blendCopy replaces the target's pixels, for Clear.
const blendCopy gfx.Blend = 0xff

// Ebitengine's own shaders cannot confine sampling to a part of an image that
// changes from quad to quad. These take that part from the vertices.
// Each follows the part that they have in common.
var (
	//go:embed shade.kage
	shadeShader string
	//go:embed nearest.kage
	nearestShader string
	//go:embed linear.kage
	linearShader string
)

// source is where the GPU has a picture.
type source struct {
	texels *ebiten.Image // nil for plain white, and for a picture in pieces
	origin image.Point
	size   image.Point
	pieces []piece
}

// has reports whether r is a part of the picture, and not empty.
func (s *source) has(r *image.Rectangle) bool {
	return r.Min.X|r.Min.Y >= 0 && r.Min.X < r.Max.X && r.Min.Y < r.Max.Y && r.Max.X <= s.size.X && r.Max.Y <= s.size.Y
}

// boxOf returns where a part of the picture is among the texels.
func (s *source) boxOf(r *image.Rectangle) box {
	return box{float32(r.Min.X + s.origin.X), float32(r.Min.Y + s.origin.Y), float32(r.Max.X + s.origin.X), float32(r.Max.Y + s.origin.Y)}
}

// batch gathers the quads of a screen and its surfaces for as long as they can
// share a draw call.
type batch struct {
	quads   [batchQuads]quadVertices
	count   int
	indices [batchQuads * 6]uint32
	floats  floatTable

	target *ebiten.Image // nil between draw calls
	texels *ebiten.Image // nil while every quad of the call is plain
	blend  gfx.Blend
	filter gfx.Filter
	calls  int

	tint  gfx.Tint
	flash gfx.Color
	color vertexColor // of tint and flash

	nearest, linear *ebiten.Shader
	white           source
	// blank is the image of a call that has only plain quads. With none, WebGL
	// would find the last one still bound, and refuse if that is the target.
	blank     *ebiten.Image
	textures  textures
	processor *processor
}

func newBatch() (*batch, error) {
	b := &batch{blank: ebiten.NewImage(1, 1), color: colorOf(gfx.Tint{}, 0)}
	b.floats.init()
	b.textures.init(b.interrupt)
	for i := range b.indices {
		b.indices[i] = uint32(i/6*4) + [6]uint32{0, 1, 2, 0, 2, 3}[i%6]
	}
	var err error
	if b.nearest, err = ebiten.NewShader([]byte(shadeShader + nearestShader)); err == nil {
		b.linear, err = ebiten.NewShader([]byte(shadeShader + linearShader))
	}
	if err != nil {
		return nil, fmt.Errorf("window: compiling a shader: %w", err)
	}
	return b, nil
}

// use makes the current draw call fit for a quad, or begins another. A plain
// quad, whose texels are nil, can join a call with any image and filter.
func (b *batch) use(target, texels *ebiten.Image, blend gfx.Blend, filter gfx.Filter) {
	if target != b.target || blend != b.blend || texels != nil && (texels != b.texels || filter != b.filter) {
		b.change(target, texels, blend, filter)
	}
}

func (b *batch) change(target, texels *ebiten.Image, blend gfx.Blend, filter gfx.Filter) {
	if target != b.target || blend != b.blend || b.texels != nil {
		b.flush()
		b.calls++
	}
	b.target, b.texels, b.blend, b.filter = target, texels, blend, filter
}

func (b *batch) setColor(tint gfx.Tint, flash gfx.Color) {
	if tint != b.tint || flash != b.flash {
		b.mixColor(tint, flash)
	}
}

func (b *batch) mixColor(tint gfx.Tint, flash gfx.Color) {
	b.tint, b.flash, b.color = tint, flash, colorOf(tint, flash)
}

// next returns the vertices of one more quad.
func (b *batch) next() *quadVertices {
	if b.count == batchQuads {
		b.flush()
	}
	b.count++
	return &b.quads[b.count-1]
}

func (b *batch) flush() {
	if b.count == 0 {
		return
	}
	var options ebiten.DrawTrianglesShaderOptions
	// Ebitengine would move every vertex by the first image's origin, which is always zero.
	options.Images[1] = cmp.Or(b.texels, b.blank)
	options.Blend = blendOf(b.blend)
	shader := b.nearest
	if b.filter == gfx.FilterLinear {
		shader = b.linear
	}
	b.target.DrawTrianglesShader32(ebitenVertices(b.quads[:b.count]), b.indices[:6*b.count], shader, &options)
	b.count = 0
}

func blendOf(blend gfx.Blend) ebiten.Blend {
	switch blend {
	case gfx.BlendAdd:
		return ebiten.BlendLighter
	case gfx.BlendMultiply:
		b := ebiten.BlendSourceAtop
		b.BlendFactorSourceRGB = ebiten.BlendFactorDestinationColor
		return b
	case gfx.BlendErase:
		return ebiten.BlendDestinationOut
	case gfx.BlendScreen:
		b := ebiten.BlendSourceOver
		b.BlendFactorDestinationRGB = ebiten.BlendFactorOneMinusSourceColor
		return b
	case blendCopy:
		return ebiten.BlendCopy
	}
	return ebiten.BlendSourceOver
}

// prime sends a full batch of empty quads. Ebitengine would otherwise make a
// target's scratch space anew for each batch that is larger than the last.
func (b *batch) prime(target *ebiten.Image) {
	b.target, b.count = target, batchQuads
	b.interrupt()
}

// interrupt ends the draw call, so that something else may touch its images.
func (b *batch) interrupt() {
	b.flush()
	b.target, b.texels = nil, nil
}

func (b *batch) endFrame() {
	b.interrupt()
	b.calls = 0
}
