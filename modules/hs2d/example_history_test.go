package hs2d_test

import (
	"fmt"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

type corridor struct {
	history *hs2d.History
	cell    int
}

func (c *corridor) Start(l *hs2d.LevelScene) error {
	c.history = hs2d.NewHistory(l, 1000)
	return nil
}

func (c *corridor) Step(l *hs2d.LevelScene) {
	if l.Input.Repeated(input.Right) {
		c.history.Do(c.walk)
	}
	if l.Input.Repeated(input.Back) {
		c.history.Undo()
	}
}

// walk reports whether it moved.
func (c *corridor) walk() bool {
	if c.cell == 2 {
		return false
	}
	c.cell++
	return true
}

func ExampleHistory() {
	game := new(corridor)
	level := hs2d.NewLevelScene(game, hs2d.LevelOptions{})
	if err := level.Simulate(hs2d.SimulateOptions{}); err != nil {
		panic(err)
	}
	defer level.Exit()
	for _, b := range []input.Button{input.Right, input.Right, input.Right, input.Back, input.Back, input.Back} {
		_ = level.Step(level.Input.NextEvents(input.Event{Button: b}, input.Event{Button: b, Release: true}))
		fmt.Print(game.cell, " ")
	}
	// Output: 1 2 2 1 0 0
}
