package collision_test

import (
	"fmt"
	"log"
	"math"
	"slices"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func ExamplePolygon() {
	blade, err := collision.Polygon(geom.V(0, -2), geom.V(30, 0), geom.V(0, 2))
	if err != nil {
		log.Fatal(err)
	}
	hand, foe := geom.V(100, 100), geom.V(100, 125)
	for _, angle := range []float64{0, math.Pi / 2} {
		fmt.Println(collision.Overlaps(blade.Turned(angle), hand, collision.Circle(6), foe))
	}
	// Output:
	// false
	// true
}

func ExampleWalk() {
	ramp, err := collision.Polygon(geom.V(0, 64), geom.V(64, 16), geom.V(64, 64))
	if err != nil {
		log.Fatal(err)
	}
	grid := &collision.Overlay{Grid: &collision.Tiles{Size: geom.V(16, 16)}, Parts: []collision.Part{{Shape: ramp}}}

	slid := collision.Walk(grid, collision.Box(8, 8), geom.V(36, 0), geom.V(0, 50), false)
	fmt.Printf("%.1f on ground that faces %.1f\n", slid.Pos, slid.Normal())
	slid = collision.Walk(grid, collision.Box(8, 8), slid.Pos, geom.V(-4, 0), false)
	fmt.Printf("%.1f %v\n", slid.Pos, slid.Floor)
	// Output:
	// {36.0 30.0} on ground that faces {-0.6 -0.8}
	// {32.0 33.0} true
}

func ExampleSeparate() {
	push, overlapping := collision.Separate(collision.Circle(5), geom.V(12, 0), collision.Box(20, 20), geom.V(0, 0))
	fmt.Println(push, overlapping)
	// Output: {3 0} true
}

func ExampleSplit() {
	arrowhead := []geom.Vec{{X: 0, Y: 0}, {X: 20, Y: 10}, {X: 0, Y: 20}, {X: 8, Y: 10}}
	pieces, err := collision.Split(arrowhead...)
	if err != nil {
		log.Fatal(err)
	}
	for _, point := range []geom.Vec{{X: 12, Y: 9}, {X: 2, Y: 9}} {
		inside := slices.ContainsFunc(pieces, func(piece collision.Shape) bool {
			return collision.Overlaps(piece, geom.Vec{}, collision.Shape{}, point)
		})
		fmt.Println(point, inside)
	}
	// Output:
	// {12 9} true
	// {2 9} false
}
