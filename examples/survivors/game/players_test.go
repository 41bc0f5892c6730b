package game

import (
	"cmp"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/hosanna-go/hosanna/modules/hosts/gametest"
	"github.com/hosanna-go/hosanna/modules/runtime/geom"
	"github.com/hosanna-go/hosanna/modules/runtime/input"
	"github.com/hosanna-go/hosanna/modules/runtime/store"
)

func TestTwoPlayersShareAKeyboardAndAScreen(t *testing.T) {
	r := open(t, store.Memory{})
	r.Click("Two players")
	red, blue := r.night.party[0], r.night.party[1]
	from := blue.Pos
	r.Input().SetKey(input.KeyS, true)
	r.Run(20)
	assert.Equal(t, from, blue.Pos)
	assert.Greater(t, red.Pos.Y, from.Y+15)
	r.Input().SetKey(input.KeyS, false)

	r.Input().SetKey(input.KeyD, true)
	r.Input().SetKey(input.KeyArrowLeft, true)
	r.TapKey(input.KeyEnter)
	assert.Equal(t, []bool{false, true}, []bool{red.Ghost, blue.Ghost}, "only the second player dashes")
	r.Run(4 * second)
	assert.InDelta(t, leash.X, red.Pos.X-blue.Pos.X, 5)
	view := r.night.level.Camera.Rect().Inset(10)
	assert.True(t, view.Contains(red.Pos) && view.Contains(blue.Pos))
}

func TestAFallenHeroGetsUpWhileTheOtherStands(t *testing.T) {
	p := at(byTheFire, byTheFire.Add(geom.V(-30, 0)))
	p.Heroes[1].Amount = 0
	r := continued(t, p)
	blue := r.night.party[1]
	blue.Data.down = 10
	r.Run(5)
	assert.Zero(t, blue.Data.Health)
	r.Run(6)
	assert.Equal(t, 50, blue.Data.Health)
	assert.Zero(t, r.night.ended)
}

func TestOnePlayerHasTheWholeKeyboard(t *testing.T) {
	r := continued(t, at(byTheFire))
	for _, key := range []input.Key{input.KeyA, input.KeyArrowLeft} {
		from := r.hero().Pos.X
		r.Input().SetKey(key, true)
		r.Run(10)
		r.Input().SetKey(key, false)
		assert.Less(t, r.hero().Pos.X, from-8)
	}
}

func TestTheGameIsPlayedByTouchAlone(t *testing.T) {
	r := open(t, store.Memory{}, func(c *gametest.Config) { c.WindowSize = image.Pt(844, 390) })
	tap := func(label string) {
		r.TapAt(r.Widget(label).Bounds.Center())
		r.Run(2)
	}
	hold := func(frames int, b input.Button) {
		r.PressControl(b)
		r.Run(frames)
		r.ReleaseControl(b)
		r.Run(2)
	}
	tap("One player")
	r.TapAt(geom.V(Width/2, 60))
	r.Run(2)
	hold(50, input.Right)
	hold(1, input.OK)
	require.True(t, r.on(r.game.talk))
	r.hear("The chapel bell")
	assert.Equal(t, 1, r.night.Gifts[bell])

	r.night.gather(r.night.needed())
	r.Run(second / 2)
	tap(gifts[r.game.hand.cards[2]].name)
	hold(1, input.Pause)
	tap("Save and leave")
	assert.True(t, r.Shows("Continue"))
}

func TestTheSextonSpeaksSpanishAndHasSoupOnceAnHour(t *testing.T) {
	p := at(byTheSexton)
	p.Met, p.Heroes[0].Amount = true, 30
	r := continued(t, p)
	r.Tap(input.Pause)
	r.Click("Options")
	r.Tap(input.Right) // the first row is the language
	r.Click("Volver")
	r.Run(1)
	r.Click("Seguir")
	r.Run(second / 2)
	r.Tap(input.OK)
	r.Run(3 * second)
	r.looksLike("talk")
	r.hear("Sí, por favor")
	assert.Equal(t, 80, r.hero().Data.Health)
	r.Tap(input.OK)
	assert.True(t, r.on(r.game.level))
	assert.True(t, open(t, r.saves).Shows("Continuar"))
}

func TestTheTitlesHintsNameTheKeysAsTheyAreBound(t *testing.T) {
	r := open(t, store.Memory{})
	require.True(t, r.Shows("Walk with WASD or the arrows. Dash and talk with Space or Enter."))
	r.Click("Options")
	keys := r.game.env.Bindings
	require.NoError(t, keys.Replace(input.KeyZ, input.Binding{Button: input.Up}))
	require.NoError(t, keys.Replace(input.KeyM, input.Binding{Button: input.OK, Player: 1}))
	require.NoError(t, keys.Replace(input.KeyK, input.Binding{Button: input.Down, Player: 1}))
	r.game.scenes.PopScene()
	assert.True(t, r.Shows("Walk with ZASD or Arrow Up/Arrow Left/K/Arrow Right. Dash and talk with Space or M."))
}

func TestEveryTextIsInBothLanguagesAndInTheFont(t *testing.T) {
	g := open(t, store.Memory{}).game
	var texts []string
	sources, err := filepath.Glob("*.go")
	require.NoError(t, err)
	said := regexp.MustCompile(`\b(?:say|button)\("([^"]+)"\)`)
	for _, name := range sources {
		source, err := os.ReadFile(name)
		require.NoError(t, err)
		for _, match := range said.FindAllSubmatch(source, -1) {
			texts = append(texts, string(match[1]))
		}
	}
	require.Greater(t, len(texts), 25)
	for _, about := range gifts {
		texts = append(texts, about.name, about.more, cmp.Or(about.first, about.more))
	}
	for _, h := range hours {
		texts = append(texts, h.name)
	}
	for _, english := range texts {
		assert.True(t, g.words.Has(english), english)
	}
	table, err := files.ReadFile("assets/words.csv")
	require.NoError(t, err)
	for _, r := range string(table) {
		assert.True(t, r == '\n' || r == '"' || g.font.Has(r), "%q", r)
	}
}
