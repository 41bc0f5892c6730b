package main

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/hosanna-go/hosanna/modules/hosts/window"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// ripples spreads rings from the point in the vertices' first two custom
// values, at the time in the third.
const ripples = `//kage:unit pixels
package main

func Fragment(dst vec4, _ vec2, _ vec4, custom vec4) vec4 {
	away := distance(dst.xy-imageDstOrigin(), custom.xy)
	ring := (0.5 + 0.5*sin(away/4-custom.z*4)) / (1 + away/30)
	return vec4(0.05+0.2*ring, 0.2+0.4*ring, 0.35+0.5*ring, 1)
}`

// chaser is the Hosanna game: a ball that follows the mouse.
type chaser struct {
	env    *runtime.Env
	shader *ebiten.Shader
	ball   geom.Vec
	time   time.Duration
}

func newChaser(env *runtime.Env) (*chaser, error) {
	shader, err := ebiten.NewShader([]byte(ripples))
	return &chaser{env: env, shader: shader}, err
}

func (c *chaser) Update(delta time.Duration, inputs []input.Event) {
	c.time += delta
	mouse := geom.FromImage(c.env.Screen.Bounds()).Clamp(c.env.Input.Pointer(input.MousePointer).Pos)
	c.ball = c.ball.Lerp(mouse, min(1, 6*delta.Seconds()))
	for _, e := range inputs {
		if e.Pressed(input.Back) {
			c.env.Quit(nil)
		}
	}
}

func (c *chaser) Render(screen gfx.Screen) {
	// One triangle, large enough to cover the panel.
	corners := [...]ebiten.Vertex{{}, {DstX: 2 * panelWidth}, {DstY: 2 * panelHeight}}
	for i := range corners {
		corners[i].Custom0, corners[i].Custom1, corners[i].Custom2 = float32(c.ball.X), float32(c.ball.Y), float32(c.time.Seconds())
	}
	window.Image(screen).DrawTrianglesShader32(corners[:], []uint32{0, 1, 2}, c.shader, nil)

	gfx.FillCircle(screen, c.ball, 7, 0xffc020ff)
	gfx.StrokeRect(screen, geom.FromImage(screen.Bounds()), 2, gfx.White)
}

func (c *chaser) Dispose() { c.shader.Deallocate() }
