package tiled_test

import (
	"fmt"
	"log"
	"os"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
)

func ExampleLoad() {
	m, err := tiled.Load(os.DirFS("testdata"), "maps/glade.tmx")
	if err != nil {
		log.Fatal(err)
	}
	for o := range m.Objects() {
		switch o.Class {
		case "player":
			fmt.Println("start at", o.Bounds().Center())
		case "crate":
			fmt.Println("coins:", o.Properties.Int("coins", 0))
		}
	}
	fmt.Println(m.Tile(m.Layer("ground").Cells.At(0, 2)).Class)
	// Output:
	// start at {4 16}
	// coins: 3
	// solid
}

func ExampleLoadFile() {
	_, err := tiled.LoadFile("testdata/art/ground.tsx")
	fmt.Println(err)
	// Output: tiled: testdata/art/ground.tsx: the file holds a "tileset"; it must hold a map
}
