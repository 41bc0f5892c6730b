package hs2d

import (
	"errors"
	"fmt"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// move takes every actor through one step, and tells the world where it is.
func (g *Group[T]) move(seconds float64) {
	var run [64]*Actor[T]
	n := 0
	g.tiled = false
	for _, a := range g.actors.All() {
		run[n%len(run)] = a
		if n++; n == len(run) {
			g.moveRun(run[:], seconds)
			n = 0
		}
	}
	g.moveRun(run[:n], seconds)
}

// moveRun is a plain loop, as the body of one over a pool would cost a call for each actor.
func (g *Group[T]) moveRun(actors []*Actor[T], seconds float64) {
	bounds, bounded, world := &g.opts.Bounds, !g.opts.Bounds.Empty(), g.level.World
	for _, a := range actors {
		if !a.Alive() {
			continue
		}
		before, start, jumped := a.trail.center, a.center(), a.Jumped()
		var end geom.Vec
		vel := a.Vel.Add(a.Gravity.Scale(seconds))
		if a.Vel = vel; a.Tiles == nil && g.ride == nil {
			a.BeginMove()
			pos := a.Pos.Add(vel.Scale(seconds))
			end = pos.Add(a.Offset)
			a.Pos, a.trail.center, a.onTiles = pos, end, false
		} else {
			start = a.slide(seconds, jumped)
			end, vel = a.trail.center, a.Vel
		}
		way := end.Sub(start)
		if jumped || start == before {
			a.trail.nudge = [2]float32{}
		} else {
			way = a.trail.wayFrom(before, start)
		}

		var err error
		switch sum := end.X + end.Y + vel.X + vel.Y; {
		case math.IsNaN(sum * 0):
			err = errNotFinite
		case bounded && !bounds.Contains(a.Pos):
			a.Kill()
		case a.Tiles != nil && a.outgrowsTiles():
			err = fmt.Errorf("its Shape is %v; with Tiles, it can span at most %d of them", a.Shape, collision.MaxTileBody)
		case g.layer != 0:
			layer, mask := a.layers()
			if err = world.Reshape(a.body, a.Shape, layer, mask); err == nil {
				err = world.Travel(a.body, a.trail.center, way)
			}
		}
		if err != nil {
			g.reject(a, err)
		}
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
