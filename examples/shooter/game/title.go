package game

import (
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// title is the gameplay of the first screen: a ship idling under the logo.
type title struct {
	game  *Game
	level *hs2d.LevelScene
	ship  *sprite.Sprite
	fx    effects
}

func (t *title) Start(l *hs2d.LevelScene) error {
	art := t.game.art
	art.addSky(l, geom.V(70, 96))
	t.level = l
	_, t.ship = l.Sprites.Add(heroLayer, sprite.Sprite{Pos: geom.V(Width/2, 190), Frame: art.hero.Frame(1)})
	t.fx = newEffects(l, t.game)
	t.fx.setTune(flightTune)
	return nil
}

func (t *title) Step(l *hs2d.LevelScene) {
	t.ship.Pos.Y = geom.Lerp(190, 182, pulse(l.Time(), 3*time.Second))
	t.fx.thrust(t.ship.Pos)
	if _, tapped := l.Input.Clicked(); tapped || l.Input.Pressed(input.OK) {
		t.game.sound.play(giftCue)
		t.game.show(t.game.level)
	}
}

func (t *title) Render(screen gfx.Screen) {
	pen := t.game.art.pen(screen)
	t.game.art.logo.Draw(screen, geom.V(Width/2, 84))
	if t.game.best > 0 {
		pen.in(gold).writef(Width/2, 10, "BEST %07d", t.game.best)
	}
	key := t.game.options.KeyName
	fire := key(0, input.OK, input.KeySpace)
	pen.in(gfx.White.Lerp(blue, pulse(t.level.View().Time, time.Second))).writef(Width/2, 230, "TAP OR PRESS %s", fire)
	pen.band(254, 46, slate)
	for i, control := range [...][2]string{{"ARROWS", "MOVE"}, {key(0, input.Action, nil), "BOMB"}, {fire, "FIRE"}, {key(0, input.Pause, nil), "PAUSE"}} {
		x, y := float64(76+i%2*88), float64(266+i/2*15)
		pen.aligned(text.Right).in(gold).write(x, y, control[0])
		pen.aligned(text.Left).in(steel).write(x+8, y, control[1])
	}
	pen.in(slate.Lerp(steel, 0.4)).write(Width/2, 307, "MADE WITH HOSANNA")
}

func (t *title) String() string { return "title" }
