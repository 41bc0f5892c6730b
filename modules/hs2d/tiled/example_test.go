package tiled_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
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

func ExampleProject_Load() {
	files := fstest.MapFS{
		"game.tiled-project": {Data: []byte(`{"propertyTypes": [
			{"type": "class", "name": "slime", "useAs": ["object"], "members": [{"name": "health", "type": "int", "value": 5}]}
		]}`)},
		"cave.tmx": {Data: []byte(`<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
			<objectgroup><object id="1" type="slime" x="8" y="8"/></objectgroup>
		</map>`)},
	}
	m, err := tiled.Project("game.tiled-project").Load(files, "cave.tmx")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Object(1).Properties.Int("health", 0))
	// Output: 5
}

func ExampleMap_CellAt() {
	files := fstest.MapFS{"town.tmx": {Data: []byte(`<map orientation="isometric" width="4" height="4" tilewidth="32" tileheight="16"/>`)}}
	m, err := tiled.Load(files, "town.tmx")
	if err != nil {
		log.Fatal(err)
	}
	cell := m.CellAt(geom.V(85, 18))
	fmt.Println(cell, m.CellBounds(cell).Center())
	// Output: (1,0) {80 16}
}
