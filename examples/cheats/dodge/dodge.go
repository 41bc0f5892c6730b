// Package dodge is the game of the cheats example. It calls its cheats like any
// other code; in a release build they are the empty stubs of cheats_stub.go.
package dodge

import (
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/variant"
)

// The size of the screen.
const (
	Width  = 320
	Height = 180
)

const (
	startLives = 3
	maxMines   = 40

	playerColor gfx.Color = 0x7ae0ffff
	coinColor   gfx.Color = 0xffd54aff
	mineColor   gfx.Color = 0xff5a6eff
)

type actor = hs2d.Actor[struct{}]

// Game is a round of dodge. Each coin brings another mine, and the round starts
// again when the last life is lost.
type Game struct {
	// In a release it has size zero, and so would pad the struct if it came last.
	cheats cheats

	score, lives int
	player, coin *actor
	mines        *hs2d.Group[struct{}]
	font         *text.Font
}

// Setup makes the controller that a host runs.
func (g *Game) Setup(env *runtime.Env) (runtime.Controller, error) {
	return hs2d.NewGame(env, hs2d.NewLevelScene(g, hs2d.LevelOptions{Background: 0x1b2038ff})), nil
}

func squares(l *hs2d.LevelScene, name string, capacity, size int, color gfx.Color) *hs2d.Group[struct{}] {
	return hs2d.NewGroup[struct{}](l, hs2d.GroupOptions{
		Name: name, Capacity: capacity,
		Sprite: sprite.Sprite{Frame: sprite.Box(size, size), Tint: color.Tint()},
		Shape:  collision.Box(float64(size), float64(size)),
	})
}

// Start sets a round up.
func (g *Game) Start(l *hs2d.LevelScene) error {
	players := squares(l, "player", 1, 10, playerColor)
	coins := squares(l, "coin", 1, 6, coinColor)
	mines := squares(l, "mines", maxMines, 8, mineColor)
	g.score, g.lives, g.mines, g.font = 0, startLives, mines, text.Default()
	g.player = players.Spawn(l.Screen().Center(), struct{}{})
	g.coin = coins.Spawn(geom.V(240, 90), struct{}{})
	for range 4 {
		g.addMine(l)
	}

	hs2d.OnOverlap(players, coins, func(_, coin *actor) {
		g.score++
		coin.Teleport(geom.V(l.Between(20, Width-20), l.Between(30, Height-30)))
		g.addMine(l)
	})
	hs2d.OnOverlap(players, mines, func(_, mine *actor) {
		mine.Kill()
		g.lives -= g.cheats.damage(1)
	})
	return nil
}

// addMine sends a mine in from the side that is farther from the player.
func (g *Game) addMine(l *hs2d.LevelScene) {
	pos := geom.V(0, l.Between(0, Height))
	if g.player.Pos.X < Width/2 {
		pos.X = Width
	}
	if g.mines.Len() < maxMines {
		g.mines.Spawn(pos, struct{}{}).Vel = geom.Polar(l.Between(0, 2*math.Pi), 60)
	}
}

// Step moves the round on.
func (g *Game) Step(l *hs2d.LevelScene) {
	if g.lives <= 0 {
		l.Game.ReplaceScene(l)
		return
	}
	g.cheats.step(l, g)
	g.player.Pos = l.Screen().Clamp(g.player.Pos.Add(l.Input.Direction().Scale(120).Scale(l.Delta)))
	for mine := range g.mines.All() {
		mine.Vel = geom.V(bounce(mine.Pos.X, mine.Vel.X, Width), bounce(mine.Pos.Y, mine.Vel.Y, Height))
	}
}

func bounce(pos, speed, limit float64) float64 {
	if pos < 0 && speed < 0 || pos > limit && speed > 0 {
		return -speed
	}
	return speed
}

// Render draws the score and the lives over the level.
func (g *Game) Render(screen gfx.Screen) {
	g.font.Drawf(screen, geom.V(4, 2), text.Style{Tint: coinColor.Tint()}, "%03d", g.score)
	for i := range g.lives {
		gfx.FillRect(screen, geom.XYWH(float64(Width-10*(i+1)), 5, 6, 6), playerColor)
	}
	// The argument does work, which a stub would not spare a release.
	if variant.Dev {
		g.cheats.draw(screen, g.font, g.mines.Len())
	}
}
