package hs2d_test

import (
	"fmt"
	"image"
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/hs2d/paths"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

// twoRooms returns 5×3 cells of 16 units, with a wall down the middle that is open at the bottom.
func twoRooms() *collision.Tiles {
	cells := []collision.Tile{2: collision.Solid, 7: collision.Solid, 14: collision.Empty}
	return &collision.Tiles{Size: geom.V(16, 16), Columns: 5, Cells: cells, Outside: collision.Solid}
}

// simulateSteps starts a level with no screen, and takes some steps in it.
func simulateSteps(gameplay hs2d.Gameplay, steps int) *hs2d.LevelScene {
	l := hs2d.NewLevelScene(gameplay, hs2d.LevelOptions{})
	err := l.Simulate(hs2d.SimulateOptions{})
	for ; err == nil && steps > 0; steps-- {
		err = l.Step(l.Input.Next())
	}
	if err != nil {
		log.Fatal(err)
	}
	return l
}

type (
	miner  struct{}
	nugget struct{}

	mine struct {
		miner *hs2d.Actor[miner]
		score int
	}
)

func (m *mine) Start(l *hs2d.LevelScene) error {
	walls := twoRooms()

	miners := hs2d.NewGroup[miner](l, hs2d.GroupOptions{Shape: collision.Box(10, 14), Tiles: walls, Gravity: geom.V(0, 900)})
	nuggets := hs2d.NewGroup[nugget](l, hs2d.GroupOptions{Shape: collision.Circle(4)})
	hs2d.OnOverlap(miners, nuggets, func(_ *hs2d.Actor[miner], n *hs2d.Actor[nugget]) {
		m.score++
		n.Kill()
	})

	m.miner = miners.Spawn(geom.V(8, 8), miner{})
	nuggets.Spawn(geom.V(8, 30), nugget{})
	return nil
}

func (*mine) Step(*hs2d.LevelScene) {}

// A miner falls through a nugget, collects it, and lands on the floor.
func ExampleOnOverlap_tiles() {
	m := new(mine)
	defer simulateSteps(m, 60).Exit()
	fmt.Println(m.score, m.miner.Pos, m.miner.Touching.Floor)
	// Output: 1 {8 41} true
}

type (
	hound struct{}

	hunt struct {
		hero   *hs2d.Actor[miner]
		hounds *hs2d.Group[hound]
		field  *paths.Field
	}
)

func (h *hunt) Start(l *hs2d.LevelScene) error {
	walls := twoRooms()
	h.hero = hs2d.NewGroup[miner](l, hs2d.GroupOptions{}).Spawn(geom.V(72, 8), miner{})

	h.hounds = hs2d.NewGroup[hound](l, hs2d.GroupOptions{Shape: collision.Circle(6), Tiles: walls})
	ground, err := paths.NewMap(walls, paths.Options{Bounds: image.Rect(0, 0, 5, 3), Radius: 6})
	if err != nil {
		return err
	}
	h.field = paths.NewField(ground, 1)

	h.hounds.Spawn(geom.V(8, 8), hound{})
	return nil
}

func (h *hunt) Step(*hs2d.LevelScene) {
	h.field.SetGoals(h.hero.Pos)
	h.field.Step(2000)
	for a := range h.hounds.All() {
		a.Vel = h.field.Direction(a.Pos).Scale(40)
	}
}

// A flow field leads a hound round a wall to the hero.
func Example_paths() {
	h := new(hunt)
	defer simulateSteps(h, 240).Exit()
	for a := range h.hounds.All() {
		fmt.Println("caught:", a.Pos.Sub(h.hero.Pos).Len() < 1)
	}
	// Output: caught: true
}

type crypt struct{ lights *light.Set }

func (c *crypt) Start(l *hs2d.LevelScene) error {
	walls := twoRooms()
	hero := hs2d.NewGroup[miner](l, hs2d.GroupOptions{}).Spawn(geom.V(8, 8), miner{})

	const glowing = 5 // the lights fall on the layers below this one
	lights := l.NewLights(glowing, light.Options{Ambient: 0x202848ff, Walls: walls})
	lights.Attach(hero.Sprite, light.Light{Radius: 150, Color: 0xffc880ff, Intensity: 2})
	lights.Add(light.Light{Pos: geom.V(8, 40), Radius: 40, Color: 0x60a0ffff, Flicker: 0.2})

	c.lights = lights
	return nil
}

func (*crypt) Step(*hs2d.LevelScene) {}

func ExampleLevelScene_NewLights() {
	c := new(crypt)
	defer simulateSteps(c, 1).Exit()
	fmt.Printf("by the torch %.1f, behind the wall %.1f\n", c.lights.Brightness(geom.V(24, 8)), c.lights.Brightness(geom.V(56, 8)))
	// Output: by the torch 0.8, behind the wall 0.2
}
