package main

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func polygonSwarm(i int, b *collision.Body[int], _ *geom.Vec) {
	b.Shape = collision.Box(10, 4)
	if i%2 == 0 {
		b.Shape, _ = collision.Polygon(geom.V(-4, -3), geom.V(1, -4), geom.V(5, 0), geom.V(1, 4), geom.V(-4, 3))
	}
	b.Shape = b.Shape.Turned(float64(i))
}

// sawtooth is a floor whose cells slope up and down in turn, without end.
type sawtooth [2][]collision.Part

func (*sawtooth) TileSize() geom.Vec { return geom.V(16, 16) }

func (*sawtooth) TileAt(_, row int) collision.Tile {
	return [...]collision.Tile{collision.Empty, collision.Shaped, collision.Solid}[min(max(row+1, 0), 2)]
}

func (s *sawtooth) PartsAt(column, _ int) []collision.Part { return s[column&1] }

// slopeWorkload has walkers each take a step on a floor that grows with their number.
func slopeWorkload(size int) (workload, error) {
	up, err := collision.Polygon(geom.V(0, 16), geom.V(16, 0), geom.V(16, 16))
	if err != nil {
		return workload{}, err
	}
	grid := &sawtooth{{{Shape: up}}, {{Shape: up.Turned(math.Pi / 2), Pos: geom.V(16, 0)}}}
	box, walkers := collision.Box(10, 14), make([]collision.Slid, size)
	for i := range walkers {
		walkers[i] = collision.Walk(grid, box, geom.V(7*float64(i), -20), geom.V(0, 40), false)
	}
	grounded := 0
	return workload{
		run: func() {
			grounded = 0
			for i := range walkers {
				if walkers[i] = collision.Walk(grid, box, walkers[i].Pos, geom.V(float64(i%2*4-2), 0.3), false); walkers[i].Floor {
					grounded++
				}
			}
		},
		check: func() error { return same("walkers on the ground", grounded, size) },
	}, nil
}
