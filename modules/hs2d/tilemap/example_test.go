package tilemap_test

import (
	"fmt"
	"log"
	"os"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

func loadGlade() *tiled.Map {
	m, err := tiled.Load(os.DirFS("../tiled/testdata"), "maps/glade.tmx")
	if err != nil {
		log.Fatal(err)
	}
	return m
}

func ExampleNew() {
	m := loadGlade()
	screen, err := raster.New(48, 32)
	if err != nil {
		log.Fatal(err)
	}
	layers := tilemap.New(m, tilemap.Options{})
	defer layers.Dispose()
	layers.Draw(screen, camera.Fixed(geom.V(48, 32)))
	fmt.Println(screen.RGBA().At(16, 31))
	// Output: {39 89 179 255}
}

type gladeLevel struct{}

func (gladeLevel) Start(l *hs2d.LevelScene) error {
	m := loadGlade()
	tilemap.New(m, tilemap.Options{}).AddTo(l, m.Layer("things"), 0, 2)
	l.Sprites.Add(1, sprite.Sprite{Frame: sprite.Box(8, 8), Pos: geom.V(20, 28)})
	return nil
}

func (gladeLevel) Step(*hs2d.LevelScene) {}

// A level's sprites go between two parts of its map.
func ExampleMap_AddTo() {
	screen, err := raster.New(48, 32)
	if err != nil {
		log.Fatal(err)
	}
	rt, err := runtime.New(runtime.Options{Screen: screen})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Dispose()
	rt.SetController(hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(gladeLevel{}, hs2d.LevelOptions{})))
	rt.Tick(time.Second / 60)
	fmt.Println("sprite:", screen.RGBA().At(16, 31), "water:", screen.RGBA().At(24, 31))
	// Output: sprite: {255 255 255 255} water: {39 89 179 255}
}

func ExampleNewSolids() {
	m := loadGlade()
	solids, err := tilemap.NewSolids(m, tilemap.Marked, m.Layer("ground"))
	if err != nil {
		log.Fatal(err)
	}
	solids.Sides = collision.Solid

	hit, _ := collision.SweepTiles(solids, collision.Shape{}, geom.V(4, 0), geom.V(0, 100))
	fmt.Println("the floor is in row", hit.Row)
	// Output: the floor is in row 2
}

// sortedGlade is a level whose sprites walk behind the map's trees.
type sortedGlade struct{ gladeLevel }

func (sortedGlade) Start(l *hs2d.LevelScene) error {
	m := loadGlade()
	tilemap.New(m, tilemap.Options{}).AddSortedTo(l, m.Layer("things"), 0, 1, 2)
	return nil
}

func ExampleMap_AddSortedTo() {
	l := hs2d.NewLevelScene(sortedGlade{}, hs2d.LevelOptions{})
	if err := l.Simulate(hs2d.SimulateOptions{}); err != nil {
		log.Fatal(err)
	}
	defer l.Exit()
	fmt.Println("layer 1 is sorted:", l.Sprites.SortsByY(1))
	// Output: layer 1 is sorted: true
}
