// Package crowd makes bodies solid to each other, thousands at a time. In a level,
// hs2d.Collide does that for actors; this package is for a game that keeps its own.
//
// It steers, and is no physics engine: nothing bounces or has momentum. A body slides
// round those in its way and waits behind them if it cannot, so a heap bears no more
// pressure in its middle than near its rim, and comes to rest. Bodies that press on
// each other overlap by up to about a quarter of the smaller one's width. Those that
// are put on top of each other move apart over several steps.
//
// Results have the same bits on every platform, and depend only on the bodies and
// their order. Nothing is carried from one step to the next, so a snapshot needs only
// the bodies.
//
// # Costs
//
// A step takes time in proportion to the bodies, however tightly they pack: where many
// are on one spot, each looks at a sample of them. A [Solver] keeps about 220 bytes for
// each body, and allocates only when it is given more than ever before.
package crowd

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Immovable is the mass of a body that others neither push nor hold up.
const Immovable = math.MaxFloat64

// Body is one member of a crowd. One whose Pos, Move or Shape is beyond
// [collision.MaxCoordinate], or NaN, is solid to nothing.
type Body struct {
	// Pos is its centre.
	Pos geom.Vec
	// Move is how far it wants to go in this step. Over four times its own size, that is
	// a jump, which nobody stops.
	Move geom.Vec
	// Shape is a circle or a box. Any other counts as the box around it.
	Shape collision.Shape
	// Mass says who gives way: a body shoves lighter ones aside, and is held up by the
	// others. Unless it is above zero, it counts as 1.
	Mass float64
	// Two bodies pass through each other if either has a Layer of the other in Ignore.
	Layer, Ignore collision.Layers
	// Falls says that gravity pulls it towards +Y, in a game seen from the side. Whatever its
	// mass, it then stands on the bodies below it, and goes along with them.
	Falls bool
	// Stands is set by each step, if the body falls and another has held it up.
	Stands bool
}

// Solver is the room that a step needs. The zero Solver is ready; keep it from step to step.
type Solver struct {
	grid grid `snapshot:"-"`
}

// Reserve allocates now what a step of n bodies needs.
func (s *Solver) Reserve(n int) { s.grid.reserve(n) }

// Step moves each body as far as the others and the walls let it, and leaves in its Move
// how far that was. Walls may be nil; a body never enters them, whatever pushes it.
func (s *Solver) Step(bodies []Body, walls collision.Grid) {
	s.Steer(bodies)
	for i := range bodies {
		b := &bodies[i]
		to := b.Pos.Add(b.Move)
		if walls != nil {
			to = collision.Slide(walls, b.Shape, b.Pos, b.Move, false).Pos
			b.Move = to.Sub(b.Pos)
		}
		b.Pos = to
	}
}

// Steer is the first half of Step, for a game that moves the bodies itself. It changes
// only each Stands and Move, which keeps its bits if nobody is in the way.
func (s *Solver) Steer(bodies []Body) {
	g := &s.grid
	g.build(bodies)
	var t turn
	stacked := false
	for i := range g.members {
		m := &g.members[i]
		if m.lightness == 0 {
			continue
		}
		t.begin(m)
		for k := range g.tables {
			g.tables[k].search(&t)
		}
		if !t.met() {
			continue
		}
		b, move := &bodies[m.index], t.end()
		if m.jumps {
			move = move.Add(b.Move)
		}
		if b.Move = move; t.floor != nil {
			b.Stands, stacked, g.footings[m.index].on = true, true, t.floor.index
		}
	}
	if stacked {
		carry(bodies, g.footings)
	}
}

// footing is a body's part in a stack.
type footing struct {
	on       int32   // the body that it stands on, if any
	sideways float64 // its own move
}

// carry takes each body that stands on another sideways with all that are under it.
func carry(bodies []Body, footings []footing) {
	const highest = 32 // which keeps the cost linear
	for i := range bodies {
		footings[i].sideways = bodies[i].Move.X
	}
	for i := range bodies {
		for under, height := int32(i), 0; bodies[under].Stands && height < highest; height++ {
			under = footings[under].on
			bodies[i].Move.X += footings[under].sideways
		}
	}
}
