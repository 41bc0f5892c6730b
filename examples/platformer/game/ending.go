package game

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/tween"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
)

// patienceSteps is how long the ending ignores a button that was meant as a jump.
const patienceSteps = 60

// ending shows the score, while the fox watches the stars go home.
type ending struct {
	*Game
	effects
	l *hs2d.LevelScene

	mostCoins, quickest bool // the journey has beaten the best
}

func (e *ending) String() string { return "ending" }

func (e *ending) Start(l *hs2d.LevelScene) error {
	e.l = l
	e.mostCoins, e.quickest = e.kept.finish(e.tally)
	pos := visit(l, e.maps[len(e.maps)-1])
	l.Sprites.Add(foxLayer, sprite.Sprite{Pos: pos, Animation: e.cheer})
	for i, x := range [...]float64{-22, 22} {
		_, s := l.Sprites.Add(effectLayer, sprite.Sprite{Pos: pos.Add(geom.V(x, -30)), Animation: e.shine})
		e.shed(l, s.Pos.Add(geom.V(0, -16)))
		l.Tweens.Float(&s.Pos.Y, s.Pos.Y-6, tween.Options{
			Duration: time.Duration(900+200*i) * time.Millisecond, Ease: tween.InOutSine, Repeat: tween.Forever, Yoyo: true,
		})
	}
	e.effects = e.newEffects(l)
	e.playTune(l)
	return nil
}

func (e *ending) Step(l *hs2d.LevelScene) {
	if l.Steps()%15 == 0 {
		e.sparkles.Burst(l.Camera.ToWorld(geom.V(l.Between(0, Width), l.Between(10, 90))), 14)
	}
	if l.Steps() > patienceSteps && goesOn(l) {
		e.show(e.title)
	}
}

func (e *ending) Render(screen gfx.Screen) {
	t, steps := e.tally, e.l.Steps()
	e.banner(screen, "THE STARS ARE HOME", steps)
	panel(screen, geom.XYWH(14, 62, 110, 56))
	for row, label := range [...]string{"COINS", "TIME", "FALLS"} {
		e.label(screen, geom.V(24, float64(71+16*row)), label)
	}
	e.entry(screen, geom.V(62, 68), coinIcon, "%02d/%02d", t.coins, t.offered)
	e.clock(screen, geom.V(62, 84), t.steps)
	e.entry(screen, geom.V(62, 100), fallIcon, "%d", t.falls)
	for row, best := range [...]bool{e.mostCoins, e.quickest} {
		if y := float64(66 + 16*row); best {
			panel(screen, geom.XYWH(114, y, 40, 16))
			e.label(screen, geom.V(120, y+5), "BEST!")
		}
	}
	if steps > patienceSteps {
		e.prompt(screen, "THANK YOU FOR PLAYING - TAP OR JUMP", 164, steps)
	}
}
