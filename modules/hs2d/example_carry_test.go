package hs2d_test

import (
	"fmt"
	"log"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

type (
	lift      struct{}
	passenger struct{}

	shaft struct{ hero *hs2d.Actor[passenger] }
)

func (s *shaft) Start(l *hs2d.LevelScene) error {
	lifts := hs2d.NewGroup[lift](l, hs2d.GroupOptions{Shape: collision.Box(48, 8)})
	heroes := hs2d.NewGroup[passenger](l, hs2d.GroupOptions{Shape: collision.Box(10, 16), Gravity: geom.V(0, 900)})
	carrier := hs2d.Carry(lifts, heroes)
	carrier.OnSqueeze = func(_ *hs2d.Actor[lift], hero *hs2d.Actor[passenger]) { hero.Kill() }
	lifts.Spawn(geom.V(100, 200), lift{}).Vel = geom.V(20, -30)

	s.hero = heroes.Spawn(geom.V(100, 188), passenger{})
	return nil
}

func (s *shaft) Step(*hs2d.LevelScene) {}

func ExampleCarry() {
	s := new(shaft)
	l := hs2d.NewLevelScene(s, hs2d.LevelOptions{})
	err := l.Simulate(hs2d.SimulateOptions{})
	for err == nil && l.Steps() < 60 {
		err = l.Step(l.Input.Next())
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.hero.Pos.Round(), s.hero.Touching.Floor)
	l.Exit()
	// Output: {120 158} true
}
