package hs2d

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/jump"
	"github.com/hosanna-go/hosanna/modules/hs2d/internal/pairing"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// move takes every actor through one step, and tells the world where it is.
func (g *Group[T]) move(seconds float64) {
	steps, door := &g.level.bodySteps, g.level.door()
	g.tiled = false
	for actors, living := range g.actors.Chunks() {
		var moved, jumped uint64
		if g.ride == nil {
			moved, jumped = g.movePlain(actors, living, seconds, steps)
		}
		for rest, left := steps[:bits.OnesCount64(moved)], moved; len(rest) > 0 && g.layer != 0; rest, left = rest[1:], left&(left-1) {
			done := door.Glide(rest, uint32(g.layer), uint32(g.mask))
			if rest = rest[done:]; len(rest) == 0 {
				break
			}
			for range done {
				left &= left - 1
			}
			g.tellWorld(&actors[bits.TrailingZeros64(left)], rest[0].Move)
		}
		for left := living &^ moved; left != 0; left &= left - 1 {
			g.moveAny(&actors[bits.TrailingZeros64(left)], seconds, jumped&left&-left != 0)
		}
	}
}

// movePlain is moveAny for the usual case, with no call in its loop: an actor with no Tiles,
// which the game has not moved or reshaped, and which stays in bounds. Of the actors whose
// bits are set, it returns those that it has moved, each with a step, and those whose jumps
// it has taken note of.
func (g *Group[T]) movePlain(actors []Actor[T], living uint64, seconds float64, steps *[pairing.Batch]pairing.Step) (moved, jumped uint64) {
	const far = collision.MaxCoordinate
	bounds, moved, n := &g.opts.Bounds, living, uint(0)
	for bounded := !bounds.Empty(); living != 0; living &= living - 1 {
		i := bits.TrailingZeros64(living) % pairing.Batch
		a := &actors[i]
		s := a.Sprite
		if a.Tiles != nil || a.onTiles || a.Ghost {
			moved &^= 1 << i
			continue
		}
		if jump.Take(s) {
			moved, jumped = moved&^(1<<i), jumped|1<<i
			continue
		}
		start, vel := s.Pos.Add(a.Offset), a.Vel.Add(a.Gravity.Scale(seconds))
		pos := s.Pos.Add(vel.Scale(seconds))
		end := pos.Add(a.Offset)
		if start != a.trail.center || a.Shape != a.trail.shape || !(end.Dot(end) <= far*far/2) || bounded && !bounds.Contains(pos) {
			moved &^= 1 << i
			continue
		}
		s.Pos, a.Vel, a.trail.center = pos, vel, end
		a.trail.nudge[0], a.trail.nudge[1] = 0, 0
		step := &steps[n%pairing.Batch]
		step.Body, step.Pos, step.Move = a.body, end, end.Sub(start)
		n++
	}
	return moved, jumped
}

func (g *Group[T]) moveAny(a *Actor[T], seconds float64, jumped bool) {
	before, start, jumped := a.trail.center, a.center(), jump.Take(a.Sprite) || jumped
	if a.Vel = a.Vel.Add(a.Gravity.Scale(seconds)); a.Tiles != nil || g.ride != nil {
		start = a.slide(seconds, jumped)
	} else {
		if jumped {
			jump.BeginMove(a.Sprite)
		}
		a.Pos = a.Pos.Add(a.Vel.Scale(seconds))
		a.trail.center, a.trail.shape, a.onTiles = a.center(), a.Shape, false
	}
	end := a.trail.center
	way := end.Sub(start)
	if jumped || start == before {
		a.trail.nudge[0], a.trail.nudge[1] = 0, 0
	} else {
		way = a.trail.wayFrom(before, start)
	}
	switch sum := end.X + end.Y + a.Vel.X + a.Vel.Y; {
	case math.IsNaN(sum * 0):
		g.reject(a, errNotFinite)
	case !g.opts.Bounds.Empty() && !g.opts.Bounds.Contains(a.Pos):
		a.Kill()
	case a.Tiles != nil && a.outgrowsTiles():
		g.reject(a, fmt.Errorf("its Shape is %v; with Tiles, it can span at most %d of them", a.Shape, collision.MaxTileBody))
	case g.layer != 0:
		g.tellWorld(a, way)
	}
}

// tellWorld brings the body of an actor up to date, which has come by a straight way.
func (g *Group[T]) tellWorld(a *Actor[T], way geom.Vec) {
	layer, mask := a.layers()
	err := g.level.World.Reshape(a.body, a.Shape, layer, mask)
	if err == nil {
		err = g.level.World.Travel(a.body, a.trail.center, way)
	}
	if err != nil {
		g.reject(a, err)
	}
}

// reject deals with an error in the move of an actor.
func (g *Group[T]) reject(a *Actor[T], err error) {
	if !errors.Is(err, collision.ErrStale) {
		g.blame(a, err)
		a.Kill()
	} else if variant.Dev {
		g.level.Env.Debug.Misuse("hs2d: an actor's body was removed from the World")
	}
}

var errNotFinite = errors.New("each must be finite")

// blame ends the game over an actor that can have no place in the world.
func (g *Group[T]) blame(a *Actor[T], err error) {
	g.level.Check(fmt.Errorf("hs2d: an actor of the group %q has Pos %v, Offset %v and Vel %v: %w", g.opts.Name, a.Pos, a.Offset, a.Vel, err))
}
