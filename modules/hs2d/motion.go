package hs2d

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/float"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/jump"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// longJump is the change of Pos beyond which an actor is taken to have
// teleported, in lengths of itself or of a tile, whichever is larger.
const longJump = 4

// trail is what the level remembers of an actor's way, to tell what the game
// has done to it since.
type trail struct {
	center geom.Vec        // of its collider, where the level left it
	nudge  [2]float32      // how the game had changed that before the latest move
	shape  collision.Shape // with which it fitted among its tiles there or, with none, last moved
}

func (a *Actor[T]) outgrowsTiles() bool {
	size, most := a.Shape.Size(), a.Tiles.TileSize().Scale(collision.MaxTileBody)
	return size.X > most.X || size.Y > most.Y
}

// slide moves a, which has Tiles or rides on platforms, and returns the centre from which it set off.
func (a *Actor[T]) slide(seconds float64, jumped bool) (start geom.Vec) {
	if start = a.center(); a.Tiles == nil {
		a.onTiles = false
	} else if jumped || start != a.trail.center || !a.onTiles || a.Shape != a.trail.shape {
		a.obeyTiles(jumped, geom.Vec{})
		start = a.trail.center
	}
	if jumped {
		jump.BeginMove(a.Sprite)
	}
	switch delta := a.Vel.Scale(seconds); {
	case a.group.ride != nil:
		a.Touching = a.group.ride(a, delta)
	case a.Gravity.Y > 0:
		a.Touching = collision.Walk(a.Tiles, a.Shape, start, delta, a.Drop)
	default:
		a.Touching = collision.Slide(a.Tiles, a.Shape, start, delta, a.Drop)
	}
	a.Pos, a.Vel = a.Touching.Pos.Sub(a.Offset), a.Touching.Clip(a.Vel)
	a.trail.center, a.group.tiled = a.center(), true
	if a.Touching.Left && a.Touching.Right { // it is shut in
		a.group.level.unsettled = true
	}
	return start
}

// wayFrom returns the straight way of an actor that the game took from before to
// start, and the level from there. The game's change is a part of the way if it keeps
// up a motion, as a tween does, or shortens the move, as a bounce does. Any other is a jump.
func (t *trail) wayFrom(before, start geom.Vec) geom.Vec {
	own, whole, nudge := t.center.Sub(start), t.center.Sub(before), start.Sub(before)
	last := geom.V(float64(t.nudge[0]), float64(t.nudge[1]))
	t.nudge = [2]float32{float32(nudge.X), float32(nudge.Y)}
	if change := nudge.Sub(last); change.Dot(change) <= last.Dot(last) || whole.Dot(whole) <= own.Dot(own) {
		return whole
	}
	return own
}

// settle holds the group's actors to their tiles after the game has had a
// chance to move, spawn or resize them. Unless it is to be thorough, it passes
// over a group in which nobody had Tiles and nobody is new.
func (g *Group[T]) settle(thorough bool) {
	if !g.tiled && !thorough {
		return
	}
	for a := range g.All() {
		if a.Tiles != nil {
			a.obeyTiles(jump.Take(a.Sprite), geom.Vec{})
		}
	}
}

// pushedBy holds a, which has Tiles, to them after an overlap rule. Taken one by
// one, the pushes of a crowd never add up to a long jump.
func (a *Actor[T]) pushedBy(other collision.Shape) {
	if a.Alive() && (a.center() != a.trail.center || !a.onTiles) {
		a.obeyTiles(jump.Take(a.Sprite), other.Size())
	}
}

// obeyTiles takes a from where the level left it to where the game has put it,
// as far as the tiles allow, and out of any that it is in. Pos keeps its bits
// if no tile is in the way.
func (a *Actor[T]) obeyTiles(jumped bool, pusher geom.Vec) {
	const margin = 1e-3 // for feet that were in a platform by a rounding error
	from, to, size, cell := a.trail.center, a.center(), a.Shape.Size(), a.Tiles.TileSize()
	far := longJump * float.Max(float.Max(longer(size), longer(cell)), longer(pusher))
	end := to
	if jumped || !a.onTiles || !(math.Abs(to.X-from.X) <= far && math.Abs(to.Y-from.Y) <= far) {
		if a.Vel.Y > 0 || a.Vel.Y == 0 && a.Gravity.Y > 0 {
			end = a.perch(to, cell.Y/8)
		}
		end, _ = collision.Eject(a.Tiles, a.Shape, end)
	} else {
		if growth := size.Y - a.trail.shape.Size().Y; growth > 0 {
			from = a.perch(from, float64(growth/2)+margin)
		}
		var room bool
		if end, room = collision.Push(a.Tiles, a.Shape, from, to, a.Drop); !room {
			end = a.squeeze(to)
		}
	}
	if end != to {
		a.Pos = end.Sub(a.Offset)
	}
	a.trail.center, a.trail.shape, a.onTiles = a.center(), a.Shape, true
}

func longer(size geom.Vec) float64 { return float.Max(size.X, size.Y) }

// squeeze returns a centre for a, which is shut in with no room. If it has grown,
// it takes back the shape that fitted. If the tiles have closed in on
// it, only the far side of one is left.
func (a *Actor[T]) squeeze(to geom.Vec) geom.Vec {
	if end, room := collision.Push(a.Tiles, a.trail.shape, a.trail.center, to, a.Drop); room {
		a.Shape = a.trail.shape
		return end
	}
	end, _ := collision.Eject(a.Tiles, a.Shape, a.trail.center)
	return end
}

// perch returns a centre for a's collider, lifted on to a one-way tile or a part that its
// feet have sunk into by no more than depth.
func (a *Actor[T]) perch(center geom.Vec, depth float64) geom.Vec {
	box := a.Shape.Bounds(geom.Vec{})
	sole, feet := collision.Box(box.Size().X-2*a.Shape.Radius(), 0), center.Add(geom.V(box.Center().X, box.Max.Y-depth))
	hit, ok := collision.SweepTiles(a.Tiles, sole, feet, geom.V(0, depth))
	if !ok || a.Drop || hit.Time >= 1-1e-6 {
		return center
	}
	switch tile := a.Tiles.TileAt(hit.Column, hit.Row); {
	case tile == collision.OneWay:
		center.Y = float64(float64(hit.Row)*a.Tiles.TileSize().Y) - box.Max.Y
	case tile == collision.Shaped && hit.Time > 0 && a.Gravity.Y > 0 && a.Shape == collision.Box(box.Size().X, box.Size().Y):
		center.Y = hit.At.Y - box.Max.Y
	}
	return center
}
