package hs2d_test

import (
	"fmt"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/collision"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/audio"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/raster"
)

// startOnly is a level that does nothing once it has started.
type startOnly func(l *hs2d.LevelScene)

func (s startOnly) Start(l *hs2d.LevelScene) error { s(l); return nil }
func (startOnly) Step(*hs2d.LevelScene)            {}
func (startOnly) String() string                   { return "cave" }

// host runs a level as far as its start, with sound.
func host(start startOnly) *runtime.GameRuntime {
	rt := must(runtime.New(runtime.Options{Screen: must(raster.New(320, 180)), Audio: must(audio.NewMixer(8))}))
	rt.SetController(hs2d.NewGame(rt.Env(), hs2d.NewLevelScene(start, hs2d.LevelOptions{})))
	return rt
}

func ExampleLevelScene_Check() {
	rt := host(func(l *hs2d.LevelScene) {
		l.Check(l.Camera.SetZoom(-2))
	})
	defer rt.Dispose()
	_, err := rt.Done()
	fmt.Println(err)
	// Output: hs2d: starting the level cave: camera: zoom is -2; it must be from 0.0009765625 to 1024
}

func ExampleLevelScene_SetMusic() {
	theme := must(audio.NewSound(make([]float32, audio.SampleRate), 1)) // or from sound.Stream
	rt := host(func(l *hs2d.LevelScene) {
		voice := l.SetMusic(theme, time.Second/2)
		l.Check(l.Env.Audio.SetVolume(voice, 0.6, time.Second/2))
	})
	defer rt.Dispose()
	fmt.Println(rt.Env().Audio.Len(), "voice")
	// Output: 1 voice
}

func ExampleGroup_Sweep() {
	rt := host(func(l *hs2d.LevelScene) {
		bricks := hs2d.NewGroup[struct{}](l, hs2d.GroupOptions{Shape: collision.Box(30, 10)})
		bricks.Spawn(geom.V(100, 20), struct{}{})
		balls := hs2d.NewGroup[struct{}](l, hs2d.GroupOptions{Sprite: sprite.Sprite{Frame: sprite.Disc(4)}, Shape: collision.Circle(4)})
		ball := balls.Spawn(geom.V(100, 100), struct{}{})
		ball.Vel = geom.V(0, -9000)

		// In Step:
		if brick, hit := bricks.Sweep(ball.Shape, ball.Pos, ball.Vel.Scale(l.Delta)); brick != nil {
			ball.Vel = ball.Vel.Bounce(hit.Normal)
			ball.Pos = hit.At.Sub(ball.Vel.Scale(l.Delta)) // so that this step's move ends at the brick
			brick.Kill()
		}
		fmt.Println(ball.Pos.Add(ball.Vel.Scale(l.Delta)).Round(), ball.Vel, bricks.Len())
	})
	rt.Dispose()
	// Output: {100 29} {0 9000} 0
}

func ExampleNewMenu() {
	rt := must(runtime.New(runtime.Options{Screen: must(raster.New(320, 180))}))
	defer rt.Dispose()
	level := hs2d.NewLevelScene(new(gallery), hs2d.LevelOptions{})

	title := hs2d.NewMenu("Ducks",
		hs2d.MenuItem{Label: "Play", Do: func(g *hs2d.Game) { g.ReplaceScene(level) }},
		hs2d.MenuItem{Label: "Quit", Do: (*hs2d.Game).PopScene},
	)
	game := hs2d.NewGame(rt.Env(), title)
	rt.SetController(game)
	fmt.Println(game.Top())
	// Output: Ducks
}
