package main

import (
	"testing"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// start begins a round with no window, on virtual time and from a fixed seed.
func start(t *testing.T) (*game, *gametest.Game) {
	g := new(game)
	play := gametest.New(t, config, g.setup)
	play.Run(2)
	return g, play
}

func TestFlyingIntoASparkScores(t *testing.T) {
	g, play := start(t)
	g.sparks.Clear()
	play.Run(2)
	g.score = 0
	g.sparks.Spawn(g.hero.Pos.Add(geom.V(50, 0)), spark{})
	play.Press(input.Right)
	play.RunUntil(30, func() bool { return g.score == 1 })
}

func TestTheUmbrellaWorksInDevBuildsOnly(t *testing.T) {
	g, play := start(t)
	play.TapKey(input.KeyU)
	g.rain.Spawn(g.hero.Pos, drop{})
	play.Run(2)
	want := startLives - 1
	if variant.Dev {
		want = startLives
	}
	if g.lives != want {
		t.Errorf("a raindrop left %d lives in a %s build, not %d", g.lives, variant.Name, want)
	}
}

func TestPlayAllocatesNothing(t *testing.T) {
	g, play := start(t)
	g.lives = 15 // so that no new round starts
	play.Run(60)
	play.AssertNoAllocs(300)
}

func TestPlayCanBeRewound(t *testing.T) {
	_, play := start(t)
	play.Press(input.Up, input.Left)
	play.AssertRewinds(300)
}
