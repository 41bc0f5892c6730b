package main

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// This file joins the tutorial's game, and plays it with the buttons that a person has.

var played = new(game)

func init() {
	config.Script = func(frame int, in *input.Manager) {
		var way geom.Vec
		if frame > 10 && played.penned < flockSize {
			way = played.post().Sub(played.dog.Pos)
		}
		in.SetButton(0, input.OK, frame == 5)
		in.SetButton(0, input.Left, way.X < -3)
		in.SetButton(0, input.Right, way.X > 3)
		in.SetButton(0, input.Up, way.Y < -3)
		in.SetButton(0, input.Down, way.Y > 3)
	}
}

// post returns where the dog should be: behind the sheep that is furthest from the pen.
func (g *game) post() geom.Vec {
	home := g.pen.Center()
	last := home
	for s := range g.flock.All() {
		if !s.Data.penned && s.Pos.Sub(home).Len() > last.Sub(home).Len() {
			last = s.Pos
		}
	}
	if math.Abs(last.Y-home.Y) > 14 {
		home.X = g.pen.Min.X - 20
	}
	return last.Add(last.Sub(home).Unit().Scale(38))
}
