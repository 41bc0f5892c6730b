package hs2d_test

import (
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/projectile"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// gallery is a level in which OK shoots at ducks.
type gallery struct {
	ducks *hs2d.Group[duck]
	shots *hs2d.Projectiles
	score int
}

type duck struct{ points int }

func (g *gallery) Start(l *hs2d.LevelScene) error {
	g.ducks = hs2d.NewGroup[duck](l, hs2d.GroupOptions{
		Sprite: sprite.Sprite{Frame: sprite.Box(16, 12)}, Shape: collision.Box(16, 12), Bounds: l.Screen(),
	})
	g.shots = l.NewProjectiles(1, projectile.Kind{Sprite: sprite.Sprite{Frame: sprite.Box(2, 6)}, Life: time.Second})
	feathers := l.NewEmitter(2, particle.Effect{Life: time.Second / 2, Speed: 60, Gravity: geom.V(0, 90)})
	l.Pause = new(pauseMenu)

	g.ducks.OnHit(g.shots, func(a *hs2d.Actor[duck], _ *projectile.Projectile) {
		g.score += a.Data.points
		feathers.Burst(a.Pos, 20)
		l.Camera.Shake(3, time.Second/4)
		a.Kill()
	})
	l.Timers.Every(time.Second, func() {
		g.ducks.Spawn(geom.V(0, l.Between(20, 80)), duck{points: 10}).Vel.X = 160
	})
	return nil
}

func (g *gallery) Step(l *hs2d.LevelScene) {
	if l.Input.Pressed(input.OK) {
		g.shots.Fire(geom.V(160, 170), geom.V(0, -3000))
	}
}

func (g *gallery) HashState(h *hs2d.Hasher) { h.Int(g.score) }

// pauseMenu dims the level until Pause is pressed again.
type pauseMenu struct{ game *hs2d.Game }

func (m *pauseMenu) Enter(g *hs2d.Game) error { m.game = g; return nil }
func (m *pauseMenu) Overlay() bool            { return true }

func (m *pauseMenu) HandleInputs(inputs []input.Event) {
	if slices.ContainsFunc(inputs, func(e input.Event) bool { return e.Pressed(input.Pause) }) {
		m.game.PopScene()
	}
}

func (m *pauseMenu) Render(screen gfx.Screen) {
	gfx.FillRect(screen, geom.FromImage(screen.Bounds()), gfx.Black.Fade(0.6))
}

// A host, such as hosts.Run, usually makes the runtime and ticks it.
func Example() {
	screen, err := raster.New(320, 180)
	if err != nil {
		log.Fatal(err)
	}
	keys := input.NewManager()
	rt, err := runtime.New(runtime.Options{Screen: screen, Input: keys})
	if err != nil {
		log.Fatal(err)
	}
	defer rt.Dispose()

	play := new(gallery)
	game := hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(play, hs2d.LevelOptions{}))
	rt.SetController(game)
	for frame := range 150 {
		keys.SetButton(0, input.OK, frame == 117)
		keys.SetButton(0, input.Pause, frame == 140)
		rt.Tick(time.Second / 60)
	}
	fmt.Println("score", play.score, "with", game.Depth(), "scenes")
	// Output: score 10 with 2 scenes
}
