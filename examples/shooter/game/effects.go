package game

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// effects is all that is only seen and heard. None of it draws on the level's random
// numbers, so it can be tuned without spoiling a recording.
type effects struct {
	level *hs2d.LevelScene
	sound *sound

	exhaust, trails                     *particle.Emitter
	fireballs, embers, flashes, sparks  *particle.Emitter
	glints, rings, shockwaves, whiteout *particle.Emitter

	caption caption
}

// caption is a word that rises from a pick-up.
type caption struct {
	text  string
	color gfx.Color
	pos   geom.Vec
	born  time.Duration
}

func newEffects(l *hs2d.LevelScene, g *Game) effects {
	a := g.art
	// light is a picture of lights.png that adds to the screen and fades away.
	light := func(layer sprite.Layer, name string, frame int, life time.Duration, from, to float64, first, last gfx.Color) *particle.Emitter {
		return l.NewEmitter(layer, particle.Effect{
			Name: name, Life: life, Frames: []*sprite.Frame{a.lights.Frame(frame)}, Scales: []float64{from, geom.Lerp(from, to, 0.7), to},
			Colors: []gfx.Color{first, last.Fade(0.6), last.Fade(0)}, Blend: gfx.BlendAdd, Filter: gfx.FilterLinear,
		})
	}
	blast := a.blast.Frames()
	return effects{
		level:   l,
		sound:   g.sound,
		exhaust: light(shotLayer, "exhaust", glowFrame, 170*ms, 0.17, 0.06, cyan, blue),
		trails:  light(shotLayer, "trails", glowFrame, 220*ms, 0.1, 0.04, green, green),
		fireballs: l.NewEmitter(effectLayer, particle.Effect{
			Name: "fireballs", Life: 480 * ms, LifeJitter: 0.25, Frames: blast, Spin: 2,
			Scales: []float64{0.85}, Colors: []gfx.Color{gfx.White, gfx.White, gfx.White, gfx.White.Fade(0.2)},
		}),
		embers: l.NewEmitter(effectLayer, particle.Effect{
			Name: "embers", Life: 750 * ms, LifeJitter: 0.5, Speed: 95, SpeedJitter: 0.6, Drag: 3.5,
			Frames: blast, Spin: 3, Scales: []float64{0.8, 0.6, 0.3},
		}),
		sparks: l.NewEmitter(effectLayer, particle.Effect{
			Name: "sparks", Life: 600 * ms, LifeJitter: 0.7, Speed: 190, SpeedJitter: 0.8, Drag: 3,
			Colors: []gfx.Color{gfx.White, gold, flame, red.Fade(0)}, Scales: []float64{2, 1}, Blend: gfx.BlendAdd,
		}),
		flashes:    light(effectLayer, "flashes", glowFrame, 320*ms, 1.1, 1.5, gold, flame),
		glints:     light(effectLayer, "glints", glowFrame, 130*ms, 0.36, 0.2, gfx.White, cyan),
		rings:      light(effectLayer, "rings", ringFrame, 380*ms, 0.2, 1.3, gfx.White, blue),
		shockwaves: light(effectLayer, "shockwaves", ringFrame, 800*ms, 0.3, 8, gfx.White, blue),
		whiteout:   light(effectLayer, "whiteout", glowFrame, 450*ms, 9, 12, gfx.White, blue),
	}
}

func (fx *effects) setTune(c cue) { fx.level.SetMusic(fx.sound.cues[c], time.Second/2) }

func (fx *effects) playAt(c cue, pos geom.Vec) { fx.level.PlaySoundAt(fx.sound.cues[c], pos) }

// thrust is one step of the flames behind the player's ship.
func (fx *effects) thrust(ship geom.Vec) {
	fx.exhaust.Emit(ship.Add(geom.V(-3, 12)), geom.V(0, 110))
	fx.exhaust.Emit(ship.Add(geom.V(3, 12)), geom.V(0, 110))
}

// explode shows an explosion of a size from 1 to 3.
func (fx *effects) explode(pos geom.Vec, size int) {
	fx.fireballs.Burst(pos, 1)
	fx.flashes.Burst(pos, 1)
	fx.sparks.Burst(pos, 14*size)
	if size == 1 {
		fx.playAt(popCue, pos)
		return
	}
	fx.playAt(boomCue, pos)
	fx.embers.Burst(pos, size*size)
	fx.rings.Burst(pos, 1)
	fx.level.Camera.Shake(float64(2*size-2), time.Second/3)
}

// nova is a blast that fills the screen.
func (fx *effects) nova(pos geom.Vec) {
	fx.sound.play(novaCue)
	fx.shockwaves.Burst(pos, 1)
	fx.whiteout.Burst(pos, 1)
	fx.level.Camera.Shake(7, 3*time.Second/4)
}

func (fx *effects) say(text string, color gfx.Color, pos geom.Vec) {
	fx.caption = caption{text, color, geom.V(geom.Clamp(pos.X, 36, Width-36), pos.Y-16), fx.level.Time()}
}
