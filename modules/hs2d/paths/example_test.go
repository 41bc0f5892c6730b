package paths_test

import (
	"fmt"
	"image"

	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// room returns tiles of 16 units, with a wall for each #.
func room(rows ...string) *collision.Tiles {
	tiles := &collision.Tiles{Size: geom.V(16, 16), Columns: len(rows[0])}
	for _, row := range rows {
		for _, c := range row {
			tile := collision.Empty
			if c == '#' {
				tile = collision.Solid
			}
			tiles.Cells = append(tiles.Cells, tile)
		}
	}
	return tiles
}

func ExampleField() {
	walls := room(
		"..#..",
		"..#..",
		".....",
	)
	hero, enemy := geom.V(72, 8), geom.V(24, 8)

	ground, err := paths.NewMap(walls, paths.Options{Bounds: image.Rect(0, 0, 5, 3), Radius: 6})
	if err != nil {
		panic(err)
	}
	field := paths.NewField(ground, 1)

	// In each step:
	field.SetGoals(hero)
	field.Step(2000)
	velocity := field.Direction(enemy).Scale(40)

	fmt.Println(velocity)
	// Output: {0 40}
}

func ExampleFinder() {
	ground, err := paths.NewMap(room("..#..", "..#..", "....."), paths.Options{Bounds: image.Rect(0, 0, 5, 3), Radius: 6})
	if err != nil {
		panic(err)
	}
	finder := paths.NewFinder(ground)
	var guard paths.Walker
	pos := geom.V(24, 8)

	path, status := finder.Find(pos, geom.V(56, 4))
	fmt.Println(status, path)
	guard.Follow(path)

	for !guard.Done() {
		const speed, dt = 40, 1.0 / 60
		pos = pos.Add(guard.Velocity(pos, speed, dt).Scale(dt))
	}
	fmt.Println(pos.Round())
	// Output:
	// found [{24 40} {56 40} {56 8}]
	// {56 8}
}
