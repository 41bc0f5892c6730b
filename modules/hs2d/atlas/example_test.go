package atlas_test

import (
	"fmt"
	"log"
	"os"

	"github.com/hosanna-go/hosanna/modules/hs2d/atlas"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

func ExampleLoad() {
	knight, err := atlas.Load(os.DirFS("testdata"), "knight.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(knight.Animations(), knight.Animation("attack").Duration())
	// Output: [attack idle] 300ms
}

func ExampleOptions() {
	files := os.DirFS("testdata")
	knight, err := atlas.Options{
		Pivot:  new(geom.V(12, 16)),
		Once:   []string{"attack"},
		Events: []atlas.Event{{Animation: "idle", Index: 1, Name: "breathe"}},
	}.Load(files, "knight.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(knight.Frames()))
	// Output: 5
}
