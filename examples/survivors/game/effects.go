package game

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/light"
	"github.com/hosanna-go/hosanna/modules/hs2d/particle"
	"github.com/hosanna-go/hosanna/modules/hs2d/popup"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/effect"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
)

// mark is the trace of a blow on a sector of the ground.
type mark struct {
	kind                  gift
	radius, angle, spread float64
	born                  time.Duration
}

const markLife = 280 * ms

// effects is what only shows, and plays no part in the game.
type effects struct {
	marks          *hs2d.Group[mark]
	dust           *particle.Emitter
	numbers, notes *popup.Set
	blur           effect.Effect // of the level under a menu
}

func (fx *effects) make(n *night) {
	l, g := n.level, n.game
	fx.marks = hs2d.NewGroup[mark](l, hs2d.GroupOptions{Capacity: 32})
	fx.dust = l.NewEmitter(overheadLayer, particle.Effect{
		Name: "dust", Capacity: 4 * maxMonsters, Life: 450 * ms, LifeJitter: 0.5, Speed: 50, SpeedJitter: 0.7, Radius: 3, Drag: 5,
		Gravity: geom.V(0, -40), Frames: []*sprite.Frame{sprite.Disc(3), sprite.Disc(2), sprite.Disc(1)}, Colors: []gfx.Color{bone, slate},
	})
	outlined := text.Style{Outline: ink}
	fx.numbers = popup.New(l, labelLayer, popup.Options{Font: g.font, Style: outlined, Life: 500 * ms, Capacity: 28})
	fx.notes = popup.New(l, labelLayer, popup.Options{Font: g.font, Style: outlined, Life: time.Second, Rise: 18})
	fx.blur = effect.Effect{Blur: 2, Color: gfx.Saturation(0.7)}
	l.AddDrawable(glowLayer, hs2d.DrawFunc(fx.drawMarks))
	l.AddDrawable(labelLayer, hs2d.DrawFunc(n.drawLabels))
}

// step brightens the sky in the last hour and at dawn, and drains the colour from a lost game.
func (fx *effects) step(n *night) {
	ending := min(1, float64(n.ended)/(2*second))
	n.lights.Ambient = moonlight.Lerp(0x7c6494ff, max(0, float64(n.Clock-kingComes)/hour))
	if n.won() {
		n.lights.Ambient = n.lights.Ambient.Lerp(daylight, ending)
	} else if n.ended > 0 {
		n.look.Color = gfx.Saturation(1 - ending)
	}
}

func (fx *effects) crumble(n *night, m *hs2d.Actor[monster]) {
	if n.level.Camera.Rect().Contains(m.Pos) {
		fx.dust.Burst(m.Pos.Sub(geom.V(0, 6)), 3)
	}
}

func (fx *effects) leave(n *night, m mark, pos geom.Vec) {
	m.born = n.level.Time()
	a := fx.marks.Spawn(pos, m)
	a.KillAfter(markLife)
	if m.kind == lightning {
		n.lights.Attach(a.Sprite, light.Light{Radius: 80, Color: frost})
	}
}

func (fx *effects) drawMarks(screen gfx.Screen, view camera.View) {
	for a := range fx.marks.All() {
		m, at := &a.Data, view.Scenery().ToScreen(a.Pos).Sub(geom.V(0, 5))
		t := geom.Clamp(float64(view.Time-m.born)/float64(markLife), 0, 1)
		fade := min(1, 2-2*t)
		switch m.kind {
		case torch: // a crescent of three flames, each shorter and hotter than the last
			head := m.angle - m.spread/2 + m.spread*min(1, 0.4+2*t)
			for i, c := range [...]gfx.Color{ember.Fade(0.55), gold.Fade(0.8), bone} {
				sweep, width := (head-m.angle+m.spread/2)*(1-t*t)*(1-0.2*float64(i)), float64(12-4*i)*(1-t/2)
				for part := range 4 {
					w, from := width*float64(4-part)/4, head-sweep*float64(part+1)/4
					gfx.StrokeArc(screen, at, m.radius-w/2, w, from, sweep/4, c.Fade(fade))
				}
			}
		case bell:
			radius := m.radius * (1 - (1-t)*(1-t))
			gfx.StrokeCircle(screen, at, radius, 2, bone.Fade(fade))
			gfx.StrokeCircle(screen, at, radius*0.93, 6, gold.Fade(fade*0.35))
			gfx.StrokeCircle(screen, at, radius*0.7, 1, gold.Fade(fade*0.7))
		default:
			gfx.FillCircle(screen, at, m.radius*(0.6+0.4*t), frost.Fade(0.5*(1-t)))
			for from, i := at, 1.0; from.Y > 0; i++ {
				to := geom.V(at.X+9*geom.Sin(i*i+a.Pos.X), from.Y-16)
				gfx.Line(screen, from, to, 4, sky.Fade(fade*0.7))
				gfx.Line(screen, from, to, 2-t, gfx.White.Fade(fade))
				from = to
			}
		}
	}
}
