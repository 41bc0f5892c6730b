package game

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/camera"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tiled"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// title shows the start of the first level, with the fox waiting in it.
type title struct {
	*Game
	l *hs2d.LevelScene

	invitation, help string
}

func (t *title) String() string { return "title" }

func (t *title) Start(l *hs2d.LevelScene) error {
	t.l, t.stage, t.tally = l, 0, tally{}
	l.Sprites.Add(foxLayer, sprite.Sprite{Pos: visit(l, t.maps[0]), Animation: t.stand})
	_, logo := l.Sprites.Add(effectLayer, sprite.Sprite{Pos: geom.V(Width/2, -24), Frame: t.logo})
	l.SetSpace(effectLayer, camera.ScreenSpace())
	l.Tweens.Float(&logo.Pos.Y, 38, tween.Options{Duration: 800 * time.Millisecond, Ease: tween.OutBounce})
	jump := t.options.KeyName(0, input.OK, input.KeySpace)
	t.invitation, t.help = "TAP OR PRESS "+jump, "ARROWS RUN   "+jump+" JUMPS   "+t.options.KeyName(0, input.Pause, nil)+" PAUSES"
	t.playTune(l)
	return nil
}

// visit shows a map around its point named "stage", and returns that point.
func visit(l *hs2d.LevelScene, m *tiled.Map) geom.Vec {
	showMap(l, m)
	for o := range m.Objects() {
		if o.Name == "stage" {
			l.Camera.Follow(o.Pos.Add(geom.V(0, -28)))
			return o.Pos
		}
	}
	return m.Bounds().Center()
}

func (t *title) Step(l *hs2d.LevelScene) {
	if goesOn(l) {
		t.show(t.level)
	}
}

// goesOn reports whether the player has pressed OK, clicked or tapped.
func goesOn(l *hs2d.LevelScene) bool {
	_, tapped := l.Input.Clicked()
	return tapped || l.Input.Pressed(input.OK)
}

func (t *title) Render(screen gfx.Screen) {
	t.prompt(screen, t.invitation, 72, t.l.Steps())
	if t.kept.steps > 0 {
		panel(screen, geom.XYWH(217, 109, 62, 46))
		t.label(screen, geom.V(236, 114), "BEST")
		t.entry(screen, geom.V(223, 124), coinIcon, "%02d", t.kept.coins)
		t.clock(screen, geom.V(223, 138), t.kept.steps)
	}
	panel(screen, geom.Around(geom.V(Width/2, 167.5), geom.V(float64(6*len(t.help)+22), 17)))
	t.write(screen, t.help, 164, 1, cream)
}

// prompt is a line on a panel that blinks between two colours.
func (a *assets) prompt(screen gfx.Screen, s string, y float64, steps int) {
	panel(screen, geom.Around(geom.V(Width/2, y+3.5), geom.V(float64(6*len(s)+16), 17)))
	a.write(screen, s, y, 1, [...]gfx.Color{cream, gold}[steps/30%2])
}
