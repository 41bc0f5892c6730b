package game

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// The layers, from the back.
const (
	backLayer sprite.Layer = iota
	itemLayer
	enemyLayer
	foxLayer
	frontLayer
	effectLayer
)

// showMap has a level draw a map, with the sprites in place of its layer of
// actors, and keeps the camera within it.
func showMap(l *hs2d.LevelScene, m *tiled.Map) {
	tilemap.New(m, tilemap.Options{}).AddTo(l, m.Layer("actors"), backLayer, frontLayer)
}

// effects is the particles, which play no part in the game.
type effects struct {
	dust, sparkles, tufts *particle.Emitter
}

func (a *assets) newEffects(l *hs2d.LevelScene) effects {
	frames := a.specks.Frames()
	dust := l.NewEmitter(foxLayer, particle.Effect{
		Name: "dust", Capacity: 128, Life: 380 * time.Millisecond, LifeJitter: 0.4, Frames: frames[:4],
		Speed: 55, SpeedJitter: 0.6, Radius: 2, Drag: 5, Gravity: geom.V(0, -40),
	})
	sparkles := l.NewEmitter(effectLayer, particle.Effect{
		Name: "sparkles", Capacity: 256, Life: 600 * time.Millisecond, LifeJitter: 0.5, Frames: frames[4:8],
		Speed: 110, SpeedJitter: 0.6, Radius: 4, Drag: 5, Gravity: geom.V(0, 50), Colors: []gfx.Color{gfx.White, gold, gold},
	})
	tufts := l.NewEmitter(effectLayer, particle.Effect{
		Name: "tufts", Capacity: 32, Life: 600 * time.Millisecond, LifeJitter: 0.3, Frames: frames[:4],
		Speed: 130, SpeedJitter: 0.5, Drag: 4, Colors: []gfx.Color{gfx.White, rust, rust},
	})
	return effects{dust, sparkles, tufts}
}

// shed adds a pool of light.
func (a *assets) shed(l *hs2d.LevelScene, pos geom.Vec) {
	l.Sprites.Add(backLayer, sprite.Sprite{Pos: pos, Frame: a.glow, Blend: gfx.BlendAdd})
}
