// Package game is Starling, a vertical shooter: six waves and a boss, and then
// the same again, harder. It links no window, so tests can play it anywhere.
//
// The title and the fight are levels, and menus.go has the other screens. Start
// reading at play.go. Entering a level allocates its pools; nothing allocates
// after that, not even a new game after the last life.
package game

//go:generate go run ../internal/paint art

import (
	"github.com/hosanna-go/hosanna/examples/internal/keep"
	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/touch"
)

// The size of the screen, in the game's pixels.
const (
	Width  = 240
	Height = 320
)

// Game is what outlasts a scene. It is good for one run.
type Game struct {
	// FixedRate makes Setup leave the target FPS alone, whatever was saved.
	FixedRate bool

	env    *runtime.Env
	scenes *hs2d.Game
	art    *art
	sound  *sound

	title, level hs2d.Scene
	play         play
	pause        *hs2d.Menu
	options      *options.Scene

	best     int
	keptBest keep.Number
}

// New returns a game for a host to set up.
func New() *Game { return new(Game) }

// Config describes the game to a host, and offers it the autopilot.
func (g *Game) Config() session.Config {
	return session.Config{Title: "Starling", StoreName: "Starling", Width: Width, Height: Height, Autopilot: g.Autopilot}
}

// Setup loads the game and shows its title. It is a [session.Setup].
func (g *Game) Setup(env *runtime.Env) (runtime.Controller, error) {
	var err error
	if g.art, err = loadArt(); err != nil {
		return nil, err
	}
	if g.sound, err = newSound(env); err != nil {
		return nil, err
	}
	g.env, g.play.game = env, g
	g.makeMenus()
	g.title = hs2d.NewLevelScene(&title{game: g}, hs2d.LevelOptions{Sprites: 1, Colliders: 1})
	g.level = hs2d.NewLevelScene(&g.play, hs2d.LevelOptions{Sprites: 512, Colliders: 512})
	g.scenes = hs2d.NewGame(env, g.title)
	g.best = max(0, g.keptBest.Load(env.Store, "best", 0))
	return g.scenes, env.Window.SetTouchControls(
		touch.Stick(), touch.Button(input.OK, "Fire"), touch.Button(input.Action, "Bomb"), touch.Button(input.Pause, ""))
}

// Screen is what the player is looking at.
type Screen int

// The screens.
const (
	Title Screen = iota
	Playing
	Paused
	GameOver
)

// Status is how the game stands, for tests and tools.
type Status struct {
	Screen                    Screen
	Score, Best, Lives, Bombs int
	Loop, Wave                int // from 0; the boss is the wave after the last
	BossPhase                 int // from 1 to 3, or 0 with no boss
	Enemies, Bullets          int // alive, and fired by them
}

// Status reports on a game that has been set up.
func (g *Game) Status() Status {
	p := &g.play
	if g.screen() == Title {
		return Status{Best: g.best}
	}
	s := Status{
		Screen: g.screen(), Score: p.score, Best: g.best, Lives: p.lives, Bombs: p.bombs,
		Loop: p.loop, Wave: p.wave, Enemies: p.enemies.Len(), Bullets: p.bullets.Len(),
	}
	if b := p.enemies.Get(p.boss); b != nil {
		s.BossPhase = b.Data.phase + 1
	}
	return s
}

func (g *Game) screen() Screen {
	switch {
	case g.scenes.Depth() > 1:
		return Paused
	case g.scenes.Top() != g.level:
		return Title
	case g.play.over():
		return GameOver
	}
	return Playing
}
