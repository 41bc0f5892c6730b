// Package game is Vigil: one or two lamplighters hold a churchyard from midnight until
// dawn, which takes five minutes. It links no window, so tests can play it anywhere.
//
// The title and the night are levels, and the other screens lie over those. Start
// reading at night.go. Entering a level allocates its pools, and saving allocates;
// steady play does not.
package game

import (
	"errors"
	"time"

	"github.com/hosanna-go/hosanna/modules/hosts/session"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/options"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

//go:generate go run ../internal/paint assets

// The size of the screen, in the game's pixels.
const (
	Width  = 480
	Height = 270
)

// Game is what outlasts a scene. It is good for one run.
type Game struct {
	*assets
	env    *runtime.Env
	scenes *hs2d.Game
	theme  *ui.Theme

	night   night
	saved   *progress // what Continue resumes, or nil
	next    progress  // what the level starts from
	unsaved bool      // the latest save failed

	title, level        *hs2d.LevelScene
	pause, talk, ending *hs2d.UIScene
	hand                hand
	options             *options.Scene
}

// New returns a game for a host to set up.
func New() *Game { return new(Game) }

// Config describes the game to a host, and offers it the autopilot.
func (g *Game) Config() session.Config {
	return session.Config{Title: "Vigil", StoreName: "Vigil", Width: Width, Height: Height, Autopilot: g.Autopilot}
}

// Setup loads the game and shows its title. It is a [session.Setup].
func (g *Game) Setup(env *runtime.Env) (runtime.Controller, error) {
	var err error
	if g.assets, err = loadAssets(env); err != nil {
		return nil, err
	}
	g.env, g.night.game = env, g
	if err := g.bindKeys(); err != nil {
		return nil, err
	}
	g.makeMenus()
	g.load()
	g.title = hs2d.NewLevelScene(&title{game: g}, hs2d.LevelOptions{Seed: 3})
	g.level = hs2d.NewLevelScene(&g.night, hs2d.LevelOptions{Sprites: 2*maxMonsters + maxGems, Colliders: 2 * maxMonsters})
	g.scenes = hs2d.NewGame(env, g.title)
	return g.scenes, nil
}

// bindKeys gives the right of the keyboard to the second player. One who plays alone has both sides.
func (g *Game) bindKeys() error {
	keys := g.env.Bindings
	second := func(key input.Key, b input.Button) error { return keys.Bind(key, input.Binding{Button: b, Player: 1}) }
	keys.Unbind(input.KeyZ)
	defer keys.KeepAsDefaults()
	return errors.Join(keys.Define(input.OK, "Dash"), second(input.KeyEnter, input.OK), second(input.KeyNumpadEnter, input.OK),
		second(input.KeyArrowUp, input.Up), second(input.KeyArrowDown, input.Down),
		second(input.KeyArrowLeft, input.Left), second(input.KeyArrowRight, input.Right))
}

// Screen tells which scene is on top: 0 for the title, 1 for the night and 2 for any menu.
func (g *Game) Screen() int {
	switch g.scenes.Top() {
	case g.title:
		return 0
	case g.level:
		return 1
	}
	return 2
}

func (g *Game) say(english string) string { return g.words.Get(english) }

func (g *Game) show(s hs2d.Scene) { g.scenes.With(hs2d.Fade(time.Second/2, ink)).ReplaceScene(s) }
