package main

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// shapeCases time shapes up to their quads.
func shapeCases() []benchCase {
	middle := geom.V(640, 360)
	star := func(draw func(gfx.Screen, []geom.Vec)) func(int) (workload, error) {
		return func(n int) (workload, error) {
			corners := make([]geom.Vec, n)
			for i := range corners {
				corners[i] = middle.Add(geom.Polar(2*math.Pi*float64(i)/float64(n), float64(300-i%2*600/n*6)))
			}
			return drawing(func(s gfx.Screen) { draw(s, corners) }), nil
		}
	}
	return []benchCase{
		scaling("shapes/polygon-corners", 30, 15, star(func(s gfx.Screen, p []geom.Vec) { gfx.FillPolygon(s, p, gfx.White) })),
		scaling("shapes/outline-corners", 30, 15, star(func(s gfx.Screen, p []geom.Vec) { gfx.StrokePolygon(s, p, 3, gfx.White) })),
		scaling("shapes/arc-radius", 30, 15, func(radius int) (workload, error) {
			return drawing(func(s gfx.Screen) { gfx.StrokeArc(s, middle, float64(radius), 4, 1, 4, gfx.White) }), nil
		}),
		scaling("shapes/circles", 100, 15, func(n int) (workload, error) {
			return drawing(func(s gfx.Screen) {
				for i := range n {
					gfx.FillCircle(s, geom.V(float64(i*37%1280), float64(i*53%720)), 12, gfx.White)
				}
			}), nil
		}),
	}
}

func drawing(draw func(gfx.Screen)) workload {
	screen := new(quadCounter)
	return workload{
		run:   func() { screen.quads = 0; draw(screen) },
		check: func() error { return atLeast("quads", screen.quads, 1) },
	}
}
