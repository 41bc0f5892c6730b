// Hello flies a star around the screen. Arrow keys or a pad steer it.
package main

import (
	"embed"

	"github.com/hosanna-go/hosanna/modules/hosts"
	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/asset"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
)

//go:embed star.png
var art embed.FS

type hello struct{ star *sprite.Sprite }

func (h *hello) Start(l *hs2d.LevelScene) error {
	load := asset.NewLoader(art)
	_, h.star = l.Sprites.Add(0, sprite.Sprite{Frame: load.Frame("star.png"), Pos: geom.V(160, 50)})
	return load.Err()
}

// Step runs 60 times a second. Frames, at any rate, are drawn between the steps.
func (h *hello) Step(l *hs2d.LevelScene) {
	drift := geom.Polar(l.Time().Seconds(), 40)
	velocity := drift.Add(l.Input.Direction().Scale(120))
	h.star.Pos = l.Screen().Clamp(h.star.Pos.Add(velocity.Scale(l.Delta)))
}

func setup(env *runtime.Env) (runtime.Controller, error) {
	level := hs2d.NewLevelScene(new(hello), hs2d.LevelOptions{Background: 0x2c3e70ff})
	return hs2d.NewGame(env, level), nil
}

func main() {
	hosts.Main(hosts.Config{Title: "Hello", Width: 320, Height: 180}, setup)
}
