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
const batchQuads = 256

// blendCopy replaces the target's pixels, for Clear.
const blendCopy gfx.Blend = 0xff

// Ebitengine's own shaders cannot confine sampling to a part of an image that
// changes from quad to quad. These take that part from the vertices.
var (
	//go:embed nearest.kage
	nearestShader string
	//go:embed linear.kage
	linearShader string
)

// source is where the GPU has a picture.
type source struct {
	texels *ebiten.Image // nil for plain white
	origin image.Point
	size   image.Point
}

// batch gathers the quads of a screen and its surfaces for as long as they can
// share a draw call.
type batch struct {
	vertices [batchQuads * 4]ebiten.Vertex
	count    int
	indices  [batchQuads * 6]uint32

	target *ebiten.Image // nil between draw calls
	texels *ebiten.Image // nil while every quad of the call is plain
	blend  gfx.Blend
	filter gfx.Filter
	calls  int

	tint  gfx.Tint
	color [4]float32 // tint, premultiplied

	nearest, linear *ebiten.Shader
	white           source
	// blank is the image of a call that has only plain quads. With none, WebGL
	// would find the last one still bound, and refuse if that is the target.
	blank    *ebiten.Image
	textures textures
}

func newBatch() (*batch, error) {
	b := &batch{blank: ebiten.NewImage(1, 1), color: [4]float32{1, 1, 1, 1}}
	b.textures.init(b.interrupt)
	for i := range b.indices {
		b.indices[i] = uint32(i/6*4) + [6]uint32{0, 1, 2, 0, 2, 3}[i%6]
	}
	var err error
	if b.nearest, err = ebiten.NewShader([]byte(nearestShader)); err == nil {
		b.linear, err = ebiten.NewShader([]byte(linearShader))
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

func (b *batch) setTint(tint gfx.Tint) {
	if tint != b.tint {
		b.changeTint(tint)
	}
}

func (b *batch) changeTint(tint gfx.Tint) {
	c := tint.Color().Premultiplied()
	const unit = 1.0 / 0xff
	b.tint, b.color = tint, [4]float32{unit * float32(c.R), unit * float32(c.G), unit * float32(c.B), unit * float32(c.A)}
}

// next returns the vertices of one more quad, to be filled in around its edge.
func (b *batch) next() *[4]ebiten.Vertex {
	if b.count == batchQuads {
		b.flush()
	}
	b.count++
	return (*[4]ebiten.Vertex)(b.vertices[4*b.count-4:])
}

// setLook gives a quad's vertices what they have in common.
func (b *batch) setLook(quad *[4]ebiten.Vertex, limits box) {
	red, green, blue, alpha := b.color[0], b.color[1], b.color[2], b.color[3]
	for i := range quad {
		v := &quad[i]
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = red, green, blue, alpha
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = limits.left, limits.top, limits.right, limits.bottom
	}
}

func place(v *ebiten.Vertex, x, y, srcX, srcY float32) {
	v.DstX, v.DstY, v.SrcX, v.SrcY = x, y, srcX, srcY
}

// addBox adds an upright quad that shows src on dst.
func (b *batch) addBox(dst, src, limits box) {
	v := b.next()
	place(&v[0], dst.left, dst.top, src.left, src.top)
	place(&v[1], dst.right, dst.top, src.right, src.top)
	place(&v[2], dst.right, dst.bottom, src.right, src.bottom)
	place(&v[3], dst.left, dst.bottom, src.left, src.bottom)
	b.setLook(v, limits)
}

func (b *batch) flush() {
	if b.count == 0 {
		return
	}
	var options ebiten.DrawTrianglesShaderOptions
	options.Images[0] = cmp.Or(b.texels, b.blank)
	switch b.blend {
	case gfx.BlendAdd:
		options.Blend = ebiten.BlendLighter
	case blendCopy:
		options.Blend = ebiten.BlendCopy
	}
	shader := b.nearest
	if b.filter == gfx.FilterLinear {
		shader = b.linear
	}
	b.target.DrawTrianglesShader32(b.vertices[:4*b.count], b.indices[:6*b.count], shader, &options)
	b.count = 0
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
