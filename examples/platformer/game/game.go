// Package game is Foxfire, a platformer in which a fox fetches two fallen stars.
// It links no window, so tests can play it anywhere.
//
// Start reading at play.go. The levels in the assets directory are edited in
// Tiled: tiles in the layer "ground" collide by their shapes or their class, any
// tile in "hazards" is deadly, and the class of an object in "actors" says what
// appears there. The point named "stage" is where the title or the ending is set.
//
// A level allocates when it starts. Running, collecting and dying do not.
package game

import (
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
)

//go:generate go run ../internal/paint assets/art

// The size of the screen, in the game's pixels.
const (
	Width  = 320
	Height = 180
)

// Game is what outlasts a scene. It is good for one run.
type Game struct {
	*assets
	env    *runtime.Env
	scenes *hs2d.Game

	sounds sounds

	title, level, ending hs2d.Scene
	play                 play
	pause                hs2d.Scene
	options              *options.Scene

	stage int // which of the maps is being played
	tally tally
	kept  kept
}

// tally is the score since the title.
type tally struct {
	coins, stomps, falls int
	offered              int // the coins of every level so far
	steps                int // in which the player was in control
}

// New returns a game for a host to set up.
func New() *Game { return new(Game) }

// Config describes the game to a host, and offers it the autopilot.
func (g *Game) Config() session.Config {
	return session.Config{Title: "Foxfire", StoreName: "Foxfire", Width: Width, Height: Height, Autopilot: g.Autopilot}
}

// Setup loads the game and shows its title. It is a [session.Setup].
func (g *Game) Setup(env *runtime.Env) (runtime.Controller, error) {
	var err error
	if g.assets, err = loadAssets(env.ReplaysVersion1()); err != nil {
		return nil, err
	}
	if g.sounds, err = synthesize(env.Audio != nil); err != nil {
		return nil, err
	}
	opts := hs2d.LevelOptions{Sprites: 512, Colliders: 512}
	g.env, g.play.Game = env, g
	g.makeMenus()
	g.title = hs2d.NewLevelScene(&title{Game: g}, opts)
	g.level = hs2d.NewLevelScene(&g.play, opts)
	g.ending = hs2d.NewLevelScene(&ending{Game: g}, opts)
	g.scenes = hs2d.NewGame(env, g.title)
	g.kept.load(env)
	return g.scenes, env.Window.SetTouchControls(touch.Stick(), touch.Button(input.OK, "Jump"), touch.Button(input.Pause, ""))
}

// Screen is what the player is looking at.
type Screen int

// The screens.
const (
	Title Screen = iota
	Playing
	Paused
	Ending
)

// Status is how the game stands, for tests and tools.
type Status struct {
	Screen               Screen
	Level                int // from 1
	Coins, Stomps, Falls int
	BestCoins, BestSteps int      // of any journey to the end, or 0
	Fox, Checkpoint      geom.Vec // of its feet: now, and after its next fall
}

// Status reports on a game that has been set up.
func (g *Game) Status() Status {
	s := Status{Level: g.stage + 1, Coins: g.tally.coins, Stomps: g.tally.stomps, Falls: g.tally.falls}
	s.BestCoins, s.BestSteps = g.kept.coins, g.kept.steps
	switch g.scenes.Top() {
	case g.level:
		s.Screen = Playing
	case g.pause, g.options:
		s.Screen = Paused
	case g.ending:
		s.Screen = Ending
	}
	if s.Screen == Playing || s.Screen == Paused {
		s.Fox, s.Checkpoint = g.play.fox.Pos, g.play.checkpoint
	}
	return s
}
