package window

import (
	_ "embed" // the shader

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

//go:embed process.kage
var processShader string

// processor runs passes. It is made for the first, so a game with no effects compiles
// no shader for them.
type processor struct {
	shader   *ebiten.Shader // nil if it did not compile
	uniforms map[string]any // views of the arrays below, so that setting them allocates nothing
	job      [4]float32     // the op, the mode and the opacity
	matrix   [12]float32
	weights  [7]float32
}

func newProcessor() *processor {
	p := new(processor)
	p.shader, _ = ebiten.NewShader([]byte(shadeShader + processShader)) // Process then reports false
	p.uniforms = map[string]any{"Job": p.job[:], "Matrix": p.matrix[:], "Weights": p.weights[:]}
	return p
}

// Process implements [gfx.Processor].
func (c *canvas) Process(pass gfx.Pass) bool {
	from := c.own(pass.From)
	if from == nil || pass.Op == gfx.OpProbe {
		return from != nil
	}
	to, under := c.own(pass.To), from
	if pass.Op == gfx.OpMix {
		under = c.own(pass.Under)
	}
	if to == nil || under == nil || to == from || to == under || !pass.Fits(from.bounds, to.bounds, under.bounds) {
		return false
	}
	b := c.batch
	if b.processor == nil {
		b.processor = newProcessor()
	}
	if b.processor.shader == nil {
		return false
	}
	b.interrupt()
	b.calls++

	// Each pixel of the output is given the middle of what it is made from.
	out, area := boxOf(pass.Output()), boxOf(pass.Area)
	src := area
	if pass.Op == gfx.OpHalve {
		src.right, src.bottom = src.left+2*out.right, src.top+2*out.bottom
	}
	v := &b.quads[0]
	v.setDst(out.area())
	v.setSrc(src.area())
	v.setLimits(area.area())
	options := ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy, Uniforms: b.processor.load(&pass)}
	options.Images[1], options.Images[2] = from.image, under.image
	to.image.DrawTrianglesShader32(ebitenVertices(b.quads[:1]), b.indices[:6], b.processor.shader, &options)
	return true
}

// own returns the canvas behind a picture of a pass, or nil if c cannot use it.
func (c *canvas) own(picture gfx.Screen) *canvas {
	other := c
	if picture != nil {
		made, ok := picture.(*surface)
		if !ok {
			return nil
		}
		other = made.canvas
	}
	if other.batch != c.batch || other.image == nil {
		return nil
	}
	return other
}

// load returns the uniforms of a pass.
func (p *processor) load(pass *gfx.Pass) map[string]any {
	p.job = [4]float32{float32(pass.Op), float32(pass.Mode), float32(pass.Opacity) / 0xff}
	for i, row := range pass.Matrix.Rows() {
		for j, x := range row {
			p.matrix[4*i+j] = float32(x)
		}
	}
	for i, weight := range pass.Weights {
		p.weights[i] = float32(weight) / 256
	}
	return p.uniforms
}
