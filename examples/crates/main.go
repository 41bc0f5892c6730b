// Crates runs a rigid-body engine, jakecoffman/cp, in a level's steps. OK or a click
// throws the pile into the air.
package main

import (
	"image"

	"github.com/jakecoffman/cp/v2"

	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

const side = 20

// crate has all that is needed to make its body again.
type crate struct {
	*sprite.Sprite
	vel  geom.Vec
	spin float64
}

// yard keeps the engine out of snapshots, which cannot reach all of its state.
type yard struct {
	walls  geom.Rect
	crates []crate
	space  *cp.Space  `snapshot:"-"`
	bodies []*cp.Body `snapshot:"-"` // one for each crate
}

func (y *yard) Start(l *hs2d.LevelScene) error {
	*y = yard{walls: l.Screen()}
	square := &sprite.Frame{Src: image.Rect(0, 0, side, side), Pivot: geom.V(side/2, side/2)}
	colors := [...]gfx.Color{0xd19a62ff, 0xa66a48ff, 0xffc93cff, 0xe08c26ff, 0xf07a2eff}
	for i := range 18 {
		pos := geom.V(float64(90+28*(i%6))+l.Between(-3, 3), float64(20+30*(i/6)))
		_, s := l.Sprites.Add(0, sprite.Sprite{Frame: square, Pos: pos, Tint: colors[i%len(colors)].Tint()})
		y.crates = append(y.crates, crate{Sprite: s})
	}
	return nil
}

// Restored is called after going back to a snapshot. The next step starts the engine afresh.
func (y *yard) Restored() { y.space = nil }

func (y *yard) makeSpace() {
	y.space, y.bodies = cp.NewSpace(), nil
	y.space.SetGravity(cp.Vector{Y: 500})
	const thick = 50 // so that nothing gets through in one step
	r := y.walls.Inset(-thick)
	corners := [...]cp.Vector{cp.Vector(r.Min), {X: r.Max.X, Y: r.Min.Y}, cp.Vector(r.Max), {X: r.Min.X, Y: r.Max.Y}}
	for i, from := range corners {
		y.space.AddShape(cp.NewSegment(y.space.StaticBody, from, corners[(i+1)%4], thick)).SetFriction(1)
	}
	for _, c := range y.crates {
		body := y.space.AddBody(cp.NewBody(1, cp.MomentForBox(1, side, side)))
		body.SetPosition(cp.Vector(c.Pos))
		body.SetAngle(c.Rotation)
		body.SetVelocityVector(cp.Vector(c.vel))
		body.SetAngularVelocity(c.spin)
		y.space.AddShape(cp.NewBox(body, side, side, 0)).SetFriction(0.7)
		y.bodies = append(y.bodies, body)
	}
}

// Step gives the engine the fixed step that it needs. The level draws the sprites between steps.
func (y *yard) Step(l *hs2d.LevelScene) {
	if y.space == nil {
		y.makeSpace()
	}
	if _, clicked := l.Input.Clicked(); clicked || l.Input.Pressed(input.OK) {
		for _, body := range y.bodies {
			body.SetVelocity(l.Between(-150, 150), l.Between(-400, -200))
			body.SetAngularVelocity(l.Between(-8, 8))
		}
	}
	y.space.Step(l.Delta)
	for i, body := range y.bodies {
		c := &y.crates[i]
		c.Pos, c.Rotation = geom.Vec(body.Position()), body.Angle()
		c.vel, c.spin = geom.Vec(body.Velocity()), body.AngularVelocity()
	}
}

func setup(env *runtime.Env) (runtime.Controller, error) {
	return hs2d.NewGame(env, hs2d.NewLevelScene(new(yard), hs2d.LevelOptions{Background: 0x2d2c52ff})), nil
}

func main() {
	hosts.Main(hosts.Config{Title: "Crates", Width: 320, Height: 180}, setup)
}
