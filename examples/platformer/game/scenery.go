package game

import (
	"errors"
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
	picture, actors := tilemap.New(m, tilemap.Options{}), m.Layer("actors")
	l.Defer(picture.Dispose)
	l.AddDrawable(backLayer, picture.Behind(actors))
	l.AddDrawable(frontLayer, picture.InFront(actors))
	l.Camera.Bounds = m.Bounds()
}

// effects is the particles, which play no part in the game.
type effects struct {
	dust, sparkles, tufts *particle.Emitter
}

func (a *assets) newEffects(l *hs2d.LevelScene) (effects, error) {
	frames := func(first int) []*sprite.Frame {
		s := a.specks
		return []*sprite.Frame{s.Frame(first), s.Frame(first + 1), s.Frame(first + 2), s.Frame(first + 3)}
	}
	dust, err1 := l.NewEmitter(foxLayer, particle.Effect{
		Name: "dust", Capacity: 128, Life: 380 * time.Millisecond, LifeJitter: 0.4, Frames: frames(0),
		Speed: 55, SpeedJitter: 0.6, Radius: 2, Drag: 5, Gravity: geom.V(0, -40),
	})
	sparkles, err2 := l.NewEmitter(effectLayer, particle.Effect{
		Name: "sparkles", Capacity: 256, Life: 600 * time.Millisecond, LifeJitter: 0.5, Frames: frames(4),
		Speed: 110, SpeedJitter: 0.6, Radius: 4, Drag: 5, Gravity: geom.V(0, 50), Colors: []gfx.Color{gfx.White, gold, gold},
	})
	tufts, err3 := l.NewEmitter(effectLayer, particle.Effect{
		Name: "tufts", Capacity: 32, Life: 600 * time.Millisecond, LifeJitter: 0.3, Frames: frames(0),
		Speed: 130, SpeedJitter: 0.5, Drag: 4, Colors: []gfx.Color{gfx.White, rust, rust},
	})
	return effects{dust, sparkles, tufts}, errors.Join(err1, err2, err3)
}

// shed adds a pool of light.
func (a *assets) shed(l *hs2d.LevelScene, pos geom.Vec) {
	l.Sprites.Add(backLayer, sprite.Sprite{Pos: pos, Frame: a.glow, Blend: gfx.BlendAdd})
}
