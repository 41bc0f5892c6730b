// Package crowd keeps thousands of moving bodies from overlapping each other. In a level,
// use hs2d.Collide, which does this for actors. This package is for a game that keeps its
// own bodies.
//
// It is local avoidance, not physics: nothing bounces or has momentum. A body slides round
// those in its way, or waits behind them if it cannot. So pressure does not build up in
// the middle of a packed crowd, and the crowd comes to rest. Bodies that press on each
// other overlap by up to about a quarter of the smaller one's width. Bodies that start on
// top of each other move apart over several steps.
//
// Results depend only on the bodies and their order, and are identical on every platform.
// Nothing is kept from one step to the next, so a snapshot needs only the bodies.
//
// # Costs
//
// A step takes time in proportion to the number of bodies, however tightly they are
// packed: where many share one spot, each looks at only a sample of them. A [Solver] keeps
// about 220 bytes for each body, and allocates only when it is given more bodies than ever
// before.
package crowd

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Immovable is a Mass for a body that others can neither push nor block.
const Immovable = math.MaxFloat64

// Body is one member of a crowd. If its Pos, Move or Shape is NaN or beyond
// [collision.MaxCoordinate], it passes through all the others.
type Body struct {
	// Pos is its centre.
	Pos geom.Vec
	// Move is how far the body wants to go in this step. A move of more than four times
	// its size counts as a teleport, which other bodies do not block.
	Move geom.Vec
	// Shape is a circle or a box. Any other shape is treated as its bounding box.
	Shape collision.Shape
	// Mass decides who gives way: a body pushes lighter ones aside, and is blocked by the
	// others. A Mass that is not above zero counts as 1.
	Mass float64
	// Two bodies pass through each other if either has a Layer of the other in Ignore.
	Layer, Ignore collision.Layers
	// Falls says that gravity pulls the body towards +Y, in a game seen from the side. It
	// then stands on the bodies below it, even lighter ones, and is carried along when
	// they move.
	Falls bool
	// Grounded says that the body stands on something outside the crowd, such as a lift,
	// and that its Move already allows for that. Those on top then go down with it.
	Grounded bool
	// Stands is an output. Each step sets it if the body Falls and is standing on another.
	Stands bool
}

// Solver moves a crowd, and holds the working memory for that. The zero Solver is ready to
// use. Keep one from step to step, so that it does not allocate again.
type Solver struct {
	grid grid `snapshot:"-"`
}

// Reserve allocates the working memory for n bodies now, so that a step need not.
func (s *Solver) Reserve(n int) { s.grid.reserve(n) }

// Step moves each body by as much of its Move as the other bodies and the walls allow, and
// sets Move to the move that it made. No push takes a body into a wall. Walls may be nil.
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

// Steer is [Solver.Step] for a game that applies the moves itself. It corrects each body's
// Move and sets its Stands, but leaves Pos alone. If nothing is in a body's way, its Move
// is exactly unchanged.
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
			b.Stands, stacked, g.footings[m.index] = true, true, footing{on: t.floor}
		}
	}
	for i := 0; stacked && i < len(bodies); i++ {
		carry(bodies, g.footings, int32(i))
	}
}
