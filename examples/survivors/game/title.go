package game

import (
	"fmt"
	"strings"
	"time"

	"github.com/hosanna-go/hosanna/modules/hs2d"
	"github.com/hosanna-go/hosanna/modules/hs2d/sprite"
	"github.com/hosanna-go/hosanna/modules/hs2d/ui"
	"github.com/hosanna-go/hosanna/modules/runtime"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx"
	"github.com/hosanna-go/hosanna/modules/runtime/gfx/text"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
)

// title is the gameplay of the first screen: the fire, and the dead waiting beyond its light.
type title struct {
	menu  *ui.UI
	game  *Game
	level *hs2d.LevelScene
	yard  yard
	hints struct{ alone, together string }
}

func (t *title) Start(l *hs2d.LevelScene) error {
	g := t.game
	if err := t.yard.build(l, g.assets); err != nil {
		return err
	}
	stand := func(name string, offset geom.Vec) *sprite.Sprite {
		_, s := l.Sprites.Add(standingLayer, sprite.Sprite{Pos: t.yard.fire.Add(offset).Round(), Animation: g.actors.Animation(name), FlipX: offset.X > 0})
		return s
	}
	stand(looks[0].stand, geom.V(-26, -2))
	stand(looks[1].stand, geom.V(-46, 8))
	for i := range 110 {
		side := float64(1 - i%2*2)
		offset := geom.V(float64(side*geom.Lerp(250, 100, geom.Pow(l.Rand.Float64(), 1.5))), l.Between(-30, 36))
		stand(breeds[i/2%int(brute)].name, offset).Seek(time.Duration(i) * 70 * ms)
	}
	stand("brute", geom.V(-150, 38))
	stand("king", geom.V(190, 38))
	l.Camera.Teleport(t.yard.fire.Sub(geom.V(0, 16)))
	l.SetMusic(g.sounds[nightTune], time.Second)
	t.level, t.menu = l, ui.New(g.theme, t.declare)
	t.writeHints()
	t.menu.Open(l.Env)
	return l.Env.Window.SetTouchControls()
}

func (t *title) Step(*hs2d.LevelScene) {}

// Uncover catches up with the keys and the language that the player chose in the options.
func (t *title) Uncover() {
	t.writeHints()
	t.menu.HandleInputs(nil)
}

func (t *title) writeHints() {
	g := t.game
	red, blue := t.walkingKeys(0), t.walkingKeys(1)
	redDash, blueDash := g.options.KeyName(0, input.OK, input.KeySpace), g.options.KeyName(1, input.OK, input.KeyEnter)
	t.hints.alone = fmt.Sprintf(g.say("Walk with %s or %s. Dash and talk with %s or %s."), red, blue, redDash, blueDash)
	t.hints.together = fmt.Sprintf(g.say("Red has %s and %s, and blue has %s and %s. Or take a pad each."), red, redDash, blue, blueDash)
}

// walkingKeys names a player's keys for up, left, down and right.
func (t *title) walkingKeys(player int) string {
	var names []string
	arrows := true
	for i, key := range [...]input.Key{input.KeyArrowUp, input.KeyArrowLeft, input.KeyArrowDown, input.KeyArrowRight} {
		name := t.game.options.KeyName(player, [...]input.Button{input.Up, input.Left, input.Down, input.Right}[i], key)
		names, arrows = append(names, name), arrows && name == t.game.say(key.Label())
	}
	if arrows {
		return t.game.say("the arrows")
	} else if letters := strings.Join(names, ""); len(letters) == len(names) {
		return letters
	}
	return strings.Join(names, "/")
}

func (t *title) declare(u *ui.UI) {
	g := t.game
	button := func(english string) bool {
		pressed := u.Width(96).Button(g.say(english))
		if pressed {
			u.Stop()
		}
		return pressed
	}
	hint := t.hints.alone
	u.At(ui.Bottom).Column(func() {
		u.Align(text.Center).Row(func() {
			if g.saved != nil && button("Continue") {
				g.begin(*g.saved)
			}
			if button("One player") {
				g.begin(newProgress(1))
			}
			if button("Two players") {
				g.begin(newProgress(2))
			}
			if u.Focused() {
				hint = t.hints.together
			}
			if button("Options") {
				g.scenes.PushScene(g.options)
			}
		})
		u.Space(4)
		u.Align(text.Center).Color(slate).Label(hint)
	})
}

func (t *title) Render(screen gfx.Screen) {
	g := t.game
	for i := range 28 { // the edges fade into the dark, behind the words
		shade := ink.Fade(0.9 - float64(i)/31)
		gfx.FillRect(screen, geom.XYWH(0, float64(4*i), Width, 4), shade)
		gfx.FillRect(screen, geom.XYWH(0, float64(Height-3-3*i), Width, 3), shade)
	}
	g.logo.At(t.level.View().Time).Draw(screen, geom.V(Width/2, 48))
	g.font.Draw(screen, g.say("Keep the flame until dawn"), geom.V(Width/2, 88), g.style(bone, text.Center))
	if g.scenes.Depth() == 1 {
		t.menu.Render(screen)
	}
}

func (t *title) HandleInputs(inputs []input.Event) { t.menu.HandleInputs(inputs) }

// AppendWidgets lets tests find the buttons.
func (t *title) AppendWidgets(w []runtime.Widget) []runtime.Widget { return t.menu.AppendWidgets(w) }

func (t *title) String() string { return "title" }
