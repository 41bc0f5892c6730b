package crowd_test

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/crowd"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func ExampleSolver() {
	goal := geom.V(100, 0)
	bodies := []crowd.Body{
		{Pos: geom.V(0, 0), Shape: collision.Circle(5)},
		{Pos: geom.V(200, 0), Shape: collision.Circle(5)},
	}
	var solver crowd.Solver
	for range 120 {
		for i := range bodies {
			bodies[i].Move = goal.Sub(bodies[i].Pos).Limit(1)
		}
		solver.Step(bodies, nil)
	}
	fmt.Printf("%.0f %.0f\n", bodies[0].Pos.X, bodies[1].Pos.X)
	// Output: 96 104
}
