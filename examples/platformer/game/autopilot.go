package game

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// Autopilot plays with ordinary buttons, from the title to the ending. It is a
// [session.Script].
//
// It knows no route. Before each frame it imagines a few moves, and makes the
// first that ends well.
func (g *Game) Autopilot(frame int, in *input.Manager) {
	var m move
	switch s := g.Status(); {
	case s.Screen == Title:
		m.jump = frame%64 == 63
	case s.Screen == Playing && g.play.phase == running:
		m = g.play.choose(g.env.Input.Down(input.OK))
	}
	in.SetButton(0, input.Right, m.run > 0)
	in.SetButton(0, input.Left, m.run < 0)
	in.SetButton(0, input.OK, m.jump)
}

type move struct {
	run  float64
	jump bool
}

// choose returns the buttons to hold next, given whether jump is held now.
func (p *play) choose(held bool) move {
	f := p.fox
	canJump := f.Touching.Floor && !held
	for _, m := range [...]move{{1, false}, {1, true}, {0, false}, {0, true}, {-1, false}, {-1, true}} {
		if (canJump || !m.jump) && p.endsWell(m) {
			return move{m.run, m.jump || f.Vel.Y < 0}
		}
	}
	return move{1, canJump || f.Vel.Y < 0}
}

// endsWell follows a move until the fox is on its feet again, or on an enemy's
// back, and reports whether it gets there unharmed and not stuck at a wall.
func (p *play) endsWell(m move) bool {
	const foresight, margin = 6, 5 // in steps, and in pixels to each side
	f, delta := p.fox, p.l.Delta
	pos, vel, grounded := f.Pos, f.Vel, f.Touching.Floor
	if m.jump {
		vel.Y = -jumpSpeed
	}
	for step := 1; step < 120; step++ {
		var gravity geom.Vec
		vel, gravity = accelerate(vel, m.run, grounded, delta)
		vel = vel.Add(gravity.Scale(delta))
		pos = pos.Add(p.imagineIslets(step, pos))
		slid := collision.Walk(&p.imagined, f.Shape, pos.Add(f.Offset), vel.Scale(delta), false)
		pos, vel, grounded = slid.Pos.Sub(f.Offset), slid.Clip(vel), slid.Floor
		if p.harms(pos) {
			return false
		}
		for e := range p.enemies.All() {
			at := e.Pos.Add(e.Vel.Scale(float64(step) * delta))
			if e.Ghost || !collision.Overlaps(collision.Box(foxSize.X+2*margin, foxSize.Y), slid.Pos, e.Shape, at.Add(e.Offset)) {
				continue
			}
			if !stomps(pos, vel, at) {
				return false
			}
			if math.Abs(at.X-pos.X) < margin {
				return true
			}
		}
		if grounded && step >= foresight {
			return !slid.Right || m.jump && pos.Y < f.Pos.Y // a stair ends at the next
		}
	}
	return false
}

// imagineIslets lays the islets over the ground as they will be in some steps, and returns
// how far the last of those carries a fox whose feet are at pos.
func (p *play) imagineIslets(steps int, pos geom.Vec) (carried geom.Vec) {
	p.imagined.Grid, p.imagined.Parts = p.ground, p.imagined.Parts[:0]
	if p.islets == nil {
		return carried
	}
	for i := range p.islets.All() {
		last := p.l.Steps() + steps - 1
		from, to := p.isletAt(i.Data, last-1), p.isletAt(i.Data, last)
		p.imagined.Parts = append(p.imagined.Parts, collision.Part{Shape: i.Shape, Pos: to.Add(i.Offset), OneWay: true})
		if top := i.Shape.Bounds(from.Add(i.Offset)); math.Abs(pos.Y-top.Min.Y) < 0.01 && math.Abs(pos.X-from.X) < (top.Size().X+foxSize.X)/2 {
			carried = to.Sub(from)
		}
	}
	return carried
}
