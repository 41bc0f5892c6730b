package hs2d

import (
	"fmt"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/crowd"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// Immovable is the Mass of an actor that others neither push nor hold up. It still
// moves by its own Vel.
const Immovable = crowd.Immovable

// Collide makes the actors of one group solid to those of another, or to each other if
// both are the same group. Both must have a Shape. In each step, an actor slides round
// those in its way or waits behind them, shoves those of less Mass aside, and is pushed
// out of those that it overlaps, though never into its Tiles. Ghosts pass through.
//
// Actors that press on each other overlap a little, so [OnOverlap] and [OnContact] report
// them. Vel is left alone, but for a fall by Gravity that another actor stops. With Gravity that
// points down, an actor stands on those below it: they carry it, and set its Touching.Floor.
//
// The cost is in proportion to the actors, however tightly they pack: see package [crowd].
func Collide[A, B any](first *Group[A], second *Group[B]) {
	if !first.needShape() || !second.needShape() {
		return
	}
	l := first.level
	c, ok := l.crowding.(*crowding)
	if !ok {
		c = new(crowding)
		l.crowding, l.separate = c, c.step
	}
	c.join(crowdOf[A]{first}, second.layer)
	c.join(crowdOf[B]{second}, first.layer)
}

// crowding is the groups that are solid to any other, and the room for their step.
type crowding struct {
	groups []crowdedGroup
	solver crowd.Solver
	bodies []crowd.Body `snapshot:"-"`
}

type crowdedGroup struct {
	crowder
	solidTo collision.Layers
}

// crowder is a [crowdOf] any type.
type crowder interface {
	room() int
	// gather appends a body for each actor that is no ghost, and scatter takes them off again.
	gather(bodies []crowd.Body, solidTo collision.Layers) []crowd.Body
	scatter(bodies []crowd.Body) (rest []crowd.Body)
}

func (c *crowding) join(g crowder, solidTo collision.Layers) {
	for i := range c.groups {
		if c.groups[i].crowder == g {
			c.groups[i].solidTo |= solidTo
			return
		}
	}
	c.groups = append(c.groups, crowdedGroup{g, solidTo})
	c.reserve()
}

func (c *crowding) reserve() {
	room := 0
	for _, g := range c.groups {
		room += g.room()
	}
	if room > cap(c.bodies) {
		c.bodies = make([]crowd.Body, 0, room)
		c.solver.Reserve(room)
	}
}

// step goes over the moves that the actors have just made, and amends them.
func (c *crowding) step() {
	c.reserve()
	bodies := c.bodies
	for _, g := range c.groups {
		bodies = g.gather(bodies, g.solidTo)
	}
	c.solver.Steer(bodies)
	for _, g := range c.groups {
		bodies = g.scatter(bodies)
	}
}

// crowdOf keeps this code out of the methods of a group, which every game links.
type crowdOf[T any] struct {
	group *Group[T] `snapshot:"shallow"`
}

func (c crowdOf[T]) room() int { return c.group.Gauge().Room() }

func (c crowdOf[T]) gather(bodies []crowd.Body, solidTo collision.Layers) []crowd.Body {
	g := c.group
	for a := range g.All() {
		if !(a.Mass >= 0) {
			g.level.Check(fmt.Errorf("hs2d: an actor of the group %q has the Mass %v; it must be 0 or more", g.opts.Name, a.Mass))
			a.Kill()
		} else if !a.Ghost {
			from := a.PosAt(0)
			bodies = append(bodies, crowd.Body{
				Pos: from.Add(a.Offset), Move: a.Pos.Sub(from), Shape: a.Shape,
				Mass: a.Mass, Layer: g.layer, Ignore: ^solidTo, Falls: a.Gravity.Y > 0,
				Grounded: a.Touching.Floor && a.findsFloor(),
			})
		}
	}
	return bodies
}

func (c crowdOf[T]) scatter(bodies []crowd.Body) []crowd.Body {
	for a := range c.group.All() {
		if !a.findsFloor() {
			a.Touching.Floor = false
		}
		if a.Ghost {
			continue
		}
		if from, move := a.PosAt(0), bodies[0].Move; move != a.Pos.Sub(from) {
			a.giveWay(from, from.Add(move))
		}
		a.Touching.Floor, bodies = a.Touching.Floor || bodies[0].Stands, bodies[1:]
	}
	return bodies
}

// findsFloor reports whether a's own move sets its Touching.
func (a *Actor[T]) findsFloor() bool { return a.Tiles != nil || a.group.ride != nil }

// giveWay changes the end of a's move to another Pos, as far as its tiles allow.
func (a *Actor[T]) giveWay(from, to geom.Vec) {
	const rounding = 1e-9 // which must not make a heap creep
	g := a.group
	if g.ride != nil && a.Touching.Floor { // which may be a platform, and no tile
		to.Y = min(to.Y, a.Pos.Y)
	}
	change := to.Sub(a.Pos)
	// One that stays put after a move that met no tile needs no second look at them.
	if stray := a.Pos.Sub(from).Sub(a.Vel.Scale(g.level.Delta)); a.Tiles != nil && (to != from || stray.Dot(stray) > rounding*rounding) {
		end := collision.Slide(a.Tiles, a.Shape, a.center(), change, a.Drop).Pos.Sub(a.Offset)
		if math.Abs(end.X-to.X)+math.Abs(end.Y-to.Y) > rounding {
			to, change = end, end.Sub(a.Pos)
		}
	}
	if a.Gravity != (geom.Vec{}) {
		down := a.Gravity.Unit()
		a.Vel = a.Vel.Sub(down.Scale(max(0, min(a.Vel.Dot(down), -change.Dot(down)/g.level.Delta))))
	}
	a.Pos = to
	a.trail.center = a.center()
	way := to.Sub(from)
	if a.trail.nudge != [2]float32{} { // the game has moved it too, which may have been a jump
		way = a.Vel.Scale(g.level.Delta).Add(change)
	}
	g.tellWorld(a, way)
}
