package collision_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func ExampleWorld() {
	const (
		shots collision.Layers = 1 << iota
		enemies
	)
	world, err := collision.NewWorld[string](256)
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range []collision.Body[string]{
		{Pos: geom.V(50, 0), Shape: collision.Box(16, 16), Layer: enemies, Value: "drone"},
		{Pos: geom.V(41, 0), Shape: collision.Circle(2), Layer: shots, Mask: enemies, Value: "shot"},
	} {
		if _, err := world.Add(b); err != nil {
			log.Fatal(err)
		}
	}

	for shot, enemy := range world.Pairs() {
		fmt.Println(shot.Value, "hits", enemy.Value)
		world.Remove(shot.Handle)
	}
	if hit, ok := world.Raycast(geom.V(0, 0), geom.V(100, 0), enemies); ok {
		fmt.Println("in sight:", hit.Value, hit.Time, hit.Normal)
	}
	// Output:
	// shot hits drone
	// in sight: drone 0.42 {-1 0}
}

func ExampleWorld_Cast() {
	world, err := collision.NewWorld[string](2)
	if err != nil {
		log.Fatal(err)
	}
	_, err = world.Add(collision.Body[string]{Pos: geom.V(28, 0), Shape: collision.Box(4, 100), Layer: 1, Value: "wall"})
	if err != nil {
		log.Fatal(err)
	}
	bullet, err := world.Add(collision.Body[string]{Shape: collision.Box(2, 2), Mask: 1})
	if err != nil {
		log.Fatal(err)
	}

	if hit, ok := world.Cast(bullet, geom.V(50, 0)); ok {
		fmt.Println(hit.Value, hit.Time, hit.At)
	}
	// Output: wall 0.5 {25 0}
}

func ExampleSlide() {
	grid := &collision.Tiles{Size: geom.V(16, 16), Columns: 4, Cells: make([]collision.Tile, 8), Outside: collision.Solid}
	pos, velocity, dt := geom.V(8, 20), geom.V(8, 40), 0.25

	slid := collision.Slide(grid, collision.Box(14, 14), pos, velocity.Scale(dt), false)
	pos, velocity = slid.Pos, slid.Clip(velocity)

	fmt.Println(pos, velocity, slid.Floor)
	// Output: {10 25} {8 0} true
}

// The zero Shape is a point, so sweeping it tests a line of sight.
func ExampleSweepTiles() {
	grid := &collision.Tiles{Size: geom.V(16, 16), Columns: 4, Cells: []collision.Tile{2: collision.Solid, 3: collision.Empty}}
	guard, hero := geom.V(8, 8), geom.V(56, 8)

	hit, blocked := collision.SweepTiles(grid, collision.Shape{}, guard, hero.Sub(guard))
	fmt.Println(blocked, "by column", hit.Column, "at", hit.At)
	// Output: true by column 2 at {32 8}
}

func ExampleEject() {
	grid := &collision.Tiles{Size: geom.V(16, 16), Columns: 1, Cells: []collision.Tile{collision.Solid}}
	fmt.Println(collision.Eject(grid, collision.Box(8, 8), geom.V(14, 8)))
	// Output: {20 8} true
}
