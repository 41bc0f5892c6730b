package game

import (
	"errors"
	"math"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tilemap"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
)

// The light of the sky, and that of a flame.
const (
	moonlight gfx.Color = 0x525c9cff
	daylight  gfx.Color = 0xffe6d0ff
	firelight gfx.Color = 0xffc860ff
)

// yard is the churchyard, as the title and the night both show it.
type yard struct {
	solids, walls *tilemap.Solids // what stops feet, and what stops light and sparks
	lights        *light.Set
	look          effect.Effect // of all but the labels
	embers        *particle.Emitter
	smoulder      particle.Stream

	start, fire geom.Vec
	sexton      *sprite.Sprite
	braziers    []*sprite.Sprite
	fixtures    []*sprite.Sprite // the fire, the sexton and the braziers
}

func (y *yard) build(l *hs2d.LevelScene, a *assets) error {
	m := a.churchyard
	solids, err1 := tilemap.NewSolids(m, tilemap.ByShapes, m.Layer("ground"), m.Layer("walls"), m.Layer("props"))
	walls, err2 := tilemap.NewSolids(m, tilemap.Marked, m.Layer("walls"))
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	*y = yard{solids: solids, walls: walls, smoulder: particle.Stream{Rate: 7, Offset: geom.V(0, -13), Angle: -math.Pi / 2, Spread: 1.2}}
	tilemap.New(m, tilemap.Options{}).AddSortedTo(l, m.Layer("standing"), groundLayer, standingLayer, overheadLayer)
	l.AddDrawable(overheadLayer, &sprite.Backdrop{Frame: a.mist, Vel: geom.V(7, 0), RepeatX: true, RepeatY: true})
	y.lights = l.NewLights(glowLayer, light.Options{Ambient: moonlight, Walls: walls})
	y.look.Bloom = effect.Bloom{Threshold: 0.75, Strength: 0.6, Radius: 5}
	l.AddEffectUnder(labelLayer, &y.look)
	y.embers = l.NewEmitter(glowLayer, particle.Effect{
		Name: "embers", Capacity: 2048, Life: 900 * ms, LifeJitter: 0.6, Speed: 26, SpeedJitter: 0.6, Radius: 2,
		Gravity: geom.V(4, -14), Colors: []gfx.Color{bone, gold, ember, ember.Fade(0)},
	})

	for o := range m.Objects() {
		if o.Class == "start" {
			y.start = o.Pos
		} else if o.Tile == nil {
			_, s := l.Sprites.Add(standingLayer, sprite.Sprite{Pos: o.Pos, Animation: a.actors.Animation(o.Class)})
			y.fixtures = append(y.fixtures, s)
			switch o.Class {
			case "fire":
				y.fire = o.Pos
				y.kindle(s)
			case "sexton":
				y.sexton = s
			case "brazier":
				y.braziers = append(y.braziers, s)
				y.lights.Attach(s, light.Light{Radius: 44, Color: sky})
			}
		}
	}
	return nil
}

// kindle makes a sprite give light and embers.
func (y *yard) kindle(s *sprite.Sprite) {
	y.lights.Attach(s, light.Light{Radius: 150, Color: 0xffa838ff, Intensity: 2, Flicker: 0.2})
	y.embers.Track(s, &y.smoulder)
}
