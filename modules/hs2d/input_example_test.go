package hs2d_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type gunner struct {
	pos   geom.Vec
	shots int
}

func (g *gunner) Start(*hs2d.LevelScene) error { return nil }

func (g *gunner) Step(l *hs2d.LevelScene) {
	velocity := l.Input.Direction().Scale(120) // arrows, WASD, the d-pad or the left stick
	g.pos = g.pos.Add(velocity.Scale(l.Delta))
	if l.Input.Pressed(input.Action) { // X, or the pad's left face button
		g.shots++
	}
}

// A button that is held for a second is pressed in one step only.
func ExampleStepInput() {
	g := new(gunner)
	level := hs2d.NewLevelScene(g, hs2d.LevelOptions{})
	if err := level.Simulate(hs2d.SimulateOptions{}); err != nil {
		log.Fatal(err)
	}
	held := input.Player{Buttons: input.Buttons(0).With(input.Right, true).With(input.Action, true)}
	for range 60 {
		if err := level.Step(level.Input.Next(held)); err != nil {
			log.Fatal(err)
		}
	}
	level.Exit()
	fmt.Println(g.pos.Round().X, g.shots)
	// Output: 120 1
}
