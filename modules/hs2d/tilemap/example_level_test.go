package tilemap_test

import (
	"fmt"
	"log"
	"os"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

var assets = os.DirFS("../tiled/testdata")

type (
	hero struct{}

	forest struct{ hero *hs2d.Actor[hero] }
)

func (f *forest) Start(l *hs2d.LevelScene) error {
	m, err := tiled.Load(assets, "maps/glade.tmx")
	if err != nil {
		return err
	}
	const behind, actors, inFront = 0, 1, 2 // the level's layers
	tilemap.New(m, tilemap.Options{}).AddTo(l, m.Layer("things"), behind, inFront)

	walls, err := tilemap.NewSolids(m, tilemap.Marked, m.Layer("ground"))
	if err != nil {
		return err
	}
	heroes := hs2d.NewGroup[hero](l, hs2d.GroupOptions{Layer: actors, Shape: collision.Box(6, 6), Tiles: walls, Gravity: geom.V(0, 900)})
	for o := range m.Objects() {
		if o.Class == "player" {
			f.hero = heroes.Spawn(o.Bounds().Center(), hero{})
		}
	}
	return nil
}

func (*forest) Step(*hs2d.LevelScene) {}

// A level draws a map, makes its ground solid, and spawns the hero where the map says.
func Example() {
	f := new(forest)
	l := hs2d.NewLevelScene(f, hs2d.LevelOptions{})
	err := l.Simulate(hs2d.SimulateOptions{})
	for err == nil && l.Steps() < 30 {
		err = l.Step(l.Input.Next())
	}
	if err != nil {
		log.Fatal(err)
	}
	defer l.Exit()
	fmt.Println(f.hero.Pos, f.hero.Touching.Floor)
	// Output: {4 13} true
}
